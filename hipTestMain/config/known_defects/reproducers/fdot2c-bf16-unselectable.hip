// Flags: -O2 -fno-crash-diagnostics -lhiprtc
// It does not build where the compiler cannot lower this builtin of gfx950.
// Error: Cannot select: intrinsic %llvm.amdgcn.fdot2c
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(using Pair = __bf16 __attribute__((ext_vector_type(2)));

            __global__ void dot(float x, float* sum) {
              const Pair pair{static_cast<__bf16>(x), static_cast<__bf16>(x + 1)};
              *sum = __builtin_amdgcn_fdot2c_f32_bf16(pair, pair, *sum, false);
            });

bool is_right() {
  float* sum = nullptr;
  MUST(hipHostMalloc(&sum, sizeof(*sum)));
  *sum = 1;
  LAUNCH(dot, 1, 1, 2.0F, sum);
  std::printf("got %g; expected 14\n", *sum);
  return *sum == 14;
}

int main() { return verdict_of_both(is_right, {"-O2", "-fno-crash-diagnostics"}); }
