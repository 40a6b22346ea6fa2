#include "run.hh"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <hip_test/budget.hh>

#include "catch/reporter.hh"
#include "config/level.hh"
#include "current_test.hh"
#include "deferred.hh"
#include "options.hh"
#include "records.hh"

namespace hip_test {
namespace {

using config::Status;

std::string shell_quoted(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Run::Run(Environment environment, std::vector<config::KnownDefect> defects)
    : environment_(std::move(environment)), defects_(std::move(defects)) {}

void Run::started(const std::string& test) {
  std::vector<const config::KnownDefect*> applicable;
  for (const config::KnownDefect& defect : defects_) {
    if (defect.applies_to(test, environment_.stack)) applicable.push_back(&defect);
  }
  judge_ = Judge(std::move(applicable));
  open_ledger(test);
  records::start(test);
  start_ = seconds_now();
}

void Run::failed(std::string text) { judge_.add_failure(std::move(text)); }

void Run::skipped(const std::string& reason) { judge_.add_skip(reason); }

void Run::ended(std::uint64_t assertions) {
  for (std::string& text : detail::take_unjudged_failures()) failed(std::move(text));
  const DeviceHealth health = settle_device();
  if (!health.error.empty()) {
    failed(fmt::format("the test left the device {}: {}",
                       health.usable ? "with an error" : "unusable", health.error));
  }

  const double seconds = seconds_now() - start_;
  const Ledger ledger = close_ledger();
  const std::uint64_t checked = assertions + ledger.values_beyond_assertions;
  Outcome outcome = judge_.outcome(checked, ledger.inconclusive);
  if (config::is_unexpected(outcome.status, /*strict=*/true)) {
    outcome.message += '\n';
    for (const Source& source : ledger.sources) {
      outcome.message += fmt::format("\nsource: {}, {}", source.document, source.section);
    }
    outcome.message += '\n' + replay_line(ledger.test);
  }
  ++counts_[outcome.status];
  records::end(ledger, outcome, seconds, checked);
  print_result(config::name_of(outcome.status),
               fmt::format("{} ({} checked, {:.2f} s)", ledger.test, checked, seconds),
               outcome.message);

  if (!health.usable) {
    print_line("The device no longer works, so no further test is started.");
    std::fflush(nullptr);
    std::_Exit(config::exit_unexpected);
  }
}

void Run::crashed(const std::string& signal) {
  const std::string test = current_test();
  print_result(config::name_of(Status::crash), test, signal + '\n' + replay_line(test));
}

void Run::leave_out(const std::string& test, const std::string& reason) {
  started(test);
  skipped(reason);
  ended(0);
}

std::string Run::replay_line(const std::string& test) const {
  return fmt::format("replay: hip-cts run {}--level {} --seed {} {}",
                     environment_.emulated ? "--arch " + environment_.device.target + ' ' : "",
                     config::name_of(options().level), options().seed,
                     shell_quoted(spec_for(test)));
}

int Run::count() const {
  int total = 0;
  for (const auto& entry : counts_) total += entry.second;
  return total;
}

std::string Run::summary() const {
  std::string text;
  for (const auto& [status, count] : counts_) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, config::name_of(status));
  }
  text += fmt::format(" on {} (level {}, seed {})", environment_.device.name,
                      config::name_of(options().level), options().seed);
  if (counts_.contains(Status::skip)) text += "\nHIP_SKIP_THIS_TEST";
  return text;
}

int Run::exit_status() const {
  const auto any = [&](auto holds) {
    return std::ranges::any_of(counts_, [&](const auto& entry) { return holds(entry.first); });
  };
  if (any([](Status status) { return config::is_unexpected(status, options().strict); })) {
    return config::exit_unexpected;
  }
  const bool any_judged = counts_.contains(Status::pass) || counts_.contains(Status::known_defect);
  return any_judged ? config::exit_expected : config::exit_all_skipped;
}

}  // namespace hip_test
