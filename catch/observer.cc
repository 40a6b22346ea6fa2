#include "observer.hh"

#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <string_view>
#include <vector>

#include "failure_text.hh"

namespace hip_test {
namespace {

TestObserver* observer = nullptr;

class Listener final : public Catch::EventListenerBase {
 public:
  explicit Listener(const Catch::IConfig* config) : EventListenerBase(config) {
    m_preferences.shouldReportAllAssertions = true;  // or skips would not come
  }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    may_fail_ = test.okToFail();
    observer->started(test.name);
  }

  void sectionStarting(const Catch::SectionInfo& section) override {
    sections_.push_back(section.name);
  }

  void sectionEnded(const Catch::SectionStats& /*section*/) override {
    if (!sections_.empty()) sections_.pop_back();
  }

  void assertionEnded(const Catch::AssertionStats& assertion) override {
    const Catch::AssertionResult& result = assertion.assertionResult;
    if (crashed_) return;
    if (result.getResultType() == Catch::ResultWas::ExplicitSkip) {
      observer->skipped(std::string(result.getMessage()));
    } else if (!result.isOk() && !may_fail_) {
      observer->failed(failure_text(assertion, sections_));
    }
  }

  void testCaseEnded(const Catch::TestCaseStats& test) override {
    if (crashed_) return;
    const Catch::Counts& assertions = test.totals.assertions;
    if (test.testInfo->expectedToFail() && assertions.failedButOk == 0) {
      observer->failed("the test is tagged [!shouldfail], but passed");
    }
    observer->ended(assertions.passed + assertions.failed + assertions.failedButOk);
  }

  void fatalErrorEncountered(Catch::StringRef signal) override {
    crashed_ = true;
    observer->crashed(std::string(signal));
  }

 private:
  std::vector<std::string> sections_;
  bool may_fail_ = false;
  bool crashed_ = false;
};

}  // namespace

void observe_tests(TestObserver& test_observer) {
  observer = &test_observer;
  const Catch::ListenerRegistrar<Listener> registrar("hip-cts");
}

std::string spec_for(const std::string& test) {
  std::string spec;
  for (const char c : test) {
    if (std::string_view(R"(\,[]"~)").find(c) != std::string_view::npos) spec += '\\';
    spec += c;
  }
  return spec;
}

}  // namespace hip_test
