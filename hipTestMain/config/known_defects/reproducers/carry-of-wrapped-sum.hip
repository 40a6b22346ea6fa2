// Flags: -O3 -lhiprtc
// 5 + 0xfffffffe wraps to 3, and adding no carry to that does not overflow.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned* x) {
  x += threadIdx.x;  // so that the operands are in vector registers
  unsigned low, high;
  const bool carry = __builtin_add_overflow(x[2], x[0], &low);
  const bool overflow = __builtin_add_overflow(x[0] + x[1], unsigned(carry), &high);
  x[3] = (overflow ? 0x1000 : 0) ^ high ^ low;
});

bool is_right() {
  unsigned* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = 5;
  x[1] = 0xfffffffe;
  x[2] = 0;
  LAUNCH(run, 1, 1, x);
  const unsigned got = x[3];
  std::printf("got %#x\n", got);
  return got == (3 ^ 5);
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
