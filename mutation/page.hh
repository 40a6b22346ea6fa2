// The scores, as the page docs/mutation.md.
#pragma once

#include "hunt.hh"

namespace mutation {

std::string page_of(const Family& faults, const Family& functions, const Environment& environment);

// "12 of 16 (75.0%)"
std::string score_of(const Family& family, Fate at_least);

// From a page that page_of wrote; none if there is no such file.
Hints hints_in(const fs::path& page);

}  // namespace mutation
