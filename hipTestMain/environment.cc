#include "environment.hh"

#include <sys/utsname.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <hip_test/check.hh>
#include <hip_test/device.hh>
#include <hip_test/platform.hh>
#include <sstream>
#include <stdexcept>

#include "current_test.hh"
#include "kernels.hh"
#include "protocol/support/process.hh"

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
      "there is no GPU to test ({}). Check the driver, access to it, HIP_VISIBLE_DEVICES, and that "
      "this version of the runtime supports the GPU.{}",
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

// Before 6.4, AMD's runtime reads the name of the file with the kernels only up to its first space.
bool runtime_misreads_own_path() {
  const std::string path = std::filesystem::read_symlink("/proc/self/exe");
  return on_amd && runtime_version() < 60'400'000 && path.find(' ') != std::string::npos;
}

void require_code_for(const protocol::Gpu& gpu) {
  std::string cause = "it is not among them";
  std::string remedy = "Build with -DGPU_TARGETS=" + gpu.target;
  if (may_have_code_for(gpu.target)) {
    void* no_arguments = nullptr;
    hipError_t status = hipLaunchKernel(probe_kernel(), 1, 1, &no_arguments, 0, nullptr);
    if (status == hipSuccess) status = hipDeviceSynchronize();
    if (status == hipSuccess) return;
    cause = fmt::format("an empty kernel gave {}", hipGetErrorName(status));
    if (runtime_misreads_own_path()) remedy = "Before HIP 6.4, their path must have no space";
  }
  throw UnusableGpu(fmt::format("these tests were built for {}, and cannot run on {} ({}): {}. {}",
                                HIP_CTS_TARGETS, gpu.target, gpu.name, cause, remedy),
                    gpu);
}

protocol::Gpu describe_first_gpu() {
  hipDeviceProp_t properties{};
  HIP_MUST(hipGetDeviceProperties(&properties, 0));
  const std::string_view with_features = on_amd ? properties.gcnArchName : "";
  protocol::Gpu gpu{.name = device().name,
                    .target = device().target,
                    .pci_address = fmt::format("{:04x}:{:02x}:{:02x}.0", properties.pciDomainID,
                                               properties.pciBusID, properties.pciDeviceID),
                    .exclusive = properties.computeMode != hipComputeModeDefault};
  if (const std::size_t colon = with_features.find(':'); colon != std::string_view::npos) {
    gpu.features = with_features.substr(colon + 1);
  }
#if HT_NVIDIA
  cudaDeviceProp native{};  // HIP's NVIDIA headers leave the UUID out
  static_cast<void>(cudaGetDeviceProperties(&native, 0));
  for (const unsigned char byte : native.uuid.bytes) gpu.uuid += fmt::format("{:02x}", byte);
#else
  // It is text, as rocminfo prints it.
  gpu.uuid.assign(properties.uuid.bytes, strnlen(properties.uuid.bytes, sizeof properties.uuid));
#endif
  return gpu;
}

void describe_host(protocol::Environment& found) {
  utsname names{};
  uname(&names);
  found.host = names.nodename;
  found.kernel = names.release;
  if (found.emulated) {
    found.machine =
        protocol::lower_case(protocol::environment_variable("HIP_CTS_EMULATOR_MACHINE"));
    if (found.machine == "default") found.machine.clear();
    return;
  }
  // The amdgpu that comes with a kernel has no version of its own.
  std::ifstream(on_amd ? "/sys/module/amdgpu/version" : "/sys/module/nvidia/version") >>
      found.kernel_driver;
}

// Choosing a device that is not in use would cost NVIDIA's runtime a context.
bool may_have_work([[maybe_unused]] int device) {
#if HT_NVIDIA
  unsigned flags = 0;
  int active = 0;
  return cuDevicePrimaryCtxGetState(device, &flags, &active) != CUDA_SUCCESS || active != 0;
#else
  return true;
#endif
}

hipError_t synchronize_all() {
  int count = 1;
  static_cast<void>(hipGetDeviceCount(&count));
  hipError_t error = hipSuccess;
  for (int device = count - 1; device >= 0; --device) {
    if (device != 0 && !may_have_work(device)) continue;
    hipError_t status = hipSetDevice(device);
    if (status == hipSuccess) status = hipDeviceSynchronize();
    if (status != hipSuccess) error = status;
  }
  return error;
}

}  // namespace

bool amd_runtime_since(int major, int minor) {
  return on_amd && runtime_version() / 100'000 >= major * 100 + minor;
}

protocol::Environment discover_environment() {
  const int count = count_devices();
  const Device& first = device();
  const protocol::Gpu gpu = describe_first_gpu();
  require_code_for(gpu);

  int driver = 0;
  HIP_MUST(hipDriverGetVersion(&driver));
  const auto [major, minor, patch] = device_compiler_version();
  protocol::Environment found{
      .platform = on_amd ? "amd" : "nvidia",
      .device = first.name,
      .target = first.target,
      .warp_size = first.warp_size,
      .device_count = static_cast<unsigned>(count),
      .device_memory = first.memory_bytes,
      .driver = dotted(driver),
      .runtime = dotted(runtime_version()),
      .versions = {{"hip", fmt::format("{}.{}", HIP_VERSION_MAJOR, HIP_VERSION_MINOR)},
                   {"compiler", fmt::format("{}.{}.{}", major, minor, patch)},
                   {"rng", HIP_CTS_RNG_VERSION}},
      .emulated = first.name.starts_with("hip-cts emulated"),
      .gpus = {gpu}};
  found.versions[on_amd ? "hip" : "cuda"] = found.runtime;
  describe_host(found);
  return found;
}

bool settle_devices() {
  const hipError_t left = synchronize_all();
  const bool usable = left == hipSuccess || synchronize_all() == hipSuccess;
  if (left != hipSuccess) {
    add_worded_finding(
        {.api = "hipDeviceSynchronize",
         .parameters = {{"check", "the device at the end of the test"}},
         .kind = FindingKind::wrong_status,
         .expected = "hipSuccess",
         .got = hipGetErrorName(left),
         .text = fmt::format("the test left the device {}: {}",
                             usable ? "with an error" : "unusable", hipGetErrorName(left))});
  }
  return usable;
}

}  // namespace hip_test
