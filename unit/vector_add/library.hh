// A shared library with a kernel of its own, which the runtime must register and load apart.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

using AddKernel = void (*)(const float* a, const float* b, float* sum, std::size_t count);

// For the executable to launch.
AddKernel library_kernel();

// Launches from inside the library, and waits.
hipError_t add_in_library(const float* a, const float* b, float* sum, std::size_t count);
