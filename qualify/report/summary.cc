#include "qualify/results/digest.hh"
#include "report.hh"

namespace qualify {
namespace {

void print_unexpected(const Results& results, const std::string& directory) {
  constexpr std::size_t most_tests = 20;
  constexpr std::size_t most_lines = 25;
  std::size_t count = 0;
  for (const TestResult* unexpected : unexpected_tests(results)) {
    const TestResult& test = *unexpected;
    if (test.status == Status::missing || ++count > most_tests) continue;
    Strings lines = split(without_replay_line(test.message), '\n');
    if (lines.size() > most_lines) {
      lines.resize(most_lines);
      lines.emplace_back("...");
    }
    if (!test.log.empty()) lines.push_back(fmt::format("log: {}/{}", directory, test.log));
    lines.push_back("replay: " + replay_command(results.settings, test));
    say(fmt::format("\n{}: {}\n{}", name_of(test.status), test.name, indent(join(lines, "\n"))));
  }
  if (count > most_tests) say(fmt::format("\n... and {} more in the report", count - most_tests));
}

void print_defects(const Results& results) {
  std::string heading;
  for (const ShownDefect& shown : defects_that_showed(results)) {
    const Defect& defect = *shown.defect;
    if (heading != shown.severity()) {
      heading = shown.severity();
      say(defect.is_portability() ? "\nDifferences from CUDA, which have no part in the verdict:"
                                  : fmt::format("\nKnown defects that showed, {}:", heading));
    }
    say(fmt::format("  {}: {}{}", defect.id, shown.summary(),
                    defect.last_seen.empty() ? "" : " (last seen in " + defect.last_seen + ")"));
  }
  if (const Strings absent = defects_not_seen(results); !absent.empty()) {
    say("\nKnown defects not seen here: " + join(absent, ", "));
  }
  if (!heading.empty()) say("\nhip-cts explain ID describes one.");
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
  const bool judged_nothing = results.verdict == "incomplete" && counts.judged() == 0;
  return fmt::format("{}: {}{}, on {} at level {}", upper_case(results.verdict),
                     judged_nothing ? "no test was judged: " : "", counts.describe(),
                     describe_device(results.environment), results.settings.level);
}

void print_summary(const Results& results, const std::string& directory,
                   const std::string& advice_if_unfinished) {
  print_unexpected(results, directory);
  print_defects(results);
  print_measurements(results);
  say(fmt::format("\n  {:<20} {:>6} {:>16} {:>9}", "area", "tests", "values checked", "seconds"));
  for (const auto& [area, counts] : count_by_area(results.tests)) {
    say(fmt::format("  {:<20} {:>6} {:>16} {:>9.1f}  {}", area, counts.tests,
                    with_commas(counts.checked), counts.seconds, counts.describe()));
  }
  say(fmt::format("\nResults in {} after {}", directory, format_duration(results.seconds)));
  for (const std::string& warning : software_warnings(results)) say(warning);
  for (const std::string& warning : gpu_warnings(results)) say(warning);
  if (!advice_if_unfinished.empty() && Counts(results.tests)[Status::missing] > 0)
    say(advice_if_unfinished);
  say(headline(results));
}

}  // namespace qualify
