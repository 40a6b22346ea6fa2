#include "isa/constants.hh"

#include <mutex>
#include <numeric>
#include <unordered_map>

namespace emulator::isa {

const Row* in_every_lane(u64 value) {
  static std::mutex mutex;
  // Never destroyed: waves may still run while the process exits.
  static auto& constants = *new std::unordered_map<u64, RowPair>;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = constants.try_emplace(value);
  RowPair& rows = entry->second;
  if (is_new) {
    rows[0].fill(static_cast<u32>(value));
    rows[1].fill(value >> 32);
  }
  return rows.data();
}

const Row* lane_numbers() {
  static constexpr Row numbers = [] {
    Row row{};
    std::iota(row.begin(), row.end(), 0);
    return row;
  }();
  return &numbers;
}

}  // namespace emulator::isa
