// Flags: -O2
// It does not build where these overloads call the wrong function.
// Error: no matching function for call to 'tex1DLayered'
#include "prelude.hh"

__global__ void kernel(hipTextureObject_t object, float4* results) {
  tex2DLayered(&results[0], object, 0.5F, 0.5F, 0);
  tex2Dgather(&results[1], object, 0.5F, 0.5F, 0);
}

int main() { return verdict(true); }
