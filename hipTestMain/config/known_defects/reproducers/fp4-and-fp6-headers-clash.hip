// Flags:
// It does not build: both headers define half_to_f16.
// Error: redefinition of 'half_to_f16'
#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

int main() { return 0; }
