// Many judgements as one assertion, for checks that the matchers do not fit:
//
//   Tally tally("__hadd");
//   for (...) tally.expect_equal(got, expected, a, b);
//   CHECK_THAT(tally, AllRight());
#pragma once

#include <catch2/matchers/catch_matchers.hpp>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <utility>
#include <vector>

#include "value.hh"

namespace hip_test {

class Tally {
 public:
  static constexpr std::size_t max_examples = 6;

  explicit Tally(std::string subject) : subject_(std::move(subject)) {}

  // `describe` gives one line about a wrong value, and is called only for the first few.
  template <class Describe>
  void expect(bool right, Describe&& describe) {
    ++checked_;
    if (right) return;
    if (++wrong_ <= max_examples) examples_.push_back(describe());
  }

  template <class T, class... Inputs>
  void expect_equal(const T& got, const T& expected, const Inputs&... inputs) {
    expect(same_value(got, expected),
           [&] { return mismatch({show(inputs)...}, show(expected), show(got)); });
  }

  // For values that were judged in bulk, on the device say.
  void add(std::uint64_t checked, std::uint64_t wrong,
           const std::vector<std::string>& examples = {});

  [[nodiscard]] std::uint64_t checked() const { return checked_; }
  [[nodiscard]] std::uint64_t wrong() const { return wrong_; }
  [[nodiscard]] bool all_right() const { return checked_ != 0 && wrong_ == 0; }
  [[nodiscard]] std::string report() const;

 private:
  static std::string mismatch(const std::vector<std::string>& inputs, const std::string& expected,
                              const std::string& got);

  std::string subject_;
  std::uint64_t checked_ = 0;
  std::uint64_t wrong_ = 0;
  std::vector<std::string> examples_;
};

// Prints nothing, like Values.
std::ostream& operator<<(std::ostream& stream, const Tally& tally);

class AllRight final : public Catch::Matchers::MatcherBase<Tally> {
 public:
  bool match(const Tally& tally) const override;
  std::string describe() const override { return verdict_; }

 private:
  mutable std::string verdict_;
};

}  // namespace hip_test
