#include <hip/hip_runtime.h>

#include "kernels.hh"

namespace graphs {

__device__ std::uint8_t symbol[area_bytes];

template <unsigned factor>
__global__ void mix(std::uint8_t* to, const std::uint8_t* from, std::size_t count, unsigned value) {
  for (unsigned naps = value >> 8; naps != 0; --naps) {
#ifdef __HIP_PLATFORM_AMD__
    __builtin_amdgcn_s_sleep(127);
#else
    __nanosleep(4000);
#endif
  }
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count;
       i += gridDim.x * blockDim.x) {
    to[i] = factor * to[i] + from[i] + value;
  }
}

Mix* mix_kernel() { return mix<3>; }
Mix* other_mix_kernel() { return mix<5>; }
const void* area_symbol() { return &symbol; }

}  // namespace graphs
