#include <algorithm>
#include <cstdio>

#include "hipTestMain/config/known_defects.hh"
#include "qualify/commands.hh"
#include "qualify/results/directory.hh"

namespace qualify {
namespace {

// Matches this failure alone, but for addresses, which change from run to run.
std::string signature_of(std::string_view failure) {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::size_t digits_of_an_address = 12;
  // What stood in place of a replacement character is not known.
  failure = failure.substr(0, failure.find("\uFFFD"));
  std::string signature = "^";
  for (std::size_t at = 0; (at = failure.find("0x")) != std::string_view::npos;) {
    const std::size_t end = std::min(failure.find_first_not_of(digits, at + 2), failure.size());
    std::string_view number = failure.substr(at + 2, end - at - 2);
    const std::string_view unpadded = number.starts_with("0000") ? number.substr(4) : number;
    if (unpadded.size() == digits_of_an_address) number = "[0-9a-f]+";
    signature += fmt::format("{}0x{}", config::literal_signature(failure.substr(0, at)), number);
    failure.remove_prefix(end);
  }
  return signature + config::literal_signature(failure);
}

config::KnownDefect defect_for(const Results& results, const TestResult& test) {
  const Environment& environment = results.environment;
  config::KnownDefect defect{.id = test.name,
                             .tests = {config::literal_test_pattern(test.name)},
                             .platform = environment.platform,
                             .targets = {environment.target},
                             .component = environment.platform == "nvidia" ? "cuda" : "hip"};
  if (const auto version = environment.versions.find(defect.component);
      version != environment.versions.end()) {
    Strings parts = split(version->second, '.');
    parts.resize(std::min<std::size_t>(parts.size(), 2));
    defect.since = defect.until = join(parts, ".");
  }
  for (const std::string& failure : test.failures) {
    if (std::string signature = signature_of(failure); signature != "^") {
      defect.signatures.push_back(std::move(signature));
    }
  }
  defect.reason = fmt::format("Not yet examined: {} on {}, level {}, seed {}", name_of(test.status),
                              environment.device, results.settings.level, results.settings.seed);
  if (test.flaky) defect.depends_on = "timing";
  return defect;
}

}  // namespace

int defects_command(const std::string& directory) {
  const Results results = load_results(directory);
  std::vector<config::KnownDefect> defects;
  for (const TestResult& test : results.tests) {
    if (test.status != Status::fail && !has_died(test.status)) continue;
    if (config::KnownDefect defect = defect_for(results, test); !defect.signatures.empty()) {
      defects.push_back(std::move(defect));
    } else {
      std::fprintf(stderr, "hip-cts: %s left no failure to match\n", printable(test.name).c_str());
    }
  }
  std::fputs(config::format_known_defects(defects).c_str(), stdout);
  return config::exit_expected;
}

}  // namespace qualify
