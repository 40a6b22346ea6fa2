// Flags: -O2 -std=c++17
// Virtual memory can be mapped, used and given back any number of times, by any thread.
#include "prelude.hh"

#include <atomic>
#include <thread>

bool maps_and_unmaps(hipStream_t stream) {
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  size_t granule = 0;
  MUST(hipMemGetAllocationGranularity(&granule, &properties, hipMemAllocationGranularityMinimum));
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  hipMemGenericAllocationHandle_t handle{};
  void* start = nullptr;
  MUST(hipMemCreate(&handle, granule, &properties, 0));
  MUST(hipMemAddressReserve(&start, granule, 0, nullptr, 0));
  return !(hipMemMap(start, granule, 0, handle, 0) || hipMemSetAccess(start, granule, &access, 1) ||
           hipMemsetAsync(start, 1, 4, stream) || hipStreamSynchronize(stream) ||
           hipMemUnmap(start, granule) || hipMemAddressFree(start, granule) ||
           hipMemRelease(handle));
}

int main() {
  MUST(!maps_and_unmaps(nullptr));
  std::atomic<bool> right{true};
  std::thread threads[16];
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      hipStream_t stream = nullptr;
      MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
      for (int round = 0; round < 3000 && right; ++round) {
        if (!maps_and_unmaps(stream)) right = false;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return verdict(right);
}
