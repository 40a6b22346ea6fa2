#include "separate.hh"

namespace separate {

extern __device__ unsigned offset;

__global__ void call_across_files(const unsigned* in, unsigned* out) {
  out[threadIdx.x] = scale_and_offset(in[threadIdx.x]) ^ offset;
}

Kernel kernel() { return call_across_files; }

}  // namespace separate
