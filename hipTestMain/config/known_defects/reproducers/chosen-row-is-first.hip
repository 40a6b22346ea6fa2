// Flags: -O3 -lhiprtc
// The kernel chooses the second row, whose first element is 20.
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(
    static __device__ __noinline__ void keep(int* out, int value) {
      out[value > 15 ? 1 : 0] = value;
    }

    __global__ void choose(const int* in, int* out) {
      static constexpr int rows[3][2] = {{10, 11}, {20, 21}, {30, 31}};
      const int* row = rows[0];
      if (in[0] > 0) {
        row = in[1] > 0 ? rows[1] : rows[2];
        out[3] = in[2];
      }
      keep(out, row[0]);
      out[2] = row[1];
    });

bool is_right() {
  int* words = nullptr;
  MUST(hipHostMalloc(&words, 8 * sizeof(int)));
  for (int i = 0; i < 8; ++i) words[i] = i < 4 ? 1 : 0;
  LAUNCH(choose, 1, 1, words, words + 4);
  std::printf("kept %d and %d\n", words[4], words[5]);
  return words[4] == 0 && words[5] == 20;
}

int main() { return verdict_of_both(is_right, {"-O3"}); }
