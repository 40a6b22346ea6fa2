// Flags: -O3 -ffp-contract=off -lhiprtc
// 0 - 0 is +0, and so is its product with 3.
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(float* x) {
  x += threadIdx.x;  // so that the operands are in vector registers
  x[2] = (0.f - x[0]) * x[1];
});

bool is_right() {
  float* x;
  MUST(hipHostMalloc(&x, 3 * sizeof *x, 0));
  x[0] = 0;
  x[1] = 3;
  LAUNCH(run, 1, 1, x);
  const float got = x[2];
  std::printf("got %g\n", got);
  return got == 0 && !std::signbit(got);
}

int main() { return verdict_of_both(is_right, {"-O3", "-ffp-contract=off"}); }
