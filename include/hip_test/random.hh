// Reproducible inputs. A stream follows from the seed, the test's name, a label and a worker's
// number, and from nothing else: not from thread ids, nor from what ran before.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "value.hh"

namespace hip_test {

std::uint32_t seed();

// Also a UniformRandomBitGenerator. Two objects with the same label and worker give the same
// values.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(std::string_view label = {}, std::uint64_t worker = 0);

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()();

  std::uint64_t below(std::uint64_t limit);
  std::int64_t between(std::int64_t least, std::int64_t most);
  double unit();  // in [0, 1)

  // T is a number of any width, a half, a complex number or a vector type; each part is drawn
  // alone.
  template <class T>
  std::vector<T> normal(std::size_t count, double mean = 0, double deviation = 1) {
    return draw<T>(count, {Law::normal, mean, deviation});
  }

  // From `low` to `high`; integers are rounded down, and never reach `high`.
  template <class T>
  std::vector<T> uniform(std::size_t count, double low = 0, double high = 1) {
    return draw<T>(count, {Law::uniform, low, high});
  }

  // Every bit pattern alike, so every exponent, and NaNs too.
  template <class T>
  std::vector<T> bits(std::size_t count) {
    return draw<T>(count, {Law::bits});
  }

  // Whole numbers from 1 to 10, whose sums are exact.
  template <class T>
  std::vector<T> whole(std::size_t count) {
    return draw<T>(count, {Law::whole, 1, 11});
  }

 private:
  struct Law {
    enum Kind { normal, uniform, bits, whole } kind;
    double first = 0;
    double second = 0;
  };

  template <class T>
  std::vector<T> draw(std::size_t count, const Law& law) {
    std::vector<T> values(count);
    fill(value_type_of<T>(), values.data(), count, law);
    return values;
  }

  void fill(ValueType type, void* values, std::size_t count, const Law& law);

  std::array<std::uint64_t, 2> key_;
  std::uint64_t worker_;
  std::uint64_t position_ = 0;
  std::array<std::uint64_t, 4> block_{};
};

}  // namespace hip_test
