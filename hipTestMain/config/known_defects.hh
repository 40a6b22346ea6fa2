// Lists of known defects (docs/known-defects.md).
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hip_test::config {

// The stack under test, as the `environment` record describes it.
struct Stack {
  std::string platform;
  std::string target;
  std::map<std::string, std::string> versions;  // by component: hip, compiler, rng, cuda
};

struct KnownDefect {
  std::string id;
  std::vector<std::string> tests;    // with wildcards
  std::string platform;              // empty: any
  std::vector<std::string> targets;  // with wildcards; empty: any
  std::string component = "hip";     // whose version the range is of
  std::string since;                 // empty: no limit
  std::string until;                 // inclusive: 7.2 covers 7.2.4
  std::vector<std::string> signatures;
  std::string reason;
  std::string link;
  std::string depends_on;  // if set, it need not show on every GPU or run

  // Whether a signature occurs in the text of one failure. Set by the loader.
  std::function<bool(std::string_view failure)> explains;

  [[nodiscard]] bool applies_to(std::string_view test, const Stack& stack) const;
  [[nodiscard]] bool has_empty_range() const;
};

// Each of these throws std::runtime_error, with file and line, on a malformed list.
std::vector<KnownDefect> parse_known_defects(std::string_view text, const std::string& file_name);

// Every .toml file of `directory`, then the user's files.
std::vector<KnownDefect> load_known_defects(const std::filesystem::path& directory,
                                            const std::vector<std::filesystem::path>& user_files);

// The text of a list.
std::string format_known_defects(const std::vector<KnownDefect>& defects);

// The signature that matches just this text, and the pattern that matches just this test.
std::string literal_signature(std::string_view text);
std::string literal_test_pattern(std::string_view test);

}  // namespace hip_test::config
