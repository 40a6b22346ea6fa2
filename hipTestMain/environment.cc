#include "environment.hh"

#include <fmt/core.h>

#include <hip_test/check.hh>
#include <hip_test/platform.hh>
#include <sstream>
#include <stdexcept>

#include "kernels.hh"

namespace hip_test {
namespace {

std::string dotted(int version) {
  if (on_nvidia) return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
  return fmt::format("{}.{}.{}", version / 10'000'000, version / 100'000 % 100, version % 100'000);
}

int runtime_version() {
  int version = 0;
  HIP_MUST(hipRuntimeGetVersion(&version));
  return version;
}

int count_devices() {
  int count = 0;
  const hipError_t status = hipGetDeviceCount(&count);
  if (status == hipSuccess && count > 0) return count;
  throw std::runtime_error(fmt::format(
      "there is no GPU to test ({}). Check the driver, access to it, and HIP_VISIBLE_DEVICES.{}",
      hipGetErrorName(status),
      on_amd ? " Without a GPU, put `hip-cts emulate --` before this command." : ""));
}

// Some of AMD's runtimes abort on a launch with no code, so ask before trying.
bool may_have_code_for(const std::string& target) {
  std::istringstream targets(HIP_CTS_TARGETS);
  for (std::string built; targets >> built;) {
    const bool is_portable =
        !built.starts_with("gfx") || built.find("generic") != std::string::npos;
    if (is_portable || built.substr(0, built.find(':')) == target) return true;
  }
  return false;
}

void require_code_for(const Device& gpu) {
  std::string cause = "it is not among them";
  if (may_have_code_for(gpu.target)) {
    void* no_arguments = nullptr;
    hipError_t status = hipLaunchKernel(probe_kernel(), 1, 1, &no_arguments, 0, nullptr);
    if (status == hipSuccess) status = hipDeviceSynchronize();
    if (status == hipSuccess) return;
    cause = fmt::format("an empty kernel gave {}", hipGetErrorName(status));
  }
  throw std::runtime_error(fmt::format(
      "these tests were built for {}, and cannot run on {} ({}): {}. Build with -DGPU_TARGETS={}",
      HIP_CTS_TARGETS, gpu.target, gpu.name, cause, gpu.target));
}

}  // namespace

bool amd_runtime_since(int major, int minor) {
  return on_amd && runtime_version() / 100'000 >= major * 100 + minor;
}

Environment discover_environment() {
  Environment found{.device_count = count_devices()};
  found.device = device();
  require_code_for(found.device);

  int driver = 0;
  HIP_MUST(hipDriverGetVersion(&driver));
  found.driver = dotted(driver);
  found.runtime = dotted(runtime_version());
  found.emulated = found.device.name.starts_with("hip-cts emulated");

  const auto [major, minor, patch] = device_compiler_version();
  found.stack = {on_amd ? "amd" : "nvidia",
                 found.device.target,
                 {{"hip", fmt::format("{}.{}", HIP_VERSION_MAJOR, HIP_VERSION_MINOR)},
                  {"compiler", fmt::format("{}.{}.{}", major, minor, patch)},
                  {"rng", HIP_CTS_RNG_VERSION}}};
  found.stack.versions[on_amd ? "hip" : "cuda"] = found.runtime;
  return found;
}

DeviceHealth settle_device() {
  const auto settle = [] {
    hipError_t status = hipSetDevice(0);
    if (status == hipSuccess) status = hipDeviceSynchronize();
    static_cast<void>(hipGetLastError());
    return status;
  };
  const hipError_t first = settle();
  if (first == hipSuccess) return {};
  return {hipGetErrorName(first), settle() == hipSuccess};
}

}  // namespace hip_test
