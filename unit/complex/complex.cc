// HIP's complex functions against MPC. Each test covers the float function and the double one.
#include <hip_test/test.hh>

#include "judge.hh"

#define ORACLE(...)                                                                                \
  [](mpc_ptr result, mpc_srcptr p, [[maybe_unused]] mpc_srcptr q, [[maybe_unused]] mpc_srcptr r) { \
    __VA_ARGS__;                                                                                   \
  }

namespace hip_test::complex {
namespace {

constexpr Oracle same = ORACLE(mpc_set(result, p, MPC_RNDNN));

TEST_CASE("Unit_make_hipComplex_parts", "[complex]") {
  check_each_part("make_hipDoubleComplex", 1, same);
}

TEST_CASE("Unit_hipCreal_part", "[complex]") {
  check_each_part("hipCreal", 1, ORACLE(mpc_real(mpc_realref(result), p, MPFR_RNDN)));
}

TEST_CASE("Unit_hipCimag_part", "[complex]") {
  check_each_part("hipCimag", 1, ORACLE(mpc_imag(mpc_realref(result), p, MPFR_RNDN)));
}

TEST_CASE("Unit_hipConj_parts", "[complex]") {
  check_each_part("hipConj", 1, ORACLE(mpc_conj(result, p, MPC_RNDNN)));
}

TEST_CASE("Unit_hipComplexFloatToDouble_parts", "[complex]") {
  check_each_part("hipComplexFloatToDouble", 1, same);
}

TEST_CASE("Unit_hipComplexDoubleToFloat_parts", "[complex]") {
  check_each_part("hipComplexDoubleToFloat", 1, same,
                  [](double part) -> double { return static_cast<float>(part); });
}

TEST_CASE("Unit_hipCadd_accuracy", "[complex]") {
  check_each_part("hipCadd", 2, ORACLE(mpc_add(result, p, q, MPC_RNDNN)));
}

TEST_CASE("Unit_hipCsub_accuracy", "[complex]") {
  check_each_part("hipCsub", 2, ORACLE(mpc_sub(result, p, q, MPC_RNDNN)));
}

TEST_CASE("Unit_hipCmul_accuracy", "[complex][smoke]") {
  check_approximation("hipCmul", 2, ORACLE(mpc_mul(result, p, q, MPC_RNDNN)));
}

TEST_CASE("Unit_hipCdiv_accuracy", "[complex]") {
  check_approximation("hipCdiv", 2, ORACLE(mpc_div(result, p, q, MPC_RNDNN)));
}

TEST_CASE("Unit_hipCfma_accuracy", "[complex]") {
  check_approximation("hipCfma", 3, ORACLE(mpc_fma(result, p, q, r, MPC_RNDNN)));
}

TEST_CASE("Unit_hipCabs_accuracy", "[complex]") {
  check_approximation("hipCabs", 1, ORACLE(mpc_abs(mpc_realref(result), p, MPFR_RNDN)));
}

TEST_CASE("Unit_hipCsqabs_accuracy", "[complex]") {
  check_approximation("hipCsqabs", 1, ORACLE(mpc_norm(mpc_realref(result), p, MPFR_RNDN)));
}

}  // namespace
}  // namespace hip_test::complex
