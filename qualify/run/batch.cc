#include "batch.hh"

#include <algorithm>

namespace qualify {
namespace {

constexpr std::uintmax_t output_in_message = 1500;
constexpr std::uintmax_t output_in_log = 1 << 20;
constexpr std::uintmax_t most_output_of_a_test = 64 << 20;

bool is_orderly(const Exit& exit) {
  return exit.signal == 0 &&
         (exit.status == config::exit_expected || exit.status == config::exit_unexpected ||
          exit.status == config::exit_all_skipped);
}

}  // namespace

Batch::Batch(Command command, TestList tests, const fs::path& work, double timeout_seconds,
             Sink sink, Tap tap)
    : tests_(std::move(tests)),
      timeout_seconds_(timeout_seconds),
      sink_(std::move(sink)),
      tap_(std::move(tap)),
      scratch_(work),
      output_(scratch_.path() / "output"),
      records_(scratch_.path() / "records") {
  Strings names;
  for (const TestCase* test : tests_) {
    names.push_back(test->name());
    waiting_.emplace(test->name(), test);
  }
  write_file(scratch_.path() / "tests.json", to_json(names));
  command.arguments.insert(command.arguments.end(), {"--cts-tests", scratch_.path() / "tests.json",
                                                     "--cts-records", scratch_.path() / "records"});
  for (const std::string& name : tap_.variables)
    command.variables[name] = scratch_.path() / "records";
  command.output = output_;
  process_.emplace(command);
}

bool Batch::advance() {
  const std::optional<Exit> exit = process_->poll();
  read_records();
  if (exit) {
    process_ended(*exit);
  } else if (seconds_since(last_event_) > timeout_seconds_) {
    process_->kill();
    process_was_lost(Status::timeout, fmt::format("timed out after {} s", timeout_seconds_));
  } else if (output_at_last_look_ - output_before_test_ > most_output_of_a_test) {
    process_->kill();
    process_was_lost(Status::crash,
                     fmt::format("printed more than {} MiB", most_output_of_a_test >> 20));
  } else {
    return false;
  }
  peak_memory_ = process_->kill().peak_memory;
  return true;
}

void Batch::abandon() {
  process_->kill();
  read_records();
  report_ended();
}

TestList Batch::unfinished() const {
  TestList rest;
  std::ranges::copy_if(tests_, std::back_inserter(rest),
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

void Batch::take(Record record) {
  if (record.event == "error") {
    report_ended();
    fail("{}: {}", tests_.front()->executable.filename().string(), record.test.message);
  }
  if (record.event == "reach") {
    if (current_ != nullptr && tap_.take) tap_.take(*current_, record);
  } else if (record.event == "start") {
    const auto found = waiting_.find(record.test.name);
    if (found == waiting_.end()) return;
    report_ended();
    if (current_ != nullptr) report_current(Status::crash, "the test left no readable result");
    current_ = found->second;
    waiting_.erase(found);
    last_event_ = Clock::now();
    // Records and output are separate files, so this may take in a little of the test before.
    output_before_test_ = output_at_last_look_;
  } else if (record.event == "end" && current_ != nullptr && record.test.name == current_->name()) {
    ended_ = std::move(record.test);
    ended_->tags = current_->blank.tags;
    ended_->file = current_->blank.file;
    ended_->line = current_->blank.line;
    current_ = nullptr;
    last_event_ = Clock::now();
  }
}

void Batch::report_ended() {
  if (!ended_) return;
  const std::string output = ended_->status == Status::fail ? recent_output(output_in_log) : "";
  sink_(*std::exchange(ended_, std::nullopt), output);
}

// Blames the test that is running, or else the one that has just ended.
void Batch::report_current(Status status, const std::string& what) {
  TestResult result = ended_ ? *std::exchange(ended_, std::nullopt) : current_->blank;
  const std::string last_words(trim(valid_utf8(recent_output(output_in_message))));
  result.message = trim(fmt::format("{}\n{}", what, trim(result.message + "\n" + last_words)));
  result.failures.push_back(what);
  result.status = status;
  result.seconds += seconds_since(last_event_);
  current_ = nullptr;
  sink_(std::move(result), recent_output(output_in_log));
}

void Batch::process_was_lost(Status status, const std::string& what) {
  if (current_ != nullptr) return report_current(status, "the process " + what);
  if (ended_) return report_current(status, "after the test had ended, the process " + what);
  // It would do the same for each of the others.
  for (const TestCase* test : tests_) {
    current_ = test;
    report_current(status, "before its first test, the process " + what);
    last_event_ = Clock::now();
  }
  waiting_.clear();
}

void Batch::process_ended(const Exit& exit) {
  if (ended_ && is_orderly(exit)) return report_ended();
  const bool ran_nothing = current_ == nullptr && !ended_;
  process_was_lost(ran_nothing && exit.succeeded() ? Status::missing : Status::crash,
                   exit.describe());
}

std::string Batch::recent_output(std::uintmax_t most) const {
  return read_tail(output_, most, output_before_test_);
}

}  // namespace qualify
