#include "module.hh"

#include <fmt/core.h>
#include <hip/hiprtc.h>

#include <hip_test/device.hh>
#include <hip_test/handles.hh>
#include <hip_test/platform.hh>
#include <kernel_programs/hiprtc_version.hh>
#include <stdexcept>

namespace builtins {
namespace {

using namespace hip_test;

constexpr const char* prelude = R"(
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
#define KERNEL(name) extern "C" __global__ void __launch_bounds__(256) name
)";

}  // namespace

void require_amd() {
  if (!on_amd) skip_for_lack_of("AMD's instruction set");
}

Module::Module(const std::string& source) {
  kernels::note_use_of_hiprtc();
  const std::string text =
      fmt::format("{}constexpr u32 wave_size = {};\n{}", prelude, device().warp_size, source);
  Owned<hiprtcProgram, kernels::destroy_program> program;
  HIPRTC_CHECK(
      hiprtcCreateProgram(program.out(), text.c_str(), "kernels.hip", 0, nullptr, nullptr));
  const char* options[] = {"-O3", "-std=c++17", "-w"};
  std::size_t size = 0;
  if (hiprtcCompileProgram(program, std::size(options), options) != HIPRTC_SUCCESS) {
    HIPRTC_CHECK(hiprtcGetProgramLogSize(program, &size));
    log_.resize(size);
    if (size != 0) HIPRTC_CHECK(hiprtcGetProgramLog(program, log_.data()));
    return;
  }
  HIPRTC_CHECK(hiprtcGetCodeSize(program, &size));
  // The runtime may read the code for as long as the module is loaded.
  const auto code = std::make_shared<std::string>(size, '\0');
  HIPRTC_CHECK(hiprtcGetCode(program, code->data()));
  hipModule_t loaded = nullptr;
  HIP_MUST(hipModuleLoadData(&loaded, code->data()));
  module_ = {loaded, [code](hipModule_t module) { static_cast<void>(hipModuleUnload(module)); }};
}

bool Module::has(const std::string& kernel) const {
  hipFunction_t function = nullptr;
  const hipError_t status = hipModuleGetFunction(&function, module_.get(), kernel.c_str());
  static_cast<void>(hipGetLastError());
  return status == hipSuccess;
}

void Module::launch_with(const std::string& kernel, const Shape& shape,
                         std::vector<void*> pointers) const {
  if (!is_built()) throw std::runtime_error("hipRTC refused the kernel:\n" + log_);
  hipFunction_t function = nullptr;
  HIP_MUST(hipModuleGetFunction(&function, module_.get(), kernel.c_str()));
  std::vector<void*> arguments(pointers.size());
  for (std::size_t at = 0; at < pointers.size(); ++at) arguments[at] = &pointers[at];
  HIP_MUST(hipModuleLaunchKernel(function, shape.grid.x, 1, 1, shape.block.x, 1, 1,
                                 shape.shared_bytes, nullptr, arguments.data(), nullptr));
  HIP_MUST(hipDeviceSynchronize());
}

}  // namespace builtins
