// Values with their type erased, so that comparing and printing are compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <type_traits>
#include <vector>

struct __half;
struct __half2;
struct __hip_bfloat16;
struct __nv_bfloat16;

namespace hip_test {

enum class Encoding : std::uint8_t {
  bytes,
  boolean,
  signed_integer,
  unsigned_integer,
  binary16,
  bfloat16,
  binary32,
  binary64,
};

struct ValueType {
  Encoding encoding = Encoding::bytes;
  std::size_t size = 0;
  std::size_t parts = 1;  // 2 for a complex number, 4 for an int4

  bool operator==(const ValueType&) const = default;
};

namespace detail {

template <class T, class... Others>
inline constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);

template <class T>
inline constexpr bool is_binary16 = std::is_same_v<T, __half>;
#if defined(__FLT16_MAX__) && !defined(__NVCC__)
template <>
inline constexpr bool is_binary16<_Float16> = true;
#endif

template <class T>
concept HasComplexParts = requires(T value) {
  value.imag();
  typename T::value_type;
};

// HIP's vector types, unlike most structs, have a value_type on AMD; CUDA's are plain structs.
template <class T>
concept HasVectorParts =
    requires(T value) { value.x; } && sizeof(T) <= 4 * sizeof(T::x) &&
    sizeof(T) % sizeof(T::x) == 0 &&
    (sizeof(T) == sizeof(T::x) || std::is_same_v<decltype(T::x), decltype(T::y)>);

}  // namespace detail

// Any other type is compared as bytes, so it must have no padding.
template <class T>
constexpr ValueType value_type_of() {
  const auto made_of = [](ValueType part) {
    return ValueType{part.encoding, sizeof(T), sizeof(T) / part.size};
  };
  if constexpr (std::is_same_v<T, bool>) {
    return {Encoding::boolean, 1};
  } else if constexpr (std::is_enum_v<T>) {
    return made_of(value_type_of<std::underlying_type_t<T>>());
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
    return {std::is_signed_v<T> ? Encoding::signed_integer : Encoding::unsigned_integer, sizeof(T)};
  } else if constexpr (detail::is_binary16<T> || std::is_same_v<T, __half2>) {
    return made_of({Encoding::binary16, 2});
  } else if constexpr (detail::is_one_of<T, __hip_bfloat16, __nv_bfloat16>) {
    return {Encoding::bfloat16, 2};
  } else if constexpr (detail::is_one_of<T, float, double>) {
    return {sizeof(T) == 4 ? Encoding::binary32 : Encoding::binary64, sizeof(T)};
  } else if constexpr (detail::HasComplexParts<T>) {
    return made_of(value_type_of<typename T::value_type>());
  } else if constexpr (detail::HasVectorParts<T>) {
    return made_of(value_type_of<decltype(T::x)>());
  } else {
    return {Encoding::bytes, sizeof(T)};
  }
}

// Bits in hex, then the number: "0x3f800000 (1)".
std::string show(ValueType type, const void* value);

template <class T>
std::string show(const T& value) {
  return show(value_type_of<T>(), &value);
}

// Bit for bit, except that any NaN equals any other.
bool same_value(ValueType type, const void* a, const void* b);

template <class T>
bool same_value(const T& a, const T& b) {
  return same_value(value_type_of<T>(), &a, &b);
}

// The error of one floating-point value, in fractional ULP of the exact result. It is infinite for
// a wrong NaN, a missing infinity or a zero of the wrong sign.
double ulp_error(Encoding encoding, const void* got, long double exact);

// A copy of some values on the host.
struct Snapshot {
  ValueType type;
  std::vector<std::byte> bytes;
  std::string guard_damage;  // empty when the guards are intact, or when there are none

  Snapshot() = default;
  Snapshot(ValueType type, const void* values, std::size_t count);
  template <class T>
  Snapshot(const std::vector<T>& values)  // NOLINT(google-explicit-constructor)
      : Snapshot(value_type_of<T>(), values.data(), values.size()) {}
  Snapshot(const std::vector<bool>& values);  // NOLINT(google-explicit-constructor)

  [[nodiscard]] std::size_t size() const { return bytes.size() / type.size; }
  [[nodiscard]] const std::byte* at(std::size_t index) const { return &bytes[index * type.size]; }
};

// What the matchers judge: a Buffer, or on_host(vector).
class Values {
 public:
  virtual ~Values() = default;
  [[nodiscard]] virtual Snapshot snapshot() const = 0;
};

// Prints nothing: Catch2 would list every element, and the matcher says what matters.
std::ostream& operator<<(std::ostream& stream, const Values& values);

class HostValues final : public Values {
 public:
  explicit HostValues(Snapshot values) : values_(std::move(values)) {}
  [[nodiscard]] Snapshot snapshot() const override { return values_; }

 private:
  Snapshot values_;
};

inline HostValues on_host(Snapshot values) { return HostValues(std::move(values)); }

}  // namespace hip_test
