#include <algorithm>
#include <function_table/row.hh>
#include <hip_test/random.hh>

#include "models.hh"

namespace function_table::integer {
namespace {

Word bit(Word word, Wide place) { return word >> static_cast<int>(place) & 1; }
int width(const Lane& lane) { return lane.x[0].format.bits; }

Answer ones(const Lane& lane) {
  Word count = 0;
  for (int place = 0; place < width(lane); ++place) count += bit(lane.x[0].bits, place);
  return {count};
}

Answer leading_zeros(const Lane& lane) {
  int count = 0;
  while (count < width(lane) && bit(lane.x[0].bits, width(lane) - 1 - count) == 0) ++count;
  return wrapped(lane, count);
}

template <int origin>
Answer first_one(const Lane& lane) {
  for (int place = 0; place < width(lane); ++place) {
    if (bit(lane.x[0].bits, place) != 0) return wrapped(lane, origin + place);
  }
  return wrapped(lane, origin - 1);
}

Answer reversed(const Lane& lane) {
  Word result = 0;
  for (int place = 0; place < width(lane); ++place)
    result = result << 1 | bit(lane.x[0].bits, place);
  return {result};
}

// Counts from the base, itself included: upwards for a positive offset, downwards for a negative.
Answer nth_one(const Lane& lane) {
  const Word mask = lane.x[0].bits;
  const Wide base = lane.x[1].integer();
  const Wide offset = lane.x[2].integer();
  if (base >= width(lane) || offset == lane.x[2].format.least()) return undefined;
  if (offset == 0) {
    return wrapped(lane, bit(mask, base) != 0 ? base : -1,
                   base >= 31 ? "offset 0 and a base from 31" : "offset 0");
  }
  const int step = offset > 0 ? 1 : -1;
  Wide left = offset * step;
  for (Wide place = base; place >= 0 && place < width(lane); place += step) {
    left -= bit(mask, place);
    if (left == 0) return wrapped(lane, place);
  }
  return wrapped(lane, -1);
}

void add_small_offsets(const Row& row, hip_test::Random& random, Cases& cases) {
  const int bits = row.operand(0).format.bits;
  for (int base = 0; base < bits; ++base) {
    for (int offset = -bits - 1; offset <= bits + 1; ++offset) {
      for (const Word mask : {random(), random(), ~Word{0}}) {
        cases.push_back({mask & low_bits(bits), static_cast<Word>(base), offset & low_bits(32)});
      }
    }
  }
}

Word joined(const Number& low, const Number& high) { return high.bits << 32 | low.bits; }

Answer permuted_bytes(const Lane& lane) {
  Word result = 0;
  for (int byte = 0; byte < 4; ++byte) {
    const Word selector = lane.x[2].bits >> 4 * byte & 7;
    result |= (joined(lane.x[0], lane.x[1]) >> 8 * selector & 0xff) << 8 * byte;
  }
  return {result};
}

void add_every_selector(const Row& /*row*/, hip_test::Random& random, Cases& cases) {
  for (Word selector = 0; selector <= 0xffff; ++selector) {
    if ((selector & 0x8888) == 0) cases.push_back({random() >> 32, random() >> 32, selector});
  }
}

// No document defines a field that is as wide as the word, or leaves it.
bool is_field(const Lane& lane, const Number& offset, const Number& length) {
  return offset.integer() < width(lane) && length.integer() < width(lane) &&
         offset.integer() + length.integer() <= width(lane);
}

Answer extracted(const Lane& lane) {
  const auto& [word, offset, length, unused] = lane.x;
  if (!is_field(lane, offset, length)) return undefined;
  return {word.bits >> offset.bits & low_bits(static_cast<int>(length.bits))};
}

Answer inserted(const Lane& lane) {
  const auto& [word, field, offset, length] = lane.x;
  if (!is_field(lane, offset, length)) return undefined;
  const Word mask = low_bits(static_cast<int>(length.bits)) << offset.bits;
  return {(word.bits & ~mask) | (field.bits << offset.bits & mask)};
}

template <bool left>
Answer funnel(const Lane& lane) {
  const Word asked = lane.x[2].bits;
  const Word count = lane.model->saturates ? std::min<Word>(asked, 32) : asked % 32;
  const Word both = joined(lane.x[0], lane.x[1]);
  return wrapped(lane, left ? both << count >> 32 : both >> count,
                 asked >= 32 ? "a count from 32" : "");
}

}  // namespace

const Model count_ones{ones};
const Model count_leading_zeros{leading_zeros};
const Model find_first_one{first_one<1>};
const Model index_of_first_one{first_one<0>};
const Model reverse{reversed};
const Model find_nth_one{
    .answer = nth_one, .count_operands = 0b10, .add_inputs = add_small_offsets};
const Model permute_bytes{.answer = permuted_bytes, .add_inputs = add_every_selector};
const Model extract_field{.answer = extracted, .count_operands = 0b110};
const Model insert_field{.answer = inserted, .count_operands = 0b1100};
const Model funnel_left{.answer = funnel<true>, .count_operands = 0b100};
const Model funnel_right{.answer = funnel<false>, .count_operands = 0b100};

const Model high_word{[](const Lane& lane) { return wrapped(lane, lane.x[0].bits >> 32); }};
const Model low_word{[](const Lane& lane) { return wrapped(lane, lane.x[0].bits); }};
const Model join_words{
    .answer = [](const Lane& lane) { return Answer{joined(lane.x[1], lane.x[0])}; },
    .keeps_nan_bits = true};

}  // namespace function_table::integer
