#include "judge.hh"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace hip_test {
namespace {

using config::Status;

// Room for the source of a generated program, which is of no use unless whole.
constexpr std::size_t max_failure_bytes = 64 << 10;
constexpr std::size_t max_headline_bytes = 300;
constexpr std::size_t max_in_full = 3;
// After a failure as long as this, the others get only their headlines.
constexpr std::size_t long_failure_bytes = 3000;
constexpr std::size_t max_headlines = 80;

void add_paragraph(std::string& message, const std::string& text) {
  if (!message.empty() && !text.empty()) message += "\n\n";
  message += text;
}

}  // namespace

void Judge::Digest::add(const std::string& text) {
  ++count;
  std::string headline = text.substr(0, std::min(text.find('\n'), max_headline_bytes));
  if (headlines.size() == max_headlines || std::ranges::count(headlines, headline) != 0) return;
  headlines.push_back(std::move(headline));
  if (!in_full.empty() && in_full.back().size() >= long_failure_bytes) return;
  if (in_full.size() < max_in_full) in_full.push_back(text);
}

std::string Judge::Digest::text() const {
  std::string message;
  for (const std::string& failure : in_full) add_paragraph(message, failure);
  if (count == in_full.size()) return message;
  add_paragraph(message, fmt::format("{} failures in all", count));
  for (std::size_t i = in_full.size(); i < headlines.size(); ++i) message += "\n  " + headlines[i];
  return message;
}

Judge::Judge(std::vector<const config::KnownDefect*> applicable)
    : applicable_(std::move(applicable)), explained_(applicable_.size()) {}

void Judge::add_failure(std::string text) {
  if (text.size() > max_failure_bytes) text.replace(max_failure_bytes, text.size(), " [cut]");
  bool is_explained = false;
  for (std::size_t i = 0; i < applicable_.size(); ++i) {
    if (!applicable_[i]->explains(text)) continue;
    explained_[i].add(text);
    is_explained = true;
  }
  if (!is_explained) unexplained_.add(text);
}

void Judge::add_skip(const std::string& reason) {
  if (skip_reason_.empty()) skip_reason_ = reason.empty() ? "no reason was given" : reason;
}

Outcome Judge::outcome(std::uint64_t checked, const std::string& inconclusive) const {
  Outcome result{.failures = unexplained_.headlines};
  std::string shown;
  std::string absent;
  for (std::size_t i = 0; i < applicable_.size(); ++i) {
    const config::KnownDefect& defect = *applicable_[i];
    if (explained_[i].count != 0) {
      result.defects.push_back(&defect);
      add_paragraph(shown, explained_[i].text());
      add_paragraph(shown, fmt::format("known defect {}: {}", defect.id, defect.reason));
    } else if (defect.depends_on.empty()) {
      add_paragraph(absent,
                    fmt::format("known defect {} did not show: {}", defect.id, defect.reason));
    }
  }

  const auto conclude = [&](Status status, const std::string& message) {
    result.status = status;
    result.message = message;
    add_paragraph(result.message, shown);
    return result;
  };
  if (unexplained_.count != 0) return conclude(Status::fail, unexplained_.text());
  if (shown.empty()) {
    if (!skip_reason_.empty()) return conclude(Status::skip, skip_reason_);
    if (!inconclusive.empty()) return conclude(Status::inconclusive, inconclusive);
    if (checked == 0) {
      result.failures = {"the test compared nothing"};
      return conclude(Status::fail, result.failures.front());
    }
  }
  if (!absent.empty()) return conclude(Status::unexpected_pass, absent);
  return conclude(shown.empty() ? Status::pass : Status::known_defect, "");
}

}  // namespace hip_test
