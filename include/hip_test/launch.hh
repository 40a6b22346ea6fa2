// Kernel launches that take buffers as arguments, and throw on an error.
#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <type_traits>

#include "buffer.hh"

namespace hip_test {

struct Shape {
  dim3 grid{1};
  dim3 block{1};
  std::size_t shared_bytes = 0;
  hipStream_t stream = nullptr;
};

Shape one_warp();

// Blocks of 256 threads, enough for one thread an element.
Shape covering(std::size_t elements);

namespace detail {

void enqueue_kernel(const void* kernel, const Shape& shape, void** arguments);
void finish_kernel(const Shape& shape);

template <class Argument>
decltype(auto) kernel_argument(const Argument& argument) {
  if constexpr (std::is_base_of_v<RawBuffer, Argument>) {
    return argument.data();
  } else {
    return argument;
  }
}

template <class... Parameters>
void enqueue_converted(void (*kernel)(Parameters...), const Shape& shape,
                       std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments..., nullptr};
  enqueue_kernel(reinterpret_cast<const void*>(kernel), shape, addresses);
}

}  // namespace detail

// Does not wait, so the buffers must outlive the kernel.
template <class... Parameters, class... Arguments>
void enqueue(void (*kernel)(Parameters...), const Shape& shape, const Arguments&... arguments) {
  detail::enqueue_converted(kernel, shape, detail::kernel_argument(arguments)...);
}

// Waits for the kernel.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), const Shape& shape, const Arguments&... arguments) {
  enqueue(kernel, shape, arguments...);
  detail::finish_kernel(shape);
}

}  // namespace hip_test
