// Finds the instructions that the interpreter lacks, without running them.
#pragma once

#include <string_view>

namespace emulator::hsa {

// Reports how many there are in `code`, and one example of each mnemonic.
void report_unmodelled_instructions(std::string_view code);

}  // namespace emulator::hsa
