// Inputs are reproducible, independent, and follow their laws.
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <hip_test/test.hh>
#include <numeric>
#include <set>
#include <thread>

using namespace hip_test;

namespace {

constexpr std::size_t sample = 40'000;

template <class T>
void check_moments(const std::vector<T>& values, double mean, double deviation) {
  double sum = 0;
  double squares = 0;
  for (const T& value : values) {
    const double scaled = (static_cast<double>(value) - mean) / deviation;
    sum += scaled;
    squares += scaled * scaled;
  }
  // Eight standard errors.
  CHECK(std::abs(sum / sample) < 8 / std::sqrt(sample));
  CHECK(std::abs(squares / sample - 1) < 8 * std::sqrt(2.0 / sample));
}

}  // namespace

TEST_CASE("A stream follows from its label and worker, on any thread") {
  std::uint64_t on_thread = 0;
  std::thread([&] { on_thread = Random("a", 3)(); }).join();
  CHECK(on_thread == Random("a", 3)());
  CHECK(std::set{Random("a", 3)(), Random("a", 4)(), Random("b", 3)(), Random()()}.size() == 4);
}

TEST_CASE("Normal and uniform fills have their mean and deviation") {
  Random random;
  check_moments(random.normal<float>(sample), 0, 1);
  check_moments(random.normal<double>(sample, 5, 2), 5, 2);
  check_moments(random.uniform<double>(sample, -1, 3), 1, 4 / std::sqrt(12));

  const auto halves = random.normal<__half>(sample, 1, 3);
  std::vector<float> widened(sample);
  std::ranges::transform(halves, widened.begin(), [](__half half) { return __half2float(half); });
  check_moments(widened, 1, 3);
}

TEST_CASE("Whole numbers are those from 1 to 10, in both parts of a complex number") {
  std::set<float> real;
  std::set<float> imaginary;
  for (const auto number : Random().whole<std::complex<float>>(1000)) {
    real.insert(number.real());
    imaginary.insert(number.imag());
  }
  CHECK(real == std::set<float>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  CHECK(imaginary == real);
}

TEST_CASE("Bit patterns reach every exponent") {
  std::set<std::uint32_t> exponents;
  for (const auto bits : Random().bits<std::uint32_t>(sample)) exponents.insert(bits >> 23 & 0xff);
  CHECK(exponents.size() == 256);
}

TEST_CASE("Whole numbers in a range reach both of its ends") {
  Random random;
  std::set<std::int64_t> seen;
  for (int i = 0; i < 500; ++i) seen.insert(random.between(-2, 1));
  CHECK(seen == std::set<std::int64_t>{-2, -1, 0, 1});
  CHECK_THROWS(random.below(0));
}
