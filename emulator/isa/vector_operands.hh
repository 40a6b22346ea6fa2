// Reads and writes the operands of vector instructions, with their modifiers. A `spare` is two
// rows.
#pragma once

#include <cstring>

#include "isa/simd.hh"
#include "isa/wave.hh"

namespace emulator::isa {

// Among the operands, the result is counted after three sources.
inline constexpr unsigned result_position = 3;

// `value_of` may read `row`. The local array lets the loop vectorise all the same.
template <unsigned Lanes, class Function>
LANE_INLINE void fill(Row& row, Function value_of) {
  alignas(64) u32 values[Lanes];
  EACH_LANE
  for (std::size_t lane = 0; lane < Lanes; ++lane) values[lane] = value_of(lane);
  std::memcpy(row.data(), values, sizeof values);
}

// Gives `value_of` each lane and whether its bit is set.
template <unsigned Lanes, class Function>
LANE_INLINE void fill_by_mask(Row& row, u64 mask, Function value_of) {
  for (std::size_t first = 0; first < Lanes; first += 32) {
    const auto bits = static_cast<u32>(mask >> first);
    alignas(64) u32 values[32];
    EACH_LANE
    for (unsigned bit = 0; bit < 32; ++bit) {
      values[bit] = value_of(first + bit, (bits & 1U << bit) != 0);
    }
    std::memcpy(&row[first], values, sizeof values);
  }
}

template <unsigned Lanes>
LANE_INLINE const Row* fetch(const Wave& wave, const Operand& source, Row* spare) {
  if (source.kind == Operand::Kind::vector) return wave.v + source.reg;
  if (source.rows != nullptr) return source.rows;
  if (source.type == Type::flag) {
    const u64 mask = Lanes == 64 ? wave.read<u64>(source) : wave.read(source);
    fill_by_mask<Lanes>(spare[0], mask, [](unsigned, bool set) { return set ? 1 : 0; });
  } else {
    fill<Lanes>(spare[0], [low = wave.read(source)](unsigned) { return low; });
    if (is_wide(source.type)) {
      const u32 high = wave.read<u64>(source) >> 32;
      fill<Lanes>(spare[1], [high](unsigned) { return high; });
    }
  }
  return spare;
}

template <unsigned Lanes>
LANE_INLINE void change_sign(const Operand& source, const Row& from, Row& to) {
  const u32 sign = is_short(source.type) ? 0x8000 : 0x80000000;
  const u32 keep = source.absolute ? ~sign : ~0U;
  const u32 flip = source.negate ? sign : 0;
  fill<Lanes>(to, [&from, keep, flip](std::size_t lane) { return (from[lane] & keep) ^ flip; });
}

template <unsigned Lanes>
LANE_INLINE const Row* modify(const Operand& source, const Row* rows, Row* spare) {
  if (is_wide(source.type)) {
    fill<Lanes>(spare[0], [rows](std::size_t lane) { return rows[0][lane]; });
    change_sign<Lanes>(source, rows[1], spare[1]);
    return spare;
  }
  if (source.field_width != 32) {
    const unsigned excess = 32 - source.field_width;
    const unsigned above = excess - source.field_offset;
    const u32 extension = source.rest == Operand::Rest::sign ? ~0U : ~0U >> excess;
    fill<Lanes>(spare[0], [=](std::size_t lane) {
      return static_cast<i32>(rows[0][lane] << above) >> excess & extension;
    });
    rows = spare;
  }
  if (source.from_half) {
    fill<Lanes>(spare[0], [rows](std::size_t lane) {
      return to_bits(static_cast<float>(widen(from_bits<Half>(rows[0][lane]))));
    });
    rows = spare;
  }
  change_sign<Lanes>(source, rows[0], spare[0]);
  return spare;
}

template <unsigned Lanes>
LANE_INLINE void write_result(Wave& wave, const Operand& result, const Row* rows, u64 active) {
  Row* target = wave.v + result.reg;
  if (!result.modified) {
    for (unsigned word = 0; word < (is_wide(result.type) ? 2U : 1U); ++word) {
      fill_by_mask<Lanes>(target[word], active, [&](std::size_t lane, bool set) {
        const u32 fresh = rows[word][lane];
        const u32 old = target[word][lane];
        return set ? fresh : old;
      });
    }
    return;
  }
  const unsigned excess = 32 - result.field_width;
  const unsigned offset = result.field_offset;
  const u32 field = ~0U >> excess << offset;
  const u32 written = result.rest == Operand::Rest::sign ? ~0U : field;
  const u32 kept = result.rest == Operand::Rest::preserve ? ~field : 0;
  fill_by_mask<Lanes>(*target, active, [&](std::size_t lane, bool set) {
    const u32 extended = static_cast<i32>(rows[0][lane] << excess) >> excess;
    const u32 old = (*target)[lane];
    return set ? (extended << offset & written) | (old & kept) : old;
  });
}

}  // namespace emulator::isa
