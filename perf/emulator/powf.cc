// What arithmetic costs on the device, against one core of the host: the emulator's yardstick.
#include <cmath>
#include <ctime>
#include <hip_test/measure.hh>
#include <hip_test/test.hh>

#include "powf_kernel.hh"

using namespace hip_test;

namespace {

// Of all threads. Unlike the wall time, it means something on a busy machine.
double processor_time_of(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

TEST_CASE("Perf_powf_AgainstHost", "[perf]") {
  constexpr unsigned count = 1 << 22;
  Random random;
  const auto x = random.uniform<float>(count, 0.1, 10);
  const auto y = random.uniform<float>(count, -10, 10);
  const Input bases(x);
  const Input exponents(y);
  const Output<float> powers(count);
  std::vector<float> expected(count);
  const auto on_device = [&] { launch_powf(bases.data(), exponents.data(), powers.data(), count); };
  const auto on_host = [&] {
    for (unsigned i = 0; i < count; ++i) expected[i] = std::pow(x[i], y[i]);
  };

  measure({"host powf, 2^22 floats", "s"}, [&] { return processor_time_of(on_host); });
  measure({"device powf over host powf, wall time", "x"},
          [&] { return time_of(on_device) / time_of(on_host); });
  measure({"device powf over host powf, host processor time", "x"},
          [&] { return processor_time_of(on_device) / processor_time_of(on_host); });

  CHECK_THAT(powers, WithinUlps({expected.begin(), expected.end()}, 5).about("powf"));
}
