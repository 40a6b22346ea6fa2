// Machine code to text, by comgr.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "isa/machine.hh"

namespace emulator::isa {

struct Disassembly {
  std::string text;
  std::uint32_t size = 0;
};

// The instruction at the start of `code`, if there is one. Thread-safe.
std::optional<Disassembly> disassemble(const Gpu& gpu, std::span<const std::byte> code);

}  // namespace emulator::isa
