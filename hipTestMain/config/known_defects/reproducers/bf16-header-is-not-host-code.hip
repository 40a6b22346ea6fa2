// Flags: -O2
// Clang must accept the header by itself, as plain C++.
#include <string>

#include "prelude.hh"

int compile(const std::string& header) {
  const std::string compiler = "hipcc -x c++ -std=c++17 -fsyntax-only -D__HIP_PLATFORM_AMD__";
  const std::string directory = " -I\"${ROCM_PATH:-/opt/rocm}/include\"";
  return std::system((compiler + directory + " -include " + header + " /dev/null").c_str());
}

int main() {
  MUST(compile("hip/hip_runtime.h"));
  return verdict(compile("hip/hip_bf16.h") == 0);
}
