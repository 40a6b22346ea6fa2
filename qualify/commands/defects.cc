#include <algorithm>
#include <cctype>
#include <cstdio>
#include <ranges>
#include <span>

#include "protocol/known_defects.hh"
#include "protocol/toml_reader.hh"
#include "qualify/commands.hh"
#include "qualify/results/directory.hh"

namespace qualify {
namespace {

std::string literal_signature(std::string_view text) { return escape(text, R"(\^$.|?*+()[]{})"); }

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
    signature += fmt::format("{}0x{}", literal_signature(failure.substr(0, at)), number);
    failure.remove_prefix(end);
  }
  return signature + literal_signature(failure);
}

std::string release_of(const Environment& environment, const std::string& component) {
  const auto version = environment.versions.find(component);
  Strings parts = split(version == environment.versions.end() ? "" : version->second, '.');
  parts.resize(std::min<std::size_t>(parts.size(), 2));
  return join(parts, ".");
}

std::string runtime_component(const Environment& environment) {
  return environment.platform == "nvidia" ? "cuda" : "hip";
}

std::string not_yet_examined(const Results& results, const TestResult& test) {
  return fmt::format("Not yet examined: {} on {}, level {}", name_of(test.status),
                     results.environment.device, results.settings.level);
}

// The first release stored no findings, so only their text can be matched.
std::string format1_entry(const Results& results, const TestResult& test) {
  const Environment& environment = results.environment;
  Strings signatures;
  for (const std::string& failure : test.failures) {
    if (const std::string signature = signature_of(failure); signature != "^") {
      signatures.push_back(toml_quoted(signature));
    }
  }
  if (signatures.empty()) return "";
  const std::string component = runtime_component(environment);
  return fmt::format(
      "\n[[defect]]\nid = {0}\ntest = {1}\nplatform = {2}\ntargets = {3}\ncomponent = {4}\nsince = "
      "{5}\n"
      "until = {5}\nsignature = [{6}]\nreason = {7}\n{8}",
      toml_quoted(test.name), toml_quoted(literal_pattern(test.name)),
      toml_quoted(environment.platform), toml_quoted(environment.target), toml_quoted(component),
      toml_quoted(release_of(environment, component)), join(signatures, ", "),
      toml_quoted(not_yet_examined(results, test)), test.flaky ? "depends_on = \"timing\"\n" : "");
}

// The text of an exception or of a FAIL may hold counts and addresses.
std::string with_any_numbers(const std::string& pattern) {
  std::string general;
  for (auto next = pattern.begin(); next != pattern.end();) {
    const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const auto end =
        is_in_word(*next) ? std::find_if_not(next, pattern.end(), is_in_word) : next + 1;
    general += std::isdigit(static_cast<unsigned char>(*next)) != 0 ? "*" : std::string(next, end);
    next = end;
  }
  return general;
}

FindingPattern pattern_for(const TestResult& test, const Finding& finding) {
  FindingPattern pattern{.tests = {literal_pattern(test.name)},
                         .kinds = {std::string(name_of(finding.kind))}};
  if (finding.folded) return pattern;  // it stands for findings of any API and case
  pattern.apis = {literal_pattern(finding.api)};
  for (const auto& [name, value] : finding.parameters) {
    const bool is_prose = name == "check" && finding.kind == FindingKind::error;
    pattern.parameters[name] = {is_prose ? with_any_numbers(literal_pattern(value))
                                         : literal_pattern(value)};
  }
  // A kernel's fault surfaces in whichever call comes next.
  if (finding.got == "hipErrorIllegalAddress") pattern.parameters.erase("child_check");
  // A wrong value follows from the inputs; a status and a signal do not.
  if (finding.kind == FindingKind::wrong_value) {
    pattern.parameters.try_emplace("error", Strings{""});
  } else if (!finding.got.empty()) {
    pattern.got = {literal_pattern(finding.got)};
  }
  return pattern;
}

bool differ_only_in_values(const FindingPattern& a, const FindingPattern& b) {
  return a.apis == b.apis && a.kinds == b.kinds && a.got == b.got &&
         std::ranges::equal(std::views::keys(a.parameters), std::views::keys(b.parameters));
}

// Where cases fill most of the grid of their parameters, another seed would reach the rest. One
// pattern then covers the grid.
std::vector<FindingPattern> merged_into_grids(std::vector<FindingPattern> patterns) {
  std::vector<FindingPattern> merged;
  for (auto first = patterns.begin(); first != patterns.end();) {
    FindingPattern grid = *first;
    const auto end = std::stable_partition(first, patterns.end(), [&](const FindingPattern& other) {
      return differ_only_in_values(grid, other);
    });
    double cells = 1;
    for (auto& [name, values] : grid.parameters) {
      for (const FindingPattern& pattern : std::span(first, end)) {
        const std::string& value = pattern.parameters.at(name).front();
        if (std::ranges::count(values, value) == 0) values.push_back(value);
      }
      cells *= values.size();
    }
    if (end - first > cells / 2) {
      merged.push_back(std::move(grid));
    } else {
      merged.insert(merged.end(), first, end);
    }
    first = end;
  }
  return merged;
}

const char* likely_severity(FindingKind kind) {
  if (kind == FindingKind::crash || kind == FindingKind::hang) return "crash";
  const bool is_silent = kind == FindingKind::wrong_value || kind == FindingKind::overrun;
  return is_silent ? "wrong-result" : "refusal";
}

KnownDefect defect_for(const Results& results, const TestResult& test) {
  const Environment environment = stack_of(test, results.environment);
  Sighting here{.targets = {environment.target},
                .emulated = environment.emulated,
                .machine = environment.machine};
  for (const auto& [component, version] : environment.versions) {
    if (!version.empty()) here.versions[component] = {release_of(environment, component)};
  }
  KnownDefect defect{.id = test.name,
                     .severity = "refusal",
                     .symptom = not_yet_examined(results, test),
                     .platform = environment.platform,
                     .history = {.seen = {here}, .depends_on = test.flaky ? "timing" : ""}};
  for (const Finding& finding : test.findings) {
    if (!finding.defects.empty()) continue;
    const char* severity = likely_severity(finding.kind);
    if (rank_of_severity(severity) < rank_of_severity(defect.severity)) defect.severity = severity;
    FindingPattern pattern = pattern_for(test, finding);
    pattern.history = defect.history;
    const auto covers = [&](const FindingPattern& other) { return other.matches(finding); };
    if (finding.folded || std::ranges::none_of(defect.patterns, covers)) {
      defect.patterns.push_back(std::move(pattern));
    }
  }
  defect.patterns = merged_into_grids(std::move(defect.patterns));
  return defect;
}

}  // namespace

int defects_command(const std::string& directory) {
  const Results results = load_results(directory);
  const bool has_findings = !results.environment.gpus.empty();  // both came in one release
  Catalogue defects;
  std::string format1_list = "format = 1\n";
  for (const TestResult& test : results.tests) {
    if (test.status != Status::fail && !has_died(test.status)) continue;
    if (KnownDefect defect = defect_for(results, test); !defect.patterns.empty()) {
      defects.push_back(std::move(defect));
    } else if (const std::string entry = format1_entry(results, test);
               !has_findings && !entry.empty()) {
      format1_list += entry;
    } else {
      std::fprintf(stderr, "hip-cts: %s left no failure to match\n", printable(test.name).c_str());
    }
  }
  std::fputs((has_findings ? format_known_defects(defects) : format1_list).c_str(), stdout);
  return exit_expected;
}

}  // namespace qualify
