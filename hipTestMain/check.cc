#include <fmt/core.h>

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <cstdio>
#include <cstdlib>
#include <hip_test/check.hh>
#include <hip_test/ledger.hh>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "catch/failure_text.hh"
#include "deferred.hh"

namespace hip_test {

void skip(std::string_view reason) {
  SKIP(reason);
  std::abort();  // SKIP throws
}

namespace detail {
namespace {

std::mutex deferred_mutex;
std::vector<std::pair<Call, std::string>> deferred_failures;
std::atomic<std::uint64_t> deferred_passes;

// An empty `failure` is a pass.
void report(const Call& call, std::string failure, bool ends_test) {
  using Catch::ResultDisposition;
  Catch::AssertionHandler handler(
      "HIP_CHECK", {call.file, static_cast<std::size_t>(call.line)}, call.text,
      ends_test ? ResultDisposition::Normal : ResultDisposition::ContinueOnFailure);
  const auto result = failure.empty() ? Catch::ResultWas::Ok : Catch::ResultWas::ExplicitFailure;
  handler.handleMessage(result, std::move(failure));
  handler.complete();
}

bool act(const Call& call, const std::string& failure, OnFailure action) {
  const bool passed = failure.empty();
  if (action == OnFailure::end_test || action == OnFailure::go_on) {
    report(call, failure, action == OnFailure::end_test);
  } else if (action == OnFailure::defer && passed) {
    ++deferred_passes;
  } else if (action == OnFailure::defer) {
    const std::scoped_lock lock(deferred_mutex);
    deferred_failures.emplace_back(call, failure);
  } else if (!passed) {
    const std::string text = fmt::format("{}\n  at {}", failure, place(call.file, call.line));
    if (action == OnFailure::throw_error) throw std::runtime_error(text);
    fmt::print(stderr, "{}\n", text);
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  }
  return passed;
}

std::string wrong_status(const Call& call, const char* got, const char* expected) {
  return fmt::format("{} gave {}, not {}", call.text, got, expected);
}

}  // namespace

bool check_status(const Call& call, hipError_t got, hipError_t expected, OnFailure action) {
  if (got == expected) return act(call, "", action);
  return act(call, wrong_status(call, hipGetErrorName(got), hipGetErrorName(expected)), action);
}

void check_rtc_status(const Call& call, int got, int expected, const char* got_name,
                      const char* expected_name) {
  report(call, got == expected ? "" : wrong_status(call, got_name, expected_name), true);
}

bool check_condition(const Call& call, bool holds, OnFailure action) {
  return act(call, holds ? "" : fmt::format("{} is false", call.text), action);
}

void judge_deferred_checks() {
  std::unique_lock lock(deferred_mutex);
  const auto failures = std::exchange(deferred_failures, {});
  lock.unlock();
  if (const std::uint64_t passes = deferred_passes.exchange(0); passes != 0) {
    report(HIP_TEST_CALL("the checks of worker threads"), "", false);
    count_assertion_as(passes);
  }
  for (const auto& failure : failures) {
    report(failure.first, failure.second, &failure == &failures.back());
  }
}

std::vector<std::string> take_unjudged_failures() {
  const std::scoped_lock lock(deferred_mutex);
  std::vector<std::string> texts;
  for (const auto& [call, failure] : std::exchange(deferred_failures, {})) {
    texts.push_back(fmt::format("{}\n  at {}", failure, place(call.file, call.line)));
  }
  deferred_passes = 0;
  return texts;
}

}  // namespace detail
}  // namespace hip_test
