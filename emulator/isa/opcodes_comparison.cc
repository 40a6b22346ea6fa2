// Comparisons and classification.
#include "isa/vector_table.hh"

namespace emulator::isa {
namespace {

template <class T>
LANE_INLINE bool compare(T a, T b, u32 accepted) {
  const auto x = widen(a);
  const auto y = widen(b);
  const u32 found = x < y    ? relation::less
                    : x == y ? relation::equal
                    : x > y  ? relation::greater
                             : relation::unordered;
  return (found & accepted) != 0;
}

// Bits 0 and 1 stand for the NaNs, and 2 to 9 for the classes from -infinity to +infinity.
template <Real T>
LANE_INLINE bool in_class(T x, u32 classes) {
  const u32 size = is_zero(x) ? 0 : is_denormal(x) ? 1 : is_finite(x) ? 2 : 3;
  const u32 number = sign_of(x) != 0 ? 5 - size : 6 + size;
  const u32 bit = is_signalling(x) ? 0 : is_nan(x) ? 1 : number;
  return (classes >> bit & 1) != 0;
}

}  // namespace

VectorTable comparison_opcodes() {
  return {
      row<compare<Half>>("v_cmp_f16"),         row<compare<float>>("v_cmp_f32"),
      row<compare<double>>("v_cmp_f64"),       row<compare<i16>>("v_cmp_i16"),
      row<compare<i32>>("v_cmp_i32"),          row<compare<i64>>("v_cmp_i64"),
      row<compare<u16>>("v_cmp_u16"),          row<compare<u32>>("v_cmp_u32"),
      row<compare<u64>>("v_cmp_u64"),          row<in_class<Half>>("v_cmp_class_f16"),
      row<in_class<float>>("v_cmp_class_f32"), row<in_class<double>>("v_cmp_class_f64"),
  };
}

}  // namespace emulator::isa
