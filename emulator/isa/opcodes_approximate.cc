// Opcodes that the hardware approximates. Here they are computed in double precision, and rounded.
#include <numbers>

#include "isa/variation.hh"
#include "isa/vector_table.hh"

namespace emulator::isa {
namespace {

constexpr double invalid = from_bits<double>(invalid_bits<double>);

LANE_INLINE double reciprocal(double x) { return 1 / x; }
LANE_INLINE double root(double x) { return std::sqrt(x); }
LANE_INLINE double reciprocal_root(double x) { return 1 / std::sqrt(x); }

// The first terms of a power series, lowest first.
template <int Terms, class Function>
constexpr std::array<double, Terms> series(Function coefficient) {
  std::array<double, Terms> terms{};
  for (int n = 0; n < Terms; ++n) terms[n] = coefficient(n);
  return terms;
}
constexpr double inverse_factorial(int n) { return n == 0 ? 1 : inverse_factorial(n - 1) / n; }

template <const auto& Terms, std::size_t First = 0>
LANE_INLINE double sum(double x) {
  if constexpr (First + 1 == Terms.size()) {
    return Terms[First];
  } else {
    return std::fma(sum<Terms, First + 1>(x), x, Terms[First]);
  }
}

// Series instead of the host's library, because they vectorise.
constexpr auto exp_terms = series<14>(inverse_factorial);
constexpr auto atanh_terms = series<11>([](int n) { return 1.0 / (2 * n + 1); });
constexpr auto sin_terms = series<9>([](int n) { return inverse_factorial(2 * n + 1); });
constexpr auto cos_terms = series<9>([](int n) { return inverse_factorial(2 * n); });

LANE_INLINE double exponential(double x) {
  x = x > 200 ? 200 : x > -200 ? x : -200;
  const double whole = std::nearbyint(x);
  return sum<exp_terms>((x - whole) * std::numbers::ln2) *
         power_of_two<double>(static_cast<i32>(whole));
}

// `x` comes from a narrower format, so it is no denormal.
LANE_INLINE double logarithm(double x) {
  const i32 power = exponent_field(x * std::numbers::sqrt2) - Format<double>::bias;
  const double near_one = x * power_of_two<double>(-power);
  const double ratio = (near_one - 1) / (near_one + 1);
  const double result = power + 2 * std::numbers::log2e * ratio * sum<atanh_terms>(ratio * ratio);
  return x == 0 ? -HUGE_VAL : x < 0 ? invalid : x == HUGE_VAL ? x : result;
}

// The sine of `turns` whole turns plus `quarters` right angles, exact at the multiples of those.
LANE_INLINE double sine_of_turns(double turns, i32 quarters) {
  const double within_turn = is_finite(turns) ? turns - std::trunc(turns) : 0;
  const double nearest = std::nearbyint(4 * within_turn);
  const double angle = 2 * std::numbers::pi * (within_turn - nearest / 4);
  const i32 quadrant = (static_cast<i32>(nearest) + quarters) & 3;
  const double odd = angle * sum<sin_terms>(-angle * angle);
  const double even = sum<cos_terms>(-angle * angle);
  const double size = quadrant % 2 == 0 ? odd : even;
  return !is_finite(turns) ? invalid : quadrant < 2 ? size : 0 - size;
}
LANE_INLINE double sine(double turns) { return turns == 0 ? turns : sine_of_turns(turns, 0); }
LANE_INLINE double cosine(double turns) { return sine_of_turns(turns, 1); }

template <auto Function>
Half of_half(Half x) {
  return propagate(round_to_half(Function(widen(x))), x);
}
template <auto Function>
LANE_INLINE float of_float(float x) {
  return propagate(static_cast<float>(Function(x)), x);
}
// These take and give no denormals, whatever the mode.
template <auto Function>
LANE_INLINE float of_normal_float(float x) {
  return flush(of_float<Function>(flush(x)));
}

// Hardware gives the same error for the same input. `error` is its largest share of the result.
template <auto Function>
LANE_INLINE double with_error(double x, u32 seed, double error) {
  const auto noise = static_cast<i32>(scramble(to_bits(x) + seed) >> 32);
  return Function(x) * (1 + error * 0x1p-31 * noise);
}

// The manuals allow 0.51 ULP for halves, 1 ULP for floats and 2^29 ULP for doubles. Rounding takes
// half a ULP of that.
template <auto Function>
Half varied_half(Half x, u32 seed) {
  return propagate(round_to_half(with_error<Function>(widen(x), seed, 0.01 * 0x1p-11)), x);
}
template <auto Function, Real T>
LANE_INLINE T varied(T x, u32 seed) {
  // Division is correctly rounded only if the reciprocal is right where every bit of the
  // significand is set, and square roots of powers of four must stay exact.
  const Bits<T> fraction = to_bits(x) & (least_normal<T> - 1);
  const bool exempt = fraction == 0 || fraction == least_normal<T> - 1;
  const double error = exempt ? 0 : sizeof(T) == 4 ? 0x1p-25 : 0x1p-24;
  return propagate(static_cast<T>(with_error<Function>(x, seed, error)), x);
}
template <auto Function>
LANE_INLINE float varied_float(float x, u32 seed) {
  return flush(varied<Function>(flush(x), seed));
}

}  // namespace

VectorTable approximate_opcodes() {
  return {
      serial_row<of_half<reciprocal>>("v_rcp_f16"),
      serial_row<of_half<root>>("v_sqrt_f16"),
      serial_row<of_half<reciprocal_root>>("v_rsq_f16"),
      serial_row<of_half<exponential>>("v_exp_f16"),
      serial_row<of_half<logarithm>>("v_log_f16"),
      serial_row<of_half<sine>>("v_sin_f16"),
      serial_row<of_half<cosine>>("v_cos_f16"),
      row<of_normal_float<reciprocal>>("v_rcp_f32"),
      row<of_normal_float<reciprocal>>("v_rcp_iflag_f32"),
      row<of_normal_float<root>>("v_sqrt_f32"),
      row<of_normal_float<reciprocal_root>>("v_rsq_f32"),
      row<of_normal_float<exponential>>("v_exp_f32"),
      row<of_normal_float<logarithm>>("v_log_f32"),
      row<of_float<sine>>("v_sin_f32"),
      row<of_float<cosine>>("v_cos_f32"),
      row<reciprocal>("v_rcp_f64"),
      row<root>("v_sqrt_f64"),
      row<reciprocal_root>("v_rsq_f64"),

      serial_row<varied_half<reciprocal>>("v_rcp_f16+varied"),
      serial_row<varied_half<root>>("v_sqrt_f16+varied"),
      serial_row<varied_half<reciprocal_root>>("v_rsq_f16+varied"),
      serial_row<varied_half<exponential>>("v_exp_f16+varied"),
      serial_row<varied_half<logarithm>>("v_log_f16+varied"),
      kernel_row<varied_float<reciprocal>>("v_rcp_f32+varied"),
      kernel_row<varied_float<root>>("v_sqrt_f32+varied"),
      kernel_row<varied_float<reciprocal_root>>("v_rsq_f32+varied"),
      kernel_row<varied_float<exponential>>("v_exp_f32+varied"),
      kernel_row<varied_float<logarithm>>("v_log_f32+varied"),
      kernel_row<varied<reciprocal, double>>("v_rcp_f64+varied"),
      kernel_row<varied<root, double>>("v_sqrt_f64+varied"),
      kernel_row<varied<reciprocal_root, double>>("v_rsq_f64+varied"),
  };
}

}  // namespace emulator::isa
