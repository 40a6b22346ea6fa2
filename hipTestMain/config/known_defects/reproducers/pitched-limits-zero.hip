// Flags: -O2
// A device with textures gives the limits of pitched ones.
#include "prelude.hh"

int main() {
  int has_textures = 0;
  MUST(hipDeviceGetAttribute(&has_textures, hipDeviceAttributeImageSupport, 0) || !has_textures);
  hipDeviceProp_t properties{};
  MUST(hipGetDeviceProperties(&properties, 0));
  std::printf("the largest width is %d\n", properties.maxTexture2DLinear[0]);
  return verdict(properties.maxTexture2DLinear[0] > 0);
}
