// Which status a test gets.
#include "judge.hh"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace hip_test;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using config::Status;

namespace {

config::KnownDefect defect(const std::string& further_keys = "") {
  const std::string list = "[[defect]]\ntest = '*'\nsignature = '^known'\nreason = 'why'\n";
  return config::parse_known_defects(list + further_keys, "list.toml").at(0);
}

Outcome outcome(const std::vector<const config::KnownDefect*>& defects,
                const std::vector<std::string>& failures) {
  Judge judge(defects);
  for (const std::string& failure : failures) judge.add_failure(failure);
  return judge.outcome(1, "");
}

}  // namespace

TEST_CASE("A test passes only if it compared something and nothing failed") {
  CHECK(outcome({}, {}).status == Status::pass);
  CHECK(outcome({}, {"wrong"}).status == Status::fail);
  CHECK(Judge().outcome(0, "").status == Status::fail);
  CHECK(Judge().outcome(5, "the twin showed nothing").status == Status::inconclusive);
}

TEST_CASE("A skip is no pass, and hides no failure") {
  Judge judge;
  judge.add_skip("no images");
  CHECK(judge.outcome(5, "").status == Status::skip);
  CHECK(judge.outcome(5, "").message == "no images");
  judge.add_failure("wrong");
  CHECK(judge.outcome(5, "").status == Status::fail);
}

TEST_CASE("A failure as long as a program is kept whole, and an endless one is cut") {
  const std::string program(30'000, 'x');
  CHECK(outcome({}, {program}).message == program);
  CHECK_THAT(outcome({}, {std::string(1 << 20, 'x')}).message, EndsWith("x [cut]"));
}

TEST_CASE("A known defect explains its own failures and no others") {
  const config::KnownDefect listed = defect();
  CHECK(outcome({&listed}, {"known: 1"}).status == Status::known_defect);
  CHECK_THAT(outcome({&listed}, {"known: 1"}).message, ContainsSubstring("known: 1"));
  CHECK(outcome({&listed}, {"known: 1", "other"}).status == Status::fail);
  CHECK(outcome({&listed}, {"known: 1", "other"}).failures == std::vector<std::string>{"other"});
  CHECK(outcome({&listed}, {}).status == Status::unexpected_pass);
}

TEST_CASE("A defect that depends on an approximation need not show") {
  const config::KnownDefect listed = defect("depends_on = 'approximation'");
  CHECK(outcome({&listed}, {}).status == Status::pass);
  CHECK(outcome({&listed}, {"known"}).status == Status::known_defect);
}

TEST_CASE("The message is bounded however much fails") {
  std::vector<std::string> failures(2000);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    failures[i] = std::to_string(i) + std::string(10'000, 'x');
  }
  const std::string message = outcome({}, failures).message;
  CHECK(message.size() < 40'000);
  CHECK_THAT(message, ContainsSubstring("2000 failures in all"));
}
