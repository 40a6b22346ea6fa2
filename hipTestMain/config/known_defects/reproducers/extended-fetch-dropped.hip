// Flags: -O2 -std=c++17 -lhiprtc
// A kernel with tex2DLod, if it compiles, stores what it fetched.
#include <hip/hiprtc.h>
#include <string>

#include "prelude.hh"

const char* const source = R"(
extern "C" __global__ void kernel(hipTextureObject_t object, float* result) {
  *result = tex2DLod<float>(object, 0.5F, 0.5F, 0);
})";

int main() {
  hiprtcProgram program;
  MUST(hiprtcCreateProgram(&program, source, "kernel.hip", 0, nullptr, nullptr));
  if (hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION) return verdict(true);
  size_t size = 0;
  MUST(hiprtcGetCodeSize(program, &size));
  std::string code(size, 0);
  MUST(hiprtcGetCode(program, code.data()));
  hipModule_t module;
  hipFunction_t kernel;
  MUST(hipModuleLoadData(&module, code.data()));
  MUST(hipModuleGetFunction(&kernel, module, "kernel"));

  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  MUST(hipMalloc3DArray(&resource.res.array.array, &format, {1, 1, 0}, 0));
  float texels[] = {7};
  hipMemcpy3DParms copy{};
  copy.srcPtr = {texels, 1 * sizeof(float), 1, 1};
  copy.dstArray = resource.res.array.array;
  copy.extent = {1, 1, 1};
  copy.kind = hipMemcpyHostToDevice;
  MUST(hipMemcpy3D(&copy));
  hipTextureDesc sampling{};
  hipTextureObject_t object{};
  MUST(hipCreateTextureObject(&object, &resource, &sampling, nullptr));
  float* result = nullptr;
  MUST(hipHostMalloc(&result, sizeof(*result)));
  *result = -1;
  void* arguments[] = {&object, &result};
  MUST(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  MUST(hipDeviceSynchronize());
  std::printf("the result is %g\n", *result);
  return verdict(*result == 7);
}
