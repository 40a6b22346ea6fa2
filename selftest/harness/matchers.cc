// Each matcher must reject each planted fault, and accept the same values without it.
#include <bit>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <complex>
#include <functional>
#include <hip_test/test.hh>
#include <limits>

using namespace hip_test;
using Catch::Matchers::ContainsSubstring;

namespace {

using Floats = std::vector<float>;
using MatcherFor = std::function<ValuesMatcher(const Floats& expected)>;

Floats right_values() { return {1.5F, 0.0F, -3.0F, 8.0F}; }

auto comparing_matchers() {
  return Catch::Generators::table<const char*, MatcherFor>({
      {"Equals", [](const Floats& expected) { return Equals(expected); }},
      {"EqualsBits", [](const Floats& expected) { return EqualsBits(expected); }},
      {"WithinUlps",
       [](const Floats& expected) { return WithinUlps({expected.begin(), expected.end()}, 1e6); }},
  });
}

auto kinds_of_memory() {
  return Catch::Generators::values(
      {Memory::device, Memory::pinned, Memory::managed, Memory::registered, Memory::pageable});
}

// What the matcher says if it rejects the values, and "accepted" otherwise.
template <class Matcher, class Operand>
std::string verdict(const Matcher& matcher, const Operand& values) {
  return matcher.match(values) ? "accepted" : matcher.describe();
}

void overwrite(const RawBuffer& buffer, std::ptrdiff_t offset) {
  const char zero = 0;
  HIP_MUST(hipMemcpy(static_cast<char*>(buffer.address()) + offset, &zero, 1, hipMemcpyDefault));
  HIP_MUST(hipDeviceSynchronize());
}

}  // namespace

TEST_CASE("Matchers reject a planted value") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  const auto [index, planted] = GENERATE(
      table<std::size_t, float>({{0, NAN}, {3, NAN}, {1, -0.0F}, {3, INFINITY}, {2, 3.0F}}));
  CAPTURE(name, index, planted);
  Floats values = right_values();
  CHECK(verdict(matcher_for(values), Input(values)) == "accepted");
  values[index] = planted;
  CHECK_THAT(
      verdict(matcher_for(right_values()), Input(values)),
      ContainsSubstring("1 of 4 values differ") && ContainsSubstring(fmt::format("[{}]", index)));
}

TEST_CASE("Matchers reject a number where NaN is due") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  CAPTURE(name);
  CHECK(verdict(matcher_for({NAN}), on_host(Floats{NAN})) == "accepted");
  CHECK_THAT(verdict(matcher_for({NAN}), on_host(Floats{1})), ContainsSubstring("1 of 1"));
}

TEST_CASE("Matchers reject an unwritten element") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  const Memory memory = GENERATE(kinds_of_memory());
  CAPTURE(name, memory);
  Floats written = right_values();
  written.pop_back();
  Output<float> output(4, memory);
  output.write(written);
  CHECK_THAT(verdict(matcher_for(right_values()), output), ContainsSubstring("never written"));
}

TEST_CASE("Poison is not within a tolerance of zero") {
  CHECK_THAT(verdict(WithinUlps({0}, 1e6), Output<float>(1)), ContainsSubstring("never written"));
  CHECK_THAT(verdict(WithinUlps({0}, 1e6), Output<double>(1)), ContainsSubstring("never written"));
}

TEST_CASE("Matchers reject an overrun guard") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  const Memory memory = GENERATE(kinds_of_memory());
  const auto [offset, side] = GENERATE(table<int, const char*>({{-1, "before"}, {16, "after"}}));
  CAPTURE(name, memory, offset);
  const Buffer<float> written(right_values(), memory);
  const Buffer<float> untouched(4, memory);
  overwrite(written, offset);
  overwrite(untouched, offset);
  const auto names_guard = ContainsSubstring(fmt::format("the guard {}", side));
  CHECK_THAT(verdict(matcher_for(right_values()), written), names_guard);
  CHECK_THAT(verdict(Untouched(), untouched), names_guard);
  CHECK_THROWS_WITH(written.read(), names_guard);
}

