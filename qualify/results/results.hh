// What a run yields: the contents of results.json (docs/results.md).
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "protocol/settings.hh"
#include "qualify/support/wording.hh"

namespace qualify {

inline constexpr unsigned results_schema = 1;

using hip_test::Accuracy;
using hip_test::FindingKind;
using hip_test::Measurement;

struct Results {
  unsigned schema = results_schema;
  Environment environment;
  Settings settings;
  std::string verdict;
  std::string started;
  double seconds = 0;
  std::uint64_t selected = 0;                 // tests in all shards together
  std::map<std::string, std::string> inputs;  // SHA-256 of executables and known defects
  Strings unseen;                             // what the catalogue had not seen of this stack
  std::vector<TestResult> tests;              // by name
};

class Counts {
 public:
  Counts() = default;
  explicit Counts(const std::vector<TestResult>& tests);

  void add(const TestResult& test);
  std::size_t operator[](Status status) const { return by_status_.at(std::size_t(status)); }
  [[nodiscard]] std::size_t unexpected(bool strict) const;
  [[nodiscard]] std::size_t judged() const;
  [[nodiscard]] std::vector<Status> present() const;
  [[nodiscard]] std::string describe() const;  // "12 pass, 1 fail"

  std::size_t tests = 0;
  std::uint64_t checked = 0;
  double seconds = 0;

 private:
  std::array<std::size_t, status_names.size()> by_status_{};
};

std::map<std::string, Counts> count_by_area(const std::vector<TestResult>& tests);

void add_unseen(Results& results, const Strings& parts);

void sort_by_name(std::vector<TestResult>& tests);
const TestResult* find_test(const Results& results, const std::string& name);

// pass, fail, or incomplete: nothing went wrong, but tests are missing or none was judged.
std::string verdict_of(const Results& results);
int exit_status_of(const Results& results);

// What a run was made of, for people. Results that agree in all of these may be joined.
using Facts = std::vector<std::pair<std::string, std::string>>;
Facts facts_of(const Results& results);

// "seed: 1 against 2" for each fact that differs.
Strings differing_facts(const Results& one, const Results& other);

// Those, and each executable or list of known defects that differs.
Strings obstacles_to_joining(const Results& one, const Results& other);

std::string describe_device(const Environment& environment);
std::string describe_error(const Accuracy& accuracy);
std::string describe_software(const Environment& environment);

}  // namespace qualify
