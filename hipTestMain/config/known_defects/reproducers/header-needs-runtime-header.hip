// Flags:
// It does not build: the header uses hipMemoryType, which it does not declare.
// Error: unknown type name 'hipMemoryType'
#include <hip/driver_types.h>

int main() { return 0; }
