#include "results.hh"

#include <algorithm>
#include <cmath>

namespace qualify {
namespace {

std::string or_none(const std::string& text) { return text.empty() ? "none" : text; }

}  // namespace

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
    if (is_unexpected(status, strict)) count += (*this)[status];
  }
  return count;
}

std::size_t Counts::judged() const {
  return tests - (*this)[Status::skip] - (*this)[Status::inconclusive] - (*this)[Status::missing];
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

void add_unseen(Results& results, const Strings& parts) {
  for (const std::string& part : parts) {
    if (std::ranges::count(results.unseen, part) == 0) results.unseen.push_back(part);
  }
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
  if (unexpected > counts[Status::missing] ||
      std::ranges::any_of(results.environment.gpus, &Gpu::faulty)) {
    return "fail";
  }
  const bool is_empty_shard = counts.tests == 0 && results.settings.shards > 1;
  return unexpected == 0 && (counts.judged() > 0 || is_empty_shard) ? "pass" : "incomplete";
}

int exit_status_of(const Results& results) {
  return results.verdict == "pass" ? exit_expected : exit_unexpected;
}

Facts facts_of(const Results& results) {
  const Environment& environment = results.environment;
  const Settings& settings = results.settings;
  return {{"device", describe_device(environment)},
          {"platform", environment.platform},
          {"driver", environment.driver},
          {"runtime", environment.runtime},
          {"versions", describe_software(environment)},
          {"compiler", environment.compiler},
          {"flags", environment.flags},
          {"suite commit", environment.commit},
          {"level", settings.level},
          {"seed", std::to_string(settings.seed)},
          {"selection", settings.specs.empty() ? "all" : join(settings.specs, ", ")},
          {"tests selected", std::to_string(results.selected)},
          {"strict", settings.strict ? "yes" : "no"},
          {"each GPU", settings.each_gpu ? "yes" : ""},
          {"disruptive", settings.disruptive ? "yes" : ""},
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
  return std::isfinite(accuracy.max_ulp) ? rounded(accuracy.max_ulp) : "infinite";
}

std::string describe_software(const Environment& environment) {
  Strings versions;
  for (const auto& [component, version] : environment.versions) {
    versions.push_back(fmt::format("{} {}", component, version));
  }
  return join(versions, ", ");
}

}  // namespace qualify
