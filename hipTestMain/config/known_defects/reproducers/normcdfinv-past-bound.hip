// Flags: -O2
// normcdfinv should be at most 8 ULP from the correctly rounded result.
#include "prelude.hh"

#include <cmath>

__global__ void compute(double* out, double x) { *out = normcdfinv(x); }

int main() {
  const double rounded = -3.8996573969169046;
  double got = 0;
  double* on_device = nullptr;
  MUST(hipMalloc(&on_device, sizeof got));
  compute<<<1, 1>>>(on_device, 4.816444948273889e-05);
  MUST(hipMemcpy(&got, on_device, sizeof got, hipMemcpyDeviceToHost));
  const double distance = std::fabs(got - rounded) / std::ldexp(1.0, std::ilogb(rounded) - 52);
  std::printf("%.17g is %g ULP from %.17g\n", got, distance, rounded);
  return verdict(distance <= 8);
}
