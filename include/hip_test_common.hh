// The whole harness, with the names that files written for AMD's hip-tests use.
// The suite's own tests include the lighter <hip_test/test.hh>.
#pragma once

#include <hip/hip_runtime.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <catch2/matchers/catch_matchers_vector.hpp>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <memory>
#include <mutex>
#include <numeric>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "hip_test/child.hh"
#include "hip_test/gate.hh"
#include "hip_test/test.hh"

#define HIP_TEST_CASE(name, ...) TEST_CASE(#name __VA_OPT__(, ) __VA_ARGS__)

#define HIP_ASSERT(...) REQUIRE((__VA_ARGS__))

#define CHECK_IMAGE_SUPPORT ::hip_test::require(::hip_test::Capability::images);

inline int getWarpSize() { return static_cast<int>(hip_test::device().warp_size); }

namespace HipTest {

inline int getDeviceCount() { return hip_test::device_count(); }

// A function, since older files write HipTest::HIP_SKIP_TEST(reason).
inline void HIP_SKIP_TEST(std::string_view reason) { hip_test::skip(reason); }

}  // namespace HipTest

using HipTest::HIP_SKIP_TEST;
