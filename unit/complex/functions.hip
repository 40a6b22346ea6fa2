#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>

#include "functions.hh"

namespace hip_test::complex {
namespace {

template <class Complex>
__host__ __device__ Complex load(const Number& number) {
  Complex z;
  z.x = number.re;
  z.y = number.im;
  return z;
}

__host__ __device__ Number store(double real) { return {real, 0}; }
__host__ __device__ Number store(hipFloatComplex z) { return {z.x, z.y}; }
__host__ __device__ Number store(hipDoubleComplex z) { return {z.x, z.y}; }

template <class Call>
__global__ void apply(const Operands* operands, std::size_t count, Number* results) {
  const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = Call::of(operands[i]);
}

#define TWINS(ROW, narrow, wide, ...) \
  ROW(wide, narrow, hipFloatComplex, __VA_ARGS__) ROW(wide, wide, hipDoubleComplex, __VA_ARGS__)

#define ALL_FUNCTIONS(ROW)                                                  \
  TWINS(ROW, make_hipFloatComplex, make_hipDoubleComplex, p.x, p.y)         \
  ROW(make_hipDoubleComplex, make_hipComplex, hipComplex, p.x, p.y)         \
  TWINS(ROW, hipCrealf, hipCreal, p)                                        \
  TWINS(ROW, hipCimagf, hipCimag, p)                                        \
  TWINS(ROW, hipConjf, hipConj, p)                                          \
  TWINS(ROW, hipCaddf, hipCadd, p, q)                                       \
  TWINS(ROW, hipCsubf, hipCsub, p, q)                                       \
  TWINS(ROW, hipCmulf, hipCmul, p, q)                                       \
  TWINS(ROW, hipCdivf, hipCdiv, p, q)                                       \
  TWINS(ROW, hipCfmaf, hipCfma, p, q, r)                                    \
  TWINS(ROW, hipCabsf, hipCabs, p)                                          \
  TWINS(ROW, hipCsqabsf, hipCsqabs, p)                                      \
  ROW(hipComplexFloatToDouble, hipComplexFloatToDouble, hipFloatComplex, p) \
  ROW(hipComplexDoubleToFloat, hipComplexDoubleToFloat, hipDoubleComplex, p)

#define DEFINE_CALL(family, name, Complex, ...)                      \
  struct Call_##name {                                               \
    static __host__ __device__ Number of(const Operands& operands) { \
      [[maybe_unused]] const auto p = load<Complex>(operands.p);     \
      [[maybe_unused]] const auto q = load<Complex>(operands.q);     \
      [[maybe_unused]] const auto r = load<Complex>(operands.r);     \
      return store(name(__VA_ARGS__));                               \
    }                                                                \
  };

#define LIST_CALL(family, name, Complex, ...) \
  {#family, #name, sizeof(Complex) == sizeof(hipFloatComplex), apply<Call_##name>, Call_##name::of},

ALL_FUNCTIONS(DEFINE_CALL)

}  // namespace

const std::vector<Function>& functions() {
  static const std::vector<Function> all{ALL_FUNCTIONS(LIST_CALL)};
  return all;
}

}  // namespace hip_test::complex
