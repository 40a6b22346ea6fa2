// Streams, events and graphs that are destroyed with their scope. Each converts to its handle.
#pragma once

#include <hip/hip_runtime_api.h>

#include <utility>

#include "check.hh"

namespace hip_test {

template <class Handle, auto destroy>
class Owned {
 public:
  Owned() = default;
  explicit Owned(Handle adopted) : handle_(adopted) {}
  Owned(Owned&& other) noexcept : handle_(other.release()) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (handle_ != Handle{}) static_cast<void>(destroy(handle_));
  }

  operator Handle() const { return handle_; }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] Handle get() const { return handle_; }
  [[nodiscard]] Handle release() { return std::exchange(handle_, Handle{}); }
  // For the call that creates the handle.
  [[nodiscard]] Handle* out() { return &handle_; }

 private:
  Handle handle_{};
};

namespace detail {
// On NVIDIA the HIP functions are static, so each file would have a type of its own.
hipError_t destroy_stream(hipStream_t stream);
hipError_t destroy_event(hipEvent_t event);
hipError_t destroy_graph(hipGraph_t graph);
hipError_t destroy_graph_exec(hipGraphExec_t executable);
}  // namespace detail

class Stream : public Owned<hipStream_t, detail::destroy_stream> {
 public:
  explicit Stream(unsigned flags = hipStreamNonBlocking);
  // hipStreamDefault is a literal 0, which would also convert to a handle.
  explicit Stream(int flags) : Stream(static_cast<unsigned>(flags)) {}
  explicit Stream(hipStream_t adopted) : Owned(adopted) {}
  void synchronize() const;
};

class Event : public Owned<hipEvent_t, detail::destroy_event> {
 public:
  explicit Event(unsigned flags = hipEventDefault);
};

class Graph : public Owned<hipGraph_t, detail::destroy_graph> {
 public:
  Graph();
  explicit Graph(hipGraph_t adopted) : Owned(adopted) {}
};

class GraphExec : public Owned<hipGraphExec_t, detail::destroy_graph_exec> {
 public:
  explicit GraphExec(hipGraph_t graph);
  explicit GraphExec(hipGraphExec_t adopted) : Owned(adopted) {}
  // Launches, and waits for the stream.
  void run(hipStream_t stream) const;
};

// Ends the capture when a test leaves early, so that the next test finds none going on.
class Capture {
 public:
  explicit Capture(hipStream_t stream, hipStreamCaptureMode mode = hipStreamCaptureModeGlobal);
  ~Capture();
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  Graph end();

 private:
  hipStream_t stream_;
  bool open_ = true;
};

template <class Work>
Graph capture(hipStream_t stream, Work&& work,
              hipStreamCaptureMode mode = hipStreamCaptureModeGlobal) {
  Capture scope(stream, mode);
  work();
  return scope.end();
}

}  // namespace hip_test
