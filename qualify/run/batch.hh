// One process of a test executable, watched as it works through a list of tests.
#pragma once

#include <functional>
#include <unordered_map>

#include "qualify/results/json.hh"
#include "qualify/support/process.hh"
#include "suite.hh"

namespace qualify {

using TestList = std::vector<const TestCase*>;

class Batch {
 public:
  // Takes a result, and what the process printed meanwhile if the test did not end well.
  using Sink = std::function<void(TestResult, const std::string& output)>;

  // Libraries in the process may add `reach` records, if these variables tell them where.
  struct Tap {
    Strings variables;
    std::function<void(const TestCase&, const Record&)> take;
  };

  // `command` lacks only the options that name the tests and the records.
  Batch(Command command, TestList tests, const fs::path& work, double timeout_seconds, Sink sink,
        Tap tap = {});

  // Reports the tests that have ended, and returns whether the process has. By then at least one
  // test was reported, so a run always advances. Throws if the executable says that it cannot run.
  bool advance();

  // Stops the process, keeping the results that it has recorded.
  void abandon();

  [[nodiscard]] TestList unfinished() const;
  [[nodiscard]] std::uint64_t peak_memory() const { return peak_memory_; }

 private:
  void read_records();
  void take(Record record);
  void report_ended();
  void report_current(Status status, const std::string& what);
  void process_was_lost(Status status, const std::string& what);
  void process_ended(const Exit& exit);
  [[nodiscard]] std::string recent_output(std::uintmax_t most) const;

  TestList tests_;
  std::unordered_map<std::string_view, const TestCase*> waiting_;
  double timeout_seconds_;
  Sink sink_;
  Tap tap_;
  ScratchDirectory scratch_;
  fs::path output_;
  LineReader records_;
  std::optional<Process> process_;

  const TestCase* current_ = nullptr;
  // Held back until the next test starts or the process ends well: it may yet bring it down.
  std::optional<TestResult> ended_;
  Clock::time_point last_event_ = Clock::now();
  std::uintmax_t output_before_test_ = 0;
  std::uintmax_t output_at_last_look_ = 0;
  std::uint64_t peak_memory_ = 0;
};

}  // namespace qualify
