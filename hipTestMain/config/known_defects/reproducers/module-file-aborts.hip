// Flags: -O2
// A file that holds no code is refused.
// It crashes where the runtime aborts instead.
#include "prelude.hh"

#include <unistd.h>
#include <string>

int main() {
  std::FILE* file = std::tmpfile();
  MUST(file == nullptr);
  MUST(std::fputs(std::string(4096, 'x').c_str(), file) < 0 || std::fflush(file) != 0);
  const std::string path = "/proc/self/fd/" + std::to_string(fileno(file));
  hipModule_t module = nullptr;
  const hipError_t status = hipModuleLoad(&module, path.c_str());
  std::printf("it gave %s\n", hipGetErrorName(status));
  return verdict(status != hipSuccess);
}
