#include <algorithm>

#include "qualify/commands.hh"
#include "qualify/report/report.hh"
#include "qualify/results/directory.hh"
#include "qualify/results/must_pass.hh"
#include "qualify/run/suite.hh"

namespace qualify {
namespace {

Strings required_tests(const std::string& suite, const std::string& list) {
  const fs::path path = list.empty() ? Suite(suite).must_pass_directory() : fs::path(list);
  Strings names = read_must_pass(path);
  if (names.empty()) fail("the must-pass list in {} names no test", path.string());
  return names;
}

// Each required test that has no result, with the reason.
Strings find_gaps(const Results& results, const Strings& required) {
  std::map<std::string, const TestResult*> by_name;
  for (const TestResult& test : results.tests) by_name[config::lower_case(test.name)] = &test;
  Strings gaps;
  for (const std::string& name : required) {
    const auto found = by_name.find(config::lower_case(name));
    if (found == by_name.end()) {
      gaps.push_back(name + ": not in the results");
    } else if (found->second->status == Status::missing || found->second->excluded) {
      gaps.push_back(fmt::format("{}: {}", name, first_line(found->second->message)));
    }
  }
  return gaps;
}

}  // namespace

int verify_command(const std::string& suite, const VerifyOptions& options) {
  constexpr std::size_t most_shown = 20;
  Results results;
  try {
    results = load_intact_results(options.directory);
  } catch (const std::runtime_error& error) {
    say(fmt::format("Intact: no\n{}\nQualifies a release: no", indent(error.what())));
    return config::exit_unexpected;
  }
  const Strings required = required_tests(suite, options.must_pass);
  say(headline(results));
  say("Intact: yes");

  const Strings gaps = find_gaps(results, required);
  Strings obstacles = obstacles_to_release(results);
  if (gaps.empty()) {
    say(fmt::format("Complete: yes, the must-pass list has {}", count_of(required.size(), "test")));
  } else {
    say(fmt::format("Complete: no, {} of the {} on the must-pass list did not run", gaps.size(),
                    count_of(required.size(), "test")));
    say(indent(first_of(gaps, most_shown)));
    obstacles.emplace_back("the results are not complete");
  }

  say(fmt::format("Qualifies a release: {}", obstacles.empty() ? "yes" : "no"));
  for (const std::string& obstacle : obstacles) say(indent(obstacle));
  const Counts counts(results.tests);
  if (const std::size_t open = counts[Status::skip] + counts[Status::inconclusive]; open > 0) {
    say(fmt::format("Not judged: {}, skipped or inconclusive; report.html gives the reasons",
                    count_of(open, "test")));
  }
  const bool accepted = options.release ? obstacles.empty() : gaps.empty();
  return accepted ? config::exit_expected : config::exit_unexpected;
}

}  // namespace qualify
