// Flags: -O2 -std=c++17
// The second launch of a graph that allocates and does not free is refused.
// It crashes where the runtime maps the allocation a second time.
#include "prelude.hh"

int main() {
  hipMemAllocNodeParams allocation{};
  allocation.poolProps.allocType = hipMemAllocationTypePinned;
  allocation.poolProps.location = {hipMemLocationTypeDevice, 0};
  allocation.bytesize = 4096;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  MUST(hipStreamCreate(&stream));
  MUST(hipGraphCreate(&graph, 0));
  MUST(hipGraphAddMemAllocNode(&node, graph, nullptr, 0, &allocation));
  MUST(hipGraphInstantiateWithFlags(&executable, graph, 0));
  MUST(hipGraphLaunch(executable, stream));
  MUST(hipStreamSynchronize(stream));
  return verdict(hipGraphLaunch(executable, stream) != hipSuccess);
}
