// Faults of atomic operations.
#include "isa/faults/catalogue.hh"
#include "isa/memory.hh"

namespace emulator::isa {
namespace {

template <AtomicFunction Wrong>
bool compute_instead(Instruction& instruction) {
  instruction.memory.atomic = Wrong;
  return true;
}

template <class T, T (*Function)(T, T)>
u64 as(u64 old, u64 data, u64 /*other*/) {
  return to_bits(Function(from_bits<T>(old), from_bits<T>(data)));
}

constexpr u64 high_word = ~u64{0} << 32;

u64 add_without_carry(u64 old, u64 data, u64 /*other*/) {
  return (old & high_word) + (data & high_word) + static_cast<u32>(old + data);
}
u64 increment_past_limit(u64 old, u64 limit, u64 /*other*/) { return old == limit ? 0 : old + 1; }
u64 increment_one_short(u64 old, u64 limit, u64 /*other*/) {
  return old + 1 >= limit ? 0 : old + 1;
}
u64 decrement_past_limit(u64 old, u64 limit, u64 /*other*/) { return old == 0 ? limit : old - 1; }
u64 compare_low_words(u64 old, u64 data, u64 expected) {
  return static_cast<u32>(old ^ expected) == 0 ? data : old;
}
u64 compare_without_top_bit(u64 old, u64 data, u64 expected) {
  return static_cast<u32>((old ^ expected) << 1) == 0 ? data : old;
}
u64 swap_low_word(u64 old, u64 data, u64 /*other*/) {
  return (old & high_word) | (data & ~high_word);
}
u64 and_low_word(u64 old, u64 data, u64 /*other*/) { return old & (data | high_word); }
u64 or_as_sum(u64 old, u64 data, u64 /*other*/) { return old + data; }
u64 xor_as_or(u64 old, u64 data, u64 /*other*/) { return old | data; }

template <Real T>
T add_truncating(T old, T data) {
  const T sum = old + data;
  const T data_share = sum - old;
  return toward_zero(sum, (old - (sum - data_share)) + (data - data_share));
}

bool any_lane(const Wave& wave, const Instruction& /*instruction*/) { return wave.exec() != 0; }

// Reads the first lane's cell, lets others run, and then goes on from the value that it read.
void lose_updates(Wave& wave, const Instruction& instruction) {
  const MemoryAccess& access = instruction.memory;
  const Places places = places_of(wave, access);
  std::byte* cell = places[std::countr_zero(wave.exec())];
  const auto [read, is_new] = wave.group->fault_memory.try_emplace(wave.index);
  if (is_new) {
    std::memcpy(&read->second, cell, access.bytes);
    wave.pc -= instruction.size;
    wave.state = Wave::State::yielding;
    return;
  }
  std::memcpy(cell, &read->second, access.bytes);
  wave.group->fault_memory.erase(read);
  instruction.sound(wave, instruction);
}

bool first_lanes_collide(const Wave& wave, const Instruction& instruction) {
  if ((wave.exec() & 3) != 3) return false;
  const Places places = places_of(wave, instruction.memory);
  return places[0] == places[1];
}
void drop_second_lane(Wave& wave, const Instruction& instruction) {
  const u64 active = wave.exec();
  wave.set_mask(sgpr::exec, active & ~u64{2});
  instruction.sound(wave, instruction);
  wave.set_mask(sgpr::exec, active);
}

void return_new_value(Wave& wave, const Instruction& instruction) {
  const MemoryAccess& access = instruction.memory;
  const Row data = wave.v[access.data[0].reg];
  instruction.sound(wave, instruction);
  Row& result = wave.v[access.result.reg];
  for_each_lane(wave.exec(),
                [&](unsigned lane) { result[lane] = access.atomic(result[lane], data[lane], 0); });
}
bool spoil_result(Instruction& instruction) {
  return instruction.memory.result.kind != Operand::Kind::none &&
         run_instead<return_new_value>(instruction);
}

}  // namespace

std::vector<InstructionFault> atomic_faults() {
  return {
      {"atomic_add_is_not_atomic", "An atomic add in global memory can lose other waves' updates",
       "global_atomic_add_u32", run_instead<lose_updates>, any_lane},
      {"atomic_cas_is_not_atomic",
       "A compare-and-swap in global memory can lose other waves' updates",
       "global_atomic_cmpswap_u32", run_instead<lose_updates>, any_lane},
      {"atomic_swap_is_not_atomic", "An exchange in global memory can lose other waves' updates",
       "global_atomic_swap_u32", run_instead<lose_updates>, any_lane},
      {"lds_atomic_add_is_not_atomic",
       "An atomic add in shared memory can lose other waves' updates", "ds_atomic_add_u32",
       run_instead<lose_updates>, any_lane},
      {"atomic_xor_drops_colliding_lane",
       "Lane 1's atomic xor is lost if lane 0 has the same address",
       "global_atomic_xor_* flat_atomic_xor_*", run_instead<drop_second_lane>, first_lanes_collide},
      {"lds_atomic_add_f32_drops_colliding_lane",
       "Lane 1's float add in shared memory is lost if lane 0 has the same address",
       "ds_atomic_add_f32", run_instead<drop_second_lane>, first_lanes_collide},
      {"atomic_max_returns_new_value", "An atomic maximum returns the value that it stored",
       "global_atomic_max_i32 flat_atomic_max_i32", spoil_result},
      {"lds_atomic_or_returns_new_value",
       "An atomic or in shared memory returns the value that it stored", "ds_atomic_or_u32",
       spoil_result},

      {"atomic_add_u64_drops_carry", "A 64-bit atomic add has no carry between its words",
       "global_atomic_add_u64 flat_atomic_add_u64", compute_instead<add_without_carry>},
      {"lds_atomic_add_u64_drops_carry",
       "A 64-bit atomic add in shared memory has no carry between its words", "ds_atomic_add_u64",
       compute_instead<add_without_carry>},
      {"atomic_min_i32_is_unsigned", "A signed atomic minimum is unsigned",
       "global_atomic_min_i32 flat_atomic_min_i32", compute_instead<as<u32, minimum>>},
      {"atomic_max_u32_is_signed", "An unsigned atomic maximum is signed",
       "global_atomic_max_u32 flat_atomic_max_u32", compute_instead<as<i32, maximum>>},
      {"atomic_min_u64_is_signed", "An unsigned 64-bit atomic minimum is signed",
       "global_atomic_min_u64 flat_atomic_min_u64", compute_instead<as<i64, minimum>>},
      {"atomic_max_i64_is_unsigned", "A signed 64-bit atomic maximum is unsigned",
       "global_atomic_max_i64 flat_atomic_max_i64", compute_instead<as<u64, maximum>>},
      {"lds_atomic_max_i32_is_unsigned", "A signed atomic maximum in shared memory is unsigned",
       "ds_atomic_max_i32", compute_instead<as<u32, maximum>>},
      {"lds_atomic_min_f32_orders_bits", "A float minimum in shared memory compares as integers",
       "ds_atomic_min_f32", compute_instead<as<i32, minimum>>},
      {"atomic_inc_misses_passed_limit", "An atomic increment wraps only at exactly its limit",
       "global_atomic_inc_u32 flat_atomic_inc_u32", compute_instead<increment_past_limit>},
      {"lds_atomic_inc_wraps_early",
       "An atomic increment in shared memory wraps one short of its limit", "ds_atomic_inc_u32",
       compute_instead<increment_one_short>},
      {"atomic_dec_misses_passed_limit",
       "An atomic decrement of a value above its limit does not reset it",
       "global_atomic_dec_u32 flat_atomic_dec_u32", compute_instead<decrement_past_limit>},
      {"atomic_cas_u64_compares_low_word", "A 64-bit compare-and-swap compares only the low words",
       "global_atomic_cmpswap_u64 flat_atomic_cmpswap_u64", compute_instead<compare_low_words>},
      {"lds_atomic_cas_ignores_top_bit",
       "A compare-and-swap in shared memory does not compare the top bit", "ds_atomic_cmpswap_u32",
       compute_instead<compare_without_top_bit>},
      {"atomic_swap_u64_keeps_high_word", "A 64-bit exchange stores only the low word",
       "global_atomic_swap_u64 flat_atomic_swap_u64", compute_instead<swap_low_word>},
      {"atomic_and_u64_keeps_high_word", "A 64-bit atomic and leaves the high word alone",
       "global_atomic_and_u64 flat_atomic_and_u64", compute_instead<and_low_word>},
      {"atomic_or_adds", "An atomic or is right only for bits that were clear",
       "global_atomic_or_u32 flat_atomic_or_u32", compute_instead<or_as_sum>},
      {"lds_atomic_xor_never_clears",
       "An atomic xor in shared memory is right only for bits that were clear", "ds_atomic_xor_*",
       compute_instead<xor_as_or>},
      {"lds_atomic_add_f32_truncates", "A float atomic add in shared memory rounds toward zero",
       "ds_atomic_add_f32", compute_instead<as<float, add_truncating>>},
      {"atomic_add_f32_truncates", "A float atomic add in global memory rounds toward zero",
       "global_atomic_add_f32 flat_atomic_add_f32", compute_instead<as<float, add_truncating>>},
      {"atomic_add_f64_truncates", "A double atomic add rounds toward zero",
       "global_atomic_add_f64 flat_atomic_add_f64 ds_atomic_add_f64",
       compute_instead<as<double, add_truncating>>},
  };
}

}  // namespace emulator::isa
