#include "text.hh"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace hip_test::config {

std::string read_file(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw std::runtime_error(fmt::format("{}: {}", file.string(), error.message()));
  if (size > max_file_bytes) {
    throw std::runtime_error(
        fmt::format("{}: larger than the limit of {} MiB", file.string(), max_file_bytes >> 20));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error(fmt::format("{}: cannot be read", file.string()));
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

bool matches_wildcard(std::string_view pattern, std::string_view text) {
  // Test names hold brackets and question marks, which must stay plain characters.
  std::string escaped;
  for (const char c : pattern) {
    if (c == '[' || c == '?') escaped += '\\';
    escaped += c;
  }
  return fnmatch(escaped.c_str(), std::string(text).c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace hip_test::config
