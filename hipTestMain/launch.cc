#include <algorithm>
#include <atomic>
#include <hip_test/check.hh>
#include <hip_test/device.hh>
#include <hip_test/gate.hh>
#include <hip_test/launch.hh>

#include "kernels.hh"

namespace hip_test {

Shape one_warp() { return {.block = device().warp_size}; }

Shape covering(std::size_t elements) {
  constexpr unsigned threads = 256;
  const auto blocks = static_cast<unsigned>((elements + threads - 1) / threads);
  return {.grid = std::max(blocks, 1U), .block = threads};
}

void detail::enqueue_kernel(const void* kernel, const Shape& shape, void** arguments) {
  HIP_MUST(hipLaunchKernel(kernel, shape.grid, shape.block, arguments, shape.shared_bytes,
                           shape.stream));
}

void detail::finish_kernel(const Shape& shape) { HIP_MUST(hipStreamSynchronize(shape.stream)); }

Gate::Gate() {
  HIP_MUST(hipHostMalloc(reinterpret_cast<void**>(&is_open_), sizeof(int),
                         hipHostMallocCoherent | hipHostMallocPortable));
  close();
}

Gate::~Gate() {
  open();
  static_cast<void>(hipDeviceSynchronize());
  static_cast<void>(hipHostFree(is_open_));
}

void Gate::hold(hipStream_t stream) const {
  int* flag = is_open_;
  void* argument = static_cast<void*>(&flag);
  detail::enqueue_kernel(gate_kernel(), {.stream = stream}, &argument);
}

void Gate::open() const { std::atomic_ref(*is_open_).store(1); }

void Gate::close() const { std::atomic_ref(*is_open_).store(0); }

}  // namespace hip_test
