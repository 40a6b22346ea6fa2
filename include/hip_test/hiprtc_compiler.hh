// hipRTC has a compiler of its own, which need not be the one that built the tests.
#pragma once

#include <string>

namespace hip_test {

// Says that it builds the kernels of this test, so that known defects are judged by its version.
// Safe on any thread.
void record_hiprtc_compiler(const std::string& version);

}  // namespace hip_test
