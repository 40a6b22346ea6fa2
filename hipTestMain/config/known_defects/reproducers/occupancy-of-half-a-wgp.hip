// Flags: -O2 -std=c++17
// The grid that fills the device must be the blocks of a multiprocessor, times their number.
#include "prelude.hh"

__global__ void store(int* out) { out[threadIdx.x] = 1; }

int main() {
  const void* kernel = reinterpret_cast<const void*>(store);
  int grid = 0, block = 0, resident = 0, multiprocessors = 0;
  MUST(hipOccupancyMaxPotentialBlockSize(&grid, &block, kernel, 0, 256));
  MUST(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, block, 0));
  MUST(hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, 0));
  std::printf("%d blocks fill it; %d on each of %d multiprocessors\n", grid, resident,
              multiprocessors);
  return verdict(grid == resident * multiprocessors);
}
