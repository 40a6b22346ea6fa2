#include "history.hh"

#include <fmt/core.h>

#include <unordered_map>

namespace atomics {

// Such an order is an Euler path through the values: each is left as often as it is reached, and
// all can be reached from the first.
std::string why_no_order(std::uint64_t first, const std::vector<Change>& changes,
                         std::uint64_t last) {
  struct Value {
    unsigned written = 0;
    unsigned read = 0;
    bool reached = false;
    std::vector<std::uint64_t> next;
  };
  std::unordered_map<std::uint64_t, Value> values;
  ++values[first].written;
  ++values[last].read;
  for (const Change& change : changes) {
    ++values[change.from].read;
    values[change.from].next.push_back(change.to);
    ++values[change.to].written;
  }

  for (std::vector pending{first}; !pending.empty();) {
    Value& value = values[pending.back()];
    pending.pop_back();
    if (!value.reached) pending.insert(pending.end(), value.next.begin(), value.next.end());
    value.reached = true;
  }
  for (const auto& [bits, value] : values) {
    if (value.read > value.written) {
      return fmt::format("{:#x} was seen {} times, but written {} times", bits, value.read,
                         value.written);
    }
    if (!value.reached) return fmt::format("nothing leads from {:#x} to {:#x}", first, bits);
  }
  return {};
}

}  // namespace atomics
