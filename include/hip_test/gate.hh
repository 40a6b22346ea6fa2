// Proves order without sleeping: work behind a closed gate cannot have run.
#pragma once

#include <hip/hip_runtime_api.h>

namespace hip_test {

// A one-thread kernel that waits until the host opens it. While it is closed:
// - do not wait for any other stream, since streams may share a hardware queue;
// - do not allocate, free or copy synchronously, since these may wait for the device.
// Declare it after the buffers that the held work uses, so that it opens before they are freed.
class Gate {
 public:
  Gate();
  // Opens, and waits for the device.
  ~Gate();
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  // Later work in `stream` waits for open(). It can be captured into a graph.
  void hold(hipStream_t stream) const;
  void open() const;
  // For a replay. Nothing may be waiting.
  void close() const;

 private:
  int* is_open_ = nullptr;
};

}  // namespace hip_test
