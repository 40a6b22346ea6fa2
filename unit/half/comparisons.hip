#include "operators.hh"
#include "tables.hh"
#include "types.hh"

// The six comparisons that are spelt prefix, relation, suffix. `of_nan` is `unordered` or 0.
#define COMPARISONS(prototype, prefix, suffix, of_nan, fold)                                    \
  CALL(prototype, prefix##eq##suffix, real::compare(equal | of_nan).folded(fold)),              \
      CALL(prototype, prefix##ne##suffix, real::compare(less | greater | of_nan).folded(fold)), \
      CALL(prototype, prefix##lt##suffix, real::compare(less | of_nan).folded(fold)),           \
      CALL(prototype, prefix##le##suffix, real::compare(less | equal | of_nan).folded(fold)),   \
      CALL(prototype, prefix##gt##suffix, real::compare(greater | of_nan).folded(fold)),        \
      CALL(prototype, prefix##ge##suffix, real::compare(greater | equal | of_nan).folded(fold))

namespace function_table {
namespace {

template <class T>
Table scalar_comparisons() {
  return table_of(COMPARISONS(bool(T, T), __h, , 0, Fold::none),
                  COMPARISONS(bool(T, T), __h, u, unordered, Fold::none));
}

template <class T>
Table pair_comparisons() {
  return table_of(COMPARISONS(T(T, T), __h, 2, 0, Fold::none),
                  COMPARISONS(bool(T, T), __hb, 2, 0, Fold::all),
                  COMPARISONS(bool(T, T), __hb, u2, unordered, Fold::all));
}

// CUDA's __hisinf also tells the sign; HIP's do not claim to.
template <class T>
Table scalar_classification() {
  return table_of(CALL(bool(T), __hisnan, real::is_nan),
                  CALL(bool(T), __hisinf, real::is_infinite));
}

template <class T>
Table pair_classification() {
  return table_of(CALL(T(T), __hisnan2, real::is_nan));
}

}  // namespace

Table comparisons(Kind kind) {
  Table table = TABLE_OF_KIND(kind, scalar_comparisons, pair_comparisons);
  if (kind != Kind::half2) return table;
  return table + table_of(COMPARISONS(__half2(__half2, __half2), __h, u2, unordered, Fold::none));
}

Table comparison_operators(Kind kind) {
  return TABLE_OF_KIND(kind, comparison_operators_of, comparison_operators_of);
}

Table classification(Kind kind) {
  Table table = TABLE_OF_KIND(kind, scalar_classification, pair_classification);
#if HT_AMD
  if (kind == Kind::half2) {
    return table + table_of(DEVICE_CALL(__half2(__half2), __hisinf2, real::is_infinite));
  }
#endif
  return table;
}

}  // namespace function_table
