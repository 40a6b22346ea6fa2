// Results by defect and by GPU, where results.json has them by test.
#pragma once

#include "results.hh"

namespace qualify {

struct ShownDefect {
  const Defect* defect;
  std::vector<const TestResult*> tests;

  [[nodiscard]] std::string severity() const;
  [[nodiscard]] std::string summary() const;  // one line
};

// Each once, the gravest first.
std::vector<ShownDefect> defects_that_showed(const Results& results);

// Those that tests looked for, and that none of them found.
Strings defects_not_seen(const Results& results);

// Crashes and failures first, and missing tests last.
std::vector<const TestResult*> unexpected_tests(const Results& results);

// A line for each GPU that does not work, was left out, or went wrong where a sibling did not.
Strings gpu_warnings(const Results& results);

// A sentence, or nothing if the catalogue had seen the stack.
std::string unseen_warning(const Results& results);

// That sentence, and one if hipRTC's compiler is not the one that built the tests.
Strings software_warnings(const Results& results);

}  // namespace qualify
