#include "qualify/commands.hh"
#include "qualify/run/devices.hh"

namespace qualify {

int emulate_command(const std::string& suite_prefix, EmulatorSettings emulator, bool if_no_gpu,
                    const Strings& program) {
  if (program.empty()) fail("name a program: hip-cts emulate -- PROGRAM ARGUMENTS...");
  const Suite suite(suite_prefix);
  if (if_no_gpu && !needs_emulator(suite)) execute(program, {});
  emulator.arch = choose_arch(suite, emulator.arch);
  execute(program, emulator_variables(suite, emulator));
}

}  // namespace qualify
