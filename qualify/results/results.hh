// What a run yields: the contents of results.json (docs/results.md).
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "hipTestMain/config/level.hh"
#include "hipTestMain/config/status.hh"
#include "hipTestMain/config/text.hh"
#include "qualify/support/text.hh"

namespace qualify {

namespace config = hip_test::config;
using config::Status;

inline constexpr unsigned results_schema = 1;

constexpr bool has_died(Status status) {
  return status == Status::crash || status == Status::timeout;
}

constexpr bool was_judged(Status status) {
  return status != Status::skip && status != Status::inconclusive;
}

struct Source {
  std::string document, section, url;
};

struct Defect {
  std::string id, reason, link;
};

struct Accuracy {
  std::string function;
  std::optional<double> max_ulp;  // none: not finite
  std::optional<double> bound;    // none: not published
  std::string metric, source, worst_input;
  std::uint64_t misses = 0, inputs = 0;
};

struct Measurement {
  std::string name, unit;
  double median = 0, spread = 0;
  std::uint64_t samples = 0;
  bool higher_is_better = false;
};

struct Observation {
  std::string name, value;
};

struct TestResult {
  std::string name;
  Strings tags;
  Status status = Status::missing;
  double seconds = 0;
  std::uint64_t checked = 0;
  std::string message;
  std::string file;
  unsigned line = 0;
  std::string log;  // relative to the result directory
  bool excluded = false;
  bool flaky = false;
  Strings failures;
  std::vector<Defect> defects;
  std::vector<Source> sources;
  std::vector<Accuracy> accuracy;
  std::vector<Measurement> measurements;
  std::vector<Observation> observations;

  [[nodiscard]] bool has_tag(std::string_view tag) const;
  [[nodiscard]] std::string area() const;
};

// The device as a test executable saw it, and the build as config/build.json describes it.
struct Environment {
  std::string platform, device, target;
  unsigned warp_size = 0, device_count = 0;
  std::uint64_t device_memory = 0;
  std::string driver, runtime;
  std::map<std::string, std::string> versions;
  bool emulated = false;
  std::string compiler, flags, commit;
  Strings targets;
};

struct EmulatorSettings {
  std::string arch;  // empty: the first that the build has
  unsigned gpus = 2;
  std::uint64_t variation = 0;
};

// The options of a run that bear on its results.
struct Settings {
  std::string level;
  std::uint32_t seed = config::default_seed;
  Strings specs;
  bool strict = false;
  unsigned repeat = 1;
  unsigned shard = 1, shards = 1;
  double duration = 0;  // 0: as the stress tests choose
  std::string launcher;
  Strings known_defects;
  bool no_emulator = false;
  EmulatorSettings emulator;  // in results, `arch` is empty unless our emulator was used
};

struct Results {
  unsigned schema = results_schema;
  Environment environment;
  Settings settings;
  std::string verdict;
  std::string started;
  double seconds = 0;
  std::uint64_t selected = 0;                 // tests in all shards together
  std::map<std::string, std::string> inputs;  // SHA-256 of executables and known defects
  std::vector<TestResult> tests;              // by name
};

class Counts {
 public:
  Counts() = default;
  explicit Counts(const std::vector<TestResult>& tests);

  void add(const TestResult& test);
  std::size_t operator[](Status status) const { return by_status_.at(std::size_t(status)); }
  [[nodiscard]] std::size_t unexpected(bool strict) const;
  [[nodiscard]] std::vector<Status> present() const;
  [[nodiscard]] std::string describe() const;  // "12 pass, 1 fail"

  std::size_t tests = 0;
  std::uint64_t checked = 0;
  double seconds = 0;

 private:
  std::array<std::size_t, config::status_names.size()> by_status_{};
};

std::map<std::string, Counts> count_by_area(const std::vector<TestResult>& tests);

void sort_by_name(std::vector<TestResult>& tests);
const TestResult* find_test(const Results& results, const std::string& name);

// pass, fail, or incomplete if tests are missing and nothing else is unexpected.
std::string verdict_of(const Results& results);
int exit_status_of(const Results& results);

// Why these results could not qualify a release, even if they are intact and complete.
Strings obstacles_to_release(const Results& results);

// What a run was made of, for people. Results that agree in all of these may be joined.
using Facts = std::vector<std::pair<std::string, std::string>>;
Facts facts_of(const Results& results);

// "seed: 1 against 2" for each fact that differs.
Strings differing_facts(const Results& one, const Results& other);

// Those, and each executable or list of known defects that differs.
Strings obstacles_to_joining(const Results& one, const Results& other);

std::string describe_device(const Environment& environment);
std::string describe_error(const Accuracy& accuracy);
std::string replay_command(const Results& results, const TestResult& test);

// An executable ends its message with a replay command, but knows less of the run than we do.
std::string_view without_replay_line(std::string_view message);

// The message, and then our replay command.
std::string explanation(const Results& results, const TestResult& test);

}  // namespace qualify
