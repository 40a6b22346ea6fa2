// Flags: -O2
// A captured hipMemcpyParam2DAsync of managed memory copies at the launch, and not before.
#include "prelude.hh"

hipStream_t new_stream() {
  hipStream_t stream;
  MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return stream;
}

hipGraphExec_t instantiate(hipGraph_t graph, unsigned flags = 0) {
  hipGraphExec_t executable;
  MUST(hipGraphInstantiateWithFlags(&executable, graph, flags));
  return executable;
}

int main() {
  hipStream_t stream = new_stream();
  char* from;
  char* to;
  MUST(hipMallocManaged(&from, 64));
  MUST(hipMallocManaged(&to, 64));
  from[0] = 7;
  to[0] = 0;
  hip_Memcpy2D copy{};
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeDevice;
  copy.srcDevice = from;
  copy.dstDevice = to;
  copy.srcPitch = copy.dstPitch = 16;
  copy.WidthInBytes = 8;
  copy.Height = 2;
  MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  MUST(hipMemcpyParam2DAsync(&copy, stream));
  hipGraph_t graph;
  MUST(hipStreamEndCapture(stream, &graph));
  hipGraphExec_t executable = instantiate(graph);
  MUST(hipDeviceSynchronize());
  const int before = to[0];
  from[0] = 8;
  MUST(hipGraphLaunch(executable, stream));
  MUST(hipDeviceSynchronize());
  std::printf("got %d before the launch and %d after it; expected 0 and 8\n", before, to[0]);
  return verdict(before == 0 && to[0] == 8);
}
