// The kernel descriptor, and the state in which it has a wave start.
#pragma once

#include "isa/wave.hh"

namespace emulator::isa {

// As in LLVM's "User Guide for AMDGPU Backend".
struct KernelDescriptor {
  u32 group_bytes;
  u32 private_bytes;
  u32 kernarg_bytes;
  u32 reserved0;
  i64 entry_offset;
  std::array<u32, 5> reserved1;
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 kernarg_preload;
  u32 reserved2;

  [[nodiscard]] unsigned wave_size() const { return has_lane(properties, 10) ? 32 : 64; }
  [[nodiscard]] unsigned vector_registers() const { return ((resources1 & 63) + 1) * 8; }
  // On CDNA they are the last of the vector registers.
  [[nodiscard]] unsigned accumulators() const {
    return vector_registers() - std::min(vector_registers(), ((resources3 & 63) + 1) * 4);
  }
  // The words of the arguments that the firmware puts into scalar registers.
  [[nodiscard]] unsigned preloaded_words() const { return kernarg_preload & 127; }
  [[nodiscard]] unsigned first_preloaded_word() const { return kernarg_preload >> 7; }
  // With those, it skips the 256 bytes that are there for firmware which cannot preload.
  [[nodiscard]] i64 start_offset() const {
    return entry_offset + (preloaded_words() > 0 ? 256 : 0);
  }
  [[nodiscard]] u32 initial_mode(const Gpu& gpu) const;
};
static_assert(sizeof(KernelDescriptor) == 64);

// Sets what the descriptor asks for, and leaves the other registers as they are.
// Throws Stop if the GPU may not read the arguments to preload.
void launch_wave(Wave& wave, const KernelDescriptor& descriptor, std::array<u32, 3> group_size);

}  // namespace emulator::isa
