// Error, gamma and Bessel functions.
#include "rows.hh"

namespace hip_test::math {
namespace {

constexpr ByWidth<Domain> from(double low, double float_high, double double_high) {
  return {unary(low, float_high), unary(low, double_high)};
}

STD_ROW(erf, f(x), costly(mpfr_erf), unary(-6, 6), ocml(16, 16), nvidia(2, 2));
STD_ROW(erfc, f(x), costly(mpfr_erfc), from(-4, 11, 28), ocml(16, 16), nvidia(4, 5));
ROW(erfcx, f(x), costly(oracle::erfcx), unary(-27, 40), ocml(6, 6), nvidia(4, 4));
ROW(erfinv, f(x), costly(oracle::erfinv), unary(-1, 1), ocml(3, 8), nvidia(2, 5));
ROW(erfcinv, unsigned_zero_if(x == 1, f(x)), costly(oracle::erfcinv), unary(0, 2), ocml(7, 8),
    nvidia(4, 6));
ROW(normcdf, f(x), costly(oracle::normcdf), {unary(-15, 6), unary(-39, 9)}, ocml(16, 16),
    nvidia(5, 5));
ROW(normcdfinv, unsigned_zero_if(x == T(0.5), f(x)), costly(oracle::normcdfinv), unary(0, 1),
    ocml(16, 16), nvidia(5, 8));

constexpr Zone positive = between(0, HUGE_VAL);

STD_ROW(tgamma, f(x), costly(mpfr_gamma), {unary(-42, 36), unary(-185, 172)}, ocml(16, 16),
        nvidia(5, 10));
STD_ROW(lgamma, f(x), costly(oracle::lgamma), unary(-12, 24),
        {ocml(6).in(positive, roughly), ocml(4).in(positive, roughly)},
        {nvidia(6).in(outside(-10.001, -2.264), roughly),
         nvidia(4).in(outside(-23.0001, -2.2637), roughly)});

constexpr Bounds ocml_below_12(double of_float, double of_double) {
  return {ocml(of_float).in(below(12), roughly), ocml(of_double).in(below(12), roughly)};
}

constexpr Rule float_tail = absolute(2.2e-6);
constexpr Rule double_tail = absolute(5e-12);
constexpr Bounds nvidia_below_8{nvidia(9).in(below(8), float_tail),
                                nvidia(7).in(below(8), double_tail)};

// Neither C nor CUDA prescribes j0(0).
constexpr Bounds approximate_at_zero(Bounds bounds) {
  bounds.of_float.prescribes_one = bounds.of_double.prescribes_one = false;
  return bounds;
}

ROW(j0, f(x), costly(mpfr_j0), unary(-20, 20), ocml_below_12(6, 6),
    approximate_at_zero(nvidia_below_8));
ROW(j1, unsigned_zero_if(std::isinf(x), f(x)), costly(oracle::bessel_j1), unary(-20, 20),
    ocml_below_12(6, 6), nvidia_below_8);
ROW(y0, f(x), costly(mpfr_y0), unary(0, 20), ocml_below_12(2, 6), nvidia_below_8);
ROW(y1, f(x), costly(mpfr_y1), unary(0, 20), ocml_below_12(2, 6), nvidia_below_8);
ROW(cyl_bessel_i0, f(x), costly(oracle::bessel_i0), from(-20, 93, 100), ocml(6, 6), nvidia(6, 6));
ROW(cyl_bessel_i1, f(x), costly(oracle::bessel_i1), from(-20, 93, 100), ocml(6, 6), nvidia(6, 6));

constexpr Domain orders(double low, double high, double largest_x) {
  return operands(real(0, largest_x), {Range::order, low, high});
}

// Recurrences behave differently below the order and above it, so the two are asserted apart.
constexpr Bound any_order = unpublished.in(outside(-8, 8), roughly);

ROW(jn, unsigned_zero_if(x == 0 || std::isinf(x), f(int(n), x)), costly(oracle::bessel_jn),
    orders(0, 8, 40), any_order);
ROW(yn, f(int(n), x), costly(oracle::bessel_yn), orders(0, 8, 40), any_order);

// CUDA publishes bounds for jn at this order alone, and for yn as a function of the order.
PART_ROW(jn, order_128, unsigned_zero_if(x == 0 || std::isinf(x), f(int(n), x)),
         costly(oracle::bessel_jn), orders(128, 128, 300),
         unpublished.in(outside(-128, 128), roughly), {nvidia(float_tail), nvidia(double_tail)});
PART_ROW(yn, order_10, f(int(n), x), costly(oracle::bessel_yn), orders(10, 10, 40), unpublished,
         {nvidia(27).in(below(10), float_tail), nvidia(double_tail).in(outside(-15, 15), roughly)});

}  // namespace
}  // namespace hip_test::math
