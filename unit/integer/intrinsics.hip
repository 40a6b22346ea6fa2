#include <function_table/rows.hh>

#include "models.hh"
#include "tables.hh"

namespace function_table {

using U32 = unsigned;
using S64 = long long;
using U64 = unsigned long long;

Table bit_intrinsics() {
  return table_of(DEVICE_CALL(int(U32), __popc, integer::count_ones),
                  DEVICE_CALL(int(U64), __popcll, integer::count_ones),
                  DEVICE_CALL(int(int), __clz, integer::count_leading_zeros),
                  DEVICE_CALL(int(S64), __clzll, integer::count_leading_zeros),
                  DEVICE_CALL(int(int), __ffs, integer::find_first_one),
                  DEVICE_CALL(int(U32), __ffs, integer::find_first_one),
                  DEVICE_CALL(int(S64), __ffsll, integer::find_first_one),
                  DEVICE_CALL(int(U64), __ffsll, integer::find_first_one),
                  DEVICE_CALL(U32(U32), __brev, integer::reverse),
                  DEVICE_CALL(U64(U64), __brevll, integer::reverse),
                  DEVICE_CALL(int(U32, U32, int), __fns, integer::find_nth_one),
                  DEVICE_CALL(U32(U32, U32, U32), __byte_perm, integer::permute_bytes));
}

Table shift_intrinsics() {
  return table_of(
      DEVICE_CALL(U32(U32, U32, U32), __funnelshift_l, integer::funnel_left),
      DEVICE_CALL(U32(U32, U32, U32), __funnelshift_lc, integer::funnel_left.saturating()),
      DEVICE_CALL(U32(U32, U32, U32), __funnelshift_r, integer::funnel_right),
      DEVICE_CALL(U32(U32, U32, U32), __funnelshift_rc, integer::funnel_right.saturating()));
}

Table arithmetic_intrinsics() {
  return table_of(DEVICE_CALL(int(int, int), __hadd, integer::average),
                  DEVICE_CALL(U32(U32, U32), __uhadd, integer::average),
                  DEVICE_CALL(int(int, int), __rhadd, integer::rounded_average),
                  DEVICE_CALL(U32(U32, U32), __urhadd, integer::rounded_average),
                  DEVICE_CALL(int(int, int), __mul24, integer::multiply_24),
                  DEVICE_CALL(U32(U32, U32), __umul24, integer::multiply_24),
                  DEVICE_CALL(int(int, int), __mulhi, integer::multiply_high),
                  DEVICE_CALL(U32(U32, U32), __umulhi, integer::multiply_high),
                  DEVICE_CALL(S64(S64, S64), __mul64hi, integer::multiply_high),
                  DEVICE_CALL(U64(U64, U64), __umul64hi, integer::multiply_high),
                  DEVICE_CALL(U32(int, int, U32), __sad, integer::absolute_difference_plus),
                  DEVICE_CALL(U32(U32, U32, U32), __usad, integer::absolute_difference_plus));
}

#define MIN_AND_MAX(prototype) \
  DEVICE_CALL(prototype, min, integer::min), DEVICE_CALL(prototype, max, integer::max)

Table min_max_abs() {
  return table_of(
      MIN_AND_MAX(int(int, int)), MIN_AND_MAX(U32(U32, U32)), MIN_AND_MAX(U32(U32, int)),
      MIN_AND_MAX(U32(int, U32)), MIN_AND_MAX(long(long, long)),
      MIN_AND_MAX(unsigned long(unsigned long, unsigned long)), MIN_AND_MAX(S64(S64, S64)),
      MIN_AND_MAX(U64(U64, U64)), DEVICE_CALL(int(int), abs, integer::absolute),
      DEVICE_CALL(long(long), labs, integer::absolute),
      DEVICE_CALL(S64(S64), llabs, integer::absolute));
}

#if HT_AMD

Table amd_bit_intrinsics() {
  return table_of(DEVICE_CALL(int(U32, U32, int), __fns32, integer::find_nth_one),
                  DEVICE_CALL(int(U64, U32, int), __fns64, integer::find_nth_one),
                  DEVICE_CALL(int(U64), __lastbit_u32_u64, integer::index_of_first_one),
                  DEVICE_CALL(U32(U32, U32, U32), __bitextract_u32, integer::extract_field),
                  DEVICE_CALL(U64(U64, U32, U32), __bitextract_u64, integer::extract_field),
                  DEVICE_CALL(U32(U32, U32, U32, U32), __bitinsert_u32, integer::insert_field),
                  DEVICE_CALL(U64(U64, U64, U32, U32), __bitinsert_u64, integer::insert_field));
}

namespace {

template <class Packed, class Sum>
__device__ Sum dot(Sum a, Sum b, Sum c, bool saturate) {
  Packed factors[2];
  __builtin_memcpy(static_cast<void*>(&factors[0]), &a, sizeof a);
  __builtin_memcpy(static_cast<void*>(&factors[1]), &b, sizeof b);
  return amd_mixed_dot(factors[0], factors[1], c, saturate);
}

}  // namespace

#define DOT(Sum, Packed, part_bits)                                                           \
  DEVICE_TERNARY(Sum(Sum, Sum, Sum), "amd_mixed_dot of " #Packed,                             \
                 integer::dot_product.with_constant(part_bits), dot<Packed>(a, b, c, false)), \
      DEVICE_TERNARY(Sum(Sum, Sum, Sum), "saturating amd_mixed_dot of " #Packed,              \
                     integer::dot_product.with_constant(part_bits).saturating(),              \
                     dot<Packed>(a, b, c, true))

Table dot_products() {
  return table_of(DOT(int, short2, 16), DOT(U32, ushort2, 16), DOT(int, char4, 8),
                  DOT(U32, uchar4, 8), DOT(int, int, 4), DOT(U32, unsigned, 4));
}

#else

Table amd_bit_intrinsics() { return {}; }
Table dot_products() { return {}; }

#endif

}  // namespace function_table
