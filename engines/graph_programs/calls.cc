// Every function that enqueues a copy, a fill, a kernel or a host function.
#include <algorithm>
#include <hip_test/buffer.hh>
#include <stdexcept>
#include <string>

#include "step.hh"

namespace graphs {
namespace {

using enum Area;
using enum Effect;
using hip_test::as_deviceptr;

hip_Memcpy2D first_slice(const Operands& operands) {
  const HIP_MEMCPY3D volume = driver_copy_parameters(operands);
  hip_Memcpy2D slice{};
  slice.srcMemoryType = volume.srcMemoryType;
  slice.srcHost = volume.srcHost;
  slice.srcDevice = volume.srcDevice;
  slice.srcXInBytes = volume.srcXInBytes;
  slice.srcY = volume.srcY;
  slice.srcPitch = volume.srcPitch;
  slice.dstMemoryType = volume.dstMemoryType;
  slice.dstHost = volume.dstHost;
  slice.dstDevice = volume.dstDevice;
  slice.dstXInBytes = volume.dstXInBytes;
  slice.dstY = volume.dstY;
  slice.dstPitch = volume.dstPitch;
  slice.WidthInBytes = volume.WidthInBytes;
  slice.Height = volume.Height;
  return slice;
}

// For a parameter block that has to last only through the call.
template <class T>
const T* address_of(const T& temporary) {
  return &temporary;
}

}  // namespace

// The arguments may use the operands `o`, their step `s`, and `stream`.
#define CALL(function, effect, dimensions, element, targets, sources, ...) \
  Call {                                                                   \
    #function, effect, dimensions, element, targets, sources,              \
        [](const Operands& o, hipStream_t stream) {                        \
          [[maybe_unused]] const Step& s = o.step;                         \
          return function(__VA_ARGS__);                                    \
        }                                                                  \
  }

const std::vector<Call>& calls() {
  static const std::vector<Area> any{device, pinned, managed, registered, pageable};
  static const std::vector<Area> mapped{device, pinned, managed};
  static const std::vector<Area> host{pinned, registered, pageable};
  static const std::vector<Area> gpu{device};
  static const std::vector<Area> variable{symbol};
  static const std::vector<Call> table{
      CALL(hipLaunchKernel, kernel, 1, 1, mapped, mapped, kernel_parameters(o).func,
           dim3(mix_blocks), dim3(mix_threads), o.kernel_arguments.data(), 0, stream),
      CALL(hipLaunchCooperativeKernel, kernel, 1, 1, gpu, gpu,
           static_cast<const void*>(kernel_parameters(o).func), dim3(1), dim3(mix_threads),
           o.kernel_arguments.data(), 0U, stream),
      CALL(hipLaunchHostFunc, host_function, 1, 1, host, host, stream, host_parameters(o).fn,
           host_parameters(o).userData),
      CALL(hipMemcpyAsync, copy, 1, 1, any, any, o.to, o.from, s.width, kind_of(s), stream),
      CALL(hipMemcpyHtoDAsync, copy, 1, 1, gpu, host, as_deviceptr(o.to),
           const_cast<std::uint8_t*>(o.from), s.width, stream),
      CALL(hipMemcpyDtoHAsync, copy, 1, 1, host, gpu, o.to, as_deviceptr(o.from), s.width, stream),
      CALL(hipMemcpyDtoDAsync, copy, 1, 1, gpu, gpu, as_deviceptr(o.to), as_deviceptr(o.from),
           s.width, stream),
      CALL(hipMemcpyToSymbolAsync, copy, 1, 1, variable, any, area_symbol(), o.from, s.width,
           s.to.start(), kind_of(s), stream),
      CALL(hipMemcpyFromSymbolAsync, copy, 1, 1, any, variable, o.to, area_symbol(), s.width,
           s.from.start(), kind_of(s), stream),
      CALL(hipMemcpy2DAsync, copy, 2, 1, any, any, o.to, s.to.pitch, o.from, s.from.pitch, s.width,
           s.height, kind_of(s), stream),
      CALL(hipMemcpyParam2DAsync, copy, 2, 1, any, any, address_of(first_slice(o)), stream),
      CALL(hipMemcpy3DAsync, copy, 3, 1, any, any, address_of(copy_parameters(o)), stream),
      CALL(hipDrvMemcpy3DAsync, copy, 3, 1, gpu, mapped, address_of(driver_copy_parameters(o)),
           stream),
      CALL(hipMemsetAsync, fill, 1, 1, mapped, gpu, o.to, s.value, s.width, stream),
      CALL(hipMemsetD8Async, fill, 1, 1, mapped, gpu, as_deviceptr(o.to), s.value, s.width, stream),
      CALL(hipMemsetD16Async, fill, 1, 2, mapped, gpu, as_deviceptr(o.to), s.value, s.width / 2,
           stream),
      CALL(hipMemsetD32Async, fill, 1, 4, mapped, gpu, as_deviceptr(o.to), s.value, s.width / 4,
           stream),
      CALL(hipMemset2DAsync, fill, 2, 1, mapped, gpu, o.to, s.to.pitch, s.value, s.width, s.height,
           stream),
      CALL(hipMemset3DAsync, fill, 3, 1, mapped, gpu, {o.to, s.to.pitch, s.to.pitch, s.to.rows},
           s.value, {s.width, s.height, s.depth}, stream),
  };
  return table;
}

const Call& call_named(std::string_view name) {
  const auto found = std::ranges::find(calls(), name, &Call::name);
  if (found == calls().end()) throw std::logic_error("no call is named " + std::string(name));
  return *found;
}

}  // namespace graphs
