// SHA-256 by coreutils' sha256sum, the tool that whoever receives the results will check them with.
#pragma once

#include "files.hh"
#include "text.hh"

namespace qualify {

// sha256sum's lines for `files`, which are absolute or relative to `directory`.
std::string checksum_lines(const Strings& files, const fs::path& directory = {});

// One digest a file, in order.
Strings checksums_of(const Strings& files);

std::string_view file_of_checksum_line(std::string_view line);

// What sha256sum holds against a list of checksums; empty if all is well.
std::string check_checksums(const fs::path& list);

}  // namespace qualify
