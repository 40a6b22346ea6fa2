// Flags: -O3 -lhiprtc
// Both factors are masked to 1, so the product is 1.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void run(unsigned long long* all) {
  unsigned long long* x = all + threadIdx.x;  // not uniform
  x[3] = (x[0] & 0xffffff) * (x[1] & 0xffffff) + x[2];
});

bool is_right() {
  unsigned long long* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = x[1] = 0x1000001;
  x[2] = 0;
  LAUNCH(run, 1, 1, x);
  std::printf("got %#llx\n", x[3]);
  return x[3] == 1;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
