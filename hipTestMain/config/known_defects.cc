#include "known_defects.hh"

#include <algorithm>
#include <sstream>

#include "text.hh"

namespace hip_test::config {
namespace {

std::vector<unsigned long> version_parts(const std::string& version) {
  std::vector<unsigned long> parts;
  std::istringstream stream(version);
  for (unsigned long part = 0; stream >> part; stream.ignore()) parts.push_back(part);
  return parts;
}

// Compares only as many parts as the limit has.
auto compare_to_limit(const std::string& version, const std::string& limit) {
  const auto wanted = version_parts(limit);
  auto parts = version_parts(version);
  parts.resize(wanted.size());
  return parts <=> wanted;
}

bool any_matches(const std::vector<std::string>& patterns, std::string_view text) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return matches_wildcard(pattern, text); });
}

std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

bool KnownDefect::applies_to(std::string_view test, const Stack& stack) const {
  if (!platform.empty() && platform != stack.platform) return false;
  if (!targets.empty() && !any_matches(targets, stack.target)) return false;
  if (!since.empty() || !until.empty()) {
    const auto version = stack.versions.find(component);
    if (version == stack.versions.end() || std::is_lt(compare_to_limit(version->second, since)) ||
        std::is_gt(compare_to_limit(version->second, until))) {
      return false;
    }
  }
  return any_matches(tests, test);
}

bool KnownDefect::has_empty_range() const { return std::is_gt(compare_to_limit(since, until)); }

std::vector<KnownDefect> load_known_defects(const std::filesystem::path& directory,
                                            const std::vector<std::filesystem::path>& user_files) {
  std::vector<std::filesystem::path> files;
  if (std::filesystem::is_directory(directory)) {
    for (const auto& entry : std::filesystem::directory_iterator(directory)) {
      if (entry.path().extension() == ".toml") files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  files.insert(files.end(), user_files.begin(), user_files.end());

  std::vector<KnownDefect> defects;
  for (const auto& file : files) {
    std::ranges::move(parse_known_defects(read_file(file), file.string()),
                      std::back_inserter(defects));
  }
  return defects;
}

std::string literal_signature(std::string_view text) { return escape(text, R"(\^$.|?*+()[]{})"); }

std::string literal_test_pattern(std::string_view test) { return escape(test, R"(\*)"); }

}  // namespace hip_test::config
