#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdlib>
#include <hip_test/platform.hh>

#include "other_types.hh"

namespace hip_test::math {
namespace {

__device__ std::size_t thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

#define ABS_KERNEL(name, function, Type)                                                  \
  __global__ void name(const std::int64_t* x, std::size_t count, std::int64_t* results) { \
    const std::size_t i = thread_index();                                                 \
    if (i < count) results[i] = function(static_cast<Type>(x[i]));                        \
  }

ABS_KERNEL(abs_of_long, abs, long)
ABS_KERNEL(abs_of_long_long, abs, long long)
ABS_KERNEL(std_abs_of_long, std::abs, long)
ABS_KERNEL(std_abs_of_long_long, std::abs, long long)
ABS_KERNEL(labs_of_long, labs, long)
ABS_KERNEL(llabs_of_long_long, llabs, long long)

#if HT_AMD
__global__ void half_pow(const std::uint16_t* x, std::size_t count, int n, std::uint16_t* results) {
  const std::size_t i = thread_index();
  if (i >= count) return;
  const _Float16 power = pow(__builtin_bit_cast(_Float16, x[i]), n);
  results[i] = __builtin_bit_cast(std::uint16_t, power);
}
#else
constexpr HalfPowKernel half_pow = nullptr;
#endif

__global__ void make_nans(const char* tag, float* narrow, double* wide) {
  *narrow = nanf(tag);
  *wide = nan(tag);
}

}  // namespace

std::vector<AbsKernel> abs_kernels() {
  return {{"abs(long)", abs_of_long},
          {"abs(long long)", abs_of_long_long},
          {"std::abs(long)", std_abs_of_long},
          {"std::abs(long long)", std_abs_of_long_long},
          {"labs", labs_of_long},
          {"llabs", llabs_of_long_long}};
}

HalfPowKernel half_pow_kernel() { return half_pow; }
NanKernel nan_kernel() { return make_nans; }

}  // namespace hip_test::math
