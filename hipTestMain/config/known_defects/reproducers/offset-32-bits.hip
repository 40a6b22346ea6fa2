// Flags: -O2 -lrocrand
// Only point 0 of a Sobol sequence is 0.
#include <rocrand/rocrand.h>

#include "prelude.hh"

bool is_right(decltype(&rocrand_create_generator) create) {
  unsigned long long* out;
  MUST(hipHostMalloc(&out, 1 * sizeof *out, 0));
  rocrand_generator generator;
  MUST(create(&generator, ROCRAND_RNG_QUASI_SOBOL64));
  MUST(rocrand_set_offset(generator, 1ULL << 32));
  MUST(rocrand_generate_long_long(generator, out, 1));
  MUST(hipDeviceSynchronize());
  std::printf("point 2^32 is %#llx\n", *out);
  return *out != 0;
}

// On the host first, since rocRAND may have no code for the GPU.
int main() {
  return verdict(is_right(rocrand_create_generator_host) && is_right(rocrand_create_generator));
}
