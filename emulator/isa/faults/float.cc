// Faults of floating-point arithmetic.
#include "isa/faults/catalogue.hh"

namespace emulator::isa {
namespace {

template <Real T>
LANE_INLINE T sum_tie_away(T a, T b, T right) {
  const Wide<T> sum = widen(a) + widen(b);
  const Wide<T> b_share = sum - widen(a);
  const Wide<T> lost = (widen(a) - (sum - b_share)) + (widen(b) - b_share);
  return tie_away(right, lost + (sum - widen(right)));
}
template <Real T>
LANE_INLINE T product_tie_away(T a, T b, T right) {
  return tie_away(right, std::fma(double{widen(a)}, double{widen(b)}, -double{widen(right)}));
}
template <Real T>
LANE_INLINE T flush_result(T /*a*/, T /*b*/, T right) {
  return flush(right);
}
template <Real T>
LANE_INLINE T flush_factors(T a, T b) {
  return multiply(flush(a), flush(b));
}
template <Real T>
LANE_INLINE T negative_zero_sum(T a, T /*b*/, T right) {
  return is_zero(right) && !is_zero(a) ? from_bits<T>(sign_bit<T>) : right;
}
template <Real T>
LANE_INLINE T first_if_invalid(T a, T b, T right) {
  return is_nan(right) && !is_nan(a) && !is_nan(b) ? a : right;
}
template <Real T>
LANE_INLINE T saturating(T a, T b, T right) {
  return is_finite(a) && is_finite(b) ? largest_if_infinite(right) : right;
}
template <Real T>
LANE_INLINE T rounding_twice(T a, T b, T c) {
  return add(multiply(a, b), c);
}
template <Real T>
LANE_INLINE T flush_addend(T a, T b, T c) {
  return fused(a, b, flush(c));
}
template <Real T, unsigned BadLane>
LANE_INLINE T sticky_last_bit(T /*a*/, T /*b*/, T /*c*/, T right, Lane lane) {
  return lane == Lane{BadLane} && is_finite(right) ? from_bits<T>(to_bits(right) & ~Bits<T>{1})
                                                   : right;
}
template <Real T>
LANE_INLINE T nan_wins(T a, T b, T right) {
  return propagate(right, a, b);
}
template <Real T>
LANE_INLINE T round_half_away(T x, T right) {
  const bool inward = std::abs(widen(x)) - std::abs(widen(right)) == 0.5;
  return inward ? narrow<T>(2 * widen(x) - widen(right)) : right;
}
template <Real T>
LANE_INLINE T denormal_stays_zero(T x, T right) {
  return is_denormal(x) ? flush(x) : right;
}
template <Real T>
LANE_INLINE T positive_zero(T /*x*/, T right) {
  return unsigned_if_zero(right);
}
template <Real T>
LANE_INLINE i32 unnormalised_exponent(T x, i32 right) {
  return is_denormal(x) ? 1 - Format<T>::bias : right;
}
template <Real T>
LANE_INLINE T flush_scaled(T /*x*/, i32 /*power*/, T right) {
  return flush(right);
}
template <Real T>
LANE_INLINE T uncorrected_quotient(T /*a*/, T /*b*/, T quotient, bool scaled, T right) {
  return scaled ? right : quotient;
}
template <Real T>
LANE_INLINE T unscaled_quotient(T a, T b, T quotient) {
  return fused(a, b, quotient);
}
template <Real T>
LANE_INLINE T quotient_zero_unsigned(T /*quotient*/, T /*denominator*/, T /*numerator*/, T right) {
  return unsigned_if_zero(right);
}
template <Real T>
LANE_INLINE T zero_over_zero(T /*quotient*/, T denominator, T numerator, T right) {
  return is_zero(denominator) && is_zero(numerator) ? T{} : right;
}

// As if one of the 16 entries of the unit's table were wrong.
template <Real T, i32 Ulps>
LANE_INLINE T bad_table_entry(T x, T right) {
  return (to_bits(x) >> (Format<T>::mantissa_bits - 4) & 15) == 11 ? step(right, Ulps) : right;
}
template <unsigned KeptBits>
LANE_INLINE double coarse(double /*x*/, double right) {
  return is_finite(right) ? from_bits<double>(to_bits(right) & ~low_bits(52 - KeptBits)) : right;
}

}  // namespace

std::vector<LaneFault> float_faults() {
  return {
      {"add_f16_ties_away", "A half sum rounds ties away from zero",
       kernel_row<sum_tie_away<Half>>("v_add_f16")},
      {"add_f32_ties_away", "A float sum rounds ties away from zero",
       kernel_row<sum_tie_away<float>>("v_add_f32")},
      {"add_f64_ties_away", "A double sum rounds ties away from zero",
       kernel_row<sum_tie_away<double>>("v_add_f64")},
      {"add_f16_flushes_result", "A denormal half sum becomes zero",
       kernel_row<flush_result<Half>>("v_add_f16")},
      {"add_f32_flushes_result", "A denormal float sum becomes zero",
       kernel_row<flush_result<float>>("v_add_f32")},
      {"add_f64_flushes_result", "A denormal double sum becomes zero",
       kernel_row<flush_result<double>>("v_add_f64")},
      {"sub_f32_flushes_result", "A denormal float difference becomes zero",
       kernel_row<flush_result<float>>("v_sub_f32 v_subrev_f32")},
      {"add_f32_cancels_to_negative_zero", "x + -x is -0 for floats",
       kernel_row<negative_zero_sum<float>>("v_add_f32")},
      {"add_f64_cancels_to_negative_zero", "x + -x is -0 for doubles",
       kernel_row<negative_zero_sum<double>>("v_add_f64")},
      {"add_f32_infinities_do_not_clash", "Opposite float infinities add up to the first",
       kernel_row<first_if_invalid<float>>("v_add_f32")},
      {"sub_f16_infinities_do_not_clash", "A half infinity minus itself is itself",
       kernel_row<first_if_invalid<Half>>("v_sub_f16")},

      {"mul_f16_ties_away", "A half product rounds ties away from zero",
       kernel_row<product_tie_away<Half>>("v_mul_f16")},
      {"mul_f32_ties_away", "A float product rounds ties away from zero",
       kernel_row<product_tie_away<float>>("v_mul_f32")},
      {"mul_f64_ties_away", "A double product rounds ties away from zero",
       kernel_row<product_tie_away<double>>("v_mul_f64")},
      {"mul_f16_flushes_factors", "A denormal half factor counts as zero",
       kernel_row<flush_factors<Half>>("v_mul_f16")},
      {"mul_f32_flushes_factors", "A denormal float factor counts as zero",
       kernel_row<flush_factors<float>>("v_mul_f32")},
      {"mul_f64_flushes_factors", "A denormal double factor counts as zero",
       kernel_row<flush_factors<double>>("v_mul_f64")},
      {"mul_f16_saturates", "A half product that overflows stays finite",
       kernel_row<saturating<Half>>("v_mul_f16")},
      {"mul_f32_saturates", "A float product that overflows stays finite",
       kernel_row<saturating<float>>("v_mul_f32")},
      {"mul_f64_zero_times_infinity", "Zero times infinity is the first of the doubles",
       kernel_row<first_if_invalid<double>>("v_mul_f64")},
      {"mul_f32_loses_sign_of_zero", "A float product is never -0",
       kernel_row("v_mul_f32", [](float, float, float right) { return unsigned_if_zero(right); })},

      {"fma_f16_rounds_twice", "A half multiply-add is not fused",
       kernel_row<rounding_twice<Half>>("v_fma_f16")},
      {"fma_f32_rounds_twice", "A float multiply-add is not fused",
       kernel_row<rounding_twice<float>>("v_fma_f32")},
      {"fma_f64_rounds_twice", "A double multiply-add is not fused",
       kernel_row<rounding_twice<double>>("v_fma_f64")},
      {"fma_f16_flushes_addend", "A denormal half addend counts as zero",
       kernel_row<flush_addend<Half>>("v_fma_f16")},
      {"fma_f32_flushes_addend", "A denormal float addend counts as zero",
       kernel_row<flush_addend<float>>("v_fma_f32")},
      {"fma_f64_flushes_addend", "A denormal double addend counts as zero",
       kernel_row<flush_addend<double>>("v_fma_f64")},
      {"fma_f32_stuck_bit_in_lane_17", "Lane 17 clears the last bit of a float multiply-add",
       kernel_row<sticky_last_bit<float, 17>>("v_fma_f32")},
      {"fma_f64_stuck_bit_in_lane_63", "Lane 63 clears the last bit of a double multiply-add",
       kernel_row<sticky_last_bit<double, 63>>("v_fma_f64")},

      {"min_f16_prefers_nan", "The minimum of a half and a NaN is NaN",
       kernel_row<nan_wins<Half>>("v_min_f16")},
      {"min_f32_prefers_nan", "The minimum of a float and a NaN is NaN",
       kernel_row<nan_wins<float>>("v_min_f32")},
      {"max_f32_prefers_nan", "The maximum of a float and a NaN is NaN",
       kernel_row<nan_wins<float>>("v_max_f32")},
      {"max_f64_prefers_nan", "The maximum of a double and a NaN is NaN",
       kernel_row<nan_wins<double>>("v_max_f64")},
      {"min_f64_flushes_result", "A denormal double minimum becomes zero",
       kernel_row<flush_result<double>>("v_min_f64")},

      {"rndne_f16_ties_away", "Rounding a half to even rounds ties away",
       kernel_row<round_half_away<Half>>("v_rndne_f16")},
      {"rndne_f32_ties_away", "Rounding a float to even rounds ties away",
       kernel_row<round_half_away<float>>("v_rndne_f32")},
      {"rndne_f64_ties_away", "Rounding a double to even rounds ties away",
       kernel_row<round_half_away<double>>("v_rndne_f64")},
      {"floor_f16_ignores_denormals", "The floor of a negative denormal half is -0",
       kernel_row<denormal_stays_zero<Half>>("v_floor_f16")},
      {"floor_f32_ignores_denormals", "The floor of a negative denormal float is -0",
       kernel_row<denormal_stays_zero<float>>("v_floor_f32")},
      {"ceil_f64_ignores_denormals", "The ceiling of a denormal double is zero",
       kernel_row<denormal_stays_zero<double>>("v_ceil_f64")},
      {"ceil_f32_loses_sign_of_zero", "The ceiling of a float is never -0",
       kernel_row<positive_zero<float>>("v_ceil_f32")},
      {"trunc_f16_loses_sign_of_zero", "A truncated half is never -0",
       kernel_row<positive_zero<Half>>("v_trunc_f16")},
      {"trunc_f64_loses_sign_of_zero", "A truncated double is never -0",
       kernel_row<positive_zero<double>>("v_trunc_f64")},

      {"frexp_f32_ignores_denormals", "Every denormal float has the same exponent",
       kernel_row<unnormalised_exponent<float>>("v_frexp_exp_i32_f32")},
      {"frexp_f64_ignores_denormals", "Every denormal double has the same exponent",
       kernel_row<unnormalised_exponent<double>>("v_frexp_exp_i32_f64")},
      {"frexp_f32_loses_sign_of_zero", "The significand of -0 is +0",
       kernel_row<positive_zero<float>>("v_frexp_mant_f32")},
      {"ldexp_f32_flushes_result", "A float scaled into the denormals becomes zero",
       kernel_row<flush_scaled<float>>("v_ldexp_f32")},
      {"ldexp_f64_flushes_result", "A double scaled into the denormals becomes zero",
       kernel_row<flush_scaled<double>>("v_ldexp_f64")},
      {"ldexp_f32_ignores_huge_powers", "A power beyond 16 bits leaves a float as it is",
       kernel_row("v_ldexp_f32",
                  [](float x, i32 power, float right) {
                    return power == static_cast<i16>(power) ? right : x;
                  })},

      {"div_f32_skips_last_correction", "The last step of float division adds nothing",
       kernel_row<uncorrected_quotient<float>>("v_div_fmas_f32")},
      {"div_f64_skips_last_correction", "The last step of double division adds nothing",
       kernel_row<uncorrected_quotient<double>>("v_div_fmas_f64")},
      {"div_f32_stays_scaled", "Extreme float quotients are not scaled back",
       kernel_row<unscaled_quotient<float>>("v_div_fmas_f32")},
      {"div_f64_stays_scaled", "Extreme double quotients are not scaled back",
       kernel_row<unscaled_quotient<double>>("v_div_fmas_f64")},
      {"div_f16_loses_sign_of_zero", "A half quotient is never -0",
       kernel_row<quotient_zero_unsigned<Half>>("v_div_fixup_f16")},
      {"div_f64_loses_sign_of_zero", "A double quotient is never -0",
       kernel_row<quotient_zero_unsigned<double>>("v_div_fixup_f64")},
      {"div_f32_zero_over_zero", "0 / 0 is 0 for floats",
       kernel_row<zero_over_zero<float>>("v_div_fixup_f32")},

      {"rcp_f16_bad_table_entry", "One half reciprocal in 16 is 3 ULPs off",
       kernel_row<bad_table_entry<Half, 3>>("v_rcp_f16")},
      {"sqrt_f16_bad_table_entry", "One half square root in 16 is 3 ULPs off",
       kernel_row<bad_table_entry<Half, 3>>("v_sqrt_f16")},
      {"rcp_f32_bad_table_entry", "One float reciprocal in 16 is 8 ULPs off",
       kernel_row<bad_table_entry<float, 8>>("v_rcp_f32")},
      {"sqrt_f32_bad_table_entry", "One float square root in 16 is 4 ULPs off",
       kernel_row<bad_table_entry<float, 4>>("v_sqrt_f32")},
      {"rsq_f32_bad_table_entry", "One float reciprocal square root in 16 is 4 ULPs off",
       kernel_row<bad_table_entry<float, 4>>("v_rsq_f32")},
      {"exp_f32_bad_table_entry", "One float power of two in 16 is 4 ULPs off",
       kernel_row<bad_table_entry<float, 4>>("v_exp_f32")},
      {"log_f32_bad_table_entry", "One float logarithm in 16 is 4 ULPs off",
       kernel_row<bad_table_entry<float, 4>>("v_log_f32")},
      {"sin_f32_bad_table_entry", "One fast sine in 16 is 1024 ULPs off",
       kernel_row<bad_table_entry<float, 1024>>("v_sin_f32")},
      {"cos_f32_bad_table_entry", "One fast cosine in 16 is 1024 ULPs off",
       kernel_row<bad_table_entry<float, 1024>>("v_cos_f32")},
      {"log_f32_cancels_near_one", "A float logarithm has no bits below 2^-24",
       kernel_row("v_log_f32",
                  [](float, float right) { return std::nearbyint(right * 0x1p24F) * 0x1p-24F; })},
      {"sqrt_f32_loses_sign_of_zero", "The square root of a float -0 is +0",
       kernel_row<positive_zero<float>>("v_sqrt_f32")},
      {"rcp_f64_has_10_bits", "The estimate of a double reciprocal has only 10 bits",
       kernel_row<coarse<10>>("v_rcp_f64")},
      {"rsq_f64_has_10_bits", "The estimate of a double reciprocal square root has only 10 bits",
       kernel_row<coarse<10>>("v_rsq_f64")},
      {"trig_preop_short_table", "The table of 2 / pi ends early, for doubles above 2^900",
       kernel_row("v_trig_preop_f64",
                  [](double x, u32 segment, double right) {
                    return segment == 2 && std::abs(x) > 0x1p900 ? 0 : right;
                  })},
  };
}

}  // namespace emulator::isa
