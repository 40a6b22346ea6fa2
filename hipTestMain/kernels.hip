#include "kernels.hh"

#include <hip/hip_runtime.h>

namespace hip_test {
namespace {

__global__ void probe() {}

__global__ void wait_until_open(const volatile int* is_open) {
  while (*is_open == 0) {
#ifdef __HIP_PLATFORM_AMD__
    __builtin_amdgcn_s_sleep(8);
#endif
  }
  __threadfence_system();
}

}  // namespace

std::array<int, 3> device_compiler_version() {
#ifdef __NVCC__
  return {__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__};
#else
  return {__clang_major__, __clang_minor__, __clang_patchlevel__};
#endif
}

const void* probe_kernel() { return reinterpret_cast<const void*>(probe); }

const void* gate_kernel() { return reinterpret_cast<const void*>(wait_until_open); }

}  // namespace hip_test
