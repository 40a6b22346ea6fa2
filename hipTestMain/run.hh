// One process's run of tests: judges each, records it, and keeps the count.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "catch/observer.hh"
#include "environment.hh"
#include "judge.hh"

namespace hip_test {

class Run final : public TestObserver {
 public:
  Run(Environment environment, std::vector<config::KnownDefect> defects);

  void started(const std::string& test) override;
  void failed(std::string text) override;
  void skipped(const std::string& reason) override;
  void ended(std::uint64_t assertions) override;
  void crashed(const std::string& signal) override;

  // Records a test as skipped without running it.
  void leave_out(const std::string& test, const std::string& reason);

  [[nodiscard]] int count() const;
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] int exit_status() const;

 private:
  [[nodiscard]] std::string replay_line(const std::string& test) const;

  Environment environment_;
  std::vector<config::KnownDefect> defects_;
  std::map<config::Status, int> counts_;
  Judge judge_;
  double start_ = 0;
};

}  // namespace hip_test
