// One copy, fill, kernel or host function, described apart from the memory that it runs on.
#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdint>
#include <hip_test/platform.hh>
#include <hip_test/random.hh>
#include <string_view>
#include <vector>

#include "kernels.hh"

namespace graphs {

// In the order of hip_test::Memory, and then a device variable.
enum class Area { device, pinned, managed, registered, pageable, symbol };
inline constexpr std::size_t area_count = 6;

const char* name_of(Area area);

// Steps that share no slot touch no common byte.
struct Span {
  Area area = Area::device;
  unsigned slot = 0;
  std::size_t offset = 0;  // in the slot
  std::size_t pitch = 0;
  std::size_t rows = 0;  // of a slice

  [[nodiscard]] std::size_t start() const { return slot * slot_bytes + offset; }
  [[nodiscard]] bool shares_slot(const Span& other) const {
    return area == other.area && slot == other.slot;
  }
};

// A copy of several rows names its first byte by this position, from a pointer before it.
inline constexpr std::size_t origin_x = 3;
inline constexpr std::size_t origin_y = 1;

// Legal but needless calls that a program makes around a step.
enum class Quirk {
  none,
  own_event,              // the stream waits for an event that it has just recorded
  repeated_wait,          // every wait is made twice
  stale_wait,             // it waits again for the event that forked it
  unused_record,          // nothing waits for an event
  reused_event,           // one event is recorded in two streams, and serves many waits
  destroyed_event,        // an event is destroyed as soon as it has been waited for
  early_join,             // a side stream joins the first, and is forked again
  idle_branch,            // a stream is forked and joined with no work in between
  direct_wait,            // side streams wait for each other, in any direction
  replaced_dependencies,  // the capture's dependencies are set to what they are
  added_dependencies,     // they are added once more
};
inline constexpr std::size_t quirk_count = 12;

const char* name_of(Quirk quirk);

struct Call;

struct Step {
  const Call* call = nullptr;
  Span to;
  Span from;
  std::size_t width = 0;  // in bytes
  std::size_t height = 1;
  std::size_t depth = 1;
  unsigned value = 0;
  unsigned stream = 0;  // in a program
  Quirk quirk = Quirk::none;
};

// A step with its addresses. It points into itself, so it stays where it was made.
struct Operands {
  Step step;
  std::uint8_t* to;
  const std::uint8_t* from;
  mutable std::array<void*, 4> kernel_arguments;
};

enum class Effect { copy, fill, kernel, host_function };

// A function that enqueues work, and the operands that it takes.
struct Call {
  const char* name;
  Effect effect;
  unsigned dimensions;
  unsigned element;  // bytes
  std::vector<Area> targets;
  std::vector<Area> sources;
  hipError_t (*enqueue)(const Operands& operands, hipStream_t stream);
  bool names_direction = false;  // of a copy, in place of hipMemcpyDefault
};

const std::vector<Call>& calls();
// CUDA changes only copies of one dimension in an executable graph.
inline bool can_update(const Call& call) {
  return hip_test::on_amd || call.effect != Effect::copy || call.dimensions == 1;
}

const Call& call_named(std::string_view name);

// Those of `areas` that the device has.
std::vector<Area> available(std::vector<Area> areas);

// Odd sizes, offsets and pitches. The source is never in the target's slot.
Step random_step(const Call& call, Area to, Area from, hip_test::Random& random);

// A step for a graph to start with before it is updated: the same slots and extent, other bytes and
// another value.
Step decoy_of(Step step);

// A copy to or from a symbol always names its direction: hipMemcpyDefault has tests of its own
// there.
hipMemcpyKind kind_of(const Step& step);

// A step as the parameters of each kind of node.
hipKernelNodeParams kernel_parameters(const Operands& operands);
hipHostNodeParams host_parameters(const Operands& operands);
hipMemsetParams fill_parameters(const Operands& operands);
hipMemcpy3DParms copy_parameters(const Operands& operands);
HIP_MEMCPY3D driver_copy_parameters(const Operands& operands);

// The model of the kernel, and the body of the host function.
void mix_on_host(std::uint8_t* to, const std::uint8_t* from, std::size_t count, unsigned value);

}  // namespace graphs
