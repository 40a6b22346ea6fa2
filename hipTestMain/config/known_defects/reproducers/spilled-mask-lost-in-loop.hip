// Flags: -O0 -std=c++17 -lhiprtc
// Each lane leaves a loop by its own exit, however many branches come before it.
#include <string>

#include "prelude.hh"

#include "both_compilers.hh"

#define ONE \
  if (lane == 99) ++sum;
#define FOUR ONE ONE ONE ONE
#define SIXTEEN FOUR FOUR FOUR FOUR

DEVICE_CODE(template <int more> __global__ void leave_loop(unsigned* out) {
  unsigned lane = __builtin_amdgcn_workitem_id_x(), sum = 0;
  SIXTEEN SIXTEEN SIXTEEN;
  if constexpr (more & 1) {
    ONE
  }
  if constexpr (more & 2) {
    ONE ONE
  }
  if constexpr (more & 4) {
    FOUR
  }
  if constexpr (more & 8) {
    FOUR FOUR
  }
  for (unsigned i = 0; i < lane % 7; ++i) {
    if (i == lane % 5 + 1) return;
  }
  out[lane] = 1;
});

template <int more>
int count_wrong_lanes(unsigned* out) {
  MUST(hipMemset(out, 0, 64 * sizeof(*out)));
  const std::string name = "leave_loop<" + std::to_string(more) + ">";
  launch((void*)leave_loop<more>, name.c_str(), 1, 64, out);
  int wrong = 0;
  for (int lane = 0; lane < 64; ++lane) wrong += out[lane] != (lane % 5 + 1 >= lane % 7);
  if (wrong != 0) std::printf("after %d branches, %d lanes are wrong\n", 48 + more, wrong);
  if constexpr (more > 0) wrong += count_wrong_lanes<more - 1>(out);
  return wrong;
}

bool is_right() {
  unsigned* out = nullptr;
  MUST(hipHostMalloc(&out, 64 * sizeof(*out)));
  return count_wrong_lanes<15>(out) == 0;
}

int main() { return verdict_of_both(is_right, {"-O0", "-std=c++17"}); }
