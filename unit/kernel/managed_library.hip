// HIP 6 allocates managed variables as their code is loaded, and aborts where there is no GPU. So
// they are in a library that only their test loads.
#include <hip/hip_runtime.h>

__managed__ unsigned managed_table[100];
__managed__ double managed_initialised = 0.3;

__global__ void scale_managed(double* initial) {
  managed_table[threadIdx.x] *= 3;
  *initial = managed_initialised;
}

extern "C" unsigned* managed_table_on_host() { return managed_table; }
extern "C" void launch_scale_managed(double* initial) { scale_managed<<<1, 100>>>(initial); }
