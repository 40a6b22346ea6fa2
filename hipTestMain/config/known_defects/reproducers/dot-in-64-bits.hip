// Flags: -O3 -lhiprtc
// Two products of bytes are added to a total that needs more than 32 bits.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned long long* x) {
  x += threadIdx.x;  // so that the operands are in vector registers
  const unsigned long long a = x[0] & 255, b = x[1] & 255;
  x[3] = a * a + (b * b + x[2]);
});

bool is_right() {
  unsigned long long* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = 3;
  x[1] = 4;
  x[2] = 1ull << 40;
  LAUNCH(run, 1, 1, x);
  const unsigned long long got = x[3];
  std::printf("got %#llx\n", got);
  return got == (1ull << 40) + 25;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
