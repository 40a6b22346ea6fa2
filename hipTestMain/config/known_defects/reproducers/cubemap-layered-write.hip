// Flags: -O2
// It does not build where surfCubemapLayeredwrite takes a pointer in place of the value.
// Error: no matching function for call to 'surfCubemapLayeredwrite'
#include "prelude.hh"

__global__ void kernel(hipSurfaceObject_t surface) {
  surfCubemapLayeredwrite(1.0F, surface, 0, 0, 0, 0);
}

int main() { return verdict(true); }
