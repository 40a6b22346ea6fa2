// Faster handlers than execute_vector() for the common forms, with the same results.
#pragma once

#include "isa/instruction.hh"

namespace emulator::isa {

// Call it again after changing the instruction's operations.
void choose_vector_handler(Instruction& instruction, unsigned lanes);

}  // namespace emulator::isa
