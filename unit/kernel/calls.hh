// Calls and control flow that differ from lane to lane. The same source runs on the host, whose
// compiler shares no back end with the device's, and gives the expected values.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#define CALLS_OUT_OF_LINE __host__ __device__ __attribute__((noinline))

namespace calls {

enum class Kind { recursion, function_pointers, virtual_calls, private_array, branches, structs };

// Each file has its own copies, so that the linker cannot take those of another optimisation level.
namespace {

CALLS_OUT_OF_LINE unsigned descend(unsigned x, unsigned depth) {
  if (depth == 0) return x;
  const unsigned left = descend(x * 5 + 1, depth - 1);
  return (left << 3) ^ (x % 3 == 0 ? descend(left, depth / 2) : x);
}

CALLS_OUT_OF_LINE unsigned square(unsigned x) { return x * x; }
CALLS_OUT_OF_LINE unsigned rotate(unsigned x) { return x << 7 | x >> 25; }
CALLS_OUT_OF_LINE unsigned divide(unsigned x) { return x / (x % 11 + 1); }

CALLS_OUT_OF_LINE unsigned through(unsigned (*function)(unsigned), unsigned x) {
  return function(x) + 1;
}

struct Step {
  [[nodiscard]] __host__ __device__ virtual unsigned next(unsigned x) const { return x + 1; }
};

struct Scale : Step {
  __host__ __device__ explicit Scale(unsigned factor) : factor(factor) {}
  [[nodiscard]] __host__ __device__ unsigned next(unsigned x) const override { return x * factor; }
  unsigned factor;
};

struct ScaleAndFlip : Scale {
  __host__ __device__ explicit ScaleAndFlip(unsigned factor) : Scale(factor) {}
  [[nodiscard]] __host__ __device__ unsigned next(unsigned x) const override {
    return ~Scale::next(x);
  }
};

CALLS_OUT_OF_LINE unsigned take(const Step& step, unsigned x) { return step.next(x); }

CALLS_OUT_OF_LINE unsigned shuffle_private(unsigned x) {
  std::int8_t bytes[37];
  std::int16_t shorts[19];
  std::uint64_t longs[11];
  for (unsigned at = 0; at < 37; ++at) {
    bytes[at] = static_cast<std::int8_t>(x >> at % 29);
    shorts[at % 19] = static_cast<std::int16_t>(x * at);
    longs[at % 11] = std::uint64_t{x} << at;
  }
  for (unsigned turn = 0; turn < 9; ++turn) {
    bytes[x % 37] ^= static_cast<std::int8_t>(turn);
    x = x * 7 + bytes[x / 3 % 37] + shorts[x % 19] + static_cast<unsigned>(longs[x % 11] >> 20);
  }
  return x;
}

CALLS_OUT_OF_LINE unsigned branch(unsigned x) {
  for (unsigned turn = 0; turn < x % 13 + 2; ++turn) {
    switch (x % 5) {
      case 0:
        x = x / 5 + turn;
        continue;
      case 1:
        x ^= 0x5bd1e995;
        [[fallthrough]];
      case 2:
        x = x * 3 + 1;
        break;
      case 3:
        if (turn > 6) return ~x;
        [[fallthrough]];
      default:
        while (x % 4 != 0) x += x % 4;
        x += 7;
    }
    if (x % 17 == 0) break;
  }
  return x;
}

// Too large for the registers that pass arguments.
struct Large {
  std::uint8_t tag;
  std::uint64_t words[20];
};

CALLS_OUT_OF_LINE Large mix(Large first, short narrow, Large second) {
  for (unsigned at = 0; at < 20; ++at)
    first.words[at] += second.words[19 - at] * narrow + first.tag;
  return first;
}

__host__ __device__ inline unsigned compute(Kind kind, unsigned x) {
  if (kind == Kind::recursion) return descend(x, x % 7);
  if (kind == Kind::function_pointers) {
    return through(x % 3 == 0 ? square : x % 3 == 1 ? rotate : divide, x);
  }
  if (kind == Kind::virtual_calls) {
    const Step step;
    const Scale scale(x >> 8);
    const ScaleAndFlip flip(x >> 16);
    const Step* const steps[] = {&step, &scale, &flip};
    return take(*steps[x % 3], x);
  }
  if (kind == Kind::private_array) return shuffle_private(x);
  if (kind == Kind::branches) return branch(x);
  Large large{static_cast<std::uint8_t>(x), {}};
  for (unsigned at = 0; at < 20; ++at) large.words[at] = std::uint64_t{x} << at;
  return (mix(large, static_cast<short>(x), large).words[x % 20] + large.words[x % 7]) >> 9;
}

}  // namespace

using Kernel = void (*)(Kind kind, const unsigned* in, unsigned* out);

template <int optimization>
Kernel kernel();

}  // namespace calls
