// Flags: -O2 -fno-crash-diagnostics -lhiprtc
// It does not build where the compiler has no encoding of this builtin for the GPU.
// Error: Running pass 'Branch relaxation pass'
#include "prelude.hh"

#include "both_compilers.hh"

DEVICE_CODE(__global__ void align(unsigned high, unsigned low, unsigned bytes, unsigned* word) {
  *word = __builtin_amdgcn_alignbyte(high, low, bytes);
});

bool is_right() {
  unsigned* word = nullptr;
  MUST(hipHostMalloc(&word, sizeof(*word)));
  LAUNCH(align, 1, 1, 0x77665544U, 0x33221100U, 1U, word);
  std::printf("got %#x; expected 0x44332211\n", *word);
  return *word == 0x44332211;
}

int main() { return verdict_of_both(is_right, {"-O2", "-fno-crash-diagnostics"}); }
