// The steps of correctly rounded division, and of trigonometric range reduction.
#include "isa/vector_table.hh"

namespace emulator::isa {
namespace {

// How far division moves operands that are too near an end of the range.
template <Real T>
constexpr int rescale = sizeof(T) == 4 ? 64 : 128;

// Scales `x`, which is the numerator or the denominator. The flag says that the quotient changed.
template <Real T>
LANE_INLINE Flagged<T> divide_scale(T x, T denominator, T numerator) {
  constexpr int huge_ratio = sizeof(T) == 4 ? 96 : 768;
  constexpr int half_range = (Format<T>::bias - 1) / 2;
  constexpr int tiny_exponent = sizeof(T) == 4 ? 23 : 53;
  constexpr T up = power_of_two<T>(rescale<T>);
  constexpr T down = power_of_two<T>(-rescale<T>);
  const bool huge_quotient = exponent_field(numerator) - exponent_field(denominator) >= huge_ratio;
  const bool tiny_reciprocal = std::abs(denominator) > power_of_two<T>(2 * half_range);
  const bool tiny_quotient = std::abs(numerator) * power_of_two<T>(half_range) <
                             std::abs(denominator) * power_of_two<T>(-half_range);
  T scale = 1;
  bool flag = false;
  if (huge_quotient) {
    flag = true;
    scale = x == denominator ? up : 1;
    // NOLINTNEXTLINE(bugprone-branch-clone): the manual's cases, in its order
  } else if (is_denormal(denominator)) {
    scale = up;
  } else if (tiny_reciprocal) {
    flag = tiny_quotient;
    scale = !tiny_quotient || x == denominator ? down : 1;
  } else if (tiny_quotient) {
    flag = true;
    scale = x == numerator ? up : 1;
  } else if (exponent_field(numerator) <= tiny_exponent) {
    scale = up;
  }
  const bool trivial = numerator == 0 || denominator == 0;
  return {trivial ? from_bits<T>(invalid_bits<T>) : x * scale, flag && !trivial};
}

// The last step: a fused multiply-add that undoes the scaling before it rounds.
template <Real T>
LANE_INLINE T divide_fused(T a, T b, T quotient, bool scaled) {
  const bool large = exponent_field(quotient) >= Format<T>::bias;
  const int power = !scaled ? 0 : large ? rescale<T> : -rescale<T>;
  const T sum = fused(a, b, quotient);
  const T result = sum * power_of_two<T>(power);
  // A denormal result has been rounded twice, which matters if the first rounding made a tie.
  constexpr T tie = power_of_two<T>(rescale<T> - Format<T>::bias - Format<T>::mantissa_bits);
  const T second_error = sum - result * power_of_two<T>(-power);
  const T first_error = std::fma(a, b, quotient - sum);
  const bool wrong_way = power < 0 && std::abs(second_error) == tie && first_error != 0 &&
                         sign_of(first_error) == sign_of(second_error);
  return wrong_way ? (sum + second_error) * power_of_two<T>(power) : result;
}

template <Real T>
LANE_INLINE T divide_fixup(T quotient, T denominator, T numerator) {
  constexpr int vanishing = -Format<T>::bias - Format<T>::mantissa_bits;
  const bool underflow =
      sizeof(T) > 2 && exponent_field(numerator) - exponent_field(denominator) < vanishing;
  Bits<T> size = is_finite(quotient) ? magnitude(quotient) : infinity_bits<T>;
  if (underflow || is_infinite(denominator) || is_zero(numerator)) size = 0;
  if (is_zero(denominator) || is_infinite(numerator)) size = infinity_bits<T>;
  const bool undefined = (is_zero(denominator) && is_zero(numerator)) ||
                         (is_infinite(denominator) && is_infinite(numerator));
  const Bits<T> sign = sign_of(denominator) ^ sign_of(numerator);
  return propagate(from_bits<T>(undefined ? invalid_bits<T> : size | sign), numerator, denominator);
}

// 64 bits of the 1201 that the hardware knows of 2 / pi.
u64 two_over_pi_from(unsigned bit) {
  static constexpr u64 words[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
  const auto word = [](std::size_t index) { return index < std::size(words) ? words[index] : 0; };
  return word(bit / 64) << bit % 64 | word(bit / 64 + 1) >> 1 >> (63 - bit % 64);
}

double two_over_pi_segment(double x, u32 segment) {
  const int shift = static_cast<int>(segment % 32) * 53 + std::max(exponent_field(x) - 1077, 0);
  const int scale = -53 - shift + (exponent_field(x) >= 1968 ? 128 : 0);
  return std::ldexp(static_cast<double>(two_over_pi_from(shift) >> 11), scale);
}

}  // namespace

VectorTable division_opcodes() {
  return {
      row<divide_scale<float>>("v_div_scale_f32"),
      row<divide_scale<double>>("v_div_scale_f64"),
      row<divide_fused<float>>("v_div_fmas_f32"),
      row<divide_fused<double>>("v_div_fmas_f64"),
      row<divide_fixup<Half>>("v_div_fixup_f16 v_div_fixup_legacy_f16"),
      row<divide_fixup<float>>("v_div_fixup_f32"),
      row<divide_fixup<double>>("v_div_fixup_f64"),
      serial_row<two_over_pi_segment>("v_trig_preop_f64"),
  };
}

}  // namespace emulator::isa
