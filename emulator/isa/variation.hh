// The choices that the ISA leaves to the hardware, drawn from a seed.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "isa/numbers.hh"

namespace emulator::isa {

// SplitMix64's output function.
LANE_INLINE constexpr u64 scramble(u64 x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// One workgroup's stream of choices.
class Variation {
 public:
  Variation() = default;
  // A seed of 0 means no variation.
  Variation(u64 seed, u64 dispatch, std::array<u32, 3> group) : on_(seed != 0) {
    state_ = scramble(seed) + dispatch;
    for (const u32 coordinate : group) state_ = scramble(state_) + coordinate;
  }

  [[nodiscard]] bool is_on() const { return on_; }
  u64 below(u64 limit) { return next() % limit; }
  bool one_in(u64 count) { return below(count) == 0; }

  // `size` must be a multiple of 8.
  void fill(void* bytes, std::size_t size) {
    const u64 step = next() | 1;
    u64 word = next();
    for (std::size_t at = 0; at < size; at += sizeof word, word += step) {
      std::memcpy(static_cast<std::byte*>(bytes) + at, &word, sizeof word);
    }
  }

 private:
  u64 next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  u64 state_ = 0;
  bool on_ = false;
};

}  // namespace emulator::isa
