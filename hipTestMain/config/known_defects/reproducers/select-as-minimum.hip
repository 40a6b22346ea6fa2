// Flags: -O3 -lhiprtc
// -0 is not less than 0, so the result is the constant +0.
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(float* x) { x[1] = x[0] < 0.f ? x[0] : 0.f; });

bool is_right() {
  float* x;
  MUST(hipHostMalloc(&x, 2 * sizeof *x, 0));
  x[0] = -0.f;
  LAUNCH(run, 1, 1, x);
  const float got = x[1];
  std::printf("got %g\n", got);
  return got == 0 && !std::signbit(got);
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
