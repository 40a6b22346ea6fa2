// Instructions that read or write a mask of lanes: carries, comparisons and the mask of execution.
#include "vector_case.hh"

namespace emulator::isa {
namespace {

u64 all_lanes(const Gpu& gpu) { return ~u64{0} >> (64 - gpu.wave_size); }

struct Case {
  const char* text;
  std::vector<u64> sources;
  bool flag;
  u64 result = 0;
  bool flag_before = false;
};

// Lane 1 is inactive, so its bit must end clear.
void check_flags(const Gpu& gpu, const std::vector<Case>& cases) {
  const u64 active = all_lanes(gpu) & ~u64{2};
  for (const Case& each : cases) {
    CAPTURE(gpu.name, each.text, each.sources);
    Bench bench(gpu);
    bench.load(each.sources);
    bench.wave.set_mask(sgpr::exec, active);
    bench.wave.set_mask(sgpr::vcc, each.flag_before ? ~u64{0} : 2);
    bench.run(each.text);
    CHECK(bench.wave.mask(sgpr::vcc) == (each.flag ? active : 0));
    CHECK(bench.result(gpu.wave_size - 1) == each.result);
  }
}

TEST_CASE("A carry or a borrow passes through a word of all ones") {
  for (const Gpu& gpu : gpus()) {
    const bool wide = gpu.wave_size == 64;
    const char* add = wide ? "v_addc_co_u32_e32 v0, vcc, v2, v4, vcc"
                           : "v_add_co_ci_u32_e32 v0, vcc_lo, v2, v4, vcc_lo";
    const char* subtract = wide ? "v_subb_co_u32_e32 v0, vcc, v2, v4, vcc"
                                : "v_sub_co_ci_u32_e32 v0, vcc_lo, v2, v4, vcc_lo";
    check_flags(
        gpu, {
                 {"v_add_co_u32 v0, vcc, v2, v4", {0xffffffff, 1}, true, 0},
                 {"v_add_co_u32 v0, vcc, v2, v4", {0x7fffffff, 1}, false, 0x80000000, true},
                 {"v_subrev_co_u32 v0, vcc, v2, v4", {1, 0}, true, 0xffffffff},
                 {add, {0xffffffff, 0}, true, 0, true},
                 {add, {5, 0xffffffff}, true, 5, true},
                 {add, {5, 0}, false, 5},
                 {subtract, {5, 5}, true, 0xffffffff, true},
                 {subtract, {0xffffffff, 0xffffffff}, false, 0},
                 {"v_mad_u64_u32 v[0:1], vcc, v2, v4, v[6:7]",
                  {0xffffffff, 0xffffffff, 0x1ffffffff},
                  true,
                  0},
                 {"v_mad_i64_i32 v[0:1], vcc, v2, v4, v[6:7]", {0xffffffff, 2, 1}, true, ~u64{0}},
             });
  }
}

TEST_CASE("Comparisons know the NaNs, the two zeros, and the sign and width of integers") {
  for (const Gpu& gpu : gpus()) {
    check_flags(gpu, {
                         {"v_cmp_eq_f32_e32 vcc, v2, v4", {0, minus_zero}, true},
                         {"v_cmp_lg_f32_e32 vcc, v2, v4", {quiet_nan, one}, false},
                         {"v_cmp_neq_f32_e32 vcc, v2, v4", {quiet_nan, quiet_nan}, true},
                         {"v_cmp_ge_f32_e32 vcc, v2, v4", {one, quiet_nan}, false},
                         {"v_cmp_nlt_f32_e32 vcc, v2, v4", {one, quiet_nan}, true},
                         {"v_cmp_o_f32_e32 vcc, v2, v4", {infinity, minus_infinity}, true},
                         {"v_cmp_u_f16_e32 vcc, v2, v4", {0x7c01, 0}, true},
                         {"v_cmp_gt_f64_e32 vcc, v[2:3], v[4:5]", {1, 0}, true},
                         {"v_cmp_lt_i16_e32 vcc, v2, v4", {0x8000, 0xffff0000}, true},
                         {"v_cmp_lt_i32_e32 vcc, v2, v4", {0x80000000, 1}, true},
                         {"v_cmp_lt_u32_e32 vcc, v2, v4", {0x80000000, 1}, false},
                         {"v_cmp_lt_i64_e32 vcc, v[2:3], v[4:5]", {0x80000000, 1}, false},
                         {"v_cmp_ne_u64_e32 vcc, v[2:3], v[4:5]", {u64{1} << 63, 0}, true},
                     });
  }
}

TEST_CASE("Every float is in exactly one of the ten classes") {
  const u64 members[] = {
      signalling_nan, quiet_nan, minus_infinity, 0x80800000, 0x807fffff, minus_zero, 0, 1,
      0x7f7fffff,     infinity};
  const char* text = "v_cmp_class_f32_e32 vcc, v2, v4";
  for (unsigned bit = 0; bit < std::size(members); ++bit) {
    check_flags(cdna(), {{text, {members[bit], 1U << bit}, true},
                         {text, {members[bit], ~(1U << bit)}, false}});
  }
}

TEST_CASE("A comparison that narrows the active lanes also writes its mask, on CDNA only") {
  for (const Gpu& gpu : gpus()) {
    const bool wide = gpu.wave_size == 64;
    Bench bench(gpu);
    bench.wave.set_mask(sgpr::exec, 0b110);
    bench.wave.set_mask(sgpr::vcc, 1);
    bench.wave.v[2][1] = 1;
    bench.run(wide ? "v_cmpx_eq_u32_e32 vcc, 0, v2" : "v_cmpx_eq_u32_e32 0, v2");
    CHECK(bench.wave.exec() == 0b100);
    CHECK(bench.wave.mask(sgpr::vcc) == (wide ? 0b100 : 1));
  }
}

TEST_CASE("A mask of 32 lanes leaves the next register alone") {
  Bench bench(rdna());
  bench.wave.s[1] = 7;
  bench.run("v_cmp_eq_u32_e64 s0, v2, v4");
  CHECK(bench.wave.pair(0) == 0x7'ffffffff);
}

TEST_CASE("A selection takes its second source where the lane's bit is set") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    bench.load({5, 6});
    bench.wave.set_mask(sgpr::vcc, u64{1} << (gpu.wave_size - 1));
    bench.run("v_cndmask_b32_e32 v0, v2, v4, vcc");
    CHECK(bench.result(gpu.wave_size - 2) == 5);
    CHECK(bench.result(gpu.wave_size - 1) == 6);
  }
}

TEST_CASE("Saving the active lanes gives the old mask, and tests the new one") {
  struct Save {
    const Gpu& gpu;
    const char* text;
    u64 source, after;
  };
  for (const auto& [gpu, text, source, after] :
       {Save{cdna(), "s_and_saveexec_b64 s[2:3], s[2:3]", 0b1100, 0},
        {cdna(), "s_andn2_saveexec_b64 s[2:3], s[2:3]", u64{1} << 63 | 1, u64{1} << 63},
        {rdna(), "s_and_not0_saveexec_b32 s2, s2", 0b0101, 0b0010},
        {rdna(), "s_xor_saveexec_b32 s2, s2", 0b0101, 0b0110}}) {
    CAPTURE(text);
    Bench bench(gpu);
    bench.load({source});
    bench.wave.set_mask(sgpr::exec, 0b0011);
    bench.run(text);
    CHECK(bench.wave.pair(2) == 0b0011);
    CHECK(bench.wave.exec() == after);
    CHECK(bench.wave.scc == (after != 0));
  }
}

TEST_CASE("A branch looks at every lane of its wave and no other, and counts signed words") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    bench.wave.pc = 0x100000;
    bench.wave.set_pair(sgpr::vcc, u64{1} << 32);
    bench.run("s_cbranch_vccnz 32768", 0x8000);
    CHECK(bench.wave.pc == (gpu.wave_size == 64 ? 0xe0000 : 0x100000));
  }
}

}  // namespace
}  // namespace emulator::isa
