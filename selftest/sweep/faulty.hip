#include <hip_test/check.hh>
#include <sweep/kernels.hh>

#include "faulty.hh"

namespace hip_test::sweep {
namespace {

__device__ Fault planted;

__device__ double negate(double x, const Operands& in, bool faulty) {
  return faulty && planted.present && in.bits[0] == planted.input ? planted.result : -x;
}

SWEEP_EXPRESSION(Tested, negate, f(x, in, true));
SWEEP_EXPRESSION(Wider, negate, f(x, in, planted.in_wider_too));

__global__ void stop_early(const Job* job, std::uint64_t begin, std::uint64_t end) {
  screen_inputs<Tested, Wider>(job, begin, end - 1);
}

}  // namespace

void plant(const Fault& fault) {
  HIP_MUST(hipMemcpyToSymbol(HIP_SYMBOL(planted), &fault, sizeof fault));
}

Kernel faulty_screen() { return screen<Tested, Wider>; }
Kernel faulty_evaluation() { return evaluate<Tested, double>; }
Kernel lazy_screen() { return stop_early; }

}  // namespace hip_test::sweep
