#include "bench.hh"

namespace emulator::isa {

Bench::Bench(const Gpu& gpu)
    : dispatch_{.gpu = &gpu}, registers_(vector_register_count + 9), lds_(1024) {
  group_ = {.dispatch = &dispatch_, .memory = &memory_, .lds = lds_};
  wave.group = &group_;
  wave.v = registers_.data();
  wave.lanes = gpu.wave_size;
  wave.mode = mode::usual | mode::ieee | mode::dx10_clamp;
  wave.state = Wave::State::running;
  wave.set_mask(sgpr::exec, ~u64{0});
}

void Bench::load(const std::vector<u64>& values) {
  unsigned reg = 2;
  for (const u64 value : values) {
    wave.set_pair(reg, value);
    wave.v[reg++].fill(static_cast<u32>(value));
    wave.v[reg++].fill(static_cast<u32>(value >> 32));
  }
}

void Bench::run(std::string_view text, u16 immediate) {
  const Instruction instruction = decode(*dispatch_.gpu, text, immediate);
  REQUIRE(is_modelled(instruction));
  instruction.execute(wave, instruction);
}

}  // namespace emulator::isa
