#include <hip/hip_runtime.h>

#include <hip_test/platform.hh>

#if HT_AMD
#include <hiprand/hiprand_kernel.h>
#define RAND(suffix) hiprand##suffix
#define RAND_DOUBLES(stem, width) hiprand##stem##width##_double
#define RAND_64_BITS hiprand_long_long
#else
#include <curand_kernel.h>
#define RAND(suffix) curand##suffix
#define RAND_DOUBLES(stem, width) curand##stem##width##_double
#define RAND_64_BITS curand
#endif

namespace {

using Histogram = RAND(DiscreteDistribution_t);
constexpr bool mtgp_has_pairs = false;

__device__ unsigned long long seed_for(const void* /*state*/, unsigned long long seed) {
  return seed;
}

}  // namespace

#include "draw_kernel.hh"

rng::DeviceEngine rng::hiprand_device_engine(Kind kind) {
  constexpr Setup skips = HT_AMD ? Setup::recurrence : Setup::without_subsequence_skip;
  switch (kind) {
    case Kind::xorwow:
      return pseudo<RAND(StateXORWOW_t), skips>();
    case Kind::mrg32k3a:
      return pseudo<RAND(StateMRG32k3a_t), Setup::recurrence>();
    case Kind::mtgp32:
      return pseudo<RAND(StateMtgp32_t), Setup::shared>();
    case Kind::philox4x32:
      return pseudo<RAND(StatePhilox4_32_10_t), skips, 4, true>();
    case Kind::sobol32:
      return quasi<RAND(StateSobol32_t), Setup::sobol, unsigned>();
    case Kind::scrambled_sobol32:
      return quasi<RAND(StateScrambledSobol32_t), Setup::scrambled, unsigned>();
    case Kind::sobol64:
      return quasi<RAND(StateSobol64_t), Setup::sobol, unsigned long long>();
    case Kind::scrambled_sobol64:
      return quasi<RAND(StateScrambledSobol64_t), Setup::scrambled, unsigned long long>();
    default:
      return {};
  }
}
