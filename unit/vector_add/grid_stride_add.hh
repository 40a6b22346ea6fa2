#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>

// Static, so that the executable and the library each have their own.
template <class T>
static __global__ void grid_stride_add(const T* a, const T* b, T* sum, std::size_t count) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    sum[i] = a[i] + b[i];
  }
}

inline constexpr unsigned add_blocks = 32;
inline constexpr unsigned add_threads = 32;
