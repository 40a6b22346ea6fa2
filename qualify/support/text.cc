#include "text.hh"

#include <wordexp.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <numeric>

#include "hipTestMain/config/text.hh"

namespace qualify {
namespace {

// The fewest edits that turn `wanted` into some part of `candidate`.
std::size_t edits_to_a_part(std::string_view wanted, std::string_view candidate) {
  std::vector<std::size_t> column(wanted.size() + 1);
  std::iota(column.begin(), column.end(), 0);
  std::size_t fewest = wanted.size();
  for (const char c : candidate) {
    std::size_t diagonal = 0;
    for (std::size_t i = 1; i < column.size(); ++i) {
      const std::size_t replaced = diagonal + (wanted[i - 1] == c ? 0 : 1);
      diagonal = std::exchange(column[i], std::min({replaced, column[i] + 1, column[i - 1] + 1}));
    }
    fewest = std::min(fewest, column.back());
  }
  return fewest;
}

}  // namespace

std::string join(const Strings& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != &parts.front()) joined += separator;
    joined += part;
  }
  return joined;
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

std::string indent(std::string_view text) { return "    " + join(split(text, '\n'), "\n    "); }

std::string upper_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

std::string first_of(const Strings& lines, std::size_t most) {
  if (lines.size() <= most) return join(lines, "\n");
  return fmt::format("{}\n... and {} more", join({lines.begin(), lines.begin() + most}, "\n"),
                     lines.size() - most);
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const std::string_view ahead = text.substr(i, 3);
    const bool control = std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t';
    if (control) {
      result += fmt::format("\\x{:02x}", byte);
    } else if (ahead == "\uFFFE" || ahead == "\uFFFF") {
      result += "\uFFFD";
      i += ahead.size() - 1;
    } else {
      result += text[i];
    }
  }
  return result;
}

void say(std::string_view line) { std::puts(printable(line).c_str()); }

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_duration(double seconds) {
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const auto whole = static_cast<long>(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string with_commas(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string rounded(double number) {
  const bool is_whole = number >= 1000 && number < 1e9;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

std::string shell_quote(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./:=").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

Strings shell_split(const std::string& command) {
  wordexp_t words{};
  if (wordexp(command.c_str(), &words, WRDE_NOCMD) != 0) {
    fail("cannot split '{}' into words: close its quotes, and put any | ; < > $() in a script",
         command);
  }
  Strings result(words.we_wordv, words.we_wordv + words.we_wordc);
  wordfree(&words);
  return result;
}

Strings nearest(std::string_view wanted, const Strings& candidates) {
  constexpr std::size_t most = 5;
  constexpr std::size_t longest_compared = 100;
  const std::string lower = hip_test::config::lower_case(wanted.substr(0, longest_compared));
  std::vector<std::pair<std::size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::size_t edits = edits_to_a_part(lower, hip_test::config::lower_case(candidate));
    if (edits <= (lower.size() + 2) / 3) ranked.emplace_back(edits, candidate);
  }
  std::ranges::sort(ranked);
  Strings best;
  for (auto& [edits, candidate] : ranked) {
    if (best.size() == most || edits > ranked.front().first + 1) break;
    best.push_back(std::move(candidate));
  }
  return best;
}

}  // namespace qualify
