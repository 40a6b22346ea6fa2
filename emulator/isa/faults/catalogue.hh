// The two kinds of fault in the interpreter, and their lists.
#pragma once

#include "isa/vector_table.hh"
#include "isa/wave.hh"

namespace emulator::isa {

// A wrong row for the table of vector opcodes. After the sources, its function may take the right
// result (or flag, if there is no other), and then the Lane.
struct LaneFault {
  std::string_view name;
  std::string_view description;
  VectorOpcode wrong;
};

// A faulty twin of an instruction.
struct InstructionFault {
  std::string_view name;
  std::string_view description;
  std::string_view instructions;  // a name may end in '*'
  // Turns a copy of the instruction into its twin. False if the fault does not apply.
  bool (*spoil)(Instruction&);
  // Whether the twin runs this time; null is always.
  bool (*when)(const Wave&, const Instruction&) = nullptr;
  // If given, only these instructions count as reaching the fault.
  std::string_view reached_by{};
};

// Spoils by giving another handler, which may call the instruction's `sound` one.
template <Handler Wrong>
bool run_instead(Instruction& instruction) {
  instruction.execute = Wrong;
  return true;
}

inline void do_nothing(Wave& /*wave*/, const Instruction& /*instruction*/) {}

std::vector<LaneFault> float_faults();
std::vector<LaneFault> conversion_faults();
std::vector<LaneFault> integer_faults();
std::vector<InstructionFault> cross_lane_faults();
std::vector<InstructionFault> memory_faults();
std::vector<InstructionFault> atomic_faults();
std::vector<InstructionFault> wave_faults();

inline constexpr std::string_view missed_release = "release_does_not_wait_for_stores";

// So many ULPs farther from zero. Zeros, infinities and NaNs stay.
template <Real T>
LANE_INLINE T step(T x, i32 ulps) {
  return is_finite(x) && !is_zero(x) ? from_bits<T>(to_bits(x) + ulps) : x;
}

// Other roundings of `nearest + error`.
template <Real T>
LANE_INLINE T tie_away(T nearest, double error) {
  const T next = step(nearest, 1);
  return error != 0 && widen(next) - widen(nearest) == 2 * error ? next : nearest;
}
template <Real T>
LANE_INLINE T toward_zero(T nearest, double error) {
  return (sign_of(nearest) == 0 ? error < 0 : error > 0) ? step(nearest, -1) : nearest;
}

template <Real T>
LANE_INLINE T largest_if_infinite(T x) {
  return is_infinite(x) ? from_bits<T>(to_bits(x) - 1) : x;
}
template <Real T>
LANE_INLINE T unsigned_if_zero(T x) {
  return is_zero(x) ? T{} : x;
}

}  // namespace emulator::isa
