// Faults of integer arithmetic and bit operations.
#include "isa/faults/catalogue.hh"

namespace emulator::isa {
namespace {

LANE_INLINE u32 high_product_without_carry(u32 a, u32 b) {
  const u64 cross = u64{a >> 16} * (b & 0xffff) + u64{a & 0xffff} * (b >> 16);
  return (a >> 16) * (b >> 16) + (cross >> 16);
}

template <class T>
LANE_INLINE bool relates(T a, T b, u32 accepted) {
  return (accepted & (a < b ? relation::less : a == b ? relation::equal : relation::greater)) != 0;
}
// Equality still works, and so do the bounds checks of small sizes.
template <class T>
LANE_INLINE bool low_word_is_signed(T a, T b, u32 accepted) {
  return relates<T>(a ^ 0x80000000, b ^ 0x80000000, accepted);
}

LANE_INLINE u32 without_lane_30(u32 mask, Lane lane, u32 right) {
  return lane == Lane{31} ? right - (mask >> 30 & 1) : right;
}

}  // namespace

std::vector<LaneFault> integer_faults() {
  return {
      {"addc_carry_does_not_ripple", "A carry into a sum of all ones is not carried out",
       kernel_row("v_addc_co_u32",
                  [](u32 a, u32 b, bool, u32 right) { return Flagged<u32>{right, a + b < a}; })},
      {"subb_borrow_does_not_ripple", "A borrow from equal words is not passed on",
       kernel_row("v_subb_co_u32",
                  [](u32 a, u32 b, bool, u32 right) { return Flagged<u32>{right, a < b}; })},
      {"sub_borrows_when_equal", "Subtracting a word from itself borrows",
       kernel_row("v_sub_co_u32", [](u32 a, u32 b) { return Flagged<u32>{a - b, a <= b}; })},
      {"mul_hi_u32_drops_carry", "The high word of an unsigned product misses the carry from below",
       kernel_row<high_product_without_carry>("v_mul_hi_u32")},
      {"mul_hi_i32_of_least", "The high word of a signed product takes -2^31 for 2^31",
       kernel_row("v_mul_hi_i32",
                  [](i32 a, i32 b, u32 right) {
                    return a == std::numeric_limits<i32>::min() ? right + b : right;
                  })},
      {"mul_lo_wrong_in_lane_5", "Lane 5 gets the top bit of the product of two large words wrong",
       kernel_row("v_mul_lo_u32",
                  [](u32 a, u32 b, u32 right, Lane lane) {
                    return lane == Lane{5} && (a & b) >> 31 != 0 ? right ^ 1U << 31 : right;
                  })},
      {"mul_u24_uses_25_bits", "A 24-bit product lets bit 24 of a factor in",
       kernel_row("v_mul_u32_u24", [](u32 a, u32 b) { return (a & 0x1ffffff) * (b & 0xffffff); })},
      {"mul_i24_is_unsigned", "A signed 24-bit product does not extend a factor's sign",
       kernel_row("v_mul_i32_i24",
                  [](u32 a, i32 b) { return (a & 0xffffff) * bit_field(b, 0, 24); })},
      {"mad_u64_of_large_words",
       "A 64-bit multiply-add of two large words drops the carry between its words",
       kernel_row("v_mad_u64_u32",
                  [](u32 a, u32 b, u64 c, u64 right) {
                    const bool carried =
                        (a & b) >> 31 != 0 && static_cast<u32>(right) < static_cast<u32>(c);
                    return Flagged<u64>{right - (u64{carried} << 32), right < c};
                  })},
      {"min_u32_is_signed", "The minimum of unsigned words of which the second is large is signed",
       kernel_row("v_min_u32",
                  [](i32 a, i32 b, i32 right) { return a > 64 && b < 0 ? b : right; })},
      {"max_u32_is_signed", "The maximum of unsigned words is signed",
       kernel_row<maximum<i32>>("v_max_u32")},
      {"max_i32_overflows", "The maximum of two words goes by the sign of their difference",
       kernel_row("v_max_i32", [](u32 a, u32 b) { return (a - b) >> 31 != 0 ? b : a; })},
      {"min_i32_overflows", "The minimum of two words goes by the sign of their difference",
       kernel_row("v_min_i32", [](u32 a, u32 b) { return (a - b) >> 31 != 0 ? a : b; })},
      {"cmp_i32_overflows", "A signed comparison goes by the sign of the difference",
       kernel_row("v_cmp_i32",
                  [](u32 a, u32 b, u32 accepted) { return relates<i32>(a - b, 0, accepted); })},
      {"cmp_i64_low_word_is_signed", "A signed 64-bit comparison takes bit 31 for a sign",
       kernel_row<low_word_is_signed<i64>>("v_cmp_i64")},
      {"cmp_u64_ignores_top_bit", "64-bit words that differ only in the top bit compare equal",
       kernel_row("v_cmp_u64",
                  [](u64 a, u64 b, u32 accepted, bool right) {
                    return (a ^ b) == u64{1} << 63 ? (accepted & relation::equal) != 0 : right;
                  })},

      {"shl_b64_by_63", "A 64-bit shift left by 63 gives zero",
       kernel_row("v_lshlrev_b64",
                  [](u32 count, u64, u64 right) { return count % 64 == 63 ? 0 : right; })},
      {"shr_b64_by_32", "A 64-bit shift right by 32 keeps the high word",
       kernel_row("v_lshrrev_b64",
                  [](u32 count, u64 x, u64 right) {
                    return count % 64 == 32 ? right | x >> 32 << 32 : right;
                  })},
      {"ashr_i64_beyond_32", "An arithmetic 64-bit shift by more than 32 brings in zeros",
       kernel_row(
           "v_ashrrev_i64",
           [](u32 count, u64 x, u64 right) { return count % 64 > 32 ? x >> count % 64 : right; })},
      {"alignbit_by_zero", "A funnel shift by 0 gives the high word",
       kernel_row("v_alignbit_b32", [](u32 high, u32, u32 count,
                                       u32 right) { return count % 32 == 0 ? high : right; })},
      {"bfe_i32_is_unsigned", "A signed bit field is not extended",
       kernel_row("v_bfe_i32", [](u32 x, u32 offset,
                                  u32 width) { return bit_field(x, offset % 32, width % 32); })},
      {"bfi_ignores_top_bit_in_lane_9",
       "Lane 9 takes the top bit of a bit-field insert from the wrong source",
       kernel_row("v_bfi_b32",
                  [](u32, u32 a, u32 b, u32 right, Lane lane) {
                    return lane == Lane{9} ? right ^ ((a ^ b) & 1U << 31) : right;
                  })},
      {"perm_byte_7_is_byte_3", "A byte permutation takes byte 3 for byte 7 in its top place",
       kernel_row("v_perm_b32",
                  [](u32, u32 low, u32 selectors, u32 right) {
                    return selectors >> 24 == 7 ? (right & 0xffffff) | (low & 0xff000000) : right;
                  })},
      {"bfrev_loses_top_bit", "Bit reversal drops bit 31",
       kernel_row("v_bfrev_b32",
                  [](u32 x, u32 right) { return x > 64 && x < ~15U ? right & ~1U : right; })},
      {"bcnt_wraps_at_32", "A word of all ones has no bits set",
       kernel_row("v_bcnt_u32_b32",
                  [](u32 x, u32 sum, u32 right) { return x == ~0U ? sum : right; })},
      {"clz_of_zero_is_31", "Zero has 31 leading zeros",
       kernel_row("v_ffbh_u32", [](u32 x, u32 right) { return x == 0 ? 31 : right; })},
      {"ctz_misses_top_bit", "The search for the lowest bit does not find bit 31",
       kernel_row("v_ffbl_b32", [](u32 x, u32 right) { return x == 1U << 31 ? ~0U : right; })},
      {"mbcnt_misses_lane_30", "Lane 31 does not count lane 30 of a partial mask",
       kernel_row("v_mbcnt_lo_u32_b32",
                  [](u32 mask, u32, Lane lane, u32 right) {
                    return mask == ~0U ? right : without_lane_30(mask, lane, right);
                  })},
  };
}

}  // namespace emulator::isa
