// Lets HIP 5.7's NVIDIA headers compile against CUDA 13, by giving them CUDA 12's signatures.
// The build includes it ahead of every file, in place of nvidia_api.hh. Its macros end with it.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

namespace hip_test::cuda12 {

struct DeviceProp : cudaDeviceProp {
  int clockRate;
  int memoryClockRate;
  int computeMode;
  int kernelExecTimeoutEnabled;
  int cooperativeMultiDeviceLaunch;
};

inline cudaError_t get_device_properties(DeviceProp* properties, int device) {
  *properties = {};
  cudaError_t status = cudaGetDeviceProperties(properties, device);
  const auto ask = [&](int& value, cudaDeviceAttr attribute) {
    if (status == cudaSuccess) status = cudaDeviceGetAttribute(&value, attribute, device);
  };
  ask(properties->clockRate, cudaDevAttrClockRate);
  ask(properties->memoryClockRate, cudaDevAttrMemoryClockRate);
  ask(properties->computeMode, cudaDevAttrComputeMode);
  ask(properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout);
  return status;
}

// The driver still answers 1 for this attribute, though the launch is gone.
inline constexpr auto multi_device_launch = static_cast<cudaDeviceAttr>(96);

inline cudaError_t get_device_attribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaError_t status = cudaDeviceGetAttribute(value, attribute, device);
  if (status == cudaSuccess && attribute == multi_device_launch) *value = 0;
  return status;
}

inline cudaMemLocation location(int device) {
  if (device == cudaCpuDeviceId) return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}

// With per-thread default streams CUDA's names for these two are macros, which give way below.
inline cudaError_t prefetch(const void* address, size_t bytes, int device, cudaStream_t stream) {
  return cudaMemPrefetchAsync(address, bytes, location(device), 0, stream);
}

inline cudaError_t update_capture_dependencies(cudaStream_t stream, cudaGraphNode_t* nodes,
                                               size_t count, unsigned flags) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, nullptr, count, flags);
}

}  // namespace hip_test::cuda12

#define cudaDeviceProp hip_test::cuda12::DeviceProp
#define cudaGetDeviceProperties hip_test::cuda12::get_device_properties
#define cudaDeviceGetAttribute hip_test::cuda12::get_device_attribute
#define cudaDevAttrCooperativeMultiDeviceLaunch hip_test::cuda12::multi_device_launch
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#define cudaMemAdvise(address, bytes, advice, device) \
  cudaMemAdvise(address, bytes, advice, hip_test::cuda12::location(device))
#undef cudaMemPrefetchAsync
#undef cudaStreamUpdateCaptureDependencies
#define cudaMemPrefetchAsync hip_test::cuda12::prefetch
#define cudaStreamUpdateCaptureDependencies hip_test::cuda12::update_capture_dependencies
#define cuCtxCreate_v4(context, flags, device) cuCtxCreate_v4(context, nullptr, flags, device)

// Each of these gained a parameter for edge data.
#define cudaGraphAddDependencies(graph, from, to, count) \
  cudaGraphAddDependencies(graph, from, to, nullptr, count)
#define cudaGraphRemoveDependencies(graph, from, to, count) \
  cudaGraphRemoveDependencies(graph, from, to, nullptr, count)
#define cudaGraphGetEdges(graph, from, to, count) cudaGraphGetEdges(graph, from, to, nullptr, count)
#define cudaGraphNodeGetDependencies(node, nodes, count) \
  cudaGraphNodeGetDependencies(node, nodes, nullptr, count)
#define cudaGraphNodeGetDependentNodes(node, nodes, count) \
  cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count)
#define cuStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count) \
  cuStreamGetCaptureInfo(stream, status, id, graph, nodes, nullptr, count)

#include "nvidia_api.hh"

#undef cudaDeviceProp
#undef cudaGetDeviceProperties
#undef cudaDeviceGetAttribute
#undef cudaDevAttrCooperativeMultiDeviceLaunch
#undef cudaLaunchCooperativeKernelMultiDevice
#undef cudaMemAdvise
#undef cudaMemPrefetchAsync
#undef cuCtxCreate_v4
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaStreamUpdateCaptureDependencies
#undef cuStreamGetCaptureInfo_v2
