// A vector instruction, the same sources in every lane, and what it must leave in registers 0
// and 1.
#pragma once

#include "bench.hh"

namespace emulator::isa {

inline constexpr u64 one = 0x3f800000, two = 0x40000000, minus_zero = 0x80000000;
inline constexpr u64 infinity = 0x7f800000, minus_infinity = 0xff800000;
inline constexpr u64 quiet_nan = 0x7fc00001, signalling_nan = 0x7f800001, invalid = 0xffc00000;

struct VectorCase {
  const char* text;
  std::vector<u64> sources;
  u64 result;
  u32 before = 0;  // in register 0
  u32 float_mode = mode::usual;
};

inline void check(const Gpu& gpu, const std::vector<VectorCase>& cases) {
  for (const VectorCase& each : cases) {
    CAPTURE(gpu.name, each.text, each.sources, each.float_mode);
    Bench bench(gpu);
    bench.load(each.sources);
    bench.wave.v[0].fill(each.before);
    bench.wave.mode = (bench.wave.mode & ~mode::float_fields) | each.float_mode;
    bench.run(each.text);
    for (const unsigned lane : {0U, gpu.wave_size - 1}) CHECK(bench.result(lane) == each.result);
  }
}

inline void check_on_both(const std::vector<VectorCase>& cases) {
  for (const Gpu& gpu : gpus()) check(gpu, cases);
}

}  // namespace emulator::isa
