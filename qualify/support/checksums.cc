#include "checksums.hh"

#include <algorithm>

#include "process.hh"

namespace qualify {
namespace {

constexpr std::size_t digits = 64;

}  // namespace

std::string checksum_lines(const Strings& files, const fs::path& directory) {
  constexpr std::ptrdiff_t files_a_command = 1000;
  std::string lines;
  for (auto next = files.begin(); next != files.end();) {
    const auto end = next + std::min(files_a_command, files.end() - next);
    Strings arguments{"sha256sum", "--"};
    arguments.insert(arguments.end(), next, end);
    const auto [exit, output] = capture({.arguments = arguments, .directory = directory});
    if (!exit.succeeded()) fail("sha256sum {}: {}", exit.describe(), trim(output));
    lines += output;
    next = end;
  }
  return lines;
}

Strings checksums_of(const Strings& files) {
  Strings digests = split(checksum_lines(files), '\n');
  for (std::string& line : digests) line = line.substr(line.starts_with('\\') ? 1 : 0, digits);
  return digests;
}

std::string_view file_of_checksum_line(std::string_view line) {
  return line.substr(std::min(line.size(), digits + 2));
}

std::string check_checksums(const fs::path& list) {
  const auto [exit, output] =
      capture({.arguments = {"sha256sum", "--check", "--quiet", "--strict", list.filename()},
               .directory = list.parent_path()});
  if (exit.succeeded()) return {};
  return output.empty() ? "sha256sum " + exit.describe() : std::string(trim(output));
}

}  // namespace qualify
