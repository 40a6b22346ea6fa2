// Flags: -O2 -std=c++17 -D_GLIBCXX_ASSERTIONS
// It does not build where the library's assertions call a function of the host.
// Error: reference to __host__ function '__replacement_assert'
#include "prelude.hh"

#include <array>

__global__ void second(std::array<int, 2> values, int index, int* out) { *out = values[index]; }

int main() {
  int* out = nullptr;
  MUST(hipHostMalloc((void**)&out, sizeof *out, 0));
  second<<<1, 1>>>({5, 6}, 1, out);
  MUST(hipDeviceSynchronize());
  return verdict(*out == 6);
}
