// A built or installed suite: its executables, their tests and its data (docs/protocol.md).
#pragma once

#include "qualify/results/results.hh"
#include "qualify/support/files.hh"

namespace qualify {

struct TestCase {
  fs::path executable;
  TestResult blank;  // name, tags, file and line, and the status `missing`

  [[nodiscard]] const std::string& name() const { return blank.name; }
  [[nodiscard]] bool is_a_users() const {
    return executable.filename().string().starts_with("user_");
  }
};

class Suite {
 public:
  // An empty prefix stands for the one that this program is in.
  explicit Suite(const fs::path& prefix);

  [[nodiscard]] fs::path emulator_directory() const;
  [[nodiscard]] fs::path known_defects_directory() const;
  [[nodiscard]] fs::path must_pass_directory() const;
  [[nodiscard]] const Environment& build() const { return build_; }

  // The tests that any of the specs selects, by name. Throws if a spec selects none.
  [[nodiscard]] std::vector<TestCase> select(const Strings& specs) const;

 private:
  [[nodiscard]] std::vector<TestCase> list(const std::string& spec) const;

  fs::path prefix_;
  Environment build_;
};

}  // namespace qualify
