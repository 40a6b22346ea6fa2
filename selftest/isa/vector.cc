// What a vector instruction does in each lane, at its edges.
#include "bench.hh"

namespace emulator::isa {
namespace {

struct Case {
  const char* text;
  std::vector<u64> sources;
  u64 result;
};

constexpr u64 one = 0x3f800000, two = 0x40000000, minus_zero = 0x80000000;
constexpr u64 infinity = 0x7f800000, minus_infinity = 0xff800000;
constexpr u64 quiet_nan = 0x7fc00001, signalling_nan = 0x7f800001, invalid = 0xffc00000;

void check(const Gpu& gpu, const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    CAPTURE(gpu.name, each.text, each.sources);
    Bench bench(gpu);
    bench.load(each.sources);
    bench.run(each.text);
    for (const unsigned lane : {0U, gpu.wave_size - 1}) {
      CHECK((bench.wave.v[0][lane] | u64{bench.wave.v[1][lane]} << 32) == each.result);
    }
  }
}

void check_on_both(const std::vector<Case>& cases) {
  for (const Gpu& gpu : gpus()) check(gpu, cases);
}

TEST_CASE("Bit fields and shifts use only the low bits of their counts") {
  check_on_both({
      {"v_bfe_u32 v0, v2, v4, v6", {0xabcd1234, 28, 8}, 0xa},
      {"v_bfe_u32 v0, v2, v4, v6", {0xffffffff, 0, 32}, 0},
      {"v_bfe_i32 v0, v2, v4, v6", {0x80, 36, 4}, 0xfffffff8},
      {"v_bfi_b32 v0, v2, v4, v6", {0xff00ff00, 0x12345678, 0x9abcdef0}, 0x12bc56f0},
      {"v_bfm_b32 v0, v2, v4", {35, 30}, 0xc0000000},
      {"v_alignbit_b32 v0, v2, v4, v6", {0x11223344, 0x55667788, 36}, 0x45566778},
      {"v_alignbyte_b32 v0, v2, v4, v6", {0x11223344, 0x55667788, 3}, 0x22334455},
      {"v_perm_b32 v0, v2, v4, v6", {0x80223344, 0x55667788, 0x0d0c0b07}, 0xff00ff80},
      {"v_perm_b32 v0, v2, v4, v6", {0x00008000, 0x80007f88, 0x0a090800}, 0xffff0088},
      {"v_lshl_add_u32 v0, v2, v4, v6", {3, 63, 1}, 0x80000001},
      {"v_add_lshl_u32 v0, v2, v4, v6", {0xffffffff, 2, 33}, 2},
      {"v_bfrev_b32_e32 v0, v2", {0x00010003}, 0xc0008000},
      {"v_bcnt_u32_b32 v0, v2, v4", {0xffffffff, 0xffffffff}, 31},
  });
  check(rdna(), {{"v_clz_i32_u32_e32 v0, v2", {0}, 0xffffffff},
                 {"v_clz_i32_u32_e32 v0, v2", {0x100000ff}, 3},
                 {"v_ctz_i32_b32_e32 v0, v2", {0}, 0xffffffff},
                 {"v_ctz_i32_b32_e32 v0, v2", {0x80000000}, 31},
                 {"v_cls_i32_e32 v0, v2", {0xffffffff}, 0xffffffff},
                 {"v_cls_i32_e32 v0, v2", {0xffff0000}, 16},
                 {"v_cls_i32_e32 v0, v2", {0x40000000}, 1}});
}

TEST_CASE("Integer arithmetic has the width and the sign that its name says") {
  check_on_both({
      {"v_mad_u32_u24 v0, v2, v4, v6", {0xff000002, 0x01ffffff, 1}, 0x01ffffff},
      {"v_mad_i32_i24 v0, v2, v4, v6", {0x00800000, 0x00ffffff, 0}, 0x00800000},
      {"v_mad_i32_i16 v0, v2, v4, v6", {0x1ffff, 2, 1}, 0xffffffff},
      {"v_med3_i32 v0, v2, v4, v6", {0x80000000, 5, 0xffffffff}, 0xffffffff},
      {"v_med3_u32 v0, v2, v4, v6", {0x80000000, 5, 0xffffffff}, 0x80000000},
      {"v_sad_u32 v0, v2, v4, v6", {1, 0xffffffff, 3}, 1},
      {"v_sad_u8 v0, v2, v4, v6", {0x00ff0102, 0xff000201, 1}, 513},
      {"v_cvt_pk_i16_i32 v0, v2, v4", {0x8000, 0xffff7fff}, 0x80007fff},
      {"v_cvt_pk_u16_u32 v0, v2, v4", {0x10000, 7}, 0x0007ffff},
  });
}

TEST_CASE("Minimum, maximum and median order the zeros, and pass over quiet NaNs") {
  check_on_both({
      {"v_min_f32_e32 v0, v2, v4", {0, minus_zero}, minus_zero},
      {"v_max_f32_e32 v0, v2, v4", {minus_zero, 0}, 0},
      {"v_min_f32_e32 v0, v2, v4", {quiet_nan, one}, one},
      {"v_max_f32_e32 v0, v2, v4", {one, quiet_nan}, one},
      {"v_max_f32_e32 v0, v2, v4", {one, signalling_nan}, quiet_nan},
      {"v_min_f64 v[0:1], v[2:3], v[4:5]", {0, u64{1} << 63}, u64{1} << 63},
      {"v_med3_f32 v0, v2, v4, v6", {quiet_nan, two, one}, one},
  });
}

TEST_CASE("Rounding, scaling and fused products are exact") {
  check_on_both({
      {"v_rndne_f32_e32 v0, v2", {0x40200000}, two},
      {"v_rndne_f32_e32 v0, v2", {0x3fc00000}, two},
      {"v_floor_f32_e32 v0, v2", {0x80000001}, 0xbf800000},
      {"v_ceil_f32_e32 v0, v2", {1}, one},
      {"v_fract_f32_e32 v0, v2", {0xbfa00000}, 0x3f400000},
      {"v_frexp_exp_i32_f32_e32 v0, v2", {infinity}, 0},
      {"v_frexp_exp_i32_f32_e32 v0, v2", {one}, 1},
      {"v_frexp_mant_f32_e32 v0, v2", {minus_infinity}, minus_infinity},
      {"v_ldexp_f32 v0, v2, v4", {one, 0xffffff6b}, 1},
      {"v_ldexp_f32 v0, v2, v4", {one, 0x7fffffff}, infinity},
      {"v_fma_f32 v0, v2, v4, v6", {0x3f800001, 0x3f800001, 0xbf800002}, 0x28800000},
      {"v_fma_f32 v0, -|v2|, v4, v6", {0xc0000000, one, one}, 0xbf800000},
      {"v_cvt_f32_u32_e32 v0, v2", {0x01000003}, 0x4b800002},
      {"v_cvt_f32_ubyte3_e32 v0, v2", {0xff000001}, 0x437f0000},
  });
}

TEST_CASE("The fix-up of a division supplies its special cases") {
  const char* fix = "v_div_fixup_f32 v0, v2, v4, v6";
  check_on_both({{fix, {one, 0, 0}, invalid},
                 {fix, {one, infinity, infinity}, invalid},
                 {fix, {one, minus_zero, one}, minus_infinity},
                 {fix, {one, minus_infinity, one}, minus_zero},
                 {fix, {one, one, signalling_nan}, quiet_nan},
                 {fix, {two, 0xbf800000, two}, 0xc0000000}});
}

TEST_CASE("The approximate instructions give the manual's special values") {
  check_on_both({
      {"v_rcp_f32_e32 v0, v2", {minus_infinity}, minus_zero},
      {"v_rcp_f32_e32 v0, v2", {minus_zero}, minus_infinity},
      {"v_rsq_f32_e32 v0, v2", {minus_infinity}, invalid},
      {"v_rsq_f32_e32 v0, v2", {minus_zero}, minus_infinity},
      {"v_rsq_f32_e32 v0, v2", {0x40800000}, 0x3f000000},
      {"v_sqrt_f32_e32 v0, v2", {minus_zero}, minus_zero},
      {"v_sqrt_f32_e32 v0, v2", {minus_infinity}, invalid},
      {"v_exp_f32_e32 v0, v2", {minus_infinity}, 0},
      {"v_exp_f32_e32 v0, v2", {minus_zero}, one},
      {"v_log_f32_e32 v0, v2", {0xbf800000}, invalid},
      {"v_log_f32_e32 v0, v2", {minus_zero}, minus_infinity},
      {"v_log_f32_e32 v0, v2", {one}, 0},
      {"v_sin_f32_e32 v0, v2", {0xff7fffff}, 0},
      {"v_sin_f32_e32 v0, v2", {minus_zero}, minus_zero},
      {"v_sin_f32_e32 v0, v2", {0x3e800000}, one},
      {"v_sin_f32_e32 v0, v2", {infinity}, invalid},
      {"v_cos_f32_e32 v0, v2", {0xff7fffff}, one},
      {"v_cos_f32_e32 v0, v2", {0x3e800000}, 0},
  });
  check(cdna(), {{"v_rcp_f16_e32 v0, v2", {0xfc00}, 0x8000},
                 {"v_sqrt_f16_e32 v0, v2", {0xfc00}, 0xfe00},
                 {"v_log_f16_e32 v0, v2", {0x8000}, 0xfc00},
                 {"v_sin_f16_e32 v0, v2", {0xfbff}, 0},
                 {"v_cos_f16_e32 v0, v2", {0x3400}, 0}});
}

}  // namespace
}  // namespace emulator::isa
