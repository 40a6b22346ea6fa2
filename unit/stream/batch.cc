#include "word.hh"

using namespace hip_test;
using namespace hip_test::runtime;

namespace {

hipStreamBatchMemOpParams writing(hipStreamBatchMemOpType type, void* address,
                                  std::uint64_t value) {
  hipStreamBatchMemOpParams operation{};
  operation.writeValue.operation = type;
  operation.writeValue.address = address;
  operation.writeValue.value64 = value;
  return operation;
}

}  // namespace

TEST_CASE("Unit_hipStreamBatchMemOp_writes", "[stream]") {
  cite(docs::runtime_api, "hipStreamBatchMemOp");
  const Stream stream;
  for (const unsigned count : {1, 2, 67, 255}) {
    Mirror memory(Memory::device, 8 * count + 8);
    std::vector<hipStreamBatchMemOpParams> batch;
    check_between_kernels(
        fmt::format("hipStreamBatchMemOp of {}", count), stream, memory, memory, [&] {
          for (std::size_t i = 0; i < count; ++i) {
            const bool wide = i % 2 == 1;
            const std::uint32_t half = 0x8100'0000 + i;
            batch.push_back(writing(wide ? hipStreamMemOpWriteValue64 : hipStreamMemOpWriteValue32,
                                    memory.data() + 8 * i, half * 0x1'0000'0001));
            memory.model_fill({8 * i}, {wide ? 8U : 4U}, half, 4);
          }
          return hipStreamBatchMemOp(stream, count, batch.data(), 0);
        });
  }
  HIP_EXPECT(hipStreamBatchMemOp(stream, 1, nullptr, 0), hipErrorInvalidValue);
}

TEST_CASE("Unit_hipStreamBatchMemOp_waits", "[stream]") {
  cite(docs::runtime_api, "hipStreamBatchMemOp");
  for (const hipStreamBatchMemOpType type :
       {hipStreamMemOpWaitValue32, hipStreamMemOpWaitValue64}) {
    const std::uint64_t open = type == hipStreamMemOpWaitValue32 ? 7 : 0x1'0000'0006;
    hipStreamBatchMemOpParams wait{};
    wait.waitValue.operation = type;
    wait.waitValue.value64 = open;
    wait.waitValue.flags = hipStreamWaitValueEq;
    check_wait("hipStreamBatchMemOp", 6, open, [&](hipStream_t stream, void* word) {
      wait.waitValue.address = word;
      return hipStreamBatchMemOp(stream, 1, &wait, 0);
    });
  }
}
