// Flags: -O3 -lhiprtc
// The upper half comes from a word that all lanes share, and is already positive.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(
    using Word = unsigned long long; using Pair = _Float16 __attribute__((ext_vector_type(2)));
    using Four = _Float16 __attribute__((ext_vector_type(4)));

    __device__ Word bits_of(_Float16 x) {
      return x != x ? 0xffff : __builtin_bit_cast(unsigned short, x);
    }

    __global__ void run(const Word* __restrict__ in, Word* __restrict__ out) {
      const auto lower =
          __builtin_bit_cast(_Float16, static_cast<unsigned short>(in[1 + threadIdx.x]));
      const _Float16 upper = __builtin_bit_cast(Four, in[0])[3];
      const Pair pair = __builtin_elementwise_copysign(Pair{lower, upper}, Pair{0, 0});
      out[2 * threadIdx.x] = bits_of(pair[0]);
      out[2 * threadIdx.x + 1] = bits_of(pair[1]);
    });

bool is_right() {
  Word* x;
  MUST(hipHostMalloc(&x, 4 * sizeof *x, 0));
  x[0] = 0x6967ULL << 48;
  x[1] = 0x12345bf8;
  LAUNCH(run, 1, 1, x, x + 2);
  std::printf("got %#llx and %#llx\n", x[2], x[3]);
  return x[2] == 0x5bf8 && x[3] == 0x6967;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
