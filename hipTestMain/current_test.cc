#include "current_test.hh"

#include <algorithm>
#include <deque>
#include <hip_test/hiprtc_compiler.hh>
#include <hip_test/record.hh>
#include <mutex>

#include "catch/failure_text.hh"
#include "child_main.hh"
#include "record_file.hh"
#include "scopes.hh"

namespace hip_test {
namespace {

struct Staged {
  std::string text;
  Findings findings;
};

struct TestRecord {
  protocol::TestResult result;
  const protocol::Judge* judge = nullptr;
  protocol::FindingLog log;
  std::map<std::uint64_t, Finding> held;
  std::deque<Staged> staged;
  std::vector<std::string> sections;
  std::int64_t values_beyond_assertions = 0;
  bool has_findings = false;
};

// Static buffers and tallies report from their destructors, so these are never destroyed.
std::recursive_mutex& mutex = *new std::recursive_mutex;
TestRecord& test = *new TestRecord;
std::uint64_t next_id = 1;

// A test with generators runs its body many times.
template <class T>
void add_once(std::vector<T>& list, T entry) {
  const std::scoped_lock lock(mutex);
  if (std::ranges::find(list, entry) == list.end()) list.push_back(std::move(entry));
}

void complete(Finding& finding) {
  if (finding.file.empty()) {
    finding.file = test.result.file;
    finding.line = test.result.line;
  }
}

}  // namespace

void open_test(protocol::TestResult blank, const protocol::Judge* judge) {
  const std::scoped_lock lock(mutex);
  test = {.result = std::move(blank), .judge = judge};
}

protocol::TestResult close_test(std::uint64_t assertions) {
  const std::scoped_lock lock(mutex);
  for (auto& [id, finding] : std::exchange(test.held, {})) add_worded_finding(std::move(finding));
  TestRecord ended = std::exchange(test, {.has_findings = test.has_findings && !test.judge});
  ended.result.checked = assertions + ended.values_beyond_assertions;
  ended.result.findings = std::move(ended.log).take();
  return std::move(ended.result);
}

std::string current_test() {
  const std::scoped_lock lock(mutex);
  return test.result.name;
}

bool has_findings() {
  const std::scoped_lock lock(mutex);
  return test.has_findings;
}

void enter_section(std::string name) {
  const std::scoped_lock lock(mutex);
  test.sections.push_back(std::move(name));
}

void leave_section() {
  const std::scoped_lock lock(mutex);
  if (!test.sections.empty()) test.sections.pop_back();
}

std::vector<std::string> current_sections() {
  const std::scoped_lock lock(mutex);
  return {test.sections.begin() + (test.sections.empty() ? 0 : 1), test.sections.end()};
}

void note_skip(std::string_view reason) {
  const std::scoped_lock lock(mutex);
  if (!test.result.skip_reason.empty()) return;
  test.result.skip_reason = reason.empty() ? "no reason was given" : reason;
}

void note_lack(std::string_view feature) {
  const std::scoped_lock lock(mutex);
  if (test.result.skip_reason.empty()) test.result.lacks = feature;
}

void locate(Finding& finding, const CallSite& site) {
  const std::scoped_lock lock(mutex);
  // A child has no file of its own, so any line is better than none.
  const bool is_inside = test.result.file.empty() || source_path(site.file) == test.result.file;
  if (!is_inside || outermost_caller() != nullptr) return;
  finding.file = source_path(site.file);
  finding.line = site.line;
}

Finding make_finding(const Subject& subject, const Mismatch& mismatch, std::string text,
                     const CallSite& site) {
  Finding finding{.api = subject.api(),
                  .parameters = mismatch.traits,
                  .kind = mismatch.kind,
                  .expected = mismatch.expected,
                  .got = mismatch.got,
                  .wrong = mismatch.count,
                  .checked = mismatch.count,
                  .max_error = mismatch.error,
                  .text = std::move(text)};
  finding.parameters.insert(subject.parameters().begin(), subject.parameters().end());
  finding.parameters.merge(case_in_scope());
  if (const auto sections = current_sections(); !sections.empty()) {
    finding.parameters.emplace("section", protocol::join(sections, " / "));
  }
  if (const CallSite* caller = outermost_caller()) {
    finding.file = source_path(caller->file);
    finding.line = caller->line;
  }
  locate(finding, site);
  return finding;
}

std::string place_of(Finding finding) {
  const std::scoped_lock lock(mutex);
  complete(finding);
  return place(finding.file, finding.line);
}

void add_finding(Finding finding) {
  finding.text += "\n  at " + place_of(finding);
  add_worded_finding(std::move(finding));
}

void add_worded_finding(Finding finding) {
  const std::scoped_lock lock(mutex);
  test.has_findings = true;
  complete(finding);
  if (test.judge == nullptr) return report_outside_a_test(finding);
  if (const Finding* entry = test.log.add(std::move(finding), *test.judge)) {
    append_record({.event = "finding", .id = next_id++, .finding = *entry});
  }
}

std::uint64_t hold_finding(Finding finding) {
  constexpr std::size_t most_held = 1000;
  const std::scoped_lock lock(mutex);
  // These already fail the test if it dies, and the owner of a further one reports it in the end.
  if (test.held.size() >= most_held) return 0;
  complete(finding);
  const std::uint64_t id = next_id++;
  append_record({.event = "finding", .id = id, .finding = finding});
  test.held.emplace(id, std::move(finding));
  return id;
}

void withdraw_finding(std::uint64_t id) {
  const std::scoped_lock lock(mutex);
  if (test.held.erase(id) != 0) append_record({.event = "withdrawn", .id = id});
}

void stage_findings(std::string text, Findings findings) {
  constexpr std::size_t most_staged = 64;  // past it, a failure is still a finding, with no parts
  const std::scoped_lock lock(mutex);
  std::erase_if(test.staged, [&](const Staged& earlier) { return earlier.text == text; });
  if (test.staged.size() == most_staged) test.staged.pop_front();
  test.staged.push_back({std::move(text), std::move(findings)});
}

Findings take_staged_findings(std::string_view failure) {
  const std::scoped_lock lock(mutex);
  const auto newest = std::find_if(test.staged.rbegin(), test.staged.rend(),
                                   [&](const Staged& one) { return failure.ends_with(one.text); });
  if (newest == test.staged.rend()) return {};
  Findings findings = std::move(newest->findings);
  test.staged.erase(std::next(newest).base());
  return findings;
}

void report_finding(const Subject& subject, const Mismatch& mismatch, std::string text,
                    const CallSite& site) {
  add_finding(make_finding(subject, mismatch, std::move(text), site));
  const std::scoped_lock lock(mutex);
  test.values_beyond_assertions += static_cast<std::int64_t>(mismatch.count);
}

void cite(const Document& document, std::string_view section) {
  add_once(test.result.sources,
           {std::string(document.title), std::string(section), std::string(document.url)});
}

void observe(std::string_view name, std::string_view value) {
  add_once(test.result.observations, {std::string(name), std::string(value)});
}

void record_hiprtc_compiler(const std::string& version) {
  const std::scoped_lock lock(mutex);
  if (std::exchange(test.result.hiprtc_compiler, version) == version) return;
  append_record({.event = "hiprtc", .test = {.hiprtc_compiler = version}});
}

void inconclusive(std::string_view reason) {
  const std::scoped_lock lock(mutex);
  test.result.inconclusive_reason = reason.empty() ? "no reason was given" : reason;
}

void record(const Accuracy& accuracy) {
  const std::scoped_lock lock(mutex);
  test.result.accuracy.push_back(accuracy);
}

void record(const Measurement& measurement) {
  const std::scoped_lock lock(mutex);
  test.result.measurements.push_back(measurement);
}

void count_assertion_as(std::uint64_t values) {
  const std::scoped_lock lock(mutex);
  if (values != 0) test.values_beyond_assertions += static_cast<std::int64_t>(values) - 1;
}

}  // namespace hip_test
