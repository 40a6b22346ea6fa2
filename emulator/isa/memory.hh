// The handlers of loads, stores and atomics, in every address space.
#pragma once

#include <string_view>

#include "isa/global_memory.hh"

namespace emulator::isa {

// Some lane must be active.
Places places_of(const Wave& wave, const MemoryAccess& access);

void scalar_load(Wave& wave, const Instruction& instruction);
Handler load_handler(const MemoryAccess& access);
Handler store_handler(const MemoryAccess& access);
Handler atomic_handler(const MemoryAccess& access);

// `name` is an operation and a type, such as "min_i32". Null if there is no such atomic.
AtomicFunction find_atomic(std::string_view name);

}  // namespace emulator::isa
