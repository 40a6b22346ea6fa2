// Whether the operations on one cell can have happened one after another.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace atomics {

// An operation, as the value that it returned and the value that it must then have left.
struct Change {
  std::uint64_t from;
  std::uint64_t to;
};

// Empty if some order of all the changes leads from `first` to `last`; otherwise why none does.
std::string why_no_order(std::uint64_t first, const std::vector<Change>& changes,
                         std::uint64_t last);

}  // namespace atomics
