// What all vector opcodes share: operand fetch, modifiers, the float mode and the exec mask.
#pragma once

#include "isa/instruction.hh"

namespace emulator::isa {

// Call again after changing the instruction's operations.
void choose_vector_handler(Instruction& instruction, unsigned lanes);

}  // namespace emulator::isa
