// The bits of one number, as a number.
#pragma once

#include <cstdint>
#include <hip_test/value.hh>

namespace hip_test {

struct FloatFormat {
  int precision;
  int max_exponent;

  [[nodiscard]] int min_exponent() const { return 1 - max_exponent; }
};

bool is_floating(Encoding encoding);
FloatFormat format_of(Encoding encoding);

// `size` is at most 8.
std::uint64_t load_bits(const void* value, std::size_t size);

double decode_float(Encoding encoding, const void* value);

// Rounds to nearest.
void encode_float(Encoding encoding, double number, void* value);

}  // namespace hip_test
