#include "batch.hh"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "judge.hh"

namespace hip_test::protocol {
namespace {

constexpr std::size_t output_in_message = 1500;
constexpr std::size_t output_in_log = 1 << 20;
constexpr std::uintmax_t most_output_of_a_test = 64 << 20;

std::string tail(const std::string& text, std::size_t most) {
  return text.substr(text.size() - std::min(text.size(), most));
}

std::string without_marks(std::string text) {
  for (std::size_t at = 0; (at = text.find(output_mark, at)) != std::string::npos;) {
    text.erase(at, std::min(text.find('\n', at), text.size() - 1) + 1 - at);
  }
  return text;
}

// A scheduler's time limit, a terminal or a full disk.
bool is_innocent(const Exit& exit) {
  constexpr std::array<std::string_view, 4> signals{"SIGTERM", "SIGINT", "SIGHUP", "SIGXFSZ"};
  return std::ranges::count(signals, exit.name()) != 0 || exit.status == exit_cannot_record;
}

// Executables of other makers, and our older ones, may report failures that are no findings.
void add_failures_as_findings(TestResult& test) {
  if (!test.findings.empty()) return;
  for (const std::string& failure : test.failures) {
    test.findings.push_back({.parameters = {{"check", failure}}, .text = failure});
  }
}

}  // namespace

Batch::Batch(Plan plan)
    : plan_(std::move(plan)),
      scratch_(plan_.work),
      output_(scratch_.path() / "output"),
      records_(scratch_.path() / "records") {
  Strings names;
  for (const TestCase* test : plan_.tests) {
    names.push_back(test->name());
    waiting_.emplace(test->name(), test);
  }
  write_file(scratch_.path() / "tests.json", to_json(names));
  Command& command = plan_.command;
  command.arguments.insert(command.arguments.end(), {"--cts-tests", scratch_.path() / "tests.json",
                                                     "--cts-records", scratch_.path() / "records"});
  for (const std::string& name : plan_.tap.variables) {
    command.variables[name] = scratch_.path() / "records";
  }
  command.variables[watched_variable] = "1";
  command.output = output_;
  process_.emplace(command);
}

bool Batch::advance() {
  const std::optional<Exit> exit = process_->poll();
  if (plan_.echo) echo_output(exit.has_value());
  read_records();
  std::optional<Death> death;
  if (exit) {
    process_ended(*exit);
  } else if (seconds_since(last_event_) > plan_.timeout_seconds) {
    death = {FindingKind::hang, fmt::format("timed out after {} s", plan_.timeout_seconds)};
  } else if (output_at_last_look_ - output_before_test_ > most_output_of_a_test) {
    death = {FindingKind::crash,
             fmt::format("printed more than {} MiB", most_output_of_a_test >> 20),
             "endless output"};
  } else {
    return false;
  }
  peak_memory_ = process_->kill().peak_memory;
  if (death) process_was_lost(*death);
  return true;
}

void Batch::abandon() {
  if (process_->poll()) {
    advance();
    return;
  }
  process_->kill();
  read_records();
  if (current_ != nullptr || ended_) {
    process_was_lost({.what = "was stopped with the run", .is_innocent = true});
  }
}

TestList Batch::unfinished() const {
  TestList rest;
  std::ranges::copy_if(plan_.tests, std::back_inserter(rest),
                       [&](const TestCase* test) { return waiting_.contains(test->name()); });
  return rest;
}

void Batch::read_records() {
  const std::uintmax_t output_size = size_or_zero(output_);
  records_.read([&](const std::string& line) {
    Record record;
    try {
      record = parse_record(line);
    } catch (const std::exception&) {
      return;  // the test then has no result, and is reported for that
    }
    take(std::move(record));
  });
  output_at_last_look_ = output_size;
}

void Batch::echo_output(bool to_the_end) {
  std::string text = read_tail(output_, UINTMAX_MAX, output_echoed_);
  if (!to_the_end) text.resize(text.rfind('\n') + 1);
  output_echoed_ += text.size();
  plan_.echo(without_marks(std::move(text)));
}

void Batch::take(Record record) {
  if (record.event == "error") {
    report_ended();
    fail("{}: {}", plan_.tests.front()->executable.filename().string(), record.test.message);
  }
  if (record.event == "environment") {
    environment_ = std::move(record.environment);
  } else if (record.event == "done") {
    is_done_ = true;
  } else if (record.event == "start") {
    if (const auto found = waiting_.find(record.test.name); found != waiting_.end()) {
      begin(*found->second);
    }
  } else if (current_ == nullptr) {
    return;
  } else if (record.event == "reach" && plan_.tap.take) {
    plan_.tap.take(*current_, record);
  } else if (record.event == "finding") {
    findings_[record.id] = std::move(record.finding);
  } else if (record.event == "hiprtc") {
    hiprtc_compiler_ = std::move(record.test.hiprtc_compiler);
  } else if (record.event == "withdrawn") {
    findings_.erase(record.id);
  } else if (record.event == "end" && record.test.name == current_->name()) {
    ended_ = std::move(record.test);
    ended_->tags = current_->blank.tags;
    ended_->file = current_->blank.file;
    ended_->line = current_->blank.line;
    any_judged_ |= was_judged(ended_->status);
    any_unexpected_ |= is_unexpected(ended_->status, /*strict=*/false);
    current_ = nullptr;
    findings_.clear();
    last_event_ = Clock::now();
  }
}

void Batch::begin(const TestCase& test) {
  report_ended();
  if (current_ != nullptr) {
    report_death({FindingKind::crash, "left no readable result", "no result"}, "", "the test ");
  }
  current_ = &test;
  hiprtc_compiler_.clear();
  waiting_.erase(test.name());
  last_event_ = Clock::now();
  output_before_test_ = output_at_last_look_;
}

void Batch::report_ended() {
  if (!ended_) return;
  const std::string output = ended_->status == Status::fail ? output_of(ended_->name) : "";
  plan_.sink(*std::exchange(ended_, std::nullopt), output);
}

// Blames the test that has just ended, or else the one that is running.
void Batch::report_death(const Death& death, const std::string& when, const std::string& prefix) {
  const bool had_ended = ended_.has_value();
  TestResult test = had_ended ? *std::exchange(ended_, std::nullopt) : current_->blank;
  current_ = nullptr;
  test.seconds += seconds_since(last_event_);
  test.hiprtc_compiler = hiprtc_compiler_;
  add_failures_as_findings(test);
  for (auto& [id, finding] : std::exchange(findings_, {})) test.findings.push_back(finding);

  const std::string output = output_of(test.name);
  if (!death.is_innocent) {
    const std::string last_words(trim(valid_utf8(tail(output, output_in_message))));
    const bool crashed = death.kind == FindingKind::crash;
    Finding& finding = test.findings.emplace_back(
        Finding{.kind = death.kind,
                .got = crashed ? cause_of_death(last_words, death.cause) : "",
                .file = test.file,
                .line = test.line,
                .text = std::string(trim(prefix + death.what + '\n' + last_words)),
                .fatal = true});
    if (!when.empty()) finding.parameters[when_parameter] = when;
  }
  judge(test, plan_.defects, environment_);
  const bool went_wrong =
      std::ranges::any_of(test.findings, [](const Finding& one) { return one.defects.empty(); });
  if (death.is_innocent && !went_wrong) {
    test = {.name = test.name,
            .tags = test.tags,
            .message = fmt::format("the process {} before the test had a result", death.what),
            .file = test.file,
            .line = test.line};
  }
  // What a sanitizer objects to at exit may have happened in any test of the process.
  plan_.sink(std::move(test),
             had_ended ? without_marks(read_tail(output_, output_in_log)) : output);
}

void Batch::process_was_lost(const Death& death) {
  if (current_ != nullptr) return report_death(death, "", "the process ");
  if (ended_) {
    return report_death(death, "after the test", "after the test had ended, the process ");
  }
  // It would do the same for each of the others.
  for (const TestCase* test : plan_.tests) {
    current_ = test;
    report_death(death, "before the test", "before its first test, the process ");
    last_event_ = Clock::now();
  }
  waiting_.clear();
}

void Batch::process_ended(const Exit& exit) {
  // An executable that does not say `done` has its own verdict for a status.
  const bool is_own_verdict = !is_done_ && ((exit.status == exit_all_skipped && !any_judged_) ||
                                            (exit.status == exit_unexpected && any_unexpected_));
  const bool is_orderly = exit.succeeded() || is_own_verdict;
  if (ended_ && is_orderly) return report_ended();
  const bool ran_nothing = current_ == nullptr && !ended_ && exit.succeeded();
  const std::string what =
      exit.status == exit_cannot_record ? "could not write its records" : exit.describe();
  const bool disk_was_full =
      read_tail(output_, output_in_message, output_before_test_).find(std::strerror(ENOSPC)) !=
      std::string::npos;
  process_was_lost({FindingKind::crash, disk_was_full ? what + ", as a disk was full," : what,
                    exit.name(), ran_nothing || is_innocent(exit) || disk_was_full});
}

// Records and output are separate files, so only the marks tell where a test's output lies.
std::string Batch::output_of(const std::string& test) const {
  std::string text = read_tail(output_, 2 * most_output_of_a_test, output_before_test_);
  const std::string own_mark = fmt::format("{}{}\n", output_mark, test);
  if (const std::size_t start = text.rfind(own_mark); start != std::string::npos) {
    text.erase(0, start + own_mark.size());
    text.resize(std::min(text.size(), text.find(output_mark)));
  } else if (text.find(output_mark) != std::string::npos) {
    text.clear();
  }
  return tail(text, output_in_log);
}

}  // namespace hip_test::protocol
