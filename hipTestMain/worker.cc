#include "worker.hh"

#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <catch2/catch_session.hpp>
#include <cstdio>
#include <cstdlib>
#include <hip_test/budget.hh>
#include <iostream>

#include "catch/observer.hh"
#include "catch/reporter.hh"
#include "catch/selection.hh"
#include "current_test.hh"
#include "deferred.hh"
#include "environment.hh"
#include "options.hh"
#include "protocol/exclusions.hh"
#include "record_file.hh"
#include "scoreboard.hh"
#include "workarounds.hh"

namespace hip_test {
namespace {

using protocol::TestResult;

// Processes that a test starts are not.
bool is_watched() {
  static const bool watched = !protocol::environment_variable(protocol::watched_variable).empty() &&
                              unsetenv(protocol::watched_variable) == 0;
  return watched;
}

int exit_status_for(int verdict) {
  if (!is_watched()) return verdict;
  append_record({.event = "done"});
  return protocol::exit_expected;
}

// With nobody watching, exit(0) in a test would look like a pass.
void guard_against_exit() {
  static const pid_t tester = getpid();  // a test's forks may exit as they like
  std::atexit([] {
    if (getpid() != tester || current_test().empty()) return;
    print_result(name_of(protocol::Status::crash), current_test(), "the test called exit()");
    std::_Exit(protocol::exit_unexpected);
  });
}

class Worker final : public TestObserver {
 public:
  Worker(const protocol::Catalogue& defects, protocol::Environment stack)
      : defects_(defects),
        stack_(std::move(stack)),
        exclusions_(protocol::Exclusions::from_environment(stack_.target)) {}

  void started(TestResult test) override {
    judge_.emplace(defects_, stack_, test.name);
    append_record({.event = "start", .test = test});
    if (is_watched()) {
      std::cout.flush();
      std::fflush(nullptr);
      fmt::print(stderr, "{}{}\n", protocol::output_mark, test.name);
    }
    running_ = test;
    open_test(std::move(test), &*judge_);
    start_ = seconds_now();
  }

  void ended(std::uint64_t assertions) override {
    detail::report_unjudged_failures();
    const bool usable = settle_devices();
    TestResult test = close_test(assertions);
    static_cast<void>(hipGetLastError());  // only now, or a refused launch would count as read
    test.seconds = seconds_now() - start_;
    protocol::judge(test, defects_, stack_);
    if (is_unexpected(test.status, /*strict=*/true))
      test.message += '\n' + replay_line(stack_, test);
    append_record({.event = "end", .test = test});
    scoreboard.add(stack_, test);
    if (usable) return;
    print_line("The device no longer works, so this process starts no further test.");
    std::fflush(nullptr);
    std::_Exit(exit_status_for(protocol::exit_unexpected));
  }

  void crashed(const std::string& signal) override {
    if (is_watched()) return fmt::print(stderr, "{}\n", signal);
    print_result(name_of(protocol::Status::crash), running_.name,
                 signal + '\n' + replay_line(stack_, running_));
  }

  // Records a test as skipped, if it is not to run here.
  bool leaves_out(const TestResult& test) {
    const bool may_disrupt = stack_.emulated || options().disruptive || level() == Level::full;
    const bool excluded = exclusions_.excludes(test.name);
    if (!excluded && (may_disrupt || !test.has_tag("disruptive"))) return false;
    started(test);
    note_skip(excluded
                  ? "HIP_CATCH_EXCLUDE_FILE lists it"
                  : "it faults or hangs the GPU on purpose: add --disruptive, or --level full");
    ended(0);
    return true;
  }

  Scoreboard scoreboard{/*quiet=*/is_watched()};

 private:
  const protocol::Catalogue& defects_;
  protocol::Environment stack_;
  protocol::Exclusions exclusions_;
  std::optional<protocol::Judge> judge_;
  TestResult running_;
  double start_ = 0;
};

}  // namespace

int run_in_process(Catch::Session& session, const std::vector<protocol::TestCase>& tests,
                   const protocol::Catalogue& defects) {
  if (is_watched()) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash loses no line
  } else {
    guard_against_exit();
  }
  const protocol::Environment stack = discover_environment();
  append_record({.event = "environment", .environment = stack});
  choose_workarounds(defects, stack);

  Worker worker(defects, stack);
  observe_tests(worker);
  Catch::ConfigData settings = session.configData();
  settings.shardCount = 1;  // the selection is one shard already
  settings.shardIndex = 0;
  const bool reports_one_document = !use_our_reporter(settings);

  const auto run = [&](const std::string& spec) {
    const int before = worker.scoreboard.count();
    settings.testsOrTags = {spec};
    session.useConfigData(settings);
    session.run();
    if (worker.scoreboard.count() == before) protocol::fail("could not run {}", spec);
  };
  // Catch2 runs the tests of one spec in its own order, so a given order needs a spec a test.
  protocol::Strings specs;
  for (const protocol::TestCase& test : tests) {
    if (settings.abortAfter > 0 && worker.scoreboard.unexpected() >= settings.abortAfter) break;
    if (worker.leaves_out(test.blank)) continue;
    specs.push_back(spec_for(test.name()));
    if (!reports_one_document) run(specs.back());
  }
  if (reports_one_document && !specs.empty()) run(protocol::join(specs, ","));
  return exit_status_for(worker.scoreboard.conclude(stack));
}

}  // namespace hip_test
