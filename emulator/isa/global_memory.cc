#include "isa/global_memory.hh"

#include <atomic>

#include "isa/wave.hh"

namespace emulator::isa {

void GlobalMemory::attach(Platform& platform) {
  platform_ = &platform;
  regions_ = {};
}

bool GlobalMemory::bring_to_front(u64 address) {
  auto* found = std::ranges::find_if(
      regions_, [address](const Region& region) { return covers(region, address, 1, false); });
  if (found == regions_.end()) {
    const auto region = platform_->region_at(address);
    if (!region) return false;
    *--found = *region;
  }
  std::rotate(regions_.begin(), found, found + 1);
  return true;
}

bool GlobalMemory::is_one_region(u64 address, u64 bytes, bool write) {
  return bring_to_front(address) && covers(regions_[0], address, bytes, write);
}

// An access may span regions that are mapped side by side.
void GlobalMemory::check(u64 address, u64 bytes, bool write) {
  for (u64 next = address; next - address < bytes; next = regions_[0].end) {
    if (!is_one_region(next, 1, write)) throw Stop{Fault::Kind::memory, next};
  }
}

void GlobalMemory::complete_stores() {
  if (!stored_) return;
  stored_ = false;
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

}  // namespace emulator::isa
