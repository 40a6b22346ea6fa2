// What the harness needs from the device compiler.
#pragma once

#include <array>

namespace hip_test {

std::array<int, 3> device_compiler_version();

// Does nothing: launching it shows that the device can run this build.
const void* probe_kernel();

// Takes a `const volatile int*`, and ends when that is not zero.
const void* gate_kernel();

}  // namespace hip_test
