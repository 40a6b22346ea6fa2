// Opcodes that the hardware approximates. Here they are rounded once from a wider result.
#include <numbers>

#include "isa/vector_table.hh"

namespace emulator::isa {
namespace {

constexpr double invalid = from_bits<double>(invalid_bits<double>);

LANE_INLINE double reciprocal(double x) { return 1 / x; }
LANE_INLINE double root(double x) { return std::sqrt(x); }
LANE_INLINE double reciprocal_root(double x) { return 1 / std::sqrt(x); }
double exponential(double x) { return std::exp2(std::clamp(x, -200.0, 200.0)); }
double logarithm(double x) { return x < 0 ? invalid : std::log2(x); }

// The sine of `turns` whole turns plus `quarters` right angles, exact at the multiples of those.
double sine_of_turns(double turns, int quarters) {
  if (!is_finite(turns)) return invalid;
  const double within_turn = turns - std::trunc(turns);
  const double nearest = std::round(4 * within_turn);
  const double angle = 2 * std::numbers::pi * (within_turn - nearest / 4);
  const int quadrant = (static_cast<int>(nearest) + quarters) & 3;
  const double size = quadrant % 2 == 0 ? std::sin(angle) : std::cos(angle);
  return quadrant < 2 ? size : 0 - size;
}
double sine(double turns) { return turns == 0 ? turns : sine_of_turns(turns, 0); }
double cosine(double turns) { return sine_of_turns(turns, 1); }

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
      serial_row<of_normal_float<exponential>>("v_exp_f32"),
      serial_row<of_normal_float<logarithm>>("v_log_f32"),
      serial_row<of_float<sine>>("v_sin_f32"),
      serial_row<of_float<cosine>>("v_cos_f32"),
      row<reciprocal>("v_rcp_f64"),
      row<root>("v_sqrt_f64"),
      serial_row(
          "v_rsq_f64",
          [](double x) { return static_cast<double>(1 / std::sqrt(static_cast<long double>(x))); }),
  };
}

}  // namespace emulator::isa
