// Reserved addresses, and physical memory that is mapped into them.
#pragma once

#include "api.hh"

namespace emulator::hsa {

// Of type "unknown" if `address` is not reserved.
hsa_amd_pointer_info_t describe_reservation(std::uint64_t address);

// Whether every page of the range exists in this process.
bool host_has_mapped(std::uint64_t begin, std::uint64_t size);

}  // namespace emulator::hsa
