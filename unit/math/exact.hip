// Functions whose results are exact or rounded once: parts of numbers, remainders and classes.
#include <cfloat>

#include "rows.hh"

namespace hip_test::math {
namespace {

constexpr Domain one = unary(-1000, 1000);
constexpr Domain two = reals(2, -100, 100);

// Widening a NaN need not keep its sign.
__device__ bool float_sign(std::uint64_t bits) { return (bits >> 31 & 1) != 0; }

STD_ROW(fabs, f(x), oracle::fabs, one, exact);
OVERLOADED_ROW(abs, f(x), f(x), oracle::fabs, one, exact);
FLOAT_ROW(copysignf, accuracy, f(x, y), float_sign(in.bits[1]) ? -fabs(x) : fabs(x),
          oracle::copysign, two, exact);
DOUBLE_ROW(copysign, accuracy, f(x, y), oracle::copysign, two, exact);
STD_OVERLOAD_ROW(copysign, f(x, y), oracle::copysign, two, exact);
STD_ROW(fdim, f(x, y), mpfr_dim, two, correctly_rounded);

// C leaves the order of the two zeros open.
#define EITHER_ZERO unsigned_zero_if(x == 0 && y == 0, f(x, y))
STD_ROW(fmax, EITHER_ZERO, oracle::fmax, two, exact);
STD_ROW(fmin, EITHER_ZERO, oracle::fmin, two, exact);
OVERLOADED_ROW(max, EITHER_ZERO, EITHER_ZERO, oracle::fmax, two, exact);
OVERLOADED_ROW(min, EITHER_ZERO, EITHER_ZERO, oracle::fmin, two, exact);

constexpr Bound fits_64_bits = exact.in(below(0x1p63), unspecified);

STD_ROW(ceil, f(x), mpfr_rint_ceil, one, exact);
STD_ROW(floor, f(x), mpfr_rint_floor, one, exact);
STD_ROW(trunc, f(x), mpfr_rint_trunc, one, exact);
STD_ROW(round, f(x), oracle::round, one, exact);
STD_ROW(rint, f(x), oracle::rint, one, exact);
STD_ROW(nearbyint, f(x), oracle::rint, one, exact);
STD_ROW(lrint, f(x), oracle::lrint, one, fits_64_bits);
STD_ROW(llrint, f(x), oracle::lrint, one, fits_64_bits);
STD_ROW(lround, f(x), oracle::lround, one, fits_64_bits);
STD_ROW(llround, f(x), oracle::lround, one, fits_64_bits);
STD_ROW(modf, f(x, &s), oracle::modf_fraction, one, exact);
PART_ROW(modf, whole_part, (f(x, &s), s), mpfr_rint_trunc, one, exact);

STD_ROW(fmod, f(x, y), mpfr_fmod, two, exact);
STD_ROW(remainder, f(x, y), mpfr_remainder, two, exact);
STD_ROW(remquo, f(x, y, &q), mpfr_remainder, two, exact);
// C promises the sign and three bits.
PART_ROW(remquo, quotient, std::isnan(f(x, y, &q)) ? 0 : q % 8, oracle::quotient_bits, two, exact);

constexpr Domain scaled(Range::Kind kind) { return operands(real(-8, 8), {kind, -160, 160}); }

// The exponents of zero, infinity and NaN are the platform's choice.
template <class T>
__device__ double logb_from(int exponent, T x) {
  if (x == 0) return -HUGE_VAL;
  return std::isfinite(x) ? exponent : fabs(double{x});
}

STD_ROW(frexp, f(x, &q), oracle::frexp_fraction, one, exact);
PART_ROW(frexp, exponent, std::isfinite(f(x, &q)) ? q : 0, oracle::frexp_exponent, one, exact);
STD_ROW(logb, f(x), oracle::logb, one, exact);
STD_ROW(ilogb, logb_from(f(x), x), oracle::logb, one, exact);
STD_ROW(ldexp, f(x, int(n)), oracle::ldexp, scaled(Range::int_exponent), correctly_rounded);
STD_ROW(scalbn, f(x, int(n)), oracle::ldexp, scaled(Range::int_exponent), correctly_rounded);
STD_ROW(scalbln, f(x, n), oracle::ldexp, scaled(Range::long_exponent), correctly_rounded);

__device__ double next_float(double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return NAN;
  if (x == y) return y;
  if (x == 0) return copysign(0x1p-149, y);
  const std::uint64_t bits = to_bits(static_cast<float>(x));
  return from_bits<float>((x < y) == (x > 0) ? bits + 1 : bits - 1);
}

FLOAT_ROW(nextafterf, accuracy, f(x, y), next_float(x, y), oracle::nextafter, two, exact);
DOUBLE_ROW(nextafter, accuracy, f(x, y), oracle::nextafter, two, exact);
STD_OVERLOAD_ROW(nextafter, f(x, y), oracle::nextafter, two, exact);

OVERLOADED_ROW(isfinite, bool(f(x)), fabs(x) <= DBL_MAX, oracle::isfinite, one, exact);
OVERLOADED_ROW(isinf, bool(f(x)), fabs(x) > DBL_MAX, oracle::isinf, one, exact);
OVERLOADED_ROW(isnan, bool(f(x)), !(fabs(x) >= 0), oracle::isnan, one, exact);
OVERLOADED_ROW(signbit, bool(f(x)), float_sign(in.bits[0]), oracle::signbit, one, exact);

}  // namespace
}  // namespace hip_test::math
