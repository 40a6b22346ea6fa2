// Plants faults while decoding, so that those that are off cost nothing at run time.
#pragma once

#include "isa/instruction.hh"
#include "isa/machine.hh"

namespace emulator::isa {

void plant_faults(const Gpu& gpu, Instruction& instruction);

// Call after the right kernel. Records reach, and lets a planted fault replace the results.
void try_wrong_kernels(const VectorOperation& operation, const LaneData& data);

// Whether the planted fault can only show if stores are delayed.
bool faults_need_variation();

}  // namespace emulator::isa
