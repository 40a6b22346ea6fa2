// The kinds of memory, and what they cost the host.
#include <sys/mman.h>

#include <algorithm>
#include <hip_test/test.hh>

#include "direct.hh"
#include "kernels.hh"

using namespace emulator_test;
using namespace hip_test;

namespace {

using Allocation = Owned<void*, hipFree>;

std::size_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  HIP_MUST(hipMemGetInfo(&free, &total));
  return free;
}

}  // namespace

TEST_CASE("Emulator_memory_KernelsReachEveryKind", "[emulator]") {
  const Memory memory =
      GENERATE(Memory::device, Memory::pinned, Memory::managed, Memory::registered);
  CAPTURE(memory);
  const Buffer values(std::vector(2048, 41), memory);
  launch(increment, covering(values.size()), values);
  CHECK_THAT(values, Equals(std::vector(values.size(), 42)));
}

TEST_CASE("Emulator_memory_KernelsReachMappings", "[emulator]") {
  const direct::TwiceMapped memory(HSA_ACCESS_PERMISSION_RW);
  launch(store, {}, memory.first(), 7);
  launch(increment, {}, memory.second());
  CHECK(*memory.first() == 8);
}

TEST_CASE("Emulator_memory_FollowsWhatIsTouched", "[emulator]") {
  constexpr std::size_t size = 2UL << 30;
  constexpr std::size_t smallest_page = 4096;
  Allocation memory;
  HIP_CHECK(hipMalloc(memory.out(), size));
  launch(store, {}, static_cast<int*>(memory.get()) + size / sizeof(int) / 2, 7);
  std::vector<unsigned char> resident(size / smallest_page);
  REQUIRE(mincore(memory, size, resident.data()) == 0);
  const std::size_t pages = std::ranges::count(resident, 1);
  CHECK(pages > 0);
  CHECK(pages < resident.size() / 100);
}

TEST_CASE("Emulator_memory_RunsOutAndComesBack", "[emulator]") {
  const std::size_t before = free_bytes();
  const std::size_t most = before / 3 * 2;
  {
    Allocation first, second;
    HIP_CHECK(hipMalloc(first.out(), most));
    CHECK(free_bytes() <= before - most);
    HIP_CHECK_ERROR(hipMalloc(second.out(), most), hipErrorOutOfMemory);
    HIP_CHECK_ERROR(hipGetLastError(), hipErrorOutOfMemory);
  }
  CHECK(free_bytes() == before);
}
