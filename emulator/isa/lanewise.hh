// Turns a function of one lane into loops over a wave.
#pragma once

#include <cstring>
#include <utility>

#include "isa/simd.hh"
#include "isa/vector_execute.hh"
#include "isa/wave.hh"

namespace emulator::isa {

// A result that also sets the lane's bit of a mask.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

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

template <class T, class Flag>
LANE_INLINE void store_lane(u32* low, u32* high, Flag* flag, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    *flag = value;
  } else {
    *low = static_cast<u32>(to_bits(value));
    if constexpr (sizeof(T) == 8) *high = to_bits(value) >> 32;
  }
}
template <class T, class Flag>
LANE_INLINE void store_lane(u32* low, u32* high, Flag* flag, Flagged<T> result) {
  store_lane(low, high, flag, result.value);
  store_lane(low, high, flag, result.flag);
}

template <class T>
inline constexpr std::pair result_of{type_of<T>(), false};
template <>
inline constexpr std::pair result_of<bool>{Type::none, true};
template <class T>
inline constexpr std::pair result_of<Flagged<T>>{type_of<T>(), true};

template <class T, std::size_t Index>
LANE_INLINE T load_plain(const std::array<const Row*, 3>& rows, std::size_t lane, bool flag) {
  if constexpr (std::is_same_v<T, bool>) {
    return flag;
  } else {
    return load_lane<T>(std::get<Index>(rows), lane);
  }
}

LANE_INLINE void store_batch(u32* to, const u32* values, u32 active) {
  if (active == ~0U) [[likely]] {
    std::memcpy(to, values, batch * sizeof *to);
    return;
  }
  alignas(64) u32 merged[batch];
  EACH_LANE
  for (unsigned i = 0; i < batch; ++i) {
    const u32 fresh = values[i];
    const u32 old = to[i];
    merged[i] = (active & 1U << i) != 0 ? fresh : old;
  }
  std::memcpy(to, merged, sizeof merged);
}

}  // namespace detail

template <auto Function, class Pointer = decltype(+Function)>
struct Lanewise;

template <auto Function, class Result, class... Sources>
struct Lanewise<Function, Result (*)(Sources...)> {
  static constexpr auto result = detail::result_of<Result>;
  static constexpr std::index_sequence_for<Sources...> indices{};
  static constexpr std::array<Type, 6> source_types{type_of<Sources>()...};

  template <std::size_t... Index>
  LANE_INLINE static Result one(const LaneData& data, std::size_t lane,
                                std::index_sequence<Index...>) {
    return Function(detail::load_lane<Sources>(data.in[Index], lane)...);
  }

  // Results pass through local arrays: if they might overlap a source, the loop would stay scalar.
  LANE_INLINE static void all(const LaneData& shared) {
    const LaneData data = shared;
    std::size_t first = 0;
    do {
      alignas(64) u32 low[batch];
      alignas(64) u32 high[batch];
      alignas(64) u32 flags[batch];
      EACH_LANE
      for (std::size_t i = 0; i < batch; ++i) {
        detail::store_lane(low + i, high + i, flags + i, one(data, first + i, indices));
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
      detail::store_lane(&data.out[0][lane], &data.out[1][lane], &data.flags[0][lane],
                         one(data, lane, indices));
    }
  }

  // The whole of an instruction that is a PlainOperation.
  LANE_INLINE static void plain(Wave& wave, const Instruction& instruction) {
    if (!wave.in_usual_mode()) [[unlikely]]
      return execute_vector(wave, instruction);
    plain_batches(wave, instruction.plain, indices);
  }

 private:
  template <std::size_t... Index>
  LANE_INLINE static void plain_batches(Wave& wave, const PlainOperation& operation,
                                        std::index_sequence<Index...>) {
    const auto rows_of = [&](std::size_t i) {
      return operation.constants[i] != nullptr ? operation.constants[i]
                                               : wave.v + operation.sources[i];
    };
    const std::array<const Row*, 3> in{rows_of(0), rows_of(1), rows_of(2)};
    Row* const out = wave.v + operation.result;
    const std::size_t words = wave.lanes / batch;
    std::size_t word = 0;
    do {
      const std::size_t first = word * batch;
      const u32 active = wave.s[sgpr::exec + word];
      const u32 flags_read = wave.s[operation.flags_read + word];
      u32 flags_written = 0;
      if (active != 0) {
        alignas(64) u32 low[batch];
        alignas(64) u32 high[batch];
        alignas(64) u8 flags[batch];
        EACH_LANE
        for (unsigned i = 0; i < batch; ++i) {
          const bool flag = (flags_read & 1U << i) != 0;
          detail::store_lane(low + i, high + i, flags + i,
                             Function(detail::load_plain<Sources, Index>(in, first + i, flag)...));
        }
        if (result.first != Type::none) detail::store_batch(&out[0][first], low, active);
        if (is_wide(result.first)) detail::store_batch(&out[1][first], high, active);
        if (result.second) flags_written = mask_of(flags) & active;
      }
      if (result.second) wave.s[operation.flags_written + word] = flags_written;
    } while (++word < words);
  }
};

}  // namespace emulator::isa
