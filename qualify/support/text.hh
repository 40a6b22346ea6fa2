// Errors, and text on its way to a terminal or a shell.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qualify {

using Strings = std::vector<std::string>;

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw std::runtime_error(fmt::format(format, std::forward<Args>(args)...));
}

std::string join(const Strings& parts, std::string_view separator);
Strings split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string_view first_line(std::string_view text);
std::string indent(std::string_view text);
std::string upper_case(std::string text);

// A line for each of the first `most`, and one that counts the rest.
std::string first_of(const Strings& lines, std::size_t most);

// Spells out control characters other than newline and tab, which neither XML nor a terminal takes.
std::string printable(std::string_view text);

// Writes a printable line to standard output.
void say(std::string_view line);

std::string count_of(std::size_t count, std::string_view noun);  // "1 test", "2 tests"
std::string format_duration(double seconds);
std::string with_commas(std::uint64_t number);
std::string rounded(double number);  // to four digits

std::string shell_quote(std::string_view word);
Strings shell_split(const std::string& command);

// The few candidates that look most like `wanted`, best first.
Strings nearest(std::string_view wanted, const Strings& candidates);

}  // namespace qualify