TEST_CASE("Matchers reject a comparison of nothing") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  CAPTURE(name);
  const auto says_so = ContainsSubstring("nothing was compared");
  CHECK_THAT(verdict(matcher_for({}), Output<float>(0)), says_so);
  CHECK_THAT(verdict(matcher_for(right_values()).where({false}), Input(right_values())), says_so);
  CHECK_THAT(verdict(Untouched(), on_host(Floats{})), says_so);
  CHECK_THAT(verdict(AllRight(), Tally("empty")), says_so);
}

TEST_CASE("Matchers reject another size or type") {
  const auto [name, matcher_for] = GENERATE(comparing_matchers());
  CAPTURE(name);
  CHECK_THAT(verdict(matcher_for({1}), on_host(Floats{1, 1})), ContainsSubstring("not 1"));
  CHECK_THAT(verdict(Equals(Floats{0}), on_host(std::vector{0})), ContainsSubstring("type"));
}

TEST_CASE("Untouched rejects any write") {
  const float planted = GENERATE(0.0F, -0.0F, NAN);
  Output<float> output(3);
  CHECK(verdict(Untouched(), output) == "accepted");
  output.write({planted});
  CHECK_THAT(verdict(Untouched(), output), ContainsSubstring("1 of 3"));
}

TEST_CASE("A write to a lane that should be left alone is rejected") {
  const Floats expected{1, 2};
  Output<float> output(2);
  output.write({1});
  CHECK(verdict(Equals(expected).written_only_where({true, false}), output) == "accepted");
  output.write(expected);
  CHECK_THAT(verdict(Equals(expected).written_only_where({true, false}), output),
             ContainsSubstring("expected no write"));
}

TEST_CASE("Only EqualsBits tells NaNs apart") {
  const Floats quiet{std::bit_cast<float>(0x7fc00000)};
  const Floats with_payload{std::bit_cast<float>(0x7fc00001)};
  CHECK(verdict(Equals(quiet), on_host(with_payload)) == "accepted");
  CHECK_THAT(verdict(EqualsBits(quiet), on_host(with_payload)), ContainsSubstring("0x7fc00001"));
}

TEST_CASE("Both parts of a complex number are judged") {
  using Numbers = std::vector<std::complex<float>>;
  CHECK(verdict(Equals(Numbers{{NAN, 1}}), on_host(Numbers{{NAN, 2}})) != "accepted");
  CHECK(verdict(WithinUlps({1, 1}, 4), on_host(Numbers{{1, 2}})) != "accepted");
}

TEST_CASE("Errors are in fractions of the exact result's ULP") {
  const auto error = [](float got, long double exact) {
    return ulp_error(Encoding::binary32, &got, exact);
  };
  constexpr float largest = std::numeric_limits<float>::max();
  CHECK(error(1, 1 + 0x1p-25L) == 0.25);
  CHECK(error(1, 1 - 0x1p-25L) == 0.5);
  CHECK(error(0, 0x1p-150L) == 0.5);
  CHECK(error(INFINITY, largest) == 1);
  CHECK(error(largest, INFINITY) == INFINITY);
  CHECK(verdict(WithinUlps({1 + 0x1p-24L}, 0.5), on_host(Floats{1})) == "accepted");
  CHECK(verdict(WithinUlps({1 + 0x1p-24L}, 0.49), on_host(Floats{1})) != "accepted");
}

TEST_CASE("A tally rejects NaN and a wrong zero") {
  const auto [got, expected] = GENERATE(table<float, float>({{NAN, 1}, {1, NAN}, {-0.0F, 0}}));
  Tally tally("f");
  tally.expect_equal(expected, expected);
  CHECK(verdict(AllRight(), tally) == "accepted");
  tally.expect_equal(got, expected, 2.0F);
  CHECK_THAT(verdict(AllRight(), tally),
             ContainsSubstring("f: 1 of 2 values differ") && ContainsSubstring("input 0x40000000"));
}

TEST_CASE("A diff is bounded, and shows the first and the last wrong value") {
  const std::string text =
      verdict(Equals(Floats(50'000, 1)).about("f").by_thread(256), on_host(Floats(50'000, 2)));
  CHECK(text.size() < 1500);
  CHECK_THAT(text, ContainsSubstring("f: 50000 of 50000") && ContainsSubstring("[0] block 0") &&
                       ContainsSubstring("[49999] block 195"));
}
