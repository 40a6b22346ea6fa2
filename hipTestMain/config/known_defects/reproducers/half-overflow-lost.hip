// Flags: -O3 -lhiprtc
// The greatest half is 65504.
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(float* x) { x[1] = _Float16(unsigned(x[0]) << 28); });

bool is_right() {
  float* x;
  MUST(hipHostMalloc(&x, 2 * sizeof *x, 0));
  x[0] = 3;
  LAUNCH(run, 1, 1, x);
  const float got = x[1];
  std::printf("got %g\n", got);
  return got == INFINITY;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
