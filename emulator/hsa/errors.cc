#include "errors.hh"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace emulator::hsa {
namespace {

struct EventHandlers {
  std::mutex mutex;
  std::vector<std::pair<hsa_amd_system_event_callback_t, void*>> list;
};

#define NAMED(status) {status, #status}
constexpr std::pair<int, const char*> status_names[] = {
    NAMED(HSA_STATUS_SUCCESS),
    NAMED(HSA_STATUS_INFO_BREAK),
    NAMED(HSA_STATUS_ERROR),
    NAMED(HSA_STATUS_ERROR_EXCEPTION),
    NAMED(HSA_STATUS_ERROR_FROZEN_EXECUTABLE),
    NAMED(HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS),
    NAMED(HSA_STATUS_ERROR_INVALID_AGENT),
    NAMED(HSA_STATUS_ERROR_INVALID_ALLOCATION),
    NAMED(HSA_STATUS_ERROR_INVALID_ARGUMENT),
    NAMED(HSA_STATUS_ERROR_INVALID_CODE_OBJECT),
    NAMED(HSA_STATUS_ERROR_INVALID_PACKET_FORMAT),
    NAMED(HSA_STATUS_ERROR_INVALID_SIGNAL),
    NAMED(HSA_STATUS_ERROR_INVALID_SYMBOL_NAME),
    NAMED(HSA_STATUS_ERROR_NOT_INITIALIZED),
    NAMED(HSA_STATUS_ERROR_OUT_OF_RESOURCES),
    NAMED(HSA_STATUS_ERROR_RESOURCE_FREE),
    NAMED(HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED),
    NAMED(HSA_STATUS_ERROR_VARIABLE_UNDEFINED),
};
#undef NAMED

}  // namespace

std::string hex(std::uint64_t number) {
  std::array<char, 20> text{};
  std::snprintf(text.data(), text.size(), "0x%" PRIx64, number);
  return text.data();
}

void report(const std::string& message) {
  std::fprintf(stderr, "hip-cts emulator: %s\n", message.c_str());
}

void stop(const std::string& message) {
  report(message);
  std::abort();
}

hsa_status_t not_modelled(const std::string& what) {
  report(what + " is not modelled");
  return HSA_STATUS_ERROR;
}

void raise_memory_fault(hsa_agent_t agent, std::uint64_t address, bool read_only) {
  hsa_amd_event_t event{};
  event.event_type = HSA_AMD_GPU_MEMORY_FAULT_EVENT;
  event.memory_fault = {
      agent, round_down(address, page_size),
      read_only ? HSA_AMD_MEMORY_FAULT_READ_ONLY : HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT};

  auto& handlers = the<EventHandlers>();
  const std::lock_guard lock(handlers.mutex);
  bool handled = false;
  for (const auto& [callback, data] : handlers.list) {
    handled |= callback(&event, data) == HSA_STATUS_SUCCESS;
  }
  if (!handled) std::abort();
}

extern "C" {

hsa_status_t hsa_amd_register_system_event_handler(hsa_amd_system_event_callback_t callback,
                                                   void* data) {
  if (callback == nullptr) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  auto& handlers = the<EventHandlers>();
  const std::lock_guard lock(handlers.mutex);
  handlers.list.emplace_back(callback, data);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_status_string(hsa_status_t status, const char** text) {
  for (const auto& [known, name] : status_names) {
    if (known == status) return answer<const char*>(static_cast<void*>(text), name);
  }
  return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

}  // extern "C"
}  // namespace emulator::hsa
