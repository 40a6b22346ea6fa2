#include "journal.hh"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace qualify {
namespace {

template <class Parse>
auto parse_line(const fs::path& path, std::size_t number, const Parse& parse) {
  try {
    return parse();
  } catch (const std::exception& error) {
    fail("{}:{}: {}; run again without --resume", path.string(), number, error.what());
  }
}

// Which run speaks for the test.
int weight(const TestResult& test) {
  if (test.status == Status::unexpected_pass) return 3;
  if (config::is_unexpected(test.status, false)) return 4;
  if (test.status == Status::known_defect) return 2;
  return test.status == Status::pass ? 1 : 0;
}

}  // namespace

std::optional<Results> Journal::read_header(const fs::path& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line) || file.eof()) return std::nullopt;
  std::istringstream stream(line);
  return parse_line(path, 1, [&] { return parse_results(stream); });
}

void Journal::replay(const fs::path& path, const std::function<void(Attempt)>& take) {
  LineReader reader(path);
  std::size_t number = 0;
  reader.read([&](const std::string& line) {
    if (++number > 1) take(parse_line(path, number, [&] { return parse_attempt(line); }));
  });
  fs::resize_file(path, reader.bytes_read());
}

Journal::Journal(const fs::path& path, const Results& header) : file_(path) {
  if (size_or_zero(path) == 0) file_.write(to_json_line(header) + '\n');
}

void Journal::add(const Attempt& attempt) {
  file_.write(to_json(attempt) + '\n');
  unsynced_ = true;
}

void Journal::sync_if_due() {
  if (!unsynced_ || seconds_since(synced_) < 1) return;
  file_.sync();
  synced_ = Clock::now();
  unsynced_ = false;
}

TestResult combine_attempts(std::vector<TestResult> attempts) {
  const Counts counts(attempts);
  TestResult result = std::move(*std::ranges::max_element(attempts, {}, weight));
  result.seconds = counts.seconds;
  // A race that is listed as one, or that a litmus test did not provoke, may come and go.
  const bool may_vary = counts.unexpected(false) == 0 && counts[Status::skip] == 0;
  if (counts.present().size() > 1 && !may_vary) {
    result.flaky = true;
    result.status = Status::fail;
    result.message =
        fmt::format("flaky: {} in {} runs\n{}", counts.describe(), counts.tests, result.message);
  }
  return result;
}

}  // namespace qualify
