#include "isa/launch.hh"

#include <cstring>

#include "faults/registry.hh"
#include "isa/global_memory.hh"

namespace emulator::isa {
namespace {

const faults::Fault short_block_id("block_id_has_16_bits", "A block's x index wraps at 65536");
const faults::Fault swapped_block_ids("block_ids_swap_y_and_z",
                                      "Blocks with the y and z indices (1, 2) get (2, 1)");
const faults::Fault short_thread_z("thread_z_has_5_bits", "A thread's z index wraps at 32");
const faults::Fault extra_lane("partial_wave_has_extra_lane",
                               "A block's last wave runs one lane too many if it is not full");

std::array<u32, 3> group_id(const Wave& wave) {
  std::array<u32, 3> id = wave.group->id;
  if (id[0] > 0xffff && short_block_id.strikes()) id[0] &= 0xffff;
  if (id[1] == 1 && id[2] == 2 && swapped_block_ids.strikes()) std::swap(id[1], id[2]);
  return id;
}

// Into the registers from `first` up to `end`, as far as the descriptor asks.
void preload_arguments(Wave& wave, const KernelDescriptor& descriptor, unsigned first,
                       unsigned end) {
  if (descriptor.preloaded_words() == 0 || first >= end) return;
  const Dispatch& dispatch = *wave.group->dispatch;
  const u64 address = dispatch.kernarg + descriptor.first_preloaded_word() * sizeof(u32);
  const u64 bytes = std::min(descriptor.preloaded_words(), end - first) * sizeof(u32);
  GlobalMemory& memory = *wave.group->memory;
  memory.attach(*dispatch.platform);
  std::memcpy(&wave.s[first], memory.locate(address, bytes, false), bytes);
}

void set_scalar_registers(Wave& wave, const KernelDescriptor& descriptor, unsigned wave_count) {
  constexpr u64 scratch_resource = u64{1} << 55 | 0xffffffff;  // adds the lane; no limit
  const Dispatch& dispatch = *wave.group->dispatch;
  unsigned next = 0;
  const auto put = [&](bool enabled, unsigned words, u64 value) {
    for (; enabled && words > 0; --words, value >>= 32) wave.s[next++] = static_cast<u32>(value);
  };
  const auto wants = [&](unsigned bit) { return has_lane(descriptor.properties, bit); };
  put(wants(0), 2, 0);
  put(wants(0), 2, scratch_resource);
  put(wants(1), 2, dispatch.packet);
  put(wants(2), 2, dispatch.queue);
  put(wants(3), 2, dispatch.kernarg);
  put(wants(4), 2, dispatch.id);
  put(wants(5), 2, 0);  // the base of flat scratch
  put(wants(6), 1, wave.scratch_bytes);

  const unsigned user_registers = descriptor.resources2 >> 1 & 31;
  preload_arguments(wave, descriptor, next, user_registers);
  next = user_registers;
  const std::array<u32, 3> id = group_id(wave);
  if (dispatch.gpu->has_block_ids_in_ttmp) {
    u32* temporaries = &wave.s[sgpr::trap_temporaries];
    temporaries[7] = id[1] | (has_lane(descriptor.resources2, 9) ? id[2] << 16 : 0);
    temporaries[8] = wave.index << 25;
    temporaries[9] = id[0];
    return;
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    put(has_lane(descriptor.resources2, 7 + axis), 1, id[axis]);
  }
  put(has_lane(descriptor.resources2, 10), 1, (wave.index == 0 ? 1U << 31 : 0) | wave_count);
  put(has_lane(descriptor.resources2, 0), 1, 0);  // the wave's offset in scratch
}

// Register 0 holds the three coordinates, in ten bits each.
void set_work_item_ids(Wave& wave, std::array<u32, 3> size, unsigned axes, unsigned count) {
  const u32 first = wave.index * wave.lanes;
  const u32 wanted =
      low_bits(axes == 3 && size[2] > 32 && short_thread_z.strikes() ? 25 : 10 * axes);
  u32 x = first % size[0];
  u32 y = first / size[0] % size[1];
  u32 z = first / size[0] / size[1];
  for (unsigned lane = 0; lane < count; ++lane) {
    wave.v[0][lane] = (x | y << 10 | z << 20) & wanted;
    if (++x < size[0]) continue;
    x = 0;
    if (++y < size[1]) continue;
    y = 0;
    ++z;
  }
}

void unpack_work_item_ids(Wave& wave, unsigned axes) {
  const Row packed = wave.v[0];
  for (unsigned axis = 0; axis < axes; ++axis) {
    for (unsigned lane = 0; lane < wave.lanes; ++lane) {
      wave.v[axis][lane] = packed[lane] >> 10 * axis & low_bits(10);
    }
  }
}

}  // namespace

u32 KernelDescriptor::initial_mode(const Gpu& gpu) const {
  return (resources1 >> 12 & mode::float_fields) |
         (has_lane(resources1, 21) || !gpu.has_ieee_mode_bit ? mode::dx10_clamp : 0) |
         (has_lane(resources1, 23) || !gpu.has_ieee_mode_bit ? mode::ieee : 0) |
         (has_lane(resources1, 26) ? mode::half_overflow : 0);
}

void launch_wave(Wave& wave, const KernelDescriptor& descriptor, std::array<u32, 3> group_size) {
  const u32 items = group_size[0] * group_size[1] * group_size[2];
  unsigned count = std::min(wave.lanes, items - wave.index * wave.lanes);
  if (count < wave.lanes && wave.index > 0 && extra_lane.strikes()) ++count;
  wave.pc = wave.group->dispatch->kernel_object + descriptor.start_offset();
  wave.mode = descriptor.initial_mode(*wave.group->dispatch->gpu);
  wave.state = Wave::State::running;
  wave.barrier_round = 0;
  wave.polls = {};
  wave.set_pair(sgpr::exec, low_bits(count));
  set_scalar_registers(wave, descriptor, (items + wave.lanes - 1) / wave.lanes);
  const unsigned axes = (descriptor.resources2 >> 11 & 3) + 1;
  set_work_item_ids(wave, group_size, axes, count);
  if (!wave.group->dispatch->gpu->has_packed_thread_ids) unpack_work_item_ids(wave, axes);
}

}  // namespace emulator::isa
