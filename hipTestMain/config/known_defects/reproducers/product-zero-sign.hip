// Flags: -O2 -lhiprtc
// -1 * 0 is -0, also once it is converted to a half.
#include <hip/hip_fp16.h>
#include <cmath>

#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(float* x) { x[2] = __half_as_ushort(__float2half(x[0] * x[1])); });

bool is_right() {
  float* x;
  MUST(hipHostMalloc(&x, 3 * sizeof *x, 0));
  x[0] = -1;
  x[1] = 0;
  LAUNCH(run, 1, 1, x);
  const float got = x[2];
  std::printf("got %g\n", got);
  return got == 0x8000;
}

int main() { return verdict_of_both(is_right, {"-O2"}); }
