#include "kernels.hh"

namespace perf {
namespace {

__global__ void count_kernel(unsigned* counters, unsigned count, unsigned times) {
  unsigned* counter = &counters[(blockIdx.x * blockDim.x + threadIdx.x) % count];
  for (unsigned i = 0; i < times; ++i) atomicAdd(counter, 1);
}

}  // namespace

void count_up(const hip_test::Shape& shape, unsigned* counters, unsigned count, unsigned times) {
  hip_test::enqueue(count_kernel, shape, counters, count, times);
}

}  // namespace perf
