#include <fmt/core.h>

#include <hip_test/ledger.hh>
#include <hip_test/tally.hh>

namespace hip_test {

void Tally::add(std::uint64_t checked, std::uint64_t wrong,
                const std::vector<std::string>& examples) {
  checked_ += checked;
  wrong_ += wrong;
  for (const std::string& example : examples) {
    if (examples_.size() < max_examples) examples_.push_back(example);
  }
}

std::string Tally::report() const {
  if (checked_ == 0 && wrong_ == 0) return fmt::format("{}: nothing was compared", subject_);
  if (wrong_ == 0) return fmt::format("{}: all {} values are right", subject_, checked_);
  std::string text = fmt::format("{}: {} of {} values differ", subject_, wrong_, checked_);
  for (const std::string& example : examples_) text += "\n  " + example;
  return text;
}

std::string Tally::mismatch(const std::vector<std::string>& inputs, const std::string& expected,
                            const std::string& got) {
  std::string text;
  for (const std::string& input : inputs) text += (text.empty() ? "input " : ", ") + input;
  return fmt::format("{}{}expected {}, got {}", text, text.empty() ? "" : ": ", expected, got);
}

std::ostream& operator<<(std::ostream& stream, const Tally& /*tally*/) { return stream; }

bool AllRight::match(const Tally& tally) const {
  count_assertion_as(tally.checked());
  verdict_ = tally.report();
  return tally.all_right();
}

}  // namespace hip_test
