// Holds a workgroup's storage, and takes turns among its waves.
#include <cfenv>
#include <cstring>
#include <utility>
#include <vector>

#include "faults/registry.hh"
#include "isa/faults/plant.hh"
#include "isa/global_memory.hh"
#include "isa/launch.hh"
#include "isa/program.hh"

namespace emulator::isa {
namespace {

using State = Wave::State;

constexpr u64 turn_length = 1024;
constexpr u32 lds_granule = 512;
constexpr u32 scratch_granule = 16;

constexpr u32 round_up(u32 size, u32 granule) { return (size + granule - 1) / granule * granule; }

// Blocks are dealt out in turn.
unsigned multiprocessor_of(const Dispatch& dispatch, std::array<u32, 3> id) {
  return (u64{id[0]} + id[1] + id[2]) % dispatch.gpu->multiprocessors();
}

// Grows without touching its memory, or keeping its contents.
template <class T>
class Storage {
 public:
  T* reserve(std::size_t count) {
    if (count > capacity_) {
      items_ = std::make_unique_for_overwrite<T[]>(count);
      capacity_ = count;
    }
    return items_.get();
  }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t capacity_ = 0;
};

}  // namespace

struct Workgroup::Impl {
  void start(const Dispatch& dispatch, std::array<u32, 3> id);
  Progress run(u64 budget);

  Fault fault;

 private:
  void fill_fresh(void* bytes, std::size_t size);
  u64 take_turn(Wave& wave, u64 length);
  Progress take_turns(u64 budget);
  [[nodiscard]] bool any_wave(State state) const {
    return std::ranges::find(waves_, state, &Wave::state) != waves_.end();
  }
  void resume(State state) {
    for (Wave& wave : waves_) {
      if (wave.state == state) wave.state = State::running;
    }
  }

