// The copy engines.
#pragma once

#include <functional>
#include <span>

#include "api.hh"

namespace emulator::hsa {

// Does `work` on a GPU thread once each dependency has been zero, then signals its completion.
void run_after(std::span<const hsa_signal_t> dependencies, hsa_signal_t completion,
               std::function<void()> work);

}  // namespace emulator::hsa
