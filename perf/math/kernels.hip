#include <sweep/kernels.hh>

#include "kernels.hh"

namespace hip_test::math_speed {
namespace {

using namespace sweep;

template <class Tested, class Wider>
__global__ void bare(Progression inputs, std::uint64_t count, std::uint64_t* worst) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  double largest = 0;
  std::uint64_t where = 0;
  for (std::uint64_t i = thread; i < count; i += gridDim.x * blockDim.x) {
    const Operands in = inputs.at(i);
    const double wide = Wider::template of<float, double>(in);
    const double error =
        fabs(Tested::template of<float, float>(in) - wide) * ulps_per_unit<float>(wide);
    if (error > largest && error < HUGE_VAL) {
      largest = error;
      where = in.bits[0];
    }
  }
  worst[thread] = to_bits(static_cast<float>(largest)) << 32 | where;
}

template <class Tested>
__global__ void store(Progression inputs, std::uint64_t count, float* results) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = Tested::template of<float, float>(inputs.at(i));
}

template <class Tested, class Wider>
Kernels kernels_of() {
  return {screen<Tested, Wider>, bare<Tested, Wider>, store<Tested>};
}

SWEEP_EXPRESSION(Sinf, sinf, f(x));
SWEEP_EXPRESSION(Sin, sin, f(x));
SWEEP_EXPRESSION(Expf, expf, f(x));
SWEEP_EXPRESSION(Exp, exp, f(x));
SWEEP_EXPRESSION(Logf, logf, f(x));
SWEEP_EXPRESSION(Log, log, f(x));

}  // namespace

Kernels sine_kernels() { return kernels_of<Sinf, Sin>(); }
Kernels exponential_kernels() { return kernels_of<Expf, Exp>(); }
Kernels logarithm_kernels() { return kernels_of<Logf, Log>(); }

}  // namespace hip_test::math_speed
