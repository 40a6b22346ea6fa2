// Flags: -O3 -lhiprtc
// words[1] lies where the other member has padding.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(
    union Either {
      struct {
        char tag;
        long long payload;
      } tagged;
      unsigned words[3];
    };

    __device__ __attribute__((noinline)) unsigned middle(Either either) { return either.words[1]; }

    __global__ void run(unsigned* x) {
      Either either;
      either.words[1] = x[0];
      x[1] = middle(either);
    });

bool is_right() {
  unsigned* x;
  MUST(hipHostMalloc(&x, 2 * sizeof *x, 0));
  x[0] = 0x11223344;
  LAUNCH(run, 1, 1, x);
  const unsigned got = x[1];
  std::printf("got %#x\n", got);
  return got == 0x11223344;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
