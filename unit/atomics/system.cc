// Atomics at system scope, against the host and against another GPU.
#include <algorithm>
#include <atomic>
#include <hip_test/test.hh>
#include <numeric>

#include "kernels.hh"

namespace atomics {
namespace {

using namespace hip_test;

constexpr unsigned threads = 256;

unsigned rounds() { return by_level(16, 128, 1024); }

void check_each_taken_once(std::vector<unsigned> tickets, const Buffer<unsigned>& counter) {
  cite(docs::language_extensions, "Atomic functions");
  std::ranges::sort(tickets);
  std::vector<unsigned> each_once(tickets.size());
  std::iota(each_once.begin(), each_once.end(), 0);
  CHECK_THAT(on_host(tickets), Equals(each_once).about("atomicAdd_system, sorted tickets"));
  CHECK_THAT(counter, Equals(std::vector{static_cast<unsigned>(tickets.size())})
                          .about("atomicAdd_system, the counter"));
}

TEST_CASE("Unit_atomicAdd_system_with_the_host", "[atomics]") {
  require(Capability::host_native_atomics);
  const Buffer<unsigned> counter(std::vector{0U}, Memory::pinned);
  const Output<unsigned> from_device(threads * rounds());
  const Stream stream;
  std::vector<unsigned> tickets;

  enqueue(system_ticket_kernel(), {.block = threads, .stream = stream}, counter, rounds(),
          from_device);
  do {
    for (int turn = 0; turn < 16; ++turn) tickets.push_back(std::atomic_ref(*counter.data())++);
  } while (tickets.size() < (1U << 22) && hipStreamQuery(stream) == hipErrorNotReady);
  stream.synchronize();
  static_cast<void>(hipGetLastError());

  std::ranges::copy(from_device.read(), std::back_inserter(tickets));
  check_each_taken_once(tickets, counter);
}

TEST_CASE("Unit_atomicAdd_system_from_two_devices", "[atomics][multigpu]") {
  require(Capability::two_devices);
  require(Capability::host_native_atomics);
  const Buffer<unsigned> counter(std::vector{0U}, Memory::pinned);
  const Output<unsigned> tickets(2 * threads * rounds(), Memory::pinned);

  for (const int index : {0, 1}) {
    const OnDevice on(index);
    enqueue(system_ticket_kernel(), {.block = threads}, counter, rounds(),
            tickets.data() + index * threads * rounds());
  }
  for (const int index : {0, 1}) {
    const OnDevice on(index);
    HIP_CHECK(hipDeviceSynchronize());
  }

  check_each_taken_once(tickets.read(), counter);
}

}  // namespace
}  // namespace atomics
