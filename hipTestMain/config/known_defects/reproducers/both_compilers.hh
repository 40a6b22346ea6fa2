#include <hip/hiprtc.h>
#include <vector>

// hipRTC has a compiler of its own, which need not be that of hipcc. Each builds the DEVICE_CODE.
#define DEVICE_CODE(...) __VA_ARGS__ const char* device_code = AS_TEXT(__VA_ARGS__)
#define AS_TEXT(...) #__VA_ARGS__
#define LAUNCH(kernel, ...) launch((void*)kernel, #kernel, __VA_ARGS__)
extern const char* device_code;
inline std::vector<const char*> hiprtc_options;  // none while it is the turn of hipcc

template <class... Values>
void launch(void* kernel, const char* name, int blocks, int threads, Values... values) {
  void* arguments[] = {&values...};
  if (hiprtc_options.empty()) {
    MUST(hipLaunchKernel(kernel, blocks, threads, arguments, 0, nullptr));
  } else {
    hiprtcProgram program;
    size_t size;
    MUST(hiprtcCreateProgram(&program, device_code, "kernel.hip", 0, nullptr, nullptr));
    MUST(hiprtcAddNameExpression(program, name));
    MUST(hiprtcCompileProgram(program, hiprtc_options.size(), hiprtc_options.data()));
    MUST(hiprtcGetLoweredName(program, name, &name) || hiprtcGetCodeSize(program, &size));
    char* code = new char[size];
    hipModule_t module;
    hipFunction_t function;
    MUST(hiprtcGetCode(program, code) || hipModuleLoadData(&module, code));
    MUST(hipModuleGetFunction(&function, module, name));
    MUST(hipModuleLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, 0, arguments, nullptr));
  }
  MUST(hipDeviceSynchronize());
}

inline int verdict_of_both(bool (*is_right)(), std::vector<const char*> options) {
  const bool by_hipcc = is_right();
  std::printf("  hipcc is %s\n", by_hipcc ? "right" : "wrong");
  hiprtc_options = options;
  const bool by_hiprtc = is_right();
  std::printf("  hipRTC is %s\n", by_hiprtc ? "right" : "wrong");
  return verdict(by_hipcc && by_hiprtc);
}
