// Flags: -O3 -lhiprtc
// Infinity minus itself is a NaN, so fmin gives its other operand.
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(double* x) {
  const double y = x[0];
  x[1] = y != y ? y : fmin(y - floor(y), 1 - 0x1p-53);
});

bool is_right() {
  double* x;
  MUST(hipHostMalloc(&x, 2 * sizeof *x, 0));
  x[0] = INFINITY;
  LAUNCH(run, 1, 1, x);
  const double got = x[1];
  std::printf("got %g\n", got);
  return got == 1 - 0x1p-53;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
