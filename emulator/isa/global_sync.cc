// The global wave sync unit, whose barriers CDNA uses to synchronise a cooperative grid.
#include <map>
#include <mutex>

#include "isa/decode.hh"
#include "isa/wave.hh"

namespace emulator::isa {
namespace {

struct Barrier {
  u32 missing = 0;  // waves to come, besides the last
  u64 round = 1;
};

std::mutex mutex;

// Each queue has its own barriers.
Barrier& barrier_of(const Wave& wave, const Instruction& instruction) {
  static auto& barriers = *new std::map<std::pair<u64, u32>, Barrier>;
  const u32 resource = ((wave.s[sgpr::m0] >> 16) + instruction.immediate) % 64;
  return barriers[{wave.group->dispatch->queue, resource}];
}

u32 count_of(const Wave& wave, const Instruction& instruction) {
  return wave.v[instruction.operands[0].reg][std::countr_zero(wave.exec()) % wave.lanes];
}

void initialise(Wave& wave, const Instruction& instruction) {
  const std::scoped_lock lock(mutex);
  barrier_of(wave, instruction).missing = count_of(wave, instruction);
}

void arrive_and_wait(Wave& wave, const Instruction& instruction) {
  const std::scoped_lock lock(mutex);
  Barrier& barrier = barrier_of(wave, instruction);
  if (wave.barrier_round == 0) {
    wave.barrier_round = barrier.round;
    if (barrier.missing-- == 0) barrier = {count_of(wave, instruction), barrier.round + 1};
  }
  if (wave.barrier_round == barrier.round) {
    wave.pc -= instruction.size;
    wave.state = Wave::State::waiting;
  } else {
    wave.barrier_round = 0;
  }
}

}  // namespace

bool decode_global_sync(const Gpu& /*gpu*/, Statement& statement, Instruction& instruction) {
  if (!is_among(statement.mnemonic, "ds_gws_init ds_gws_barrier")) return false;
  instruction.name = statement.mnemonic;
  instruction.execute = statement.mnemonic == "ds_gws_init" ? initialise : arrive_and_wait;
  instruction.operands[0] = statement.operand(0);
  statement.take_all();
  return true;
}

}  // namespace emulator::isa
