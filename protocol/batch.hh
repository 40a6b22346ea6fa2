// One process of a test executable, watched as it works through a list of tests. The runner and a
// bare executable both watch their tests this way, so they agree on how each ended.
#pragma once

#include <functional>
#include <unordered_map>

#include "known_defects.hh"
#include "records.hh"
#include "support/process.hh"

namespace hip_test::protocol {

struct TestCase {
  fs::path executable;
  TestResult blank;  // name, tags, file and line, and the status `missing`

  [[nodiscard]] const std::string& name() const { return blank.name; }
  [[nodiscard]] bool is_a_users() const {
    return executable.filename().string().starts_with("user_");
  }
};

using TestList = std::vector<const TestCase*>;

class Batch {
 public:
  // Takes a result, and what the process printed for it if the test did not end well.
  using Sink = std::function<void(TestResult, const std::string& output)>;

  // Libraries in the process may add `reach` records, if these variables tell them where.
  struct Tap {
    Strings variables;
    std::function<void(const TestCase&, const Record&)> take;
  };

  struct Plan {
    Command command;  // lacks only the options that name the tests and the records
    TestList tests;
    const Catalogue& defects;
    fs::path work;
    double timeout_seconds;
    Sink sink;
    Tap tap = {};
    std::function<void(std::string_view)> echo = {};  // takes the output as it comes
  };

  explicit Batch(Plan plan);

  // Reports the tests that have ended, and returns whether the process has. By then at least one
  // test was reported, so a run always advances. Throws if the executable says that it cannot run.
  bool advance();

  // Stops the process, keeping the results that nothing could have changed.
  void abandon();

  [[nodiscard]] TestList unfinished() const;
  [[nodiscard]] std::uint64_t peak_memory() const { return peak_memory_; }
  [[nodiscard]] const Environment& environment() const { return environment_; }

 private:
  // How the process was lost.
  struct Death {
    FindingKind kind;
    std::string what;          // "timed out after 3 s"
    std::string cause;         // for a finding's `got`
    bool is_innocent = false;  // it says nothing of the stack, so the test has no result
  };

  void read_records();
  void echo_output(bool to_the_end);
  void take(Record record);
  void begin(const TestCase& test);
  void report_ended();
  void report_death(const Death& death, const std::string& when, const std::string& prefix);
  void process_was_lost(const Death& death);
  void process_ended(const Exit& exit);
  [[nodiscard]] std::string output_of(const std::string& test) const;

  Plan plan_;
  std::unordered_map<std::string_view, const TestCase*> waiting_;
  ScratchDirectory scratch_;
  fs::path output_;
  LineReader records_;
  std::optional<Process> process_;
  Environment environment_;

  const TestCase* current_ = nullptr;
  std::map<std::uint64_t, Finding> findings_;  // of the current test, by id
  std::string hiprtc_compiler_;                // of the test that began last
  // Held back until the next test starts or the process ends well: it may yet bring it down.
  std::optional<TestResult> ended_;
  bool is_done_ = false;
  bool any_judged_ = false;
  bool any_unexpected_ = false;
  Clock::time_point last_event_ = Clock::now();
  std::uintmax_t output_before_test_ = 0;
  std::uintmax_t output_at_last_look_ = 0;
  std::uintmax_t output_echoed_ = 0;
  std::uint64_t peak_memory_ = 0;
};

}  // namespace hip_test::protocol
