// Flags: -O2 -std=c++17
// A null output must give an error.
// It crashes where the runtime does not check.
#include "prelude.hh"

int main() {
  void* memory = nullptr;
  MUST(hipMalloc(&memory, 4096));
  const hipError_t status = hipMemPtrGetInfo(memory, nullptr);
  std::printf("it gave %s\n", hipGetErrorName(status));
  return verdict(status != hipSuccess);
}
