// Built to have its arguments preloaded, on the GPUs that can do that.
#include "kernels.hh"

namespace emulator_test {

__global__ void weigh_preloaded(long long* sums, char small, int middle, long long large) {
  sums[blockIdx.x] = small + 2LL * middle + large * blockIdx.x;
}

}  // namespace emulator_test