  Group group_;
  Variation variation_;
  GlobalMemory memory_{variation_};
  std::vector<Wave> waves_;
  std::size_t next_wave_ = 0;
  Storage<Row> registers_;
  Storage<std::byte> lds_;
  Storage<std::byte> scratch_;
  bool faulted_ = false;
};

void Workgroup::Impl::fill_fresh(void* bytes, std::size_t size) {
  if (size == 0) return;
  if (variation_.is_on()) return variation_.fill(bytes, size);
  std::memset(bytes, 0, size);
}

void Workgroup::Impl::start(const Dispatch& dispatch, std::array<u32, 3> id) {
  KernelDescriptor descriptor;
  std::memcpy(&descriptor, reinterpret_cast<const void*>(dispatch.kernel_object),
              sizeof descriptor);
  const unsigned lanes = dispatch.gpu->wave_size;
  faulted_ = descriptor.wave_size() != lanes || (descriptor.initial_mode(*dispatch.gpu) &
                                                 (mode::ieee | mode::half_overflow)) != mode::ieee;
  if (faulted_) {
    fault = {Fault::Kind::unmodelled, dispatch.kernel_object, 0,
             "a kernel for another wave size, or without IEEE mode"};
    return;
  }

  faults::look_for_new_test();
  // A fence can only be missed if stores are delayed.
  variation_ = Variation(
      dispatch.variation == 0 && faults_need_variation() ? 1 : dispatch.variation, dispatch.id, id);
  memory_.discard_stores();

  std::array<u32, 3> size{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    size[axis] =
        std::min(dispatch.block[axis], dispatch.grid[axis] - id[axis] * dispatch.block[axis]);
  }
  const u32 lds_bytes = round_up(dispatch.group_bytes, lds_granule);
  group_ = {&dispatch,
            &memory_,
            {lds_.reserve(lds_bytes), lds_bytes},
            id,
            multiprocessor_of(dispatch, id),
            {}};
  fill_fresh(group_.lds.data(), lds_bytes);

  waves_.resize((size[0] * size[1] * size[2] + lanes - 1) / lanes);
  next_wave_ = 0;
  const u32 lane_scratch = round_up(dispatch.private_bytes, scratch_granule);
  const std::size_t wave_scratch = std::size_t{lane_scratch} * lanes;
  Row* registers = registers_.reserve(waves_.size() * rows_per_wave);
  std::byte* scratch = scratch_.reserve(waves_.size() * wave_scratch);
  fill_fresh(scratch, waves_.size() * wave_scratch);
  for (unsigned index = 0; index < waves_.size(); ++index) {
    Wave& wave = waves_[index];
    wave.group = &group_;
    wave.lanes = lanes;
    wave.index = index;
    wave.v = registers + std::size_t{index} * rows_per_wave;
    wave.scratch = scratch + index * wave_scratch;
    wave.scratch_bytes = lane_scratch;
    fill_fresh(wave.v, descriptor.vector_registers() * sizeof(Row));
    if (dispatch.gpu->has_accumulators) {
      fill_fresh(wave.v + first_accumulator, descriptor.accumulators() * sizeof(Row));
    }
    fill_fresh(wave.s.data(), sizeof wave.s);
    try {
      launch_wave(wave, descriptor, size);
    } catch (const Stop& stop) {
      faulted_ = true;
      fault = {stop.kind, wave.pc, stop.address, "the preloading of arguments"};
      return;
    }
  }
}

// Returns how many instructions ran.
u64 Workgroup::Impl::take_turn(Wave& wave, u64 length) {
  Program::Impl& program = group_.dispatch->program->impl();
  const Instruction* instruction = nullptr;
  u64 executed = 0;
  try {
    for (u64 following = 0; executed < length && wave.state == State::running; ++executed) {
      const Instruction* previous = std::exchange(instruction, nullptr);
      const bool straight_on = previous != nullptr && wave.pc == following;
      instruction = straight_on ? &program.after(*previous, following) : &program.at(wave.pc);
      following = wave.pc += instruction->size;
      instruction->execute(wave, *instruction);
    }
  } catch (const Stop& stop) {
    faulted_ = true;
    fault = {stop.kind, wave.pc, stop.address, "a jump out of the code object"};
    if (instruction != nullptr) {
      fault.pc -= instruction->size - instruction->idle_bytes;
      fault.detail = instruction->text;
    }
  }
  return executed;
}

Progress Workgroup::Impl::take_turns(u64 budget) {
  for (u64 executed = 0; !faulted_;) {
    if (!any_wave(State::running)) {
      if (any_wave(State::waiting)) return Progress::waiting;
      if (!any_wave(State::at_barrier)) return Progress::finished;
      resume(State::at_barrier);
    }
    if (executed >= budget) return Progress::preempted;
    const bool varied = variation_.is_on();
    Wave& wave = waves_[varied ? variation_.below(waves_.size()) : next_wave_];
    executed +=
        take_turn(wave, varied ? 1 + variation_.below(4 << variation_.below(9)) : turn_length);
    if (++next_wave_ == waves_.size()) {
      next_wave_ = 0;
      // Waves that wait for a sibling get another look.
      if (any_wave(State::running)) resume(State::waiting);
    }
    if (wave.state == State::yielding) {
      wave.state = State::running;
      return Progress::preempted;
    }
    if (varied && !faulted_ && variation_.one_in(64)) return Progress::preempted;
  }
  return Progress::faulted;
}

Progress Workgroup::Impl::run(u64 budget) {
  if (faulted_) return Progress::faulted;
  std::fesetenv(FE_DFL_ENV);  // a thread inherits its creator's
  memory_.attach(*group_.dispatch->platform);
  // Delayed stores last through one pause, in which others can miss them.
  memory_.complete_stores();
  resume(State::waiting);
  const Progress progress = take_turns(budget);
  if (progress == Progress::finished || !memory_.has_delayed_stores()) memory_.complete_stores();
  return progress;
}

Workgroup::Workgroup() : impl_(std::make_unique<Impl>()) {}
Workgroup::~Workgroup() = default;
void Workgroup::start(const Dispatch& dispatch, std::array<u32, 3> id) {
  impl_->start(dispatch, id);
}
Progress Workgroup::run(u64 budget) { return impl_->run(budget); }
const Fault& Workgroup::fault() const { return impl_->fault; }

}  // namespace emulator::isa
