// Flags: -O3 -lhiprtc
// fminf and fmaxf ignore a NaN, which leaves fmaxf(4, fminf(4, 1)).
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(float* x) {
  x[1] = fmaxf(fminf(x[0], 4), fminf(fmaxf(x[0], 4), 1));
});

bool is_right() {
  float* x;
  MUST(hipHostMalloc(&x, 2 * sizeof *x, 0));
  x[0] = NAN;
  LAUNCH(run, 1, 1, x);
  const float got = x[1];
  std::printf("got %g\n", got);
  return got == 4;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
