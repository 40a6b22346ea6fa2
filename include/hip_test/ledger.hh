// What a test reports besides its verdict. All of it goes into the results. Safe on any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hip_test {

struct Document {
  std::string_view title;
  std::string_view url;
};

// Names what promises the behaviour under test.
void cite(const Document& document, std::string_view section);

// Records behaviour that no document promises.
void observe(std::string_view name, std::string_view value);

// The test found no fault, but could not have: its status becomes `inconclusive`.
void inconclusive(std::string_view reason);

struct Accuracy {
  std::string function;
  double max_ulp = 0;
  std::optional<double> bound;  // none where none is published
  std::string metric;
  std::string source;
  std::string worst_input;
  std::uint64_t misses = 0;
  std::uint64_t inputs = 0;
};

void record(const Accuracy& accuracy);

struct Measurement {
  std::string name;
  std::string unit;
  double median = 0;
  double spread = 0;  // the interquartile range
  std::uint64_t samples = 0;
  bool higher_is_better = false;
};

void record(const Measurement& measurement);

// For writers of matchers: the current assertion compared this many values, not one.
void count_assertion_as(std::uint64_t values);

}  // namespace hip_test
