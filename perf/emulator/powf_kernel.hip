#include <hip_test/launch.hh>

#include "powf_kernel.hh"

namespace {

__global__ void raise_each(const float* x, const float* y, float* result, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) result[i] = powf(x[i], y[i]);
}

}  // namespace

void launch_powf(const float* x, const float* y, float* result, unsigned count) {
  hip_test::launch(raise_each, hip_test::covering(count), x, y, result, count);
}
