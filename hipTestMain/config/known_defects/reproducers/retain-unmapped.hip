// Flags: -O2 -std=c++17
// Libraries make this call to learn whether a pointer is from hipMemMap.
// It crashes where the runtime takes every pointer for one.
#include "prelude.hh"

int main() {
  void* memory = nullptr;
  MUST(hipMalloc(&memory, 4096));
  hipMemGenericAllocationHandle_t handle{};
  const hipError_t status = hipMemRetainAllocationHandle(&handle, memory);
  std::printf("it gave %s\n", hipGetErrorName(status));
  return verdict(status != hipSuccess);
}
