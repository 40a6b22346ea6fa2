#include "report.hh"

namespace qualify {
namespace {

void print_unexpected(const Results& results, const std::string& directory) {
  constexpr std::size_t most_tests = 20;
  constexpr std::size_t most_lines = 25;
  std::size_t count = 0;
  for (const TestResult& test : results.tests) {
    if (!config::is_unexpected(test.status, results.settings.strict)) continue;
    if (test.status == Status::missing || ++count > most_tests) continue;
    Strings lines = split(without_replay_line(test.message), '\n');
    if (lines.size() > most_lines) {
      lines.resize(most_lines);
      lines.emplace_back("...");
    }
    if (!test.log.empty()) lines.push_back(fmt::format("log: {}/{}", directory, test.log));
    lines.push_back("replay: " + replay_command(results, test));
    say(fmt::format("\n{}: {}\n{}", name_of(test.status), test.name, indent(join(lines, "\n"))));
  }
  if (count > most_tests) say(fmt::format("\n... and {} more in the report", count - most_tests));
}

void print_defects(const Results& results) {
  std::map<std::string, std::string> reasons;
  for (const TestResult& test : results.tests) {
    for (const Defect& defect : test.defects) reasons.emplace(defect.id, defect.reason);
  }
  if (!reasons.empty()) say("\nKnown defects that showed:");
  for (const auto& [id, reason] : reasons) say(fmt::format("  {}: {}", id, first_line(reason)));
}

void print_measurements(const Results& results) {
  const char* title = results.environment.emulated
                          ? "\nMeasurements (meaningless: the GPU is emulated):"
                          : "\nMeasurements (median and interquartile range):";
  for (const TestResult& test : results.tests) {
    for (const Measurement& figure : test.measurements) {
      if (title != nullptr) say(std::exchange(title, nullptr));
      say(fmt::format("  {:<50} {:>10} {} ({})", figure.name, rounded(figure.median), figure.unit,
                      rounded(figure.spread)));
    }
  }
}

}  // namespace

std::string headline(const Results& results) {
  const Counts counts(results.tests);
  return fmt::format("{}: {}, on {} at level {}", upper_case(results.verdict), counts.describe(),
                     describe_device(results.environment), results.settings.level);
}

void print_summary(const Results& results, const std::string& directory) {
  print_unexpected(results, directory);
  print_defects(results);
  print_measurements(results);
  say(fmt::format("\n  {:<20} {:>6} {:>16} {:>9}", "area", "tests", "values checked", "seconds"));
  for (const auto& [area, counts] : count_by_area(results.tests)) {
    say(fmt::format("  {:<20} {:>6} {:>16} {:>9.1f}  {}", area, counts.tests,
                    with_commas(counts.checked), counts.seconds, counts.describe()));
  }
  say(fmt::format("\nResults in {} after {}", directory, format_duration(results.seconds)));
  say(headline(results));
}

}  // namespace qualify
