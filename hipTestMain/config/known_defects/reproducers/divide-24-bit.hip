// Flags: -O3 -lhiprtc
// 16777214 / 3 is 5592404, with a remainder of 2.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned* x) { x[2] = (x[0] & 0xffffff) / (x[1] & 0xffffff); });

bool is_right() {
  unsigned* x;
  MUST(hipHostMalloc(&x, 3 * sizeof *x, 0));
  x[0] = 16777214;
  x[1] = 3;
  LAUNCH(run, 1, 1, x);
  const unsigned got = x[2];
  std::printf("got %u\n", got);
  return got == 5592404;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
