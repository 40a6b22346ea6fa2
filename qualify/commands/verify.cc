#include "protocol/judge.hh"
#include "qualify/commands.hh"
#include "qualify/report/report.hh"
#include "qualify/results/digest.hh"
#include "qualify/results/directory.hh"
#include "qualify/results/must_pass.hh"
#include "qualify/results/release.hh"
#include "qualify/run/suite.hh"

namespace qualify {
namespace {

constexpr std::size_t most_shown = 20;

Strings required_tests(const std::string& suite, const std::string& list) {
  const fs::path path = list.empty() ? Suite(suite).must_pass_directory() : fs::path(list);
  Strings names = read_must_pass(path);
  if (names.empty()) fail("the must-pass list in {} names no test", path.string());
  return names;
}

// A result that stands for several runs, or that has no findings stored, keeps its status.
void judge_again(Results& results, const Catalogue& defects) {
  for (TestResult& test : results.tests) {
    const bool has_all_findings =
        !test.findings.empty() || (test.status == Status::unexpected_pass && test.defects.empty());
    if (!has_all_findings || test.flaky || !test.status_by_gpu.empty()) continue;
    judge(test, defects, results.environment);
  }
  results.verdict = verdict_of(results);
}

void print_list(const char* title, const Strings& lines, std::size_t most) {
  if (lines.empty()) return;
  say(fmt::format("{} ({}):\n{}", title, lines.size(), indent(first_of(lines, most))));
}

void print_unjudged(const Results& results) {
  std::map<std::string, std::size_t> counts;  // by cause
  for (const TestResult& test : results.tests) {
    if (!test.lacks.empty()) ++counts["skipped for lack of " + test.lacks];
    if (test.status == Status::inconclusive) ++counts["inconclusive"];
  }
  for (const auto& [cause, count] : counts) {
    say(fmt::format("Not judged: {}, {}", count_of(count, "test"), cause));
  }
}

}  // namespace

int verify_command(const std::string& suite, const VerifyOptions& options) {
  const Waivers waivers = options.waivers.empty() ? Waivers{} : read_waivers(options.waivers);
  Results results;
  try {
    results = load_intact_results(options.directory);
  } catch (const std::runtime_error& error) {
    say(fmt::format("Intact: no\n{}\nQualifies a release: no", indent(error.what())));
    return exit_unexpected;
  }
  if (!options.known_defects.empty()) {
    judge_again(results, Suite(suite).known_defects(options.known_defects));
  }
  const Strings required = required_tests(suite, options.must_pass);
  const Decision decision = decide_release(results, required, waivers);
  say(headline(results));
  for (const std::string& warning : gpu_warnings(results)) say(warning);
  say("Intact: yes");
  if (decision.gaps.empty()) {
    say(fmt::format("Complete: yes, the must-pass list has {}", count_of(required.size(), "test")));
  } else {
    say(fmt::format("Complete: no, {} of the {} on the must-pass list did not run",
                    decision.gaps.size(), count_of(required.size(), "test")));
    say(indent(first_of(decision.gaps, most_shown)));
  }
  print_unjudged(results);
  print_list("Waived", decision.waived, SIZE_MAX);
  print_list("Waivers that were not needed", decision.unused, SIZE_MAX);
  if (options.release) print_list("Not waived", decision.unwaived, most_shown);

  say(fmt::format("Qualifies a release: {}", decision.obstacles.empty() ? "yes" : "no"));
  for (const std::string& obstacle : decision.obstacles) say(indent(obstacle));
  if (options.release && !decision.unwaived.empty()) {
    say(fmt::format("hip-cts waivers {} drafts a file for --waivers",
                    shell_quote(options.directory)));
  }
  const bool accepted = options.release ? decision.obstacles.empty() : decision.gaps.empty();
  return accepted ? exit_expected : exit_unexpected;
}

int waivers_command(const std::string& directory, const std::string& reason) {
  Waivers waivers = needed_waivers(load_checked_results(directory));
  for (Waiver& waiver : waivers) waiver.reason = reason;
  std::fputs(format_waivers(waivers).c_str(), stdout);
  return exit_expected;
}

}  // namespace qualify
