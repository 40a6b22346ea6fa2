#include "facts.hh"

#include <cstdio>
#include <hip_test/test.hh>

namespace hip_test::runtime {
namespace {

// On a line of its own, whatever the runtime printed before it.
std::string answer_start(std::size_t question) { return fmt::format("\nanswer {} = ", question); }

bool judge(bool right, const std::string& failure) {
  if (right) {
    SUCCEED();
  } else {
    FAIL_CHECK(failure);
  }
  return right;
}

void fail_unanswered(const Question& question, const ChildResult& child) {
  constexpr std::size_t shown = 400;
  const std::string ending =
      child.timed_out ? "timed out" : fmt::format("ended with status {}", child.status);
  FAIL_CHECK(
      fmt::format("{}: the process {}\n{}", question.subject, ending, child.err.substr(0, shown)));
}

}  // namespace

bool check_equal(std::string_view subject, long long got, long long expected) {
  return judge(got == expected, fmt::format("{}: expected {}, got {}", subject, expected, got));
}

bool check_within(std::string_view subject, long long got, long long least, long long most) {
  return judge(least <= got && got <= most,
               fmt::format("{}: expected {} to {}, got {}", subject, least, most, got));
}

bool check_text(std::string_view subject, const char* got, std::string_view expected) {
  if (got == nullptr) return judge(false, fmt::format("{}: got a null pointer", subject));
  return judge(got == expected, fmt::format("{}: expected '{}', got '{}'", subject, expected, got));
}

bool check_status(std::string_view subject, hipError_t got, hipError_t expected) {
  return judge(got == expected, fmt::format("{} gave {}, not {}", subject, hipGetErrorName(got),
                                            hipGetErrorName(expected)));
}

bool check_refused(std::string_view subject, hipError_t got) {
  return judge(got != hipSuccess, fmt::format("{} gave hipSuccess, not an error", subject));
}

void answer(const std::vector<Question>& questions, const std::string& argument) {
  // On NVIDIA the driver-style functions need the context that this makes.
  HIPCHECK(hipSetDevice(0));
  for (std::size_t i = std::stoul(argument); i < questions.size(); ++i) {
    const long long value = questions[i].ask();
    fmt::print("{}{}\n", answer_start(i), value);
    std::fflush(stdout);
  }
}

void check_answers(std::string_view child, const std::vector<Question>& questions) {
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const ChildResult result = run_child(child, {.argument = std::to_string(i)});
    for (; i < questions.size(); ++i) {
      const std::string start = answer_start(i);
      const std::size_t position = result.out.find(start);
      if (position == std::string::npos) break;
      check_equal(questions[i].subject, std::stoll(result.out.substr(position + start.size())),
                  questions[i].expected);
    }
    if (i < questions.size()) fail_unanswered(questions[i], result);
  }
}

}  // namespace hip_test::runtime
