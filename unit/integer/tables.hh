// The tables of [integer]. One that these headers do not offer is empty.
#pragma once

#include <cstddef>
#include <function_table/row.hh>
#include <vector>

namespace function_table {

Table bit_intrinsics();
Table shift_intrinsics();
Table arithmetic_intrinsics();
Table min_max_abs();
Table amd_bit_intrinsics();
Table dot_products();

Table float_to_integer();
Table integer_to_float();
Table double_to_float();
Table reinterpretations();

// operators.hip, compiled at one level of optimisation.
struct Operators {
  Table (*division)();
  Table (*division_by_constants)();
  Table (*arithmetic)();
  Table (*casts)();
};

namespace O0 {
Operators operators();
}
namespace O3 {
Operators operators();
}

Table uniform_operators();
Table uniform_intrinsics();

Table vector_construction();
Table vector_operators();
Table vector_scalar_operators();

struct Layout {
  unsigned size;
  unsigned alignment;
};

struct VectorLayout {
  Type type;
  Layout on_host;
  Layout on_device;
};

std::vector<VectorLayout> vector_layouts();

}  // namespace function_table
