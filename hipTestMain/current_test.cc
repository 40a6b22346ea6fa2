#include "current_test.hh"

#include <algorithm>
#include <mutex>

namespace hip_test {
namespace {

std::mutex ledger_mutex;
Ledger ledger;

// A test with generators runs its body many times.
template <class T>
void add_once(std::vector<T>& list, T entry) {
  const std::scoped_lock lock(ledger_mutex);
  if (std::ranges::find(list, entry) == list.end()) list.push_back(std::move(entry));
}

}  // namespace

void open_ledger(std::string test) {
  const std::scoped_lock lock(ledger_mutex);
  ledger = {.test = std::move(test)};
}

Ledger close_ledger() {
  const std::scoped_lock lock(ledger_mutex);
  return std::exchange(ledger, {});
}

std::string current_test() {
  const std::scoped_lock lock(ledger_mutex);
  return ledger.test;
}

void cite(const Document& document, std::string_view section) {
  add_once(ledger.sources,
           {std::string(document.title), std::string(section), std::string(document.url)});
}

void observe(std::string_view name, std::string_view value) {
  add_once(ledger.observations, {std::string(name), std::string(value)});
}

void inconclusive(std::string_view reason) {
  const std::scoped_lock lock(ledger_mutex);
  ledger.inconclusive = reason.empty() ? "no reason was given" : reason;
}

void record(const Accuracy& accuracy) {
  const std::scoped_lock lock(ledger_mutex);
  ledger.accuracy.push_back(accuracy);
}

void record(const Measurement& measurement) {
  const std::scoped_lock lock(ledger_mutex);
  ledger.measurements.push_back(measurement);
}

void count_assertion_as(std::uint64_t values) {
  const std::scoped_lock lock(ledger_mutex);
  if (values != 0) ledger.values_beyond_assertions += static_cast<std::int64_t>(values) - 1;
}

}  // namespace hip_test
