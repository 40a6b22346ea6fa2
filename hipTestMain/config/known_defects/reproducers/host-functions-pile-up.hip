// Flags: -O2
// Host functions that have run take no memory.
#include "prelude.hh"

#include <malloc.h>

long heap_after_calls(hipStream_t stream, int calls) {
  for (int i = 0; i < calls; ++i) MUST(hipLaunchHostFunc(stream, [](void*) {}, nullptr));
  MUST(hipStreamSynchronize(stream));
  return mallinfo2().uordblks;
}

int main() {
  constexpr int calls = 1000;
  hipStream_t stream;
  MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  heap_after_calls(stream, calls);
  const long before = heap_after_calls(stream, calls);
  const long each = (heap_after_calls(stream, calls) - before) / calls;
  std::printf("each call keeps %ld bytes\n", each);
  return verdict(each < 500);
}
