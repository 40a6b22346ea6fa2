// Flags: -O3 -lhiprtc
// Each block doubles its own lower half. Only the second block's carries.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(using Word = unsigned long long;

            __global__ void run(const Word* __restrict__ lows, Word* __restrict__ highs) {
              const unsigned __int128 low = lows[blockIdx.x];
              Word& high = highs[blockIdx.x + threadIdx.x];
              high = (low + (static_cast<unsigned __int128>(high) << 64 | low)) >> 64;
            });

bool is_right() {
  Word* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = 1;
  x[1] = 1ULL << 63;
  x[2] = x[3] = 10;
  LAUNCH(run, 2, 1, x, x + 2);
  std::printf("got %llu and %llu\n", x[2], x[3]);
  return x[2] == 10 && x[3] == 11;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
