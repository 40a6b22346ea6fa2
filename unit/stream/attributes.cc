#include <set>

#include "special_handles.hh"

using namespace hip_test;
using namespace hip_test::runtime;

namespace {

int policy_of(hipStream_t stream) {
  hipStreamAttrValue value{};
  HIP_CHECK(hipStreamGetAttribute(stream, hipStreamAttributeSynchronizationPolicy, &value));
  return value.syncPolicy;
}

unsigned long long id_of(hipStream_t stream) {
  unsigned long long id = unset;
  HIP_MUST(hipStreamGetId(stream, &id));
  return id;
}

std::vector<Question> queries() {
  return for_special_handles(
      {{"hipStreamGetId", true,
        [](hipStream_t stream) -> long long { return id_of(stream) != id_of(Stream()); }},
       {"hipStreamGetAttribute", 0, [](hipStream_t stream) {
          hipStreamAttrValue value{};
          value.priority = unset;
          return value_or_error(hipStreamGetAttribute(stream, hipStreamAttributePriority, &value),
                                value.priority);
        }}});
}

}  // namespace

TEST_CASE("Unit_hipStreamSetAttribute_read_back", "[stream]") {
  cite(docs::runtime_api, "hipStreamSetAttribute, hipStreamGetAttribute, hipStreamCopyAttributes");
  const Stream original;
  const Stream copy;
  for (const hipSynchronizationPolicy policy :
       {hipSyncPolicySpin, hipSyncPolicyYield, hipSyncPolicyBlockingSync, hipSyncPolicyAuto}) {
    hipStreamAttrValue value{};
    value.syncPolicy = policy;
    HIP_CHECK(hipStreamSetAttribute(original, hipStreamAttributeSynchronizationPolicy, &value));
    check_equal("the policy after hipStreamSetAttribute", policy_of(original), policy);
    HIP_CHECK(hipStreamCopyAttributes(copy, original));
    check_equal("the policy after hipStreamCopyAttributes", policy_of(copy), policy);
    check_follows(copy, copy, fmt::format("a stream with policy {}", static_cast<int>(policy)));
  }
}

TEST_CASE("Unit_hipStreamGetId_unique", "[stream]") {
  cite(docs::cuda_runtime, "cudaStreamGetId: unique for the life of the program");
  const Stream kept;
  std::set<unsigned long long> ids{id_of(kept)};
  for (int i = 0; i < 8; ++i) ids.insert(id_of(Stream()));
  ids.insert(id_of(kept));
  check_equal("different ids of nine streams", ids.size(), 9);
}

HIP_TEST_CHILD(special_handle_attributes) { answer(queries(), argument); }

TEST_CASE("Unit_hipStreamGetAttribute_special_handles", "[stream]") {
  cite(docs::runtime_api, "hipStreamLegacy, hipStreamPerThread");
  check_answers("special_handle_attributes", queries());
}
