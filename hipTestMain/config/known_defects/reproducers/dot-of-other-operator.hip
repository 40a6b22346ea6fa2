// Flags: -O3 -lhiprtc
// 2 * 2 + min(2 * 5, 0x102) is 14.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned long long* x) {
  x += threadIdx.x;  // so that the operands are in vector registers
  const unsigned a = static_cast<unsigned char>(x[0]), b = static_cast<unsigned char>(x[1]);
  x[2] = b * b + __builtin_elementwise_min(b * a, static_cast<unsigned>(x[1]));
});

bool is_right() {
  unsigned long long* x;
  MUST(hipHostMalloc(&x, 3 * sizeof *x, 0));
  x[0] = 5;
  x[1] = 0x102;
  LAUNCH(run, 1, 1, x);
  std::printf("got %llu\n", x[2]);
  return x[2] == 14;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
