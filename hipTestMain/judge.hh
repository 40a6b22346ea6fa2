// Turns what happened in one test into its status, given the known defects that apply to it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/known_defects.hh"
#include "config/status.hh"

namespace hip_test {

struct Outcome {
  config::Status status = config::Status::pass;
  std::string message;
  std::vector<std::string> failures;  // the first lines of those that no defect explains
  std::vector<const config::KnownDefect*> defects;
};

class Judge {
 public:
  explicit Judge(std::vector<const config::KnownDefect*> applicable = {});

  void add_failure(std::string text);
  void add_skip(const std::string& reason);

  [[nodiscard]] Outcome outcome(std::uint64_t checked, const std::string& inconclusive) const;

 private:
  // Any number of failures in bounded space: a few in full, then first lines, then a count.
  struct Digest {
    std::vector<std::string> in_full;
    std::vector<std::string> headlines;
    std::uint64_t count = 0;

    void add(const std::string& text);
    [[nodiscard]] std::string text() const;
  };

  std::vector<const config::KnownDefect*> applicable_;
  std::vector<Digest> explained_;  // by defect
  Digest unexplained_;
  std::string skip_reason_;
};

}  // namespace hip_test
