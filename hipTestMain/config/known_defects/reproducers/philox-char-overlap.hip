// Flags: -O2 -lrocrand
// The bytes of one call do not come again in the next.
#include <rocrand/rocrand.h>
#include <string_view>

#include "prelude.hh"

bool is_right(decltype(&rocrand_create_generator) create) {
  unsigned char* out;
  MUST(hipHostMalloc(&out, 1024 * sizeof *out, 0));
  rocrand_generator generator;
  MUST(create(&generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10));
  MUST(rocrand_generate_char(generator, out + 1, 300));
  MUST(rocrand_generate_char(generator, out + 512, 300));
  MUST(hipDeviceSynchronize());
  const std::string_view bytes(reinterpret_cast<const char*>(out), 1024);
  const std::size_t at = bytes.substr(1, 300).find(bytes.substr(512, 8));
  if (at != bytes.npos) std::printf("the second call begins with byte %zu of the first\n", at);
  return at == bytes.npos;
}

// On the host first, since rocRAND may have no code for the GPU.
int main() {
  return verdict(is_right(rocrand_create_generator_host) && is_right(rocrand_create_generator));
}
