// Kernels for the functions whose operands are not floats or doubles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hip_test::math {

struct AbsKernel {
  const char* call;
  void (*kernel)(const std::int64_t* x, std::size_t count, std::int64_t* results);
};

// Every spelling of the absolute value of a 64-bit integer.
std::vector<AbsKernel> abs_kernels();

// pow(_Float16, int), on the bits of halves; null where the platform has none.
using HalfPowKernel = void (*)(const std::uint16_t* x, std::size_t count, int n,
                               std::uint16_t* results);
HalfPowKernel half_pow_kernel();

using NanKernel = void (*)(const char* tag, float* narrow, double* wide);
NanKernel nan_kernel();

}  // namespace hip_test::math
