#include <algorithm>
#include <function_table/real_models.hh>
#include <function_table/row.hh>
#include <functional>
#include <hip_test/level.hh>
#include <hip_test/random.hh>

#include "models.hh"

namespace function_table::integer {
namespace {

using UnsignedWide = unsigned __int128;

Wide first(const Lane& lane) { return lane.x[0].integer(); }

Wide second(const Lane& lane) {
  return lane.x[1].format.bits == 0 ? lane.model->constant : lane.x[1].integer();
}

Wide magnitude(Wide value) { return value < 0 ? -value : value; }

// Wraps only for two unsigned 64-bit factors.
Wide product(Wide a, Wide b) {
  return static_cast<Wide>(static_cast<UnsignedWide>(a) * static_cast<UnsignedWide>(b));
}

bool overflows(const Lane& lane, Wide value) {
  return lane.result.is_signed() && lane.result.bits >= 32 && !lane.result.holds(value);
}

Answer result_of(const Lane& lane, Wide value) {
  return overflows(lane, value) ? undefined : wrapped(lane, value);
}

template <auto operation>
Answer binary(const Lane& lane) {
  return result_of(lane, operation(first(lane), second(lane)));
}

Answer product_plus(const Lane& lane) {
  const Wide value = product(first(lane), second(lane));
  return overflows(lane, value) ? undefined : result_of(lane, value + lane.x[2].integer());
}

// A division that is done with a reciprocal goes wrong, if at all, next to a multiple.
template <bool gives_quotient>
Answer division(const Lane& lane) {
  const Wide a = first(lane);
  const Wide b = second(lane);
  if (b == 0 || !lane.result.holds(a / b)) return undefined;
  const Wide rest = magnitude(a % b);
  std::string_view input_class;
  if (a == lane.x[0].format.least() && b == -1) {
    input_class = "the least by -1";
  } else if (rest == 0) {
    input_class = "a multiple";
  } else if (magnitude(b) - rest <= 2) {
    input_class = "just below a multiple";
  }
  return wrapped(lane, gives_quotient ? a / b : a % b, input_class);
}

void add_near_multiples(const Row& row, hip_test::Random& random, Cases& cases) {
  const Format& dividends = row.operand(0).format;
  const Format divisors = row.arity() == 2 ? row.operand(1).format : binary64;
  const auto most = static_cast<Word>(dividends.most());
  const auto code = [&](const Format& format, Word value) {
    return (format.is_signed() && random.below(4) == 0 ? -value : value) & low_bits(format.bits);
  };
  const auto add_around = [&](Word divisor, Word near) {
    const Word multiple = near - near % divisor;
    for (const Word dividend : {multiple - 1, multiple, multiple + 1}) {
      cases.push_back({code(dividends, dividend), code(divisors, divisor)});
    }
  };
  // The reciprocal's error counts most for a small divisor and the largest dividends.
  const Word small_divisors = hip_test::by_level(256, 2048, 8192);
  for (Word number = 1; number <= small_divisors; ++number) {
    const Word upper_half = most - random.below(most / 2);
    if (row.arity() == 1) {
      const auto divisor = static_cast<Word>(magnitude(row.model.constant));
      add_around(divisor, number <= 8 ? most - (number - 1) * divisor : upper_half);
      continue;
    }
    add_around(number, most);
    add_around(number, upper_half);
    const auto largest = static_cast<Word>(divisors.most());
    add_around(std::max<Word>(1, (random() & largest) >> random.below(divisors.bits - 1)),
               upper_half);
  }
}

template <bool left>
Answer shift(const Lane& lane) {
  const Wide count = second(lane);
  if (count < 0 || count >= lane.result.bits) return undefined;
  return wrapped(lane, left ? first(lane) << count : first(lane) >> count);
}

Wide converted(const Lane& lane, std::size_t operand) {
  return Number{lane.result, static_cast<Word>(lane.x[operand].integer())}.integer();
}

template <bool larger>
Answer extreme(const Lane& lane) {
  const Wide a = converted(lane, 0);
  const Wide b = converted(lane, 1);
  const bool signs_mix = lane.x[0].format.kind != lane.x[1].format.kind &&
                         ((lane.x[0].bits ^ lane.x[1].bits) & lane.result.sign_bit()) != 0;
  return wrapped(lane, (a > b) == larger ? a : b, signs_mix ? "top bits that differ" : "");
}

Answer clamped(const Lane& lane) {
  return wrapped(lane, std::min(std::max(first(lane), second(lane)), lane.x[2].integer()));
}

void add_equal_pairs(const Row& /*row*/, hip_test::Random& /*random*/, Cases& cases) {
  const std::size_t count = cases.size();
  for (std::size_t k = 0; k < 3 * count; ++k) {
    const Word value = cases[k % count][0];
    cases.push_back({value, value});
  }
}

Answer high_product(const Lane& lane) {
  return wrapped(lane, product(first(lane), second(lane)) >> lane.result.bits);
}

Answer product_of_24_bits(const Lane& lane) {
  const Format factor{lane.result.kind, 24};
  return wrapped(
      lane, Number{factor, lane.x[0].bits}.integer() * Number{factor, lane.x[1].bits}.integer());
}

Answer distance_plus(const Lane& lane) {
  return wrapped(lane, magnitude(first(lane) - second(lane)) + lane.x[2].integer());
}

Answer sum_of_products(const Lane& lane) {
  const Format part{lane.result.kind, lane.model->constant};
  Wide products = 0;
  for (int place = 0; place < lane.result.bits; place += part.bits) {
    products += Number{part, lane.x[0].bits >> place}.integer() *
                Number{part, lane.x[1].bits >> place}.integer();
  }
  const Wide sum = products + lane.x[2].integer();
  if (!lane.model->saturates) return wrapped(lane, sum);
  return wrapped(lane, std::clamp(sum, lane.result.least(), lane.result.most()),
                 !lane.result.holds(products) ? "products that overflow"
                 : !lane.result.holds(sum)    ? "overflow"
                                              : "");
}

}  // namespace

const Model add{binary<std::plus<Wide>{}>};
const Model subtract{binary<std::minus<Wide>{}>};
const Model multiply{binary<product>};
const Model multiply_add{product_plus};
const Model divide{.answer = division<true>, .add_inputs = add_near_multiples};
const Model remainder{.answer = division<false>, .add_inputs = add_near_multiples};
const Model negate{[](const Lane& lane) { return result_of(lane, -first(lane)); }};
const Model absolute{[](const Lane& lane) { return result_of(lane, magnitude(first(lane))); }};
const Model shift_left{.answer = shift<true>, .count_operands = 0b10};
const Model shift_right{.answer = shift<false>, .count_operands = 0b10};
const Model bit_and{binary<std::bit_and<Wide>{}>};
const Model bit_or{binary<std::bit_or<Wide>{}>};
const Model bit_xor{binary<std::bit_xor<Wide>{}>};
const Model complement{[](const Lane& lane) { return wrapped(lane, ~first(lane)); }};
const Model min{extreme<false>};
const Model max{extreme<true>};
const Model clamp{clamped};

Model equality(unsigned relations) {
  Model model = real::compare(relations);
  model.add_inputs = add_equal_pairs;
  return model;
}

const Model multiply_high{high_product};
const Model multiply_24{product_of_24_bits};
constexpr auto half_sum = [](Wide a, Wide b) { return (a + b) >> 1; };
constexpr auto rounded_half_sum = [](Wide a, Wide b) { return (a + b + 1) >> 1; };
const Model average{binary<half_sum>};
const Model rounded_average{binary<rounded_half_sum>};
const Model absolute_difference_plus{distance_plus};
const Model dot_product{sum_of_products};

}  // namespace function_table::integer
