// Flags: -O3 -lhiprtc
// The operands are promoted to int, so -128 / -1 is 128.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(int* x) {
  x[2] = static_cast<signed char>(x[0]) / static_cast<signed char>(x[1]);
});

bool is_right() {
  int* x;
  MUST(hipHostMalloc(&x, 3 * sizeof *x, 0));
  x[0] = -128;
  x[1] = -1;
  LAUNCH(run, 1, 1, x);
  const int got = x[2];
  std::printf("got %d\n", got);
  return got == 128;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
