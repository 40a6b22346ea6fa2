// Which stack is under test, for expectations that differ between stacks.
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#define HT_AMD 0
#define HT_NVIDIA 1
#else
#define HT_AMD 1
#define HT_NVIDIA 0
#endif

// For code that does not compile against older headers, or against NVIDIA's.
#define HT_AMD_SINCE(major, minor) \
  (HT_AMD && HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))

namespace hip_test {

inline constexpr bool on_amd = HT_AMD;
inline constexpr bool on_nvidia = HT_NVIDIA;

// Asks the loaded runtime, which may be newer than the headers.
bool amd_runtime_since(int major, int minor);

// One expectation for each stack: ByStack<int>{.hip6 = 1, .hip7 = 2, .nvidia = 2}.here().
template <class T>
struct ByStack {
  T hip6;
  T hip7;
  T nvidia;

  [[nodiscard]] T here() const {
    if (on_nvidia) return nvidia;
    return amd_runtime_since(7, 0) ? hip7 : hip6;
  }
};

}  // namespace hip_test
