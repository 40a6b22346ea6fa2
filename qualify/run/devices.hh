// The GPUs that tests run on: real ones, or the emulated one.
#pragma once

#include "qualify/support/process.hh"
#include "suite.hh"

namespace qualify {

// True for an AMD build on a machine with no AMD GPU.
bool needs_emulator(const Suite& suite);

// The architecture to emulate: `wanted`, or else the first that the build has code for.
std::string choose_arch(const Suite& suite, const std::string& wanted);

Variables emulator_variables(const Suite& suite, const EmulatorSettings& emulator);

struct Devices {
  Environment environment;
  Strings launcher;
  Variables variables;          // for every test process
  std::vector<Variables> gpus;  // further variables that confine a process to one GPU

  // Each process on our emulator has GPUs of its own.
  bool private_to_each_process = false;
};

// Asks `executable` what it runs on. Throws if it cannot run.
Devices find_devices(const Suite& suite, const Settings& settings, const fs::path& executable);

}  // namespace qualify
