// Faults of operand modifiers, modes, barriers and clocks.
#include "isa/faults/catalogue.hh"

namespace emulator::isa {
namespace {

template <bool Operand::* Modifier, Type Affected>
bool drop_modifier(Instruction& instruction) {
  bool dropped = false;
  for (VectorOperation& operation : instruction.operations) {
    // A maximum with itself is how the compiler applies a modifier alone.
    if (!operation.name.starts_with("v_max") && !operation.name.starts_with("v_cvt")) continue;
    for (Operand& source : operation.sources) {
      if (source.type == Affected) dropped |= std::exchange(source.*Modifier, false);
    }
  }
  return dropped;
}

bool drop_clamp(Instruction& instruction) {
  const bool clamped = instruction.operations[0].clamp;
  for (VectorOperation& operation : instruction.operations) operation.clamp = false;
  return clamped;
}

void clamp_keeping_nan(Wave& wave, const Instruction& instruction) {
  const u32 before = std::exchange(wave.mode, wave.mode & ~mode::dx10_clamp);
  instruction.sound(wave, instruction);
  wave.mode = before;
}
bool spoil_clamp(Instruction& instruction) {
  return instruction.operations[0].clamp && run_instead<clamp_keeping_nan>(instruction);
}

bool upper_negation_dropped(Instruction& instruction) {
  bool dropped = false;
  for (Operand& source : instruction.operations[1].sources) {
    if (source.type == Type::f16) dropped |= std::exchange(source.negate, false);
  }
  return dropped;
}
bool addend_from_lower_half(Instruction& instruction) {
  Operand& addend = instruction.operations[1].sources[2];
  return addend.type == Type::f16 && std::exchange(addend.field_offset, 0) != 0;
}
bool upper_half_unselected(Instruction& instruction) {
  VectorOperation& operation = instruction.operations[0];
  return operation.name == "v_cvt_f32_f16" &&
         std::exchange(operation.sources[0].field_offset, 0) != 0;
}

void keep_rounding_to_nearest(Wave& wave, const Instruction& instruction) {
  constexpr u32 rounding_fields = 15;
  instruction.sound(wave, instruction);
  wave.mode &= ~rounding_fields;
}

// The wave goes on, and arrives at its next barrier or its end instead.
bool is_last_of_many(const Wave& wave, const Instruction& /*instruction*/) {
  const auto& block = wave.group->dispatch->block;
  return wave.index > 0 && (wave.index + 1) * wave.lanes >= block[0] * block[1] * block[2];
}
bool has_siblings(const Wave& wave, const Instruction& /*instruction*/) {
  const auto& block = wave.group->dispatch->block;
  return block[0] * block[1] * block[2] > wave.lanes;
}
bool in_large_block(const Wave& wave, const Instruction& /*instruction*/) {
  const auto& block = wave.group->dispatch->block;
  return block[0] * block[1] * block[2] > 512;
}
bool in_second_block(const Wave& wave, const Instruction& instruction) {
  return wave.group->id[0] == 1 && has_siblings(wave, instruction);
}

void run_backward(Wave& wave, const Instruction& instruction) {
  instruction.sound(wave, instruction);
  wave.write(instruction.operands[0], ~wave.read<u64>(instruction.operands[0]) >> 1);
}

}  // namespace

std::vector<InstructionFault> wave_faults() {
  return {
      {"abs_f32_ignored", "A float's abs modifier is ignored by maxima and conversions", "vector",
       drop_modifier<&Operand::absolute, Type::f32>},
      {"abs_f64_ignored", "A double's abs modifier is ignored by maxima and conversions", "vector",
       drop_modifier<&Operand::absolute, Type::f64>},
      {"clamp_ignored", "Results are not clamped to [0, 1]", "vector packed", drop_clamp},
      {"clamp_keeps_nan", "Clamping leaves a NaN as it is", "vector packed", spoil_clamp},
      {"packed_f16_upper_negation_ignored", "A packed operation does not negate its upper half",
       "packed", upper_negation_dropped},
      {"packed_f16_addend_from_lower_half", "A packed multiply-add adds the lower half twice",
       "packed", addend_from_lower_half},
      {"half_selection_ignored", "Half to float reads the lower half instead of the upper",
       "vector", upper_half_unselected},
      {"rounding_mode_ignored", "A kernel cannot change its rounding mode",
       "s_setreg_b32 s_round_mode", run_instead<keep_rounding_to_nearest>},

      {"barrier_skipped_by_last_wave", "A block's last wave does not wait at barriers", "s_barrier",
       run_instead<do_nothing>, is_last_of_many},
      {"barrier_dropped_in_large_blocks", "Barriers do nothing in blocks of more than 512 threads",
       "s_barrier", run_instead<do_nothing>, in_large_block},
      {"barrier_dropped_in_second_block", "Barriers do nothing in a grid's second block",
       "s_barrier", run_instead<do_nothing>, in_second_block},
      {"grid_barrier_dropped", "The hardware barrier of a cooperative grid does nothing",
       "ds_gws_barrier", run_instead<do_nothing>},
      {"clock_runs_backward", "The device's clocks count down",
       "s_memtime s_memrealtime s_sendmsg_rtn_b64", run_instead<run_backward>},
  };
}

}  // namespace emulator::isa
