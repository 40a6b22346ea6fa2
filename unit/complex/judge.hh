// Judges a family of complex functions, float and double, on the device and on the host.
#pragma once

#include <mpc.h>

#include <string_view>

#include "functions.hh"

namespace hip_test::complex {

// Computes one operation at the precision of `result`.
using Oracle = void (*)(mpc_ptr result, mpc_srcptr p, mpc_srcptr q, mpc_srcptr r);

// Each part must be the exact one rounded to nearest, special values and signs of zero included.
// `then` is applied to the expected parts.
void check_each_part(std::string_view family, int arity, Oracle oracle,
                     double (*then)(double) = nullptr);

// No bound is published, so the result must only approximate the exact one: within 2^8 ULP of its
// modulus, wherever operands and result lie well inside the format. The error is recorded.
void check_approximation(std::string_view family, int arity, Oracle oracle);

}  // namespace hip_test::complex
