// Kernels that write and check memory at the device's own speed. None of them waits.
#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <cstdint>

namespace stress {

using Word = unsigned long long;

// Differs from word to word and from key to key, so that aliased addresses show.
__host__ __device__ constexpr Word pattern(Word key, std::size_t index) {
  const Word mixed = (key + index) * 0x9e3779b97f4a7c15;
  return mixed ^ mixed >> 29 ^ key;
}

void write_pattern(Word* words, std::size_t count, Word key, hipStream_t stream);

// Adds the number of words that differ to counts[0], and of those that are right to counts[1].
void check_pattern(const Word* words, std::size_t count, Word key, Word* counts,
                   hipStream_t stream);

void add_to_each(Word* words, std::size_t count, Word addend, hipStream_t stream);

// Each of `count` threads takes the counter's next number, by atomicAdd or by an atomicCAS loop.
void draw_tickets(unsigned* counter, unsigned* tickets, std::size_t count, bool by_exchange,
                  hipStream_t stream);

}  // namespace stress
