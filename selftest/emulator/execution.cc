// What kernels can rely on: progress, other GPUs, and calls to the host.
#include <hip_test/child.hh>
#include <hip_test/test.hh>
#include <numeric>

#include "kernels.hh"

using namespace emulator_test;
using namespace hip_test;

TEST_CASE("Emulator_device_SaysWhatItIs", "[emulator]") {
  CHECK(device().name == "hip-cts emulated " + device().target);
  CHECK(device().warp_size == (device().target.starts_with("gfx9") ? 64 : 32));
  CHECK(device_count() == 2);
  CHECK(has(Capability::images) == (device().target != "gfx942" && device().target != "gfx950"));
}

TEST_CASE("Emulator_arguments_ArePreloaded", "[emulator]") {
  constexpr long long large = 0x5'0000'0007;
  const Output<long long> sums(3);
  launch(weigh_preloaded, {.grid = 3}, sums, char{3}, 100, large);
  CHECK(sums.read() == std::vector{203LL, 203 + large, 203 + 2 * large});
}

TEST_CASE("Emulator_peer_KernelWritesToOtherGpu", "[emulator]") {
  const Output<int> target(1);
  const OnDevice other(1);
  HIP_CHECK(hipDeviceEnablePeerAccess(0, 0));
  launch(store, {}, target, 7);
  HIP_CHECK(hipDeviceDisablePeerAccess(0));
  CHECK(target.read() == std::vector{7});
}

TEST_CASE("Emulator_queues_Overlap", "[emulator]") {
  const Buffer flag(std::vector{0});
  const Output<int> answer(1);
  // Streams of different priorities never share a queue.
  const Stream waiter;
  Stream releaser(nullptr);
  HIP_CHECK(hipStreamCreateWithPriority(releaser.out(), hipStreamNonBlocking, 1));
  enqueue(wait_and_answer, {.stream = waiter}, flag, answer);
  enqueue(release, {.stream = releaser}, flag);
  waiter.synchronize();
  CHECK(answer.read() == std::vector{1});
}

TEST_CASE("Emulator_blocks_ProgressWhileOthersSpin", "[emulator]") {
  constexpr int blocks = 64;
  const Buffer arrived(std::vector{0});
  const Output<int> seen(blocks);
  launch(meet, {.grid = blocks}, arrived, seen);
  CHECK(seen.read() == std::vector(blocks, blocks));
}

TEST_CASE("Emulator_cooperativeLaunch_SynchronisesFullGrid", "[emulator]") {
  constexpr int threads = 256;
  const auto* kernel = reinterpret_cast<const void*>(mirror_across_grid);
  int blocks = 0;
  HIP_CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0));
  blocks *= device().compute_units;
  const Output<int> scratch(blocks * threads), mirrored(blocks * threads);
  int* pointers[] = {scratch.data(), mirrored.data()};
  void* arguments[] = {static_cast<void*>(pointers), static_cast<void*>(pointers + 1)};
  HIP_CHECK(hipLaunchCooperativeKernel(kernel, blocks, threads, arguments, 0, nullptr));
  HIP_CHECK(hipDeviceSynchronize());
  std::vector<int> expected(mirrored.size());
  std::iota(expected.rbegin(), expected.rend(), 0);
  CHECK_THAT(mirrored, Equals(expected));
}

TEST_CASE("Emulator_hostcall_Malloc", "[emulator]") {
  const Output<int> sums(5);
  launch(sum_through_heap, {.block = 5}, sums);
  CHECK(sums.read() == std::vector{1, 3, 6, 10, 15});
}

HIP_TEST_CHILD(printing) { launch(print_thread_index, {.block = 2}); }

TEST_CASE("Emulator_hostcall_Printf", "[emulator]") {
  const ChildResult child = run_child("printing");
  CHECK(child.status == 0);
  CHECK(child.out == "thread 0 of two\nthread 1 of two\n");
  CHECK(child.err.empty());
}
