// The one judge: it turns a test's findings and the known defects into a status.
#pragma once

#include <unordered_map>

#include "known_defects.hh"

namespace hip_test::protocol {

class Judge {
 public:
  // `catalogue` must outlive the judge.
  Judge(const Catalogue& catalogue, const Environment& stack, std::string_view test);

  // The ids of the defects that explain a finding.
  [[nodiscard]] Strings explain(const Finding& finding) const;

  // Sets the status, the message and the defects. It may be called again, with another catalogue.
  void judge(TestResult& test) const;

 private:
  // A pattern that names this test.
  struct Claim {
    const KnownDefect* defect;
    const FindingPattern* pattern;
    Standing standing;

    [[nodiscard]] bool excuses() const;
    [[nodiscard]] bool matches(const Finding& finding) const;
  };

  [[nodiscard]] std::string note_returns(const std::vector<const Finding*>& unexplained) const;
  std::string note_shown(TestResult& test) const;
  std::string note_absent(TestResult& test) const;

  std::vector<Claim> claims_;
};

// Judges a test that has ended, by the stack that it met.
void judge(TestResult& test, const Catalogue& catalogue, const Environment& environment);

// Any number of findings in bounded space. Past the limit each is still judged, and is then counted
// with the others of its kind that the same defects explain.
class FindingLog {
 public:
  // Gives the entry if it is a new one.
  const Finding* add(Finding finding, const Judge& judge);

  [[nodiscard]] std::size_t size() const { return findings_.size(); }
  std::vector<Finding> take() && { return std::move(findings_); }

 private:
  std::vector<Finding> findings_;
  std::unordered_map<std::string, std::size_t> index_;
  std::size_t text_bytes_ = 0;
};

}  // namespace hip_test::protocol
