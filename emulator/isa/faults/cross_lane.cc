// Faults of votes, and of the instructions that move values between lanes.
#include "isa/faults/catalogue.hh"

namespace emulator::isa {
namespace {

bool is_divergent(const Wave& wave, const Instruction& /*instruction*/) {
  return wave.exec() != low_bits(wave.lanes) && wave.exec() != 0;
}

unsigned first_lane(const Wave& wave) { return std::countr_zero(wave.exec()) % wave.lanes; }

// Lets `Change` alter the lane from which each lane pulls.
template <unsigned (*Change)(unsigned lane, unsigned source)>
struct Misrouted {
  static unsigned source(const Wave& wave, const Instruction& instruction, unsigned lane) {
    return (wave.v[instruction.operands[1].reg][lane] + instruction.immediate) / 4 % wave.lanes;
  }
  static void execute(Wave& wave, const Instruction& instruction) {
    const Row values = wave.v[instruction.operands[2].reg];
    for_each_lane(wave.exec(), [&](unsigned lane) {
      const unsigned from = Change(lane, source(wave, instruction, lane));
      wave.v[instruction.operands[0].reg][lane] = has_lane(wave.exec(), from) ? values[from] : 0;
    });
  }
  static bool matters(const Wave& wave, const Instruction& instruction) {
    bool changed = false;
    for_each_lane(wave.exec(), [&](unsigned lane) {
      const unsigned from = source(wave, instruction, lane);
      changed |= Change(lane, from) != from;
    });
    return changed;
  }
};

template <auto Change>
InstructionFault misrouted(std::string_view name, std::string_view description) {
  return {name, description, "ds_bpermute_b32", run_instead<Misrouted<Change>::execute>,
          Misrouted<Change>::matters};
}

unsigned within_half(unsigned lane, unsigned source) { return (lane & 32) | source % 32; }
unsigned first_to_last_fails(unsigned lane, unsigned source) {
  return lane == 31 && source == 0 ? lane : source;
}
unsigned crossed_wires(unsigned lane, unsigned source) {
  return lane == 13 && source == 22 ? 23 : source;
}
unsigned no_self(unsigned lane, unsigned source) {
  return source == lane && lane % 8 == 7 ? lane - 1 : source;
}

void pull_without_top_bit(Wave& wave, const Instruction& instruction) {
  instruction.sound(wave, instruction);
  if (has_lane(wave.exec(), 20)) wave.v[instruction.operands[0].reg][20] &= ~(1U << 31);
}
void pull_from_nobody(Wave& wave, const Instruction& instruction) {
  const u64 active = wave.exec();
  const unsigned last = std::bit_width(active) - 1;
  const u32 own = wave.v[instruction.operands[2].reg][last];
  instruction.sound(wave, instruction);
  wave.v[instruction.operands[0].reg][last] = own;
}

void read_last_lane(Wave& wave, const Instruction& instruction) {
  const unsigned last = std::bit_width(wave.exec()) - 1;
  wave.write(instruction.operands[0], wave.v[instruction.operands[1].reg][last]);
}
bool last_lane_differs(const Wave& wave, const Instruction& instruction) {
  const Row& row = wave.v[instruction.operands[1].reg];
  return is_divergent(wave, instruction) &&
         row[std::bit_width(wave.exec()) - 1] != row[first_lane(wave)];
}
void read_lane_below_32(Wave& wave, const Instruction& instruction) {
  const auto& [to, from, lane, unused] = instruction.operands;
  wave.write(to, wave.v[from.reg][wave.read(lane) % 32]);
}
bool reads_upper_lane(const Wave& wave, const Instruction& instruction) {
  const Operand& lane = instruction.operands[2];
  return lane.kind == Operand::Kind::scalar && wave.read(lane) % wave.lanes >= 32;
}

// A vote compares an integer with zero, into a mask other than exec.
template <Handler Wrong>
bool spoil_vote(Instruction& instruction) {
  const VectorOperation& operation = instruction.operations[0];
  const Operand& first = operation.sources[0];
  instruction.execute = Wrong;
  return operation.name == "v_cmp_u32" && !operation.writes_exec &&
         first.kind == Operand::Kind::constant && first.value == 0 &&
         operation.sources[2].value == (relation::less | relation::greater);
}
void vote_with_inactive(Wave& wave, const Instruction& instruction) {
  const u64 inactive = ~wave.exec() & low_bits(wave.lanes);
  instruction.sound(wave, instruction);
  const u16 mask = instruction.operations[0].flags.reg;
  wave.set_mask(mask, wave.mask(mask) | (inactive & (0 - inactive)));
}
void vote_without_last(Wave& wave, const Instruction& instruction) {
  instruction.sound(wave, instruction);
  const u16 mask = instruction.operations[0].flags.reg;
  const u64 last = u64{1} << (wave.lanes - 1);
  if (wave.mask(mask) == last) wave.set_mask(mask, 0);
}

template <class Change>
bool spoil_shuffle(Instruction& instruction, Change change) {
  LaneShuffle& shuffle = instruction.shuffle;
  const LaneShuffle before = shuffle;
  for (unsigned lane = 0; lane < max_lanes; ++lane) change(shuffle, lane);
  return shuffle.present && (shuffle.source != before.source || shuffle.enabled != before.enabled);
}
bool shift_wraps(Instruction& instruction) {
  return spoil_shuffle(instruction, [](LaneShuffle& shuffle, unsigned lane) {
    if (shuffle.source[lane] == LaneShuffle::outside) shuffle.source[lane] = lane | 15;
  });
}
bool masks_ignored(Instruction& instruction) {
  if (instruction.shuffle.enabled == low_bits(32)) return false;
  return spoil_shuffle(
      instruction, [](LaneShuffle& shuffle, unsigned lane) { shuffle.enabled |= u64{1} << lane; });
}

template <u64 Kept>
void count_some_bits(Wave& wave, const Instruction& instruction) {
  const u32 count = std::popcount(wave.read<u64>(instruction.operands[1]) & Kept);
  wave.write(instruction.operands[0], count);
  wave.scc = count != 0;
}
void search_low_word(Wave& wave, const Instruction& instruction) {
  const u64 mask = wave.read<u64>(instruction.operands[1]);
  wave.write(instruction.operands[0], trailing_zeros(mask) % 32);
}

}  // namespace

std::vector<InstructionFault> cross_lane_faults() {
  return {
      misrouted<within_half>("shuffle_stays_in_half",
                             "A shuffle cannot cross the middle of a 64-lane wave"),
      misrouted<first_to_last_fails>("shuffle_does_not_wrap",
                                     "Lane 31 gets its own value when it asks for lane 0's"),
      misrouted<crossed_wires>("shuffle_crossed_wires",
                               "Lane 13 gets lane 23's value when it asks for lane 22's"),
      misrouted<no_self>(
          "shuffle_ignores_width",
          "The last of 8 lanes gets its neighbour's value instead of keeping its own"),
      {"shuffle_stuck_bit", "Lane 20 receives no top bit from a shuffle", "ds_bpermute_b32",
       run_instead<pull_without_top_bit>},
      {"shuffle_skips_last_active_lane",
       "In a divergent shuffle the last active lane keeps its own value", "ds_bpermute_b32",
       run_instead<pull_from_nobody>, is_divergent},
      {"first_lane_is_last_lane",
       "In a divergent wave the first active lane's value is taken from the last",
       "v_readfirstlane_b32", run_instead<read_last_lane>, last_lane_differs},
      {"read_lane_has_5_bits", "A lane chosen at run time is taken from the lower half",
       "v_readlane_b32", run_instead<read_lane_below_32>, reads_upper_lane},
      {"vote_counts_inactive_lane", "The first inactive lane votes yes", "vector",
       spoil_vote<vote_with_inactive>, is_divergent},
      {"vote_misses_lone_last_lane", "A yes from the last lane alone is lost", "vector",
       spoil_vote<vote_without_last>},
      {"dpp_shift_wraps", "A row shift brings in a lane from the row's end", "vector", shift_wraps},
      {"dpp_ignores_masks", "The row and bank masks of a lane shift are ignored", "vector",
       masks_ignored},
      {"scalar_bcnt_misses_bit_63", "The scalar count of 64 bits leaves out the last",
       "s_bcnt1_i32_b64", run_instead<count_some_bits<low_bits(63)>>},
      {"scalar_bcnt_misses_bit_31", "The scalar count of 32 bits leaves out the last",
       "s_bcnt1_i32_b32", run_instead<count_some_bits<low_bits(31)>>},
      {"scalar_ff1_has_5_bits", "The scalar search of 64 bits gives a position in the low word",
       "s_ff1_i32_b64", run_instead<search_low_word>},
  };
}

}  // namespace emulator::isa
