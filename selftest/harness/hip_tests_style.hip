// Uses every name that a file written for AMD's hip-tests may use, and no header of ours but one.
#include <hip/hip_cooperative_groups.h>
#include <hip/hiprtc.h>

#include <hip_test_common.hh>

namespace {

template <class Function>
__global__ void store(int* out, Function function) {
  out[threadIdx.x] = function(static_cast<int>(threadIdx.x));
}

__global__ void count_voters(int* out) {
  const auto group = cooperative_groups::coalesced_threads();
  *out = __popcll(group.ballot(1));
}

void store_squares(int* out, int count) {
  store<<<1, count>>>(out, [] __device__(int x) { return x * x; });
}

}  // namespace

static_assert(HT_AMD + HT_NVIDIA == 1);

HIP_TEST_CASE(Unit_hipTestsStyle_Launches) {
  const int lanes = getWarpSize();
  std::vector<int> got(lanes);
  int* out = nullptr;
  HIP_CHECK(hipMalloc(&out, lanes * sizeof(int)));
  store_squares(out, lanes);
  hipLaunchKernelGGL(count_voters, dim3(1), dim3(lanes), 0, nullptr, out);
  HIP_CHECK(hipMemcpy(got.data(), out, lanes * sizeof(int), hipMemcpyDeviceToHost));
  HIP_CHECK(hipFree(out));
  REQUIRE(got.front() == lanes);
  HIP_ASSERT(got.back() == (lanes - 1) * (lanes - 1));
}

HIP_TEST_CASE(Unit_hipTestsStyle_Checks) {
  const int beyond = GENERATE(range(0, 2));
  HIP_CHECK_ERROR(hipSetDevice(HipTest::getDeviceCount() + beyond), hipErrorInvalidDevice);
  int major = 0;
  int minor = 0;
  HIPRTC_CHECK(hiprtcVersion(&major, &minor));
  HIPRTC_CHECK_ERROR(hiprtcVersion(nullptr, nullptr), HIPRTC_ERROR_INVALID_INPUT);
  HIPCHECK(hipSetDevice(0));
  HIPASSERT(major > 0);
  std::thread([] {
    HIP_CHECK_THREAD(hipSetDevice(0));
    REQUIRE_THREAD(getWarpSize() >= 32);
  }).join();
  HIP_CHECK_THREAD_FINALIZE();
}

HIP_TEST_CASE(Unit_hipTestsStyle_Skips) {
  CHECK_IMAGE_SUPPORT
  if (HT_AMD) HIP_SKIP_TEST("in the newer spelling");
  HipTest::HIP_SKIP_TEST("in the older spelling");
  FAIL("a skip ends the test");
}
