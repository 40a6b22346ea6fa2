// Models of the elementary functions of 16-bit floats: MPFR's value, within the platform's bound.
#pragma once

#include <function_table/model.hh>

namespace function_table::elementary {

extern const Model sin, cos, exp, exp2, exp10, log, log2, log10, sqrt, rsqrt, rcp;

}  // namespace function_table::elementary
