#include "step.hh"

#include <hip_test/device.hh>
#include <hip_test/platform.hh>

namespace graphs {
namespace {

using namespace hip_test;

template <class Byte>
struct Volume {
  Byte* base;
  hipPos position;
};

template <class Byte>
Volume<Byte> volume_of(Byte* first, const Span& span, const Step& step) {
  if (step.call->dimensions == 1) return {first, {0, 0, 0}};
  return {first - origin_y * span.pitch - origin_x, {origin_x, origin_y, 0}};
}

void run_host_step(void* data) {
  const auto& operands = *static_cast<const Operands*>(data);
  mix_on_host(operands.to, operands.from, operands.step.width, operands.step.value);
}

Span random_span(Area area, unsigned slot, const Step& step, Random& random) {
  const std::size_t element = step.call->element;
  Span span{area, slot, 512 + random.below(512) / element * element, step.width, 1};
  if (step.call->dimensions > 1) {
    span.pitch += (origin_x + random.below(8)) * element;
    span.rows = step.height + origin_y + random.below(2);
  }
  return span;
}

bool is_on_device(Area area) {
  return area == Area::device || area == Area::managed || area == Area::symbol;
}

template <class Type, class Host, class Device>
void describe_end(Area area, const void* base, Type& type, Host& host, Device& device) {
  const bool on_device = is_on_device(area);
#if HT_AMD
  type = on_device ? hipMemoryTypeDevice : hipMemoryTypeHost;
#else
  type = on_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
#endif
  void* address = const_cast<void*>(base);
  if (on_device) {
    device = reinterpret_cast<Device>(address);
  } else {
    host = address;
  }
}

}  // namespace

const char* name_of(Area area) {
  constexpr std::array names{"device", "pinned", "managed", "registered", "pageable", "symbol"};
  return names.at(static_cast<std::size_t>(area));
}

const char* name_of(Quirk quirk) {
  constexpr std::array<const char*, quirk_count> names{
      "none",          "own event",    "repeated wait",         "stale wait",
      "unused record", "reused event", "destroyed event",       "early join",
      "idle branch",   "direct wait",  "replaced dependencies", "added dependencies"};
  return names.at(static_cast<std::size_t>(quirk));
}

std::vector<Area> available(std::vector<Area> areas) {
  if (!has(Capability::managed_memory)) std::erase(areas, Area::managed);
  return areas;
}

Step random_step(const Call& call, Area to, Area from, Random& random) {
  Step step{&call};
  const std::size_t longest = call.dimensions == 1 ? 16 << random.below(10) : 200;
  step.width = (1 + random.below(longest / call.element)) * call.element;
  if (call.dimensions > 1) step.height = 2 + random.below(4);
  if (call.dimensions > 2) step.depth = 2 + random.below(3);
  step.value = static_cast<unsigned>(random() >> (64 - 8 * call.element));
  const auto slot = static_cast<unsigned>(random.below(slots));
  step.to = random_span(to, slot, step, random);
  const unsigned shift = to == from ? 1 + random.below(slots - 1) : random.below(slots);
  step.from = random_span(from, (slot + shift) % slots, step, random);
  return step;
}

Step decoy_of(Step step) {
  step.to.offset += 2048;
  step.from.offset += 1024;
  step.value ^= 0x5a;
  return step;
}

hipMemcpyKind kind_of(const Step& step) {
  const Area to = step.to.area, from = step.from.area;
  if (!step.call->names_direction && to != Area::symbol && from != Area::symbol) {
    return hipMemcpyDefault;
  }
  if (is_on_device(to)) return is_on_device(from) ? hipMemcpyDeviceToDevice : hipMemcpyHostToDevice;
  return is_on_device(from) ? hipMemcpyDeviceToHost : hipMemcpyHostToHost;
}

hipKernelNodeParams kernel_parameters(const Operands& operands) {
  hipKernelNodeParams parameters{};
  parameters.func = reinterpret_cast<void*>(mix_kernel());
  parameters.gridDim = dim3(mix_blocks);
  parameters.blockDim = dim3(mix_threads);
  parameters.kernelParams = operands.kernel_arguments.data();
  return parameters;
}

hipHostNodeParams host_parameters(const Operands& operands) {
  return {run_host_step, const_cast<Operands*>(&operands)};
}

hipMemsetParams fill_parameters(const Operands& operands) {
  const Step& step = operands.step;
  hipMemsetParams parameters{};
  parameters.dst = operands.to;
  parameters.value = step.value;
  parameters.elementSize = step.call->element;
  parameters.width = step.width / step.call->element;
  parameters.height = step.height;
  parameters.pitch = step.to.pitch;
  return parameters;
}

hipMemcpy3DParms copy_parameters(const Operands& operands) {
  const Step& step = operands.step;
  const auto to = volume_of(operands.to, step.to, step);
  const auto from = volume_of(const_cast<std::uint8_t*>(operands.from), step.from, step);
  hipMemcpy3DParms parameters{};
  parameters.dstPtr = {to.base, step.to.pitch, step.to.pitch, step.to.rows};
  parameters.dstPos = to.position;
  parameters.srcPtr = {from.base, step.from.pitch, step.from.pitch, step.from.rows};
  parameters.srcPos = from.position;
  parameters.extent = {step.width, step.height, step.depth};
  parameters.kind = kind_of(step);
  return parameters;
}

HIP_MEMCPY3D driver_copy_parameters(const Operands& operands) {
  const hipMemcpy3DParms copy = copy_parameters(operands);
  HIP_MEMCPY3D p{};
  describe_end(operands.step.to.area, copy.dstPtr.ptr, p.dstMemoryType, p.dstHost, p.dstDevice);
  describe_end(operands.step.from.area, copy.srcPtr.ptr, p.srcMemoryType, p.srcHost, p.srcDevice);
  p.dstXInBytes = copy.dstPos.x;
  p.dstY = copy.dstPos.y;
  p.dstPitch = copy.dstPtr.pitch;
  p.dstHeight = copy.dstPtr.ysize;
  p.srcXInBytes = copy.srcPos.x;
  p.srcY = copy.srcPos.y;
  p.srcPitch = copy.srcPtr.pitch;
  p.srcHeight = copy.srcPtr.ysize;
  p.WidthInBytes = copy.extent.width;
  p.Height = copy.extent.height;
  p.Depth = copy.extent.depth;
  return p;
}

void mix_on_host(std::uint8_t* to, const std::uint8_t* from, std::size_t count, unsigned value) {
  for (std::size_t i = 0; i < count; ++i) to[i] = 3 * to[i] + from[i] + value;
}

}  // namespace graphs
