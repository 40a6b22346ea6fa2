#include "grid_stride_add.hh"
#include "library.hh"

AddKernel library_kernel() { return grid_stride_add<float>; }

hipError_t add_in_library(const float* a, const float* b, float* sum, std::size_t count) {
  grid_stride_add<<<add_blocks, add_threads>>>(a, b, sum, count);
  const hipError_t launched = hipGetLastError();
  return launched != hipSuccess ? launched : hipDeviceSynchronize();
}
