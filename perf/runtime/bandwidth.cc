// How fast copies, fills and atomics go.
#include <hip_test/measure.hh>
#include <hip_test/test.hh>

#include "kernels.hh"

using namespace hip_test;

namespace {

std::size_t transfer_words() { return by_level<std::size_t>(1, 16, 64) << 18; }

// Records how many billions of `amount`'s unit `work` gets through in a second.
void measure_rate(const std::string& name, const char* unit, double amount, const Stream& stream,
                  const std::function<void()>& work) {
  measure({.name = name, .unit = unit, .higher_is_better = true}, [&] {
    return amount / 1e9 / time_of([&] {
             work();
             stream.synchronize();
           });
  });
}

}  // namespace

TEST_CASE("Perf_hipMemcpyAsync_Bandwidth", "[perf]") {
  const auto [name, from, to] = GENERATE(table<const char*, Memory, Memory>({
      {"copy, pinned to device", Memory::pinned, Memory::device},
      {"copy, device to pinned", Memory::device, Memory::pinned},
      {"copy, pageable to device", Memory::pageable, Memory::device},
      {"copy, device to pageable", Memory::device, Memory::pageable},
      {"copy, device to device", Memory::device, Memory::device},
  }));
  const auto values = Random().bits<std::uint32_t>(transfer_words());
  const Input source(values, from);
  const Output<std::uint32_t> target(values.size(), to);
  const Stream stream;

  measure_rate(name, "GB/s", static_cast<double>(source.bytes()), stream, [&] {
    HIP_MUST(
        hipMemcpyAsync(target.data(), source.data(), source.bytes(), hipMemcpyDefault, stream));
  });

  CHECK_THAT(target, EqualsBits(values).about(name));
}

TEST_CASE("Perf_hipMemsetAsync_Bandwidth", "[perf]") {
  const Output<std::uint32_t> target(transfer_words());
  const Stream stream;
  std::uint8_t value = 0;

  measure_rate("fill", "GB/s", static_cast<double>(target.bytes()), stream,
               [&] { HIP_MUST(hipMemsetAsync(target.data(), ++value, target.bytes(), stream)); });

  CHECK_THAT(target, Equals(std::vector(target.size(), value * 0x01010101U)).about("fill"));
}

TEST_CASE("Perf_atomicAdd_Throughput", "[perf]") {
  const unsigned threads = 2048 * device().compute_units;
  const unsigned times = by_level(2, 16, 64);
  const bool contended = GENERATE(true, false);
  const char* name = contended ? "atomicAdd, one address" : "atomicAdd, an address a thread";
  const unsigned count = contended ? 1 : threads;
  const Buffer<unsigned> counters{std::vector<unsigned>(count)};
  const Stream stream;
  Shape shape = covering(threads);
  shape.stream = stream;
  unsigned launches = 0;

  measure_rate(name, "G/s", static_cast<double>(threads) * times, stream, [&] {
    perf::count_up(shape, counters.data(), count, times);
    ++launches;
  });

  CHECK_THAT(counters, Equals(std::vector(count, threads / count * times * launches)).about(name));
}
