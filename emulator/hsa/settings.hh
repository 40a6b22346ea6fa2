// What the environment asks for (docs/protocol.md).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/machine.hh"

namespace emulator::hsa {

inline constexpr unsigned max_gpus = 8;

struct Settings {
  const isa::Gpu* gpu = nullptr;
  std::vector<unsigned> visible;  // serial numbers of the GPUs, in the order that HIP sees them
  std::uint64_t variation = 0;
  bool scan = false;  // report the instructions that are not modelled in all code that is loaded
  std::string error;  // why the settings cannot be used
};

const Settings& settings();

std::string gpu_uuid(unsigned serial);

// The next number of the sequence that the seed of legal variation starts.
std::uint64_t next_variation();

}  // namespace emulator::hsa
