#include <Random123/philox.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <hip_test/random.hh>
#include <numbers>
#include <stdexcept>

#include "current_test.hh"
#include "floats.hh"

namespace hip_test {
namespace {

// FNV-1a: std::hash differs between libraries.
std::uint64_t hash(std::string_view text) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const unsigned char c : text) sum = (sum ^ c) * 0x100000001b3;
  return sum;
}

void store_number(Encoding encoding, double number, void* part, std::size_t size) {
  if (is_floating(encoding)) return encode_float(encoding, number, part);
  const double whole = std::floor(number);
  const auto bits = whole < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(whole))
                              : static_cast<std::uint64_t>(whole);
  std::memcpy(part, &bits, size);
}

}  // namespace

Random::Random(std::string_view label, std::uint64_t worker)
    : key_{hash(current_test()), hash(label)}, worker_(worker) {}

Random::result_type Random::operator()() {
  const std::size_t index = position_ % block_.size();
  if (index == 0) {
    const philox4x64_ctr_t counter{{position_ / block_.size(), worker_, seed(), 0}};
    const philox4x64_key_t key{{key_[0], key_[1]}};
    std::ranges::copy(philox4x64(counter, key).v, block_.begin());
  }
  ++position_;
  return block_[index];
}

std::uint64_t Random::below(std::uint64_t limit) {
  if (limit == 0) throw std::invalid_argument("Random::below: no number is below 0");
  return static_cast<std::uint64_t>(static_cast<unsigned __int128>((*this)()) * limit >> 64);
}

std::int64_t Random::between(std::int64_t least, std::int64_t most) {
  if (least > most) throw std::invalid_argument("Random::between: the range is empty");
  const auto first = static_cast<std::uint64_t>(least);
  const std::uint64_t count = static_cast<std::uint64_t>(most) - first + 1;  // 0 for all 2^64
  return static_cast<std::int64_t>(first + (count == 0 ? (*this)() : below(count)));
}

double Random::unit() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

void Random::fill(ValueType type, void* values, std::size_t count, const Law& law) {
  auto* const bytes = static_cast<std::byte*>(values);
  const std::size_t total = count * type.size;
  if (law.kind == Law::bits) {
    for (std::size_t offset = 0; offset < total; offset += sizeof(result_type)) {
      const result_type word = (*this)();
      std::memcpy(bytes + offset, &word, std::min(sizeof word, total - offset));
    }
    return;
  }
  if (type.encoding == Encoding::bytes) {
    throw std::invalid_argument("only bits() can fill a type that is not made of numbers");
  }

  const std::size_t size = type.size / type.parts;
  double second_of_pair = 0;
  for (std::size_t part = 0; part < count * type.parts; ++part) {
    double number = 0;
    if (law.kind != Law::normal) {
      number =
          std::min(std::lerp(law.first, law.second, unit()), std::nextafter(law.second, law.first));
      if (law.kind == Law::whole) number = std::floor(number);
    } else if (part % 2 == 0) {  // Box and Muller's method
      const double radius = law.second * std::sqrt(-2 * std::log(1 - unit()));
      const double angle = 2 * std::numbers::pi * unit();
      number = law.first + radius * std::cos(angle);
      second_of_pair = law.first + radius * std::sin(angle);
    } else {
      number = second_of_pair;
    }
    store_number(type.encoding, number, bytes + part * size, size);
  }
}

}  // namespace hip_test
