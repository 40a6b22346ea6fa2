#include <hip_test_common.hh>

using namespace hip_test;

__global__ void halve(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x] / 2; }

TEST_CASE("Unit_divide_ByTwo", "[kernel]") {
  cite(docs::ieee754, "5.4.1, division");
  auto values = Random().bits<float>(getWarpSize());
  values.front() = 0x1p-140F;  // a subnormal
  std::vector<float> expected;
  for (const float value : values) expected.push_back(value / 2);
  const Output<float> halves(values.size());  // poisoned and guarded

  launch(halve, one_warp(), Input(values), halves);

  CHECK_THAT(halves, Equals(expected).about("x / 2").with_input("x", values));
}
