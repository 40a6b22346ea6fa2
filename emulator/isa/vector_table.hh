// The table of vector opcodes. A row is a function of one lane, whose signature gives the types of
// the operands: a bool is the lane's bit of a mask.
#pragma once

#include <cstring>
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
  // A name that ends in "+clamp" is the saturating form of an integer opcode. One that ends in
  // "+varied" is an approximation with its documented error, and takes a seed too.
  std::string_view names;
  Kernel kernel = nullptr;
  Type result = Type::none;
  bool sets_flags = false;
  u8 source_count = 0;
  std::array<Type, 6> sources{};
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
LANE_INLINE T load_lane(const Row* row, std::size_t lane) {
  const u32* words = row->data();
  if constexpr (sizeof(T) == 8) {
    return from_bits<T>(words[lane] | u64{row[1].data()[lane]} << 32);
  } else {
    return from_bits<T>(words[lane]);
  }
}

template <class T>
LANE_INLINE void store_lane(u32* low, u32* high, u32* flag, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    *flag = value;
  } else {
    *low = static_cast<u32>(to_bits(value));
    if constexpr (sizeof(T) == 8) *high = to_bits(value) >> 32;
  }
}
template <class T>
LANE_INLINE void store_lane(u32* low, u32* high, u32* flag, Flagged<T> result) {
  store_lane(low, high, flag, result.value);
  store_lane(low, high, flag, result.flag);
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
  static constexpr auto result = result_of<Result>;
  static constexpr std::index_sequence_for<Sources...> indices{};

  template <std::size_t... Index>
  LANE_INLINE static Result one(const LaneData& data, std::size_t lane,
                                std::index_sequence<Index...>) {
    return Function(load_lane<Sources>(data.in[Index], lane)...);
  }

  // Results pass through local arrays: if they might overlap a source, the loop would stay scalar.
  LANE_INLINE static void all(const LaneData& shared) {
    constexpr std::size_t batch = 32;
    const LaneData data = shared;
    std::size_t first = 0;
    do {
      alignas(64) u32 low[batch];
      alignas(64) u32 high[batch];
      alignas(64) u32 flags[batch];
      EACH_LANE
      for (std::size_t i = 0; i < batch; ++i) {
        store_lane(low + i, high + i, flags + i, one(data, first + i, indices));
      }
      if (result.first != Type::none) std::memcpy(&data.out[0][first], low, sizeof low);
      if (is_wide(result.first)) std::memcpy(&data.out[1][first], high, sizeof high);
      if (result.second) std::memcpy(&data.flags[0][first], flags, sizeof flags);
      first += batch;
    } while (first < data.lanes);
  }

  static void active(const LaneData& data) {
    for (u64 left = data.active; left != 0; left &= left - 1) {
      const unsigned lane = std::countr_zero(left);
      store_lane(&data.out[0][lane], &data.out[1][lane], &data.flags[0][lane],
                 one(data, lane, indices));
    }
  }

  static VectorOpcode describe(std::string_view names, Kernel kernel) {
    return {
        names, kernel, result.first, result.second, sizeof...(Sources), {type_of<Sources>()...}};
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
