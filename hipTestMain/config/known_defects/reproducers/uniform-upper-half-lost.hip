// Flags: -O3 -lhiprtc
// The upper half comes from a word that all lanes share.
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
    }

    // Clang 21 needs this form.
    __global__ void run_loop(const Word* __restrict__ in, Word* __restrict__ out) {
      const Word* own = in + 1 + threadIdx.x;
      const unsigned char upper = in[0] >> 8;
      Four four{};
      for (unsigned i = 0; i < (unsigned(own[0]) & 7); ++i) {
        if (unsigned(own[1]) == 0) four = Four{_Float16(own[2]), _Float16(upper), 0, 0};
      }
      out[threadIdx.x] = bits_of(four[1]);
    });

bool is_right() {
  Word* x;
  MUST(hipHostMalloc(&x, 7 * sizeof *x, 0));
  x[0] = 0x696700000000ff00;
  x[1] = 0x12345bf9;
  x[2] = x[3] = 0;
  LAUNCH(run, 1, 1, x, x + 4);
  LAUNCH(run_loop, 1, 1, x, x + 6);
  std::printf("got %#llx, %#llx and %#llx\n", x[4], x[5], x[6]);
  return x[4] == 0x5bf9 && x[5] == 0x6967 && x[6] == 0x5bf8;  // the half 0x5bf8 is 255
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
