// The table of vector opcodes. A row is a function of one lane, whose signature gives the types of
// the operands: a bool is the lane's bit of a mask.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "isa/arithmetic.hh"
#include "isa/instruction.hh"
#include "isa/simd.hh"

namespace emulator::isa {

// A result that also sets the lane's bit of a mask.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

struct VectorOpcode {
  // A name that ends in "+clamp" is the saturating form of an integer opcode.
  std::string_view names;
  Kernel kernel = nullptr;
  Type result = Type::none;
  bool sets_flags = false;
  u8 source_count = 0;
  std::array<Type, 4> sources{};
};
using VectorTable = std::vector<VectorOpcode>;

VectorTable float_opcodes();
VectorTable approximate_opcodes();
VectorTable division_opcodes();
VectorTable conversion_opcodes();
VectorTable integer_opcodes();
VectorTable bit_opcodes();
VectorTable comparison_opcodes();

// Comparisons of one type share a row, whose last source says which of these are true.
namespace relation {
inline constexpr u32 less = 1;
inline constexpr u32 equal = 2;
inline constexpr u32 greater = 4;
inline constexpr u32 unordered = 8;
}  // namespace relation

namespace detail {

template <class T>
LANE_INLINE T load_lane(const Row* row, unsigned lane) {
  const u32* words = row->data();
  if constexpr (sizeof(T) == 8) {
    return from_bits<T>(words[lane] | u64{row[1].data()[lane]} << 32);
  } else {
    return from_bits<T>(words[lane]);
  }
}

template <class T>
LANE_INLINE void store_lane(const LaneData& data, unsigned lane, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    data.flags->data()[lane] = value;
  } else {
    data.out->data()[lane] = static_cast<u32>(to_bits(value));
    if constexpr (sizeof(T) == 8) data.out[1].data()[lane] = to_bits(value) >> 32;
  }
}
template <class T>
LANE_INLINE void store_lane(const LaneData& data, unsigned lane, Flagged<T> result) {
  store_lane(data, lane, result.value);
  store_lane(data, lane, result.flag);
}

template <class T>
inline constexpr std::pair result_of{type_of<T>(), false};
template <>
inline constexpr std::pair result_of<bool>{Type::none, true};
template <class T>
inline constexpr std::pair result_of<Flagged<T>>{type_of<T>(), true};

template <auto Function, class Pointer = decltype(+Function)>
struct Lanewise;

template <auto Function, class Result, class... Sources>
struct Lanewise<Function, Result (*)(Sources...)> {
  template <std::size_t... Index>
  LANE_INLINE static void one(const LaneData& data, unsigned lane, std::index_sequence<Index...>) {
    store_lane(data, lane, Function(load_lane<Sources>(data.in[Index], lane)...));
  }

  LANE_INLINE static void all(const LaneData& shared) {
    const LaneData data = shared;
    for (std::size_t first = 0; first < data.lanes; first += 32) {
      EACH_LANE
      for (unsigned lane = 0; lane < 32; ++lane) {
        one(data, first % max_lanes + lane, std::index_sequence_for<Sources...>{});
      }
    }
  }

  static void active(const LaneData& data) {
    for (u64 left = data.active; left != 0; left &= left - 1) {
      one(data, std::countr_zero(left), std::index_sequence_for<Sources...>{});
    }
  }

  static VectorOpcode describe(std::string_view names, Kernel kernel) {
    const auto [result, sets_flags] = result_of<Result>;
    return {names, kernel, result, sets_flags, sizeof...(Sources), {type_of<Sources>()...}};
  }
};

}  // namespace detail

// Computes every lane, active or not, in the host's vectors.
template <auto Function>
VectorOpcode row(std::string_view names) {
  using Lanes = detail::Lanewise<Function>;
  return Lanes::describe(names, vectorised<&Lanes::all>(&Lanes::active));
}

// Computes the active lanes one by one: for library calls, and for rare opcodes.
template <auto Function>
VectorOpcode serial_row(std::string_view names) {
  using Lanes = detail::Lanewise<Function>;
  return Lanes::describe(names, &Lanes::active);
}

template <class Lambda>
VectorOpcode row(std::string_view names, Lambda /*function*/) {
  return row<Lambda{}>(names);
}
template <class Lambda>
VectorOpcode serial_row(std::string_view names, Lambda /*function*/) {
  return serial_row<Lambda{}>(names);
}

}  // namespace emulator::isa
