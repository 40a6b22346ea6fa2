#include <algorithm>
#include <hip_test/device.hh>
#include <hip_test/launch.hh>

#include "kernels.hh"

namespace stress {
namespace {

template <class Visit>
__device__ void for_each_index(std::size_t count, Visit visit) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) visit(i);
}

__global__ void write_kernel(Word* words, std::size_t count, Word key) {
  for_each_index(count, [&](std::size_t i) { words[i] = pattern(key, i); });
}

__global__ void check_kernel(const Word* words, std::size_t count, Word key, Word* counts) {
  Word wrong = 0;
  Word right = 0;
  for_each_index(count, [&](std::size_t i) { ++(words[i] == pattern(key, i) ? right : wrong); });
  if (wrong != 0) atomicAdd(&counts[0], wrong);
  if (right != 0) atomicAdd(&counts[1], right);
}

__global__ void add_kernel(Word* words, std::size_t count, Word addend) {
  for_each_index(count, [&](std::size_t i) { words[i] += addend; });
}

__global__ void ticket_kernel(unsigned* counter, unsigned* tickets, std::size_t count,
                              bool by_exchange) {
  for_each_index(count, [&](std::size_t i) {
    if (!by_exchange) {
      tickets[i] = atomicAdd(counter, 1);
      return;
    }
    unsigned guess = 0;
    for (unsigned seen = 0; (seen = atomicCAS(counter, guess, guess + 1)) != guess;) guess = seen;
    tickets[i] = guess;
  });
}

hip_test::Shape shape_for(std::size_t count, hipStream_t stream) {
  hip_test::Shape shape = hip_test::covering(count);
  shape.grid.x = std::min(shape.grid.x, 8 * hip_test::device().compute_units);
  shape.stream = stream;
  return shape;
}

}  // namespace

void write_pattern(Word* words, std::size_t count, Word key, hipStream_t stream) {
  hip_test::enqueue(write_kernel, shape_for(count, stream), words, count, key);
}

void check_pattern(const Word* words, std::size_t count, Word key, Word* counts,
                   hipStream_t stream) {
  hip_test::enqueue(check_kernel, shape_for(count, stream), words, count, key, counts);
}

void add_to_each(Word* words, std::size_t count, Word addend, hipStream_t stream) {
  hip_test::enqueue(add_kernel, shape_for(count, stream), words, count, addend);
}

void draw_tickets(unsigned* counter, unsigned* tickets, std::size_t count, bool by_exchange,
                  hipStream_t stream) {
  hip_test::enqueue(ticket_kernel, shape_for(count, stream), counter, tickets, count, by_exchange);
}

}  // namespace stress
