// The HSA headers, and what every entry point uses.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace emulator::hsa {

inline constexpr std::uint64_t page_size = 4096;

constexpr std::uint64_t round_down(std::uint64_t n, std::uint64_t unit) { return n / unit * unit; }
constexpr std::uint64_t round_up(std::uint64_t n, std::uint64_t unit) {
  return round_down(n + unit - 1, unit);
}

inline std::uint64_t address_of(const volatile void* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer);
}

// A handle is the address of its object.
template <typename T = void>
T* at(std::uint64_t address) {
  return reinterpret_cast<T*>(address);
}

// Answers a get_info call. The attribute fixes the type, so the caller must name it.
template <typename T>
hsa_status_t answer(void* out, const std::type_identity_t<T>& value) {
  if (out == nullptr) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  std::memcpy(out, &value, sizeof value);
  return HSA_STATUS_SUCCESS;
}

// Fills a field of `size` characters, padded with zeros.
inline hsa_status_t answer_text(void* out, std::string_view text, std::size_t size) {
  if (out == nullptr) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  std::memset(out, 0, size);
  text.copy(static_cast<char*>(out), size);
  return HSA_STATUS_SUCCESS;
}

// The one object of a type. It is never destroyed: HIP calls in from its own exit handlers.
template <typename T>
T& the() {
  static T& object = *new T;
  return object;
}

}  // namespace emulator::hsa
