#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <hip_test/buffer.hh>
#include <hip_test/device.hh>
#include <hip_test/ledger.hh>
#include <hip_test/matchers.hh>
#include <hip_test/tally.hh>

namespace hip_test {
namespace {

bool is_poison(const Snapshot& values, std::size_t index) {
  return std::all_of(values.at(index), values.at(index) + values.type.size,
                     [](std::byte value) { return value == poison; });
}

}  // namespace

ValuesMatcher::ValuesMatcher(Rule rule, Snapshot expected, std::vector<long double> exact,
                             double ulps)
    : rule_(rule), expected_(std::move(expected)), exact_(std::move(exact)), ulps_(ulps) {}

ValuesMatcher::~ValuesMatcher() = default;

ValuesMatcher& ValuesMatcher::about(std::string subject) {
  subject_ = std::move(subject);
  return *this;
}

ValuesMatcher& ValuesMatcher::with_input(std::string name, Snapshot values) {
  inputs_.emplace_back(std::move(name), std::move(values));
  return *this;
}

ValuesMatcher& ValuesMatcher::by_thread(std::size_t block_threads) {
  block_threads_ = block_threads;
  return *this;
}

ValuesMatcher& ValuesMatcher::where(std::vector<bool> judged) {
  judged_ = judged.empty() ? std::vector<bool>{false} : std::move(judged);
  return *this;
}

ValuesMatcher& ValuesMatcher::written_only_where(std::vector<bool> judged) {
  others_untouched_ = true;
  return where(std::move(judged));
}

std::string ValuesMatcher::shape_error(const Snapshot& got) const {
  if (rule_ == Rule::untouched) return "";
  if (rule_ == Rule::within_ulps) {
    if (got.size() * got.type.parts == exact_.size()) return "";
    return fmt::format("there are {} numbers, not {}", got.size() * got.type.parts, exact_.size());
  }
  if (got.type != expected_.type) return "the expected values are of another type";
  if (got.size() == expected_.size()) return "";
  return fmt::format("there are {} values, not {}", got.size(), expected_.size());
}

bool ValuesMatcher::is_judged(std::size_t index) const {
  return judged_.empty() || judged_[index % judged_.size()];
}

double ValuesMatcher::error_in_ulps(const Snapshot& got, std::size_t index) const {
  const auto [encoding, size, parts] = got.type;
  double worst = 0;
  for (std::size_t part = 0; part < parts; ++part) {
    worst = std::max(worst, ulp_error(encoding, got.at(index) + part * size / parts,
                                      exact_[index * parts + part]));
  }
  return worst;
}

bool ValuesMatcher::is_right(const Snapshot& got, std::size_t index) const {
  if (rule_ == Rule::untouched || !is_judged(index)) return is_poison(got, index);
  if (rule_ == Rule::within_ulps) {
    const double error = error_in_ulps(got, index);
    return std::isfinite(error) && error <= ulps_;
  }
  if (rule_ == Rule::same_value) return same_value(got.type, got.at(index), expected_.at(index));
  return std::memcmp(got.at(index), expected_.at(index), got.type.size) == 0;
}

std::string ValuesMatcher::explain(const Snapshot& got, std::size_t index) const {
  std::string text = fmt::format("[{}]", index);
  if (block_threads_ != 0) {
    const std::size_t thread = index % block_threads_;
    const unsigned lanes = device().warp_size;
    text += fmt::format(" block {} warp {} lane {}", index / block_threads_, thread / lanes,
                        thread % lanes);
  }
  for (const auto& [name, values] : inputs_) {
    if (index >= values.size()) continue;
    text += fmt::format(" {} = {}", name, show(values.type, values.at(index)));
  }

  if (rule_ == Rule::untouched || !is_judged(index)) {
    text += ": expected no write";
  } else if (rule_ == Rule::within_ulps) {
    text +=
        fmt::format(": off by {:.3f} ULP (the bound is {}) from", error_in_ulps(got, index), ulps_);
    for (std::size_t part = 0; part < got.type.parts; ++part) {
      text += fmt::format(" {}", exact_[index * got.type.parts + part]);
    }
  } else {
    text += ": expected " + show(expected_.type, expected_.at(index));
  }
  return fmt::format("{}, got {}{}", text, show(got.type, got.at(index)),
                     is_poison(got, index) ? " (never written)" : "");
}

bool ValuesMatcher::match(const Values& values) const {
  const Snapshot got = values.snapshot();
  const std::string error = got.guard_damage.empty() ? shape_error(got) : got.guard_damage;
  if (!error.empty()) {
    verdict_ = fmt::format("{}: {}", subject_, error);
    return false;
  }
  if (rule_ == Rule::untouched && got.size() == 0 &&
      dynamic_cast<const RawBuffer*>(&values) != nullptr) {
    verdict_ = fmt::format("{}: the guards are intact", subject_);
    return true;
  }

  Tally tally(subject_);
  std::size_t last_wrong = 0;
  for (std::size_t index = 0; index < got.size(); ++index) {
    if (!is_judged(index) && !others_untouched_) continue;
    const bool right = is_right(got, index);
    tally.expect(right, [&] { return explain(got, index); });
    if (!right) last_wrong = index;
  }
  count_assertion_as(tally.checked());
  verdict_ = tally.report();
  if (tally.wrong() > Tally::max_examples) verdict_ += "\n  ...\n  " + explain(got, last_wrong);
  return tally.all_right();
}

std::string ValuesMatcher::describe() const { return verdict_; }

ValuesMatcher Equals(Snapshot expected) {
  return {ValuesMatcher::Rule::same_value, std::move(expected)};
}

ValuesMatcher EqualsBits(Snapshot expected) {
  return {ValuesMatcher::Rule::same_bits, std::move(expected)};
}

ValuesMatcher WithinUlps(std::vector<long double> exact, double ulps) {
  return {ValuesMatcher::Rule::within_ulps, {}, std::move(exact), ulps};
}

ValuesMatcher Untouched() { return {ValuesMatcher::Rule::untouched, {}}; }

}  // namespace hip_test
