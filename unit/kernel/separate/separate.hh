// A kernel in one file that uses a function and a variable of another.
#pragma once

#include <hip/hip_runtime.h>

namespace separate {

__device__ unsigned scale_and_offset(unsigned x);

using Kernel = void (*)(const unsigned* in, unsigned* out);
Kernel kernel();

// The variable that both files use.
const void* offset_symbol();

}  // namespace separate
