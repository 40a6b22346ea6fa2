// HIP's NVIDIA header declares its graph functions for nvcc alone, though they need nothing of it.
// This gives them to plain C++ too. The build includes it ahead of every file.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <hip/hip_common.h>

#ifdef __CUDACC__
#include <hip/hip_runtime_api.h>
#else
// CUDA keeps this older form for nvcc too.
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t* culprit, cudaGraphExecUpdateResult* why) {
  cudaGraphExecUpdateResultInfo outcome{};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &outcome);
  if (culprit != nullptr) *culprit = outcome.errorNode;
  if (why != nullptr) *why = outcome.result;
  return status;
}

#define __CUDACC__
#include <hip/hip_runtime_api.h>
#undef __CUDACC__
#endif
