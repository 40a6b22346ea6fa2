#include "isa/machine.hh"

namespace emulator::isa {

std::span<const Gpu> gpus() {
  static constexpr Gpu all[] = {
      {"gfx90a", "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-", Generation::cdna2, 64},
      {"gfx1100", "amdgcn-amd-amdhsa--gfx1100", Generation::rdna3, 32},
  };
  return all;
}

}  // namespace emulator::isa
