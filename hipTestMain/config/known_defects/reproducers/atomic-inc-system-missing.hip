// Flags: -O2
// It does not build where atomicInc and atomicDec lack their _system forms.
// Error: undeclared identifier 'atomicInc_system'
#include "prelude.hh"

__global__ void up_and_down(unsigned* result) {
  atomicInc_system(&result[0], 9U);
  atomicDec_system(&result[1], 9U);
}

int main() {
  unsigned* result = nullptr;
  MUST(hipHostMalloc(&result, 64 * sizeof(*result)));
  result[0] = result[1] = 5;
  up_and_down<<<1, 1>>>(result);
  MUST(hipDeviceSynchronize());
  return verdict(result[0] == 6 && result[1] == 4);
}
