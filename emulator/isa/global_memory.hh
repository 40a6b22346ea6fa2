// A workgroup's view of global memory: which addresses it may touch, and its unfinished stores.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "isa/machine.hh"
#include "isa/numbers.hh"

namespace emulator::isa {

class GlobalMemory {
 public:
  // Forgets the regions, which may have been freed since the last run.
  void attach(Platform& platform);

  // Throws Stop unless the GPU may touch all these bytes.
  std::byte* locate(u64 address, u64 bytes, bool write) {
    if (!covers(regions_[0], address, bytes, write)) check(address, bytes, write);
    return reinterpret_cast<std::byte*>(address);
  }
  // Whether one region holds them all.
  bool is_one_region(u64 address, u64 bytes, bool write);

  void note_store() { stored_ = true; }
  // Makes the stores so far visible to everyone, before any later access.
  void complete_stores();

 private:
  static bool covers(const Region& region, u64 address, u64 bytes, bool write) {
    return address >= region.begin && address < region.end && bytes <= region.end - address &&
           (region.writable || !write);
  }
  bool bring_to_front(u64 address);
  void check(u64 address, u64 bytes, bool write);

  Platform* platform_ = nullptr;
  std::array<Region, 8> regions_{};  // the most recently used first
  bool stored_ = false;
};

}  // namespace emulator::isa
