// Flags: -O2 -lrocrand
// No pair of normal values comes twice in a hundred. The host runs the same code as a kernel.
#include "prelude.hh"

#include <rocrand/rocrand.h>

int main() {
  alignas(32) static float values[101];
  rocrand_generator generator;
  MUST(rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_THREEFRY4_32_20));
  MUST(rocrand_generate_normal(generator, values + 1, 100, 0, 1));
  MUST(hipDeviceSynchronize());
  bool right = true;
  for (int i = 1; i < 100; ++i) {
    for (int j = 1; j < i; ++j) {
      if (values[i] != values[j] || values[i + 1] != values[j + 1]) continue;
      std::printf("%g and %g are at %d and at %d\n", values[i], values[i + 1], j, i);
      right = false;
    }
  }
  return verdict(right);
}
