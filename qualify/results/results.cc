#include "results.hh"

#include <algorithm>

namespace qualify {
namespace {

std::string or_none(const std::string& text) { return text.empty() ? "none" : text; }

Strings emulator_options(const EmulatorSettings& emulator) {
  if (emulator.arch.empty()) return {};
  Strings options{"--arch", emulator.arch};
  if (emulator.gpus != EmulatorSettings{}.gpus) {
    options.insert(options.end(), {"--gpus", std::to_string(emulator.gpus)});
  }
  if (emulator.variation != 0) {
    options.insert(options.end(), {"--variation", std::to_string(emulator.variation)});
  }
  return options;
}

}  // namespace

bool TestResult::has_tag(std::string_view tag) const {
  return std::ranges::find(tags, tag) != tags.end();
}

std::string TestResult::area() const {
  for (const std::string& tag : tags) {
    if (tag != "smoke" && tag != "multigpu" && tag.find_first_of(".!#") != 0) return tag;
  }
  return "untagged";
}

Counts::Counts(const std::vector<TestResult>& tests) {
  for (const TestResult& test : tests) add(test);
}

void Counts::add(const TestResult& test) {
  ++by_status_.at(std::size_t(test.status));
  ++tests;
  checked += test.checked;
  seconds += test.seconds;
}

std::vector<Status> Counts::present() const {
  std::vector<Status> statuses;
  for (std::size_t i = 0; i < by_status_.size(); ++i) {
    if (by_status_[i] != 0) statuses.push_back(Status(i));
  }
  return statuses;
}

std::size_t Counts::unexpected(bool strict) const {
  std::size_t count = 0;
  for (const Status status : present()) {
    if (config::is_unexpected(status, strict)) count += (*this)[status];
  }
  return count;
}

std::string Counts::describe() const {
  Strings parts;
  for (const Status status : present()) {
    parts.push_back(fmt::format("{} {}", (*this)[status], name_of(status)));
  }
  return parts.empty() ? "no tests" : join(parts, ", ");
}

std::map<std::string, Counts> count_by_area(const std::vector<TestResult>& tests) {
  std::map<std::string, Counts> areas;
  for (const TestResult& test : tests) areas[test.area()].add(test);
  return areas;
}

// Moves each result once: they are large, and there may be very many.
void sort_by_name(std::vector<TestResult>& tests) {
  std::multimap<std::string_view, TestResult*> by_name;
  for (TestResult& test : tests) by_name.emplace(test.name, &test);
  std::vector<TestResult> sorted;
  sorted.reserve(tests.size());
  for (const auto& [name, test] : by_name) sorted.push_back(std::move(*test));
  tests = std::move(sorted);
}

const TestResult* find_test(const Results& results, const std::string& name) {
  const auto found = std::ranges::lower_bound(results.tests, name, {}, &TestResult::name);
  return found != results.tests.end() && found->name == name ? &*found : nullptr;
}

std::string verdict_of(const Results& results) {
  const Counts counts(results.tests);
  const std::size_t unexpected = counts.unexpected(results.settings.strict);
  if (unexpected == 0) return "pass";
  return unexpected == counts[Status::missing] ? "incomplete" : "fail";
}

int exit_status_of(const Results& results) {
  return results.verdict == "pass" ? config::exit_expected : config::exit_unexpected;
}

Strings obstacles_to_release(const Results& results) {
  const Settings& settings = results.settings;
  const Counts counts(results.tests);
  Strings obstacles;
  if (settings.level != config::name_of(hip_test::Level::full)) {
    obstacles.push_back(fmt::format("the level is {}, not full", settings.level));
  }
  if (results.environment.emulated) obstacles.emplace_back("the GPU is emulated");
  if (const std::size_t count = counts.unexpected(/*strict=*/false); count > 0) {
    obstacles.push_back(count_of(count, "unexpected result"));
  }
  if (const std::size_t count = counts[Status::known_defect]; count > 0) {
    obstacles.push_back(fmt::format("known defects showed in {}", count_of(count, "test")));
  }
  if (counts[Status::skip] + counts[Status::inconclusive] == counts.tests) {
    obstacles.emplace_back("no test was judged");
  }
  if (settings.shards > 1) {
    obstacles.push_back(fmt::format("this is shard {} of {}", settings.shard, settings.shards));
  }
  if (results.environment.commit.ends_with("-dirty")) {
    obstacles.emplace_back("the suite has uncommitted changes");
  }
  return obstacles;
}

Facts facts_of(const Results& results) {
  const Environment& environment = results.environment;
  const Settings& settings = results.settings;
  Strings versions;
  for (const auto& [component, version] : environment.versions) {
    versions.push_back(fmt::format("{} {}", component, version));
  }
  return {{"device", describe_device(environment)},
          {"platform", environment.platform},
          {"driver", environment.driver},
          {"runtime", environment.runtime},
          {"versions", join(versions, ", ")},
          {"compiler", environment.compiler},
          {"flags", environment.flags},
          {"suite commit", environment.commit},
          {"level", settings.level},
          {"seed", std::to_string(settings.seed)},
          {"selection", settings.specs.empty() ? "all" : join(settings.specs, ", ")},
          {"tests selected", std::to_string(results.selected)},
          {"strict", settings.strict ? "yes" : "no"},
          {"repeat", std::to_string(settings.repeat)},
          {"duration", settings.duration > 0 ? fmt::format("{} s", settings.duration) : ""},
          {"launcher", settings.launcher},
          {"emulator", join(emulator_options(settings.emulator), " ")}};
}

Strings differing_facts(const Results& one, const Results& other) {
  const Facts ones = facts_of(one);
  const Facts others = facts_of(other);
  Strings differences;
  for (std::size_t i = 0; i < ones.size(); ++i) {
    if (ones[i] == others[i]) continue;
    differences.push_back(fmt::format("{}: {} against {}", ones[i].first, or_none(ones[i].second),
                                      or_none(others[i].second)));
  }
  return differences;
}

Strings obstacles_to_joining(const Results& one, const Results& other) {
  Strings obstacles = differing_facts(one, other);
  for (const auto& [name, digest] : one.inputs) {
    const auto found = other.inputs.find(name);
    if (found == other.inputs.end() || found->second != digest) {
      obstacles.push_back(fmt::format("build: {} differs", name));
    }
  }
  for (const auto& [name, digest] : other.inputs) {
    if (!one.inputs.contains(name)) obstacles.push_back(fmt::format("build: {} differs", name));
  }
  return obstacles;
}

std::string describe_device(const Environment& environment) {
  return fmt::format("{} ({}{})", environment.device, environment.target,
                     environment.emulated ? ", emulated" : "");
}

std::string describe_error(const Accuracy& accuracy) {
  return accuracy.max_ulp ? rounded(*accuracy.max_ulp) : "infinite";
}

std::string_view without_replay_line(std::string_view message) {
  const std::size_t last_line = message.rfind('\n');
  const bool is_replay =
      last_line != std::string_view::npos && message.substr(last_line).starts_with("\nreplay: ");
  return is_replay ? trim(message.substr(0, last_line)) : message;
}

std::string explanation(const Results& results, const TestResult& test) {
  return fmt::format("{}\nreplay: {}", without_replay_line(test.message),
                     replay_command(results, test));
}

std::string replay_command(const Results& results, const TestResult& test) {
  const Settings& settings = results.settings;
  Strings words = emulator_options(settings.emulator);
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  add("--level", settings.level);
  add("--seed", std::to_string(settings.seed));
  if (test.flaky) add("--repeat", std::to_string(settings.repeat));
  if (settings.duration > 0) add("--duration", fmt::format("{}", settings.duration));
  if (!settings.launcher.empty()) add("--launcher", settings.launcher);
  if (settings.no_emulator) words.emplace_back("--no-emulator");
  add("--out", "replay");  // not the default, which may hold the results being read
  if (test.name.starts_with('-')) words.emplace_back("--");
  words.push_back(test.name);
  for (std::string& word : words) word = shell_quote(word);
  return "hip-cts run " + join(words, " ");
}

}  // namespace qualify
