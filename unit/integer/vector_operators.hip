// The operators of vectors, which only AMD has. They are one template for all 48 types, so these
// tables take each type of element, and each rank, but not their product.
#include <function_table/conversion_models.hh>
#include <function_table/real_models.hh>
#include <function_table/rows.hh>

#include "models.hh"
#include "tables.hh"

namespace function_table {

#if HT_AMD

// With the scalar on either side.
#define WITH_SCALAR(op, model) OPERATOR(V(V, T), op, model), OPERATOR(V(T, V), op, model)

namespace {

struct Arithmetic {
  Model add, subtract, multiply, divide, increment, decrement, negate;
};

template <class V>
Arithmetic arithmetic_of() {
  if (type_of<V>.format.is_float()) {
    return {real::add,       real::subtract,  real::multiply, real::divide,
            real::increment, real::decrement, real::negate};
  }
  return {integer::add,
          integer::subtract,
          integer::multiply,
          integer::divide,
          integer::add.with_constant(1),
          integer::subtract.with_constant(1),
          integer::negate};
}

Model all_equal() { return integer::equality(equal).folded(Fold::all); }
Model any_unequal() { return integer::equality(less | greater | unordered).folded(Fold::any); }

template <class V>
Table operators_of() {
  using T = decltype(V::x);
  const Arithmetic models = arithmetic_of<V>();
  Table table =
      table_of(OPERATOR(V(V, V), +, models.add), OPERATOR(V(V, V), -, models.subtract),
               OPERATOR(V(V, V), *, models.multiply), OPERATOR(V(V, V), /, models.divide),
               UNARY(V(V), "operator++", models.increment, ++a),
               UNARY(V(V), "operator--", models.decrement, --a),
               OPERATOR(bool(V, V), ==, all_equal()), OPERATOR(bool(V, V), !=, any_unequal()));
  if constexpr (std::is_signed_v<T>) {
    table = table + table_of(UNARY(V(V), "operator-", models.negate, -a));
  }
  if constexpr (std::is_integral_v<T>) {
    table = table + table_of(OPERATOR(V(V, V), %, integer::remainder),
                             OPERATOR(V(V, V), &, integer::bit_and),
                             OPERATOR(V(V, V), |, integer::bit_or),
                             OPERATOR(V(V, V), ^, integer::bit_xor),
                             OPERATOR(V(V, V), <<, integer::shift_left),
                             OPERATOR(V(V, V), >>, integer::shift_right),
                             UNARY(V(V), "operator~", integer::complement, ~a));
  }
  return table;
}

template <class V>
Table scalar_operators_of() {
  using T = decltype(V::x);
  const Arithmetic models = arithmetic_of<V>();
  Table table =
      table_of(WITH_SCALAR(+, models.add), WITH_SCALAR(-, models.subtract),
               WITH_SCALAR(*, models.multiply), WITH_SCALAR(/, models.divide),
               ASSIGNMENT(V(V, T), +=, models.add), ASSIGNMENT(V(V, T), -=, models.subtract),
               ASSIGNMENT(V(V, T), *=, models.multiply), ASSIGNMENT(V(V, T), /=, models.divide),
               OPERATOR(bool(V, T), ==, all_equal()), OPERATOR(bool(T, V), !=, any_unequal()),
               UNARY(V(V), "postfix operator++", models.increment, (a++, a)),
               UNARY(V(V), "postfix operator--", models.decrement, (a--, a)),
               UNARY(V(V), "the value of postfix operator++", copy_bits, a++),
               UNARY(V(V), "the value of postfix operator--", copy_bits, a--));
  if constexpr (std::is_integral_v<T>) {
    table = table + table_of(WITH_SCALAR(%, integer::remainder), WITH_SCALAR(&, integer::bit_and),
                             WITH_SCALAR(|, integer::bit_or), WITH_SCALAR(^, integer::bit_xor),
                             // No shift takes a scalar on its left in every version.
                             OPERATOR(V(V, T), <<, integer::shift_left),
                             OPERATOR(V(V, T), >>, integer::shift_right));
  }
  return table;
}

}  // namespace

Table vector_operators() {
  return operators_of<char4>() + operators_of<uchar3>() + operators_of<short2>() +
         operators_of<ushort4>() + operators_of<int3>() + operators_of<uint4>() +
         operators_of<long1>() + operators_of<ulong1>() + operators_of<longlong2>() +
         operators_of<ulonglong1>() + operators_of<float4>() + operators_of<double3>();
}

Table vector_scalar_operators() {
  return scalar_operators_of<char3>() + scalar_operators_of<uint2>() +
         scalar_operators_of<float2>();
}

#else

Table vector_operators() { return {}; }
Table vector_scalar_operators() { return {}; }

#endif

}  // namespace function_table
