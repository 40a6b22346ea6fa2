// Flags: -O2
// One executable graph is updated again and again, and needs no more memory for it.
#include <sys/resource.h>

#include "prelude.hh"

__global__ void store(long* word, int value) { *word = value; }

int main() {
  long* word;
  MUST(hipHostMalloc((void**)&word, sizeof *word, 0));
  int value = 0;
  void* arguments[] = {&word, &value};
  hipKernelNodeParams launch{};
  launch.func = (void*)store;
  launch.gridDim = launch.blockDim = dim3(1);
  launch.kernelParams = arguments;
  hipGraph_t graph;
  MUST(hipGraphCreate(&graph, 0));
  hipGraphNode_t nodes[8];
  for (int i = 0; i < 8; ++i)
    MUST(hipGraphAddKernelNode(&nodes[i], graph, i ? &nodes[i - 1] : nullptr, i ? 1 : 0, &launch));
  hipGraphExec_t executable;
  MUST(hipGraphInstantiateWithFlags(&executable, graph, 0));

  size_t free[2], total;
  rusage usage[2];
  for (int i = 0; i < 2; ++i) {
    hipGraphNode_t culprit;
    hipGraphExecUpdateResult result;
    for (int round = 0; round < 20'000; ++round)
      MUST(hipGraphExecUpdate(executable, graph, &culprit, &result));
    MUST(hipGraphLaunch(executable, nullptr));
    MUST(hipDeviceSynchronize());
    MUST(hipMemGetInfo(&free[i], &total));
    MUST(getrusage(RUSAGE_SELF, &usage[i]));
  }
  // Without a large BAR, kernel arguments are in the host's memory.
  const long on_device = long(free[0] - free[1]) >> 20;
  const long on_host = (usage[1].ru_maxrss - usage[0].ru_maxrss) >> 10;
  std::printf("20,000 more updates took %ld MiB of the device and %ld of the host\n", on_device,
              on_host);
  return verdict(on_device < 4 && on_host < 4);
}
