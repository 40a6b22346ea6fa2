// Many threads and streams at once, and many kernels on one counter.
#include <algorithm>
#include <array>
#include <future>
#include <hip_test/budget.hh>
#include <hip_test/test.hh>
#include <numeric>

#include "kernels.hh"

using namespace hip_test;
using namespace stress;

namespace {

// Passes a buffer through steps on randomly chosen streams, each ordered by an event alone.
Tally relay_between_streams(unsigned worker, hipStream_t shared) {
  constexpr std::size_t words = 1031;
  constexpr int steps = 12;
  Random random("relay", worker);
  const Buffer<Word> data(words);
  const Buffer<Word> result(words, Memory::pinned);
  Tally tally(fmt::format("the relay of thread {}", worker));

  for (TimeBudget budget; budget.remains();) {
    const std::array<Stream, 3> own;
    const std::array<hipStream_t, 4> streams{own[0], own[1], own[2], shared};
    const Event done(hipEventDisableTiming);
    const auto step = [&](auto work) {
      hipStream_t stream = streams.at(random.below(streams.size()));
      HIP_MUST(hipStreamWaitEvent(stream, done, 0));
      work(stream);
      HIP_MUST(hipEventRecord(done, stream));
    };
    const Word key = random();
    Word added = 0;
    step([&](hipStream_t stream) { write_pattern(data.data(), words, key, stream); });
    for (int i = 0; i < steps; ++i) {
      const Word addend = random();
      added += addend;
      step([&](hipStream_t stream) { add_to_each(data.data(), words, addend, stream); });
    }
    step([&](hipStream_t stream) {
      HIP_MUST(
          hipMemcpyAsync(result.data(), data.data(), data.bytes(), hipMemcpyDeviceToHost, stream));
    });
    HIP_MUST(hipEventSynchronize(done));

    const std::vector<Word> got = result.read();
    for (std::size_t i = 0; i < words; ++i) tally.expect_equal(got[i], pattern(key, i) + added, i);
  }
  return tally;
}

}  // namespace

TEST_CASE("Stress_hipStream_ManyThreads", "[stress]") {
  cite(docs::runtime_api, "hipStreamWaitEvent");
  const Stream shared;
  std::vector<std::future<Tally>> workers(16);
  for (unsigned worker = 0; worker < workers.size(); ++worker) {
    workers[worker] = std::async(std::launch::async, relay_between_streams, worker, shared.get());
  }
  for (auto& worker : workers) CHECK_THAT(worker.get(), AllRight());
}

TEST_CASE("Stress_atomics_OneCounter", "[stress]") {
  cite(docs::language_extensions, "Atomic functions");
  const std::array<Stream, 4> streams;
  // An exchange loop takes time in the square of its threads, so only one stream has one.
  constexpr std::size_t exchanging = 256;
  const std::size_t adding = std::size_t{1024} * device().compute_units;
  std::vector<unsigned> each_once(exchanging + (streams.size() - 1) * adding);
  std::iota(each_once.begin(), each_once.end(), 0);

  for (TimeBudget budget; budget.remains();) {
    const Buffer<unsigned> counter(std::vector{0U});
    const Output<unsigned> tickets(each_once.size());
    unsigned* next = tickets.data();
    for (const Stream& stream : streams) {
      const bool by_exchange = &stream == &streams.front();
      const std::size_t count = by_exchange ? exchanging : adding;
      draw_tickets(counter.data(), next, count, by_exchange, stream);
      next += count;
    }
    HIP_MUST(hipDeviceSynchronize());

    std::vector<unsigned> drawn = tickets.read();
    std::ranges::sort(drawn);
    REQUIRE_THAT(on_host(drawn), Equals(each_once).about("atomicAdd and atomicCAS tickets"));
    REQUIRE(counter.read().front() == each_once.size());
  }
}
