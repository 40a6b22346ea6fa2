#include "floats.hh"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace hip_test {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr unsigned sign16 = 0x8000;

unsigned infinity16(FloatFormat format) {
  return (2U * format.max_exponent + 1) << (format.precision - 1);
}

double decode16(FloatFormat format, unsigned bits) {
  const int fraction_bits = format.precision - 1;
  const unsigned magnitude = bits & ~sign16;
  const int field = std::max(1, static_cast<int>(magnitude >> fraction_bits));
  double number = std::ldexp(magnitude - ((field - 1U) << fraction_bits),
                             field - format.max_exponent - fraction_bits);
  if (magnitude >= infinity16(format)) number = magnitude == infinity16(format) ? INFINITY : NAN;
  return (bits & sign16) != 0 ? -number : number;
}

std::uint16_t encode16(FloatFormat format, double number) {
  if (std::isnan(number)) return sign16 - 1;
  const int fraction_bits = format.precision - 1;
  const int exponent = std::clamp(std::ilogb(number), format.min_exponent(), format.max_exponent);
  const double steps = std::nearbyint(std::ldexp(std::abs(number), fraction_bits - exponent));
  const double magnitude = steps + ((exponent - format.min_exponent()) << fraction_bits);
  return static_cast<unsigned>(std::min<double>(magnitude, infinity16(format))) |
         (std::signbit(number) ? sign16 : 0);
}

template <class T>
void store(T number, void* value) {
  std::memcpy(value, &number, sizeof number);
}

}  // namespace

bool is_floating(Encoding encoding) { return encoding >= Encoding::binary16; }

FloatFormat format_of(Encoding encoding) {
  switch (encoding) {
    case Encoding::binary16:
      return {11, 15};
    case Encoding::bfloat16:
      return {8, 127};
    case Encoding::binary32:
      return {24, 127};
    case Encoding::binary64:
      return {53, 1023};
    default:
      throw std::invalid_argument("the values are not floating-point numbers");
  }
}

std::uint64_t load_bits(const void* value, std::size_t size) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, value, size);
  return bits;
}

double decode_float(Encoding encoding, const void* value) {
  if (encoding == Encoding::binary64) return std::bit_cast<double>(load_bits(value, 8));
  if (encoding == Encoding::binary32) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(load_bits(value, 4)));
  }
  return decode16(format_of(encoding), load_bits(value, 2));
}

void encode_float(Encoding encoding, double number, void* value) {
  if (encoding == Encoding::binary64) {
    store(number, value);
  } else if (encoding == Encoding::binary32) {
    store(static_cast<float>(number), value);
  } else {
    store(encode16(format_of(encoding), number), value);
  }
}

}  // namespace hip_test
