#include "test_result.hh"

#include <algorithm>

namespace hip_test::protocol {

bool TestResult::has_tag(std::string_view tag) const {
  return std::ranges::find(tags, tag) != tags.end();
}

std::string TestResult::area() const {
  constexpr std::array<std::string_view, 5> no_areas{"smoke", "multigpu", "disruptive", "exclusive",
                                                     "long"};
  for (const std::string& tag : tags) {
    if (std::ranges::count(no_areas, tag) == 0 && tag.find_first_of(".!#") != 0) return tag;
  }
  return "untagged";
}

Environment stack_of(const TestResult& test, Environment environment) {
  if (!test.hiprtc_compiler.empty()) environment.versions["compiler"] = test.hiprtc_compiler;
  return environment;
}

}  // namespace hip_test::protocol
