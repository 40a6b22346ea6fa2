// Decodes each address of a code object once, when a wave first reaches it.
#pragma once

#include <atomic>
#include <cstdlib>
#include <deque>
#include <mutex>

#include "isa/instruction.hh"
#include "isa/machine.hh"

namespace emulator::isa {

struct Program::Impl {
  Impl(const Gpu& gpu, u64 base, u64 size);

  // Throws Stop if `pc` is outside the code object.
  const Instruction& at(u64 pc) {
    const u64 word = std::rotr(pc - base_, 2);  // a misaligned address lands far outside
    if (word < words_) {
      const auto* known = std::atomic_ref(table_.get()[word]).load(std::memory_order_acquire);
      if (known != nullptr) return *known;
    }
    return decode_at(pc);
  }

  // As at(), where `pc` follows `previous`. It spares the host a chain of dependent loads.
  const Instruction& after(const Instruction& previous, u64 pc) {
    const std::atomic_ref next(previous.next);
    if (const Instruction* known = next.load(std::memory_order_acquire)) return *known;
    const Instruction& found = at(pc);
    next.store(&found, std::memory_order_release);
    return found;
  }

 private:
  const Instruction& decode_at(u64 pc);
  [[nodiscard]] Instruction decode_word(u64 word) const;

  const Gpu& gpu_;
  u64 base_;
  u64 words_;
  // From calloc, so that only the pages in use take memory.
  std::unique_ptr<const Instruction*, decltype(&std::free)> table_;
  std::mutex mutex_;
  std::deque<Instruction> instructions_;
};

}  // namespace emulator::isa
