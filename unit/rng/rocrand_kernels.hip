#include <rocrand/rocrand_kernel.h>

#define RAND(suffix) rocrand##suffix
#define RAND_DOUBLES(stem, width) rocrand##stem##_double##width
#define RAND_64_BITS rocrand

namespace {

using Histogram = rocrand_discrete_distribution;
constexpr bool mtgp_has_pairs = true;

__device__ unsigned long long seed_for(const void* /*state*/, unsigned long long seed) {
  return seed;
}

// The words that the host API makes of a seed.
__device__ uint4 seed_for(const rocrand_state_lfsr113* /*state*/, unsigned long long seed) {
  return make_uint4(seed, seed >> 16, seed >> 32, seed >> 48);
}

}  // namespace

#include "draw_kernel.hh"

rng::DeviceEngine rng::rocrand_device_engine(Kind kind) {
  switch (kind) {
    case Kind::xorwow:
      return pseudo<rocrand_state_xorwow, Setup::recurrence>();
    case Kind::mrg31k3p:
      return pseudo<rocrand_state_mrg31k3p, Setup::recurrence>();
    case Kind::mrg32k3a:
      return pseudo<rocrand_state_mrg32k3a, Setup::recurrence>();
    case Kind::mtgp32:
      return pseudo<rocrand_state_mtgp32, Setup::shared>();
    case Kind::philox4x32:
      return pseudo<rocrand_state_philox4x32_10, Setup::recurrence, 4, true>();
    case Kind::lfsr113:
      return pseudo<rocrand_state_lfsr113, Setup::recurrence>();
    case Kind::threefry2x32:
      return pseudo<rocrand_state_threefry2x32_20, Setup::without_skips, 2>();
    case Kind::threefry2x64:
      return pseudo<rocrand_state_threefry2x64_20, Setup::without_skips, 2>();
    case Kind::threefry4x32:
      return pseudo<rocrand_state_threefry4x32_20, Setup::without_skips, 4>();
    case Kind::threefry4x64:
      return pseudo<rocrand_state_threefry4x64_20, Setup::without_skips, 4>();
    case Kind::sobol32:
      return quasi<rocrand_state_sobol32, Setup::sobol, unsigned>();
    case Kind::scrambled_sobol32:
      return quasi<rocrand_state_scrambled_sobol32, Setup::scrambled, unsigned>();
    case Kind::sobol64:
      return quasi<rocrand_state_sobol64, Setup::sobol, unsigned long long>();
    case Kind::scrambled_sobol64:
      return quasi<rocrand_state_scrambled_sobol64, Setup::scrambled, unsigned long long>();
    default:
      return {};
  }
}
