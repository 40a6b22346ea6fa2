// What the running test has reported so far: the other side of <hip_test/ledger.hh>.
#pragma once

#include <cstdint>
#include <hip_test/ledger.hh>
#include <string>
#include <utility>
#include <vector>

namespace hip_test {

struct Source {
  std::string document;
  std::string section;
  std::string url;

  bool operator==(const Source&) const = default;
};

struct Ledger {
  std::string test;
  std::vector<Source> sources;
  std::vector<std::pair<std::string, std::string>> observations;
  std::vector<Accuracy> accuracy;
  std::vector<Measurement> measurements;
  std::string inconclusive;
  std::int64_t values_beyond_assertions = 0;
};

void open_ledger(std::string test);
Ledger close_ledger();
std::string current_test();

}  // namespace hip_test
