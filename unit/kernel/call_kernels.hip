// Compiled once for each level of optimisation.
#include "calls.hh"

namespace calls {
namespace {

__global__ void compute_each(Kind kind, const unsigned* in, unsigned* out) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  out[thread] = compute(kind, in[thread]);
}

}  // namespace

template <>
Kernel kernel<OPTIMIZATION>() {
  return compute_each;
}

}  // namespace calls
