// How long launches, events and graphs take. Every kernel counts itself, so none can go missing.
#include <hip_test/measure.hh>
#include <hip_test/test.hh>

#include "kernels.hh"

using namespace hip_test;

namespace {

class Bench {
 public:
  void enqueue_kernel(hipStream_t on) const {
    perf::count_up({.stream = on}, counter_.data(), 1, 1);
  }

  // Records the time of one `operation`, which runs `kernels` kernels and leaves `stream` last.
  void time(const char* name, unsigned kernels, const std::function<void()>& operation) {
    const unsigned batch = by_level(20, 100, 500);
    measure({.name = name, .unit = "us"}, [&] {
      expected_ += batch * kernels;
      return 1e6 / batch * time_of([&] {
               for (unsigned i = 0; i < batch; ++i) operation();
               stream.synchronize();
             });
    });
    CHECK_THAT(counter_, Equals(std::vector{expected_}).about(name));
  }

  const Stream stream;

 private:
  Buffer<unsigned> counter_{std::vector{0U}};
  unsigned expected_ = 0;
};

}  // namespace

TEST_CASE("Perf_hipLaunchKernel_Latency", "[perf]") {
  Bench bench;
  bench.time("launch, back to back", 1, [&] { bench.enqueue_kernel(bench.stream); });
  bench.time("launch and wait for the stream", 1, [&] {
    bench.enqueue_kernel(bench.stream);
    bench.stream.synchronize();
  });
}

TEST_CASE("Perf_hipEvent_Latency", "[perf]") {
  Bench bench;
  const Stream other;
  const Event event(hipEventDisableTiming);
  const auto hand_over = [&](hipStream_t from, hipStream_t to) {
    bench.enqueue_kernel(from);
    HIP_MUST(hipEventRecord(event, from));
    HIP_MUST(hipStreamWaitEvent(to, event, 0));
  };
  bench.time("launch and wait for an event", 1, [&] {
    bench.enqueue_kernel(bench.stream);
    HIP_MUST(hipEventRecord(event, bench.stream));
    HIP_MUST(hipEventSynchronize(event));
  });
  bench.time("round trip between two streams", 2, [&] {
    hand_over(bench.stream, other);
    hand_over(other, bench.stream);
  });
}

TEST_CASE("Perf_hipGraphLaunch_Latency", "[perf]") {
  const auto [name, kernels] = GENERATE(table<const char*, unsigned>(
      {{"graph of 1 kernel, launch and wait", 1}, {"graph of 32 kernels, launch and wait", 32}}));
  Bench bench;
  const Graph chain = capture(bench.stream, [&] {
    for (unsigned i = 0; i < kernels; ++i) bench.enqueue_kernel(bench.stream);
  });
  const GraphExec executable(chain.get());
  bench.time(name, kernels, [&] {
    HIP_MUST(hipGraphLaunch(executable, bench.stream));
    bench.stream.synchronize();
  });
}
