// Runs a vector instruction of any form, in any mode.
#pragma once

#include "isa/instruction.hh"

namespace emulator::isa {

void execute_vector(Wave& wave, const Instruction& instruction);

}  // namespace emulator::isa
