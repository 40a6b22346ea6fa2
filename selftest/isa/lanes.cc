// Instructions in which lanes differ or meet.
#include <numeric>

#include "bench.hh"

namespace emulator::isa {
namespace {

void number_lanes(Bench& bench, unsigned reg) {
  std::iota(bench.wave.v[reg].begin(), bench.wave.v[reg].end(), 100);
}

TEST_CASE("An inactive lane keeps its register") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    bench.wave.set_mask(sgpr::exec, u64{1} << (gpu.wave_size - 1));
    bench.run("v_mov_b32_e32 v0, 7");
    CHECK(bench.wave.v[0][gpu.wave_size - 2] == 0);
    CHECK(bench.wave.v[0][gpu.wave_size - 1] == 7);
  }
}

TEST_CASE("The first lane is the lowest active one, or 0 if none is") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    number_lanes(bench, 2);
    for (const auto& [active, lane] : {std::pair{0b101000U, 3U}, {0U, 0U}}) {
      bench.wave.set_mask(sgpr::exec, active);
      bench.run("v_readfirstlane_b32 s0, v2");
      CHECK(bench.wave.s[0] == 100 + lane);
    }
  }
}

TEST_CASE("The masked counts add up to the lane's number") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    bench.run("v_mbcnt_lo_u32_b32 v0, -1, 0");
    bench.run("v_mbcnt_hi_u32_b32 v0, -1, v0");
    for (unsigned lane = 0; lane < gpu.wave_size; ++lane) CHECK(bench.wave.v[0][lane] == lane);
  }
}

TEST_CASE("A permutation stays in its row of 16, or reads the other row") {
  Bench bench(rdna());
  bench.load({0x87654321, 0x0fedcba9});
  number_lanes(bench, 6);
  bench.run("v_permlane16_b32 v0, v6, s2, s4");
  bench.run("v_permlanex16_b32 v1, v6, s2, s4");
  for (unsigned lane = 0; lane < 32; ++lane) {
    const unsigned next_in_row = (lane & 16) | ((lane + 1) & 15);
    CHECK(bench.wave.v[0][lane] == 100 + next_in_row);
    CHECK(bench.wave.v[1][lane] == 100 + (next_in_row ^ 16));
  }
}

TEST_CASE("The atomic increment and decrement of LDS wrap at their operand") {
  struct Case {
    const char* text;
    u32 before, operand, after;
  };
  for (const auto& [text, before, operand, after] : {Case{"ds_inc_rtn_u32 v0, v2, v6", 4, 5, 5},
                                                     {"ds_inc_rtn_u32 v0, v2, v6", 5, 5, 0},
                                                     {"ds_inc_rtn_u32 v0, v2, v6", 9, 5, 0},
                                                     {"ds_dec_rtn_u32 v0, v2, v6", 0, 5, 5},
                                                     {"ds_dec_rtn_u32 v0, v2, v6", 9, 5, 5},
                                                     {"ds_dec_rtn_u32 v0, v2, v6", 5, 5, 4}}) {
    CAPTURE(text, before);
    Bench bench(rdna());
    bench.wave.set_mask(sgpr::exec, 1);
    bench.load({64, before, operand});
    bench.run("ds_store_b32 v2, v4");
    bench.run(text);
    bench.run("ds_load_b32 v1, v2");
    CHECK(bench.wave.v[0][0] == before);
    CHECK(bench.wave.v[1][0] == after);
  }
}

}  // namespace
}  // namespace emulator::isa
