// Judges single numbers and statuses, in this process or in a child.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <hip_test/child.hh>
#include <string>
#include <string_view>
#include <vector>

namespace hip_test::runtime {

// Each fails with a text that begins with the subject, goes on, and tells whether all was well.
bool check_equal(std::string_view subject, long long got, long long expected);
bool check_within(std::string_view subject, long long got, long long least, long long most);
bool check_text(std::string_view subject, const char* got, std::string_view expected);
bool check_status(std::string_view subject, hipError_t got, hipError_t expected = hipSuccess);
bool check_refused(std::string_view subject, hipError_t got);

// For a call that may end its process, or change it for good. It is asked in a child:
//
//   HIP_TEST_CHILD(limits) { answer(questions(), argument); }
//   TEST_CASE(...) { check_answers("limits", questions()); }
struct Question {
  std::string subject;
  long long expected;
  std::function<long long()> ask;
};

void answer(const std::vector<Question>& questions, const std::string& argument);

// The questions are asked in order. After one that ends the child, a new child takes the rest.
void check_answers(std::string_view child, const std::vector<Question>& questions);

}  // namespace hip_test::runtime
