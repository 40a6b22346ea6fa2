// Faults of conversions, and of the comparison of real numbers.
#include "isa/faults/catalogue.hh"

namespace emulator::isa {
namespace {

template <class From, Real To>
LANE_INLINE To narrow_tie_away(From x, To right) {
  return tie_away(right, static_cast<double>(x) - widen(right));
}
template <class From, Real To>
LANE_INLINE To narrow_toward_zero(From x, To right) {
  return toward_zero(right, static_cast<double>(widen(x)) - widen(right));
}
template <Real From, Real To>
LANE_INLINE To flush_result(From /*x*/, To right) {
  return flush(right);
}
template <Real From, Real To>
LANE_INLINE To flush_source(From x, To right) {
  return is_denormal(x) ? from_bits<To>(sign_of(right)) : right;
}
template <Real From, Real To>
LANE_INLINE To saturating(From x, To right) {
  return is_finite(x) ? largest_if_infinite(right) : right;
}
template <Real From, Real To>
LANE_INLINE To nan_to_infinity(From x, To right) {
  return is_nan(x) ? from_bits<To>(infinity_bits<To>) : right;
}
template <Real From>
LANE_INLINE i32 rounding_down(From x, i32 right) {
  return x < right && right > std::numeric_limits<i32>::min() ? right - 1 : right;
}

template <Real T>
LANE_INLINE bool nan_is_equal(T a, T b, u32 accepted, bool right) {
  return is_nan(a) && is_nan(b) ? (accepted & relation::equal) != 0 : right;
}
template <Real T>
LANE_INLINE bool zeros_differ(T a, T b, u32 accepted, bool right) {
  const u32 found = sign_of(a) != 0 ? relation::less : relation::greater;
  return is_zero(a) && is_zero(b) && sign_of(a) != sign_of(b) ? (accepted & found) != 0 : right;
}
template <Real T>
LANE_INLINE bool denormals_are_equal(T a, T b, u32 accepted, bool right) {
  return is_zero(flush(a)) && is_zero(flush(b)) ? (accepted & relation::equal) != 0 : right;
}
LANE_INLINE bool last_bit_ignored(double a, double b, u32 accepted, bool right) {
  return (to_bits(a) ^ to_bits(b)) == 1 && is_finite(a) ? (accepted & relation::equal) != 0 : right;
}
template <Real T>
LANE_INLINE bool signalling_is_infinite(T x, u32 classes, bool right) {
  return is_signalling(x) ? has_lane(classes, sign_of(x) != 0 ? 2 : 9) : right;
}
template <Real T>
LANE_INLINE bool largest_is_infinite(T x, u32 classes, bool right) {
  return magnitude(x) == infinity_bits<T> - 1 ? has_lane(classes, sign_of(x) != 0 ? 2 : 9) : right;
}

}  // namespace

std::vector<LaneFault> conversion_faults() {
  return {
      {"f32_to_f16_ties_away", "Float to half rounds ties away from zero",
       kernel_row<narrow_tie_away<float, Half>>("v_cvt_f16_f32")},
      {"f32_to_f16_flushes", "Float to half gives no denormals",
       kernel_row<flush_result<float, Half>>("v_cvt_f16_f32")},
      {"f32_to_f16_saturates", "Float to half stays finite when it overflows",
       kernel_row<saturating<float, Half>>("v_cvt_f16_f32")},
      {"f32_to_f16_nan_is_infinite", "Float to half turns a NaN into infinity",
       kernel_row<nan_to_infinity<float, Half>>("v_cvt_f16_f32")},
      {"f16_to_f32_flushes", "Half to float takes denormals for zero",
       kernel_row<flush_source<Half, float>>("v_cvt_f32_f16")},
      {"f16_to_f32_nan_is_infinite", "Half to float turns a NaN into infinity",
       kernel_row<nan_to_infinity<Half, float>>("v_cvt_f32_f16")},
      {"f64_to_f32_ties_away", "Double to float rounds ties away from zero",
       kernel_row<narrow_tie_away<double, float>>("v_cvt_f32_f64")},
      {"f64_to_f32_flushes", "Double to float gives no denormals",
       kernel_row<flush_result<double, float>>("v_cvt_f32_f64")},
      {"f64_to_f32_saturates", "Double to float stays finite when it overflows",
       kernel_row<saturating<double, float>>("v_cvt_f32_f64")},
      {"f32_to_f64_flushes", "Float to double takes denormals for zero",
       kernel_row<flush_source<float, double>>("v_cvt_f64_f32")},
      {"i32_to_f32_ties_away", "Int to float rounds ties away from zero",
       kernel_row<narrow_tie_away<i32, float>>("v_cvt_f32_i32")},
      {"u32_to_f32_truncates", "Unsigned to float rounds toward zero",
       kernel_row<narrow_toward_zero<u32, float>>("v_cvt_f32_u32")},
      {"i16_to_f16_truncates", "Short to half rounds toward zero",
       kernel_row<narrow_toward_zero<i16, Half>>("v_cvt_f16_i16")},
      {"u16_to_f16_is_signed", "Unsigned short to half takes the top bit for a sign",
       kernel_row("v_cvt_f16_u16", [](i16 x) { return round_to_half(x); })},
      {"u32_to_f64_is_signed", "Unsigned to double takes the top bit for a sign",
       kernel_row("v_cvt_f64_u32", [](i32 x) -> double { return x; })},
      {"i32_to_f64_through_float", "Int to double has only a float's precision",
       kernel_row("v_cvt_f64_i32", [](i32 x) -> double { return static_cast<float>(x); })},
      {"f32_to_i32_rounds_down", "Float to int rounds negative numbers down",
       kernel_row<rounding_down<float>>("v_cvt_i32_f32")},
      {"f64_to_i32_rounds_down", "Double to int rounds negative numbers down",
       kernel_row<rounding_down<double>>("v_cvt_i32_f64")},
      {"f32_to_u32_has_31_bits", "Float to unsigned saturates at 2^31 - 1",
       kernel_row("v_cvt_u32_f32", [](float, u32 right) { return minimum(right, 0x7fffffffU); })},
      {"f64_to_u32_has_31_bits", "Double to unsigned saturates at 2^31 - 1",
       kernel_row("v_cvt_u32_f64", [](double, u32 right) { return minimum(right, 0x7fffffffU); })},
      {"f16_to_i16_rounds_to_nearest", "Half to short rounds instead of truncating",
       kernel_row("v_cvt_i16_f16",
                  [](Half x, i16 right) {
                    return std::abs(widen(x)) < 1024 ? static_cast<i16>(std::nearbyint(widen(x)))
                                                     : right;
                  })},

      {"cmp_f16_nan_is_equal", "Two half NaNs compare equal",
       kernel_row<nan_is_equal<Half>>("v_cmp_f16")},
      {"cmp_f32_nan_is_equal", "Two float NaNs compare equal",
       kernel_row<nan_is_equal<float>>("v_cmp_f32")},
      {"cmp_f64_nan_is_equal", "Two double NaNs compare equal",
       kernel_row<nan_is_equal<double>>("v_cmp_f64")},
      {"cmp_f16_zeros_differ", "A half -0 is less than +0",
       kernel_row<zeros_differ<Half>>("v_cmp_f16")},
      {"cmp_f32_zeros_differ", "A float -0 is less than +0",
       kernel_row<zeros_differ<float>>("v_cmp_f32")},
      {"cmp_f64_zeros_differ", "A double -0 is less than +0",
       kernel_row<zeros_differ<double>>("v_cmp_f64")},
      {"cmp_f16_flushes", "Denormal halves compare equal to zero",
       kernel_row<denormals_are_equal<Half>>("v_cmp_f16")},
      {"cmp_f32_flushes", "Denormal floats compare equal to zero",
       kernel_row<denormals_are_equal<float>>("v_cmp_f32")},
      {"cmp_f64_ignores_last_bit", "Doubles that differ in the last bit compare equal",
       kernel_row<last_bit_ignored>("v_cmp_f64")},
      {"class_f32_signalling_is_infinite", "A signalling float NaN is classed as infinite",
       kernel_row<signalling_is_infinite<float>>("v_cmp_class_f32")},
      {"class_f64_largest_is_infinite", "The largest double is classed as infinite",
       kernel_row<largest_is_infinite<double>>("v_cmp_class_f64")},
  };
}

}  // namespace emulator::isa
