// What all vector opcodes share: operand fetch, modifiers, the float mode and the exec mask.
#pragma once

#include "isa/instruction.hh"

namespace emulator::isa {

// The handler for a decoded instruction. Choose again after changing its operations.
Handler vector_handler(const Instruction& instruction, unsigned lanes);

}  // namespace emulator::isa
