// Flags: -O3 -lhiprtc
// 13 * 11 is negative as a signed char, so the upper bytes of `wide` are 0xff.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned* x) {
  x += threadIdx.x;  // so that the operands are in vector registers
  const unsigned wide = static_cast<signed char>(x[0] * x[1]), c = x[2];
  x[3] = (wide >> 16 & 0xff) | (c & 0xff00) | (wide & 0xff0000) | (c & 0xff000000);
});

bool is_right() {
  unsigned* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = 13;
  x[1] = 11;
  x[2] = 0x12345678;
  LAUNCH(run, 1, 1, x);
  const unsigned got = x[3];
  std::printf("got %#x\n", got);
  return got == 0x12ff56ff;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
