// hip-tests' list of tests to leave out: {"DisabledTests": ["Name", "*Memset*"]}.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hip_test::config {

class Exclusions {
 public:
  Exclusions() = default;
  // Throws std::runtime_error, naming the file, on malformed text.
  Exclusions(std::string_view text, const std::string& file_name);

  // From the file that HIP_CATCH_EXCLUDE_FILE names, if it names one.
  static Exclusions from_environment();

  [[nodiscard]] bool excludes(std::string_view test) const;

 private:
  std::vector<std::string> patterns_;
};

}  // namespace hip_test::config
