// What the readers of users' files share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace hip_test::config {

inline constexpr std::uintmax_t max_file_bytes = 16 << 20;

// Throws, naming the file, if it is unreadable or larger than max_file_bytes.
std::string read_file(const std::filesystem::path& file);

std::string lower_case(std::string_view text);

// `*` stands for any text and `\*` for a star; letter case does not matter, as in Catch2's specs.
bool matches_wildcard(std::string_view pattern, std::string_view text);

}  // namespace hip_test::config
