// What surrounds a vector opcode: constants, parts of registers, pairs of operations, and modes.
#include "vector_case.hh"

namespace emulator::isa {
namespace {

constexpr u32 old = 0xaabbccdd;

TEST_CASE("A constant takes the format of its operand") {
  check_on_both({
      {"v_mov_b32_e32 v0, -16", {}, 0xfffffff0},
      {"v_mov_b32_e32 v0, -4.0", {}, 0xc0800000},
      {"v_mov_b32_e32 v0, 0.15915494", {}, 0x3e22f983},
      {"v_add_f32_e32 v0, 1, v2", {0}, 1},
      {"v_add_f16_e32 v0, 0.5, v2", {0}, 0x3800},
      {"v_add_f64 v[0:1], 2.0, v[2:3]", {0}, 0x4000000000000000},
      {"v_floor_f64_e32 v[0:1], 0x40090000", {}, 0x4008000000000000},
      {"v_lshrrev_b64 v[0:1], 4, -1", {}, 0x0fffffffffffffff},
      {"v_fmaak_f32 v0, v2, v4, 0x40000000", {two, one}, 0x40800000},
      {"v_fmamk_f32 v0, v2, 0x40400000, v4", {two, one}, 0x40e00000},
  });
}

TEST_CASE("The absolute value is taken before the negation, and both reach only the sign") {
  check_on_both({
      {"v_mul_f32_e64 v0, -|v2|, -s4", {0xc0000000, one}, two},
      {"v_add_f32_e64 v0, -v2, -v4", {0, 0}, minus_zero},
      {"v_mul_f64 v[0:1], -v[2:3], 1.0", {0x3ff0000080000000}, 0xbff0000080000000},
      {"v_mul_f16_e64 v0, |v2|, 1.0", {0x8000bc00}, 0x3c00},
  });
}

TEST_CASE("Clamping keeps reals in [0, 1], and saturates integers") {
  check_on_both({
      {"v_add_f32_e64 v0, v2, v4 clamp", {one, one}, one},
      {"v_add_f32_e64 v0, v2, v4 clamp", {minus_infinity, one}, 0},
      {"v_add_f32_e64 v0, v2, v4 clamp", {quiet_nan, one}, 0},
      {"v_pk_add_f16 v0, v2, v4 clamp", {0x4000c000, 0}, 0x3c000000},
      {"v_pk_add_i16 v0, v2, v4 clamp", {0x7fff8000, 0x0001ffff}, 0x7fff8000},
      {"v_pk_sub_u16 v0, v2, v4 clamp", {0x00010005, 0x00020003}, 2},
  });
  check(cdna(), {{"v_add_u32_e64 v0, v2, v4 clamp", {0xffffffff, 1}, 0xffffffff}});
  check(rdna(), {{"v_sub_nc_i32 v0, v2, v4 clamp", {0x80000000, 1}, 0x80000000}});
}

TEST_CASE("SDWA reads and writes a byte or a word, and pads, extends or keeps the rest") {
  check(cdna(),
        {
            {"v_add_u32_sdwa v0, v2, v4 src0_sel:BYTE_3 src1_sel:WORD_1",
             {0x80ffffff, 0x8000ffff},
             0x8080},
            {"v_add_u32_sdwa v0, sext(v2), v4 src0_sel:BYTE_1", {0x8000, 1}, 0xffffff81},
            {"v_mov_b32_sdwa v0, v2 dst_sel:BYTE_1 dst_unused:UNUSED_PAD", {0x1281}, 0x8100, old},
            {"v_mov_b32_sdwa v0, v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT",
             {0x1281},
             0xffff8100,
             old},
            {"v_mov_b32_sdwa v0, v2 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE",
             {0x1281},
             0xaa81ccdd,
             old},
            {"v_cvt_f32_f16_sdwa v0, -v2 src0_sel:WORD_1", {0x3c004000}, 0xbf800000},
        });
}

TEST_CASE("A 16-bit result keeps the other half, except in CDNA's older opcodes") {
  check(cdna(), {{"v_add_u16_e32 v0, v2, v4", {0x1ffff, 2}, 1, old},
                 {"v_mad_u16 v0, v2, v4, v6 op_sel:[1,0,0,1]", {0x30002, 5, 1}, 0x0010ccdd, old}});
  check(rdna(), {{"v_add_nc_u16 v0, v2, v4", {0x1ffff, 2}, 0xaabb0001, old},
                 {"v_add_f16_e32 v0.h, v2.l, v2.h", {0x3c004000}, 0x4200ccdd, old},
                 {"v_mov_b16_e32 v0.l, v0.h", {}, 0xaabbaabb, old},
                 {"v_swap_b16 v0.l, v0.h", {}, 0xccddaabb, old}});
}

TEST_CASE("The halves of a packed operation choose their sources, and carry nothing between them") {
  check_on_both({
      {"v_pk_add_u16 v0, v2, v4", {0x0001ffff, 0x00020001}, 0x00030000},
      {"v_pk_add_u16 v0, v2, v4 op_sel:[1,0] op_sel_hi:[0,0]",
       {0x00100020, 0x00010002},
       0x00220012},
      {"v_pk_add_u16 v0, v0, v2 op_sel:[1,0] op_sel_hi:[0,1]", {0}, 0xccddaabb, old},
      {"v_pk_max_i16 v0, v2, v4", {0x80007fff, 0x00010001}, 0x00017fff},
      {"v_pk_mul_f16 v0, v2, v4 neg_hi:[1,0]", {0x40004000, 0x3c003c00}, 0xc0004000},
  });
  check(cdna(),
        {{"v_pk_add_f32 v[0:1], v[2:3], v[4:5] op_sel_hi:[1,0] neg_lo:[0,1]",
          {two << 32 | two, one},
          0x40400000'3f800000},
         {"v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]", {u64{5} << 32, 6}, 0x6'00000005}});
}

TEST_CASE("Each source of a mixed product is a float or either half") {
  check_on_both({
      {"v_fma_mix_f32 v0, v2, v2, v4 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
       {0x4000bc00, one},
       0xbf800000},
      {"v_fma_mixlo_f16 v0, v2, v2, v4", {two, one}, 0xaabb4500, old},
      {"v_fma_mixhi_f16 v0, v2, v2, v4", {two, one}, 0x4500ccdd, old},
  });
}

TEST_CASE("Both operations of a dual issue read before either writes") {
  check(rdna(),
        {
            {"v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v0", {5}, u64{old} << 32 | 5, old},
            {"v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2", {5}, u64{5} << 32, old},
            {"v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0", {}, u64{old} << 32, old},
            {"v_dual_fmac_f32 v0, v2, v4 :: v_dual_add_f32 v1, v0, v4",
             {one, one},
             two << 32 | two,
             one},
        });
}

TEST_CASE("Floats and doubles each have their own rounding and denormal modes") {
  const char* add = "v_add_f32_e32 v0, v2, v4";
  const char* multiply = "v_mul_f32_e32 v0, v2, v4";
  const char* add_wide = "v_add_f64 v[0:1], v[2:3], v[4:5]";
  constexpr u64 wide_one = 0x3ff0000000000000;
  check_on_both({
      {add, {one, 1}, one + 1, 0, 0xf1},
      {add, {one, 0x80000001}, one - 1, 0, 0xf2},
      {add, {0x7f7fffff, 0x7f7fffff}, 0x7f7fffff, 0, 0xf3},
      {add, {one, 1}, one, 0, 0xf4},
      {add_wide, {wide_one, 1}, wide_one + 1, 0, 0xf4},
      {add_wide, {wide_one, 1}, wide_one, 0, 0xf1},
      {multiply, {0x00400000, two}, 0, 0, 0xe0},
      {multiply, {0x00400000, two}, 0x00800000, 0, 0xd0},
      {multiply, {0x80800000, 0x3f000000}, minus_zero, 0, 0xd0},
      {multiply, {0x80800000, 0x3f000000}, 0x80400000, 0, 0xe0},
      {add_wide, {1, 1}, 2, 0, 0xc0},
      {add_wide, {1, 1}, 0, 0, 0x30},
  });
}

}  // namespace
}  // namespace emulator::isa
