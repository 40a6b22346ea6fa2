// How the emulator says that something went wrong.
#pragma once

#include <string>

#include "api.hh"

namespace emulator::hsa {

std::string hex(std::uint64_t number);

// Writes one line to the standard error stream.
void report(const std::string& message);
[[noreturn]] void stop(const std::string& message);

// Reports a call or attribute that has no model, and gives the error to return for it.
hsa_status_t not_modelled(const std::string& what);

// Tells the runtime as the driver would: through its handlers, else by aborting.
void raise_memory_fault(hsa_agent_t agent, std::uint64_t address, bool read_only);

}  // namespace emulator::hsa
