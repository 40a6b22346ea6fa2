// Flags: -O2
// Pinned memory is the host's, in a graph as in a stream.
#include "prelude.hh"

int main() {
  int pageable = 7;
  int* pinned = nullptr;
  MUST(hipHostMalloc((void**)&pinned, sizeof(int), 0));
  MUST(hipMemcpy(pinned, &pageable, sizeof(int), hipMemcpyHostToHost));
  hipGraph_t graph;
  hipGraphNode_t node;
  MUST(hipGraphCreate(&graph, 0));
  const hipError_t status = hipGraphAddMemcpyNode1D(&node, graph, nullptr, 0, pinned, &pageable,
                                                    sizeof(int), hipMemcpyHostToHost);
  std::printf("it gave %s\n", hipGetErrorName(status));
  return verdict(status == hipSuccess);
}
