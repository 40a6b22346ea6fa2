// Constant operands of vector operations, as rows. They last as long as the process.
#pragma once

#include "isa/instruction.hh"

namespace emulator::isa {

// Two rows, for the two words. Thread-safe.
const Row* in_every_lane(u64 value);
const Row* lane_numbers();

}  // namespace emulator::isa
