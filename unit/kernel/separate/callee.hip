#include "separate.hh"

namespace separate {

__device__ unsigned offset;

__device__ unsigned scale_and_offset(unsigned x) { return 3 * x + offset; }

const void* offset_symbol() { return &offset; }

}  // namespace separate
