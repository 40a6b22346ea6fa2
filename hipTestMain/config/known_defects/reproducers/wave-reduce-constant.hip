// Flags: -O2 -lhiprtc
// The sum of 1 over eight active lanes is 8.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void count_lanes(unsigned* result) {
  result[threadIdx.x] = __builtin_amdgcn_wave_reduce_add_u32(1, 0);
});

bool is_right() {
  unsigned* result = nullptr;
  MUST(hipHostMalloc(&result, 8 * sizeof(*result)));
  LAUNCH(count_lanes, 1, 8, result);
  std::printf("got %u; expected 8\n", result[0]);
  return result[0] == 8;
}

int main() { return verdict_of_both(is_right, {"-O2"}); }
