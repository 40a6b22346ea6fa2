#include "exclusions.hh"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "text.hh"

namespace hip_test::config {

Exclusions::Exclusions(std::string_view text, const std::string& file_name) {
  try {
    const auto document = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    for (const auto& [key, value] : document.items()) {
      if (lower_case(key) == "disabledtests") {
        value.get_to(patterns_);
        return;
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(fmt::format("{}: {}", file_name, error.what()));
  }
  throw std::runtime_error(fmt::format("{}: there is no \"DisabledTests\" list", file_name));
}

Exclusions Exclusions::from_environment() {
  const char* file = std::getenv("HIP_CATCH_EXCLUDE_FILE");
  if (file == nullptr || *file == '\0') return {};
  return {read_file(file), file};
}

bool Exclusions::excludes(std::string_view test) const {
  return std::ranges::any_of(
      patterns_, [&](const std::string& pattern) { return matches_wildcard(pattern, test); });
}

}  // namespace hip_test::config
