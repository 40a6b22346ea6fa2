// Builtins that compute within one lane: bytes and bit fields, dot products and conversions.
#include <algorithm>
#include <cmath>
#include <hip_test/test.hh>
#include <lanes/documents.hh>

#include "builtin.hh"

namespace builtins {
namespace {

using namespace hip_test;
using lanes::isa_manuals;
using Result = std::optional<Bits>;
using std::int64_t;

Bits low_bits(Bits bits, unsigned width) { return bits & ((Bits{1} << width) - 1); }

// Element `index` of a packed value.
int64_t element(Bits packed, unsigned index, unsigned width, bool is_signed = false) {
  const auto value = static_cast<int64_t>(low_bits(packed >> index * width, width));
  return is_signed && value >> (width - 1) != 0 ? value - (int64_t{1} << width) : value;
}

template <class Element>
Bits pack(unsigned count, unsigned width, Element element_at) {
  Bits packed = 0;
  for (unsigned index = 0; index < count; ++index)
    packed |= low_bits(element_at(index), width) << index * width;
  return packed;
}

int64_t saturate(int64_t value, unsigned width, bool is_signed) {
  const int64_t least = is_signed ? -(int64_t{1} << (width - 1)) : 0;
  return std::clamp(value, least, least + (int64_t{1} << width) - 1);
}

Bits byte_selectors(Random& random) {
  return pack(4, 8, [&](unsigned) { return random.below(random.below(8) == 0 ? 256 : 14); });
}

Bits permute_bytes(Bits a, Bits b, Bits selectors) {
  return pack(4, 8, [&](unsigned index) -> int64_t {
    const auto selector = element(selectors, index, 8);
    if (selector < 8) return element(a << 32 | b, selector, 8);
    if (selector < 12) return element(a << 32 | b, selector - 8, 16, true) < 0 ? 0xff : 0;
    return selector == 12 ? 0 : 0xff;
  });
}

Model bit_field(bool is_signed) {
  return lanewise([=](Bits a, Bits offset, Bits width) -> Bits {
    if (width % 32 == 0) return 0;
    return low_bits(element(element(a, 0, 32, is_signed) >> offset % 32, 0, width % 32, is_signed),
                    32);
  });
}

Model shift_and_pack(bool is_signed) {
  return lanewise([=](Bits a, Bits b, Bits shift) {
    return pack(2, 8, [&](unsigned index) {
      return saturate(element(b << 32 | a, index, 32, true) >> shift % 32, 8, is_signed);
    });
  });
}

Builtins bytes_and_bits() {
  const std::array<Operand, 3> field{{{}, {below<40>}, {below<40>}}};
  const std::array<Operand, 3> shift{{{}, {}, {below<40>}}};
  Builtins rows{{"perm", "$(a, b, c)", lanewise(permute_bytes), {{{}, {}, {byte_selectors}}}},
                {"alignbit", "$(a, b, c)", lanewise([](Bits a, Bits b, Bits c) {
                   return low_bits((a << 32 | b) >> c % 32, 32);
                 })},
                {"ubfe", "$(a, b, c)", bit_field(false), field},
                {"sbfe", "$(a, b, c)", bit_field(true), field},
                {"lerp", "$(a, b, c)", lanewise([](Bits a, Bits b, Bits c) {
                   return pack(4, 8, [&](unsigned at) {
                     return (element(a, at, 8) + element(b, at, 8) + element(c, at, 8) % 2) / 2;
                   });
                 })},
                {"ashr_pk_i8_i32", "$(a, b, c)", shift_and_pack(true), shift, if_declared},
                {"ashr_pk_u8_i32", "$(a, b, c)", shift_and_pack(false), shift, if_declared}};
  for (const unsigned truth_table : {0x96, 0xe8, 0x1b, 0x72}) {
    for (const unsigned width : {16, 32}) {
      const Model model = lanewise([=](Bits a, Bits b, Bits c) {
        return pack(width, 1, [&](unsigned at) {
          return truth_table >> (4 * element(a, at, 1) + 2 * element(b, at, 1) + element(c, at, 1));
        });
      });
      rows.push_back({fmt::format("bitop3_b{}", width),
                      fmt::format("$(a, b, c, {})", truth_table),
                      model,
                      {},
                      if_declared,
                      fmt::format("{:#x}", truth_table)});
    }
  }
  return rows;
}

TEST_CASE("Unit_amdgcn_perm_and_bit_fields", "[builtins]") {
  cite(isa_manuals, "V_PERM_B32, V_ALIGNBIT_B32, V_BFE_U32 and their relatives");
  require_amd();
  for (const Kernel& builtin : compile(bytes_and_bits())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

// Apart from the others, since a compiler that cannot encode it ends the process.
TEST_CASE("Unit_amdgcn_alignbyte", "[builtins]") {
  cite(isa_manuals, "V_ALIGNBYTE_B32");
  require_amd();
  const Model model =
      lanewise([](Bits a, Bits b, Bits c) { return low_bits((a << 32 | b) >> 8 * c, 32); });
  // The manuals disagree about shifts of more than three bytes.
  const Builtin row{"alignbyte", "$(a, b, c)", model, {{{}, {}, {below<4>}}}};
  for (const Kernel& builtin : compile({row})) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

// A masked sum leaves out the elements where the reference is 0.
Bits sum_of_differences(Bits source, Bits reference, unsigned width, bool is_masked) {
  Bits sum = 0;
  for (unsigned at = 0; at < 32 / width; ++at) {
    if (is_masked && element(reference, at, width) == 0) continue;
    sum += std::abs(element(source, at, width) - element(reference, at, width));
  }
  return sum;
}

Model sad(unsigned width, bool is_masked = false, unsigned shift = 0) {
  return lanewise([=](Bits a, Bits b, Bits c) {
    return low_bits(c + (sum_of_differences(a, b, width, is_masked) << shift), 32);
  });
}

// Four sums, of windows that slide over a by one byte each.
Model quad_sad(bool is_masked) {
  return lanewise([=](Bits a, Bits b, Bits c) {
    return pack(4, 16, [&](unsigned at) {
      return element(c, at, 16) + sum_of_differences(a >> 8 * at, b, 8, is_masked);
    });
  });
}

TEST_CASE("Unit_amdgcn_sad", "[builtins]") {
  cite(isa_manuals, "V_SAD_U8 and its relatives");
  require_amd();
  const std::array<Operand, 3> wide{{{any_double_word}, {}, {any_double_word}}};
  const Builtins sums{{"sad_u8", "$(a, b, c)", sad(8)},
                      {"sad_u16", "$(a, b, c)", sad(16)},
                      {"sad_hi_u8", "$(a, b, c)", sad(8, false, 16)},
                      {"msad_u8", "$(a, b, c)", sad(8, true)},
                      {"qsad_pk_u16_u8", "$(a, b, c)", quad_sad(false), wide, if_declared},
                      {"mqsad_pk_u16_u8", "$(a, b, c)", quad_sad(true), wide, if_declared}};
  for (const Kernel& builtin : compile(sums)) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

struct IntegerDot {
  unsigned width;
  bool a_is_signed;
  bool b_is_signed;
  bool sum_is_signed;
  bool clamps;

  Bits operator()(Bits a, Bits b, Bits c) const {
    int64_t sum = element(c, 0, 32, sum_is_signed);
    for (unsigned at = 0; at < 32 / width; ++at)
      sum += element(a, at, width, a_is_signed) * element(b, at, width, b_is_signed);
    return low_bits(clamps ? saturate(sum, 32, sum_is_signed) : sum, 32);
  }
};

template <const lanes::Type& type>
Bits small(Random& random) {
  return type.from_double(small_number(random));
}

template <const lanes::Type& type>
Bits small_pair(Random& random) {
  return pack(2, 16, [&](unsigned) { return small<type>(random); });
}

// The operands are small whole numbers, since the manuals do not say how the sum is rounded.
template <const lanes::Type& factors, const lanes::Type& sum>
Builtin float_dot(const char* name, const char* expression) {
  const Model model = lanewise([](Bits a, Bits b, Bits c) {
    const auto product = [&](unsigned at) {
      return factors.to_double(element(a, at, 16)) * factors.to_double(element(b, at, 16));
    };
    return sum.from_double(product(0) + product(1) + sum.to_double(c));
  });
  return {name,
          expression,
          model,
          {{{small_pair<factors>}, {small_pair<factors>}, {small<sum>}}},
          if_declared};
}

Builtins dot_products() {
  Builtins rows{
      float_dot<half_type, float_type>("fdot2", "$(any(a), any(b), any(c), false)"),
      float_dot<bfloat16_type, float_type>("fdot2_f32_bf16", "$(any(a), any(b), any(c), false)"),
      float_dot<half_type, half_type>("fdot2_f16_f16", "$(any(a), any(b), _Float16(any(c)))"),
      float_dot<bfloat16_type, bfloat16_type>("fdot2_bf16_bf16", "$(any(a), any(b), c)")};
  for (const bool clamps : {false, true}) {
    const std::string clamp = clamps ? "clamped" : "wrapping";
    for (const unsigned width : {16, 8, 4}) {
      for (const bool sign : {false, true}) {
        rows.push_back({fmt::format("{}dot{}", sign ? 's' : 'u', 32 / width),
                        fmt::format("$(any(a), any(b), c, {})", clamps),
                        lanewise(IntegerDot{width, sign, sign, sign, clamps}),
                        {},
                        if_declared,
                        clamp});
        for (const bool other : {false, true}) {
          if (width == 16) continue;
          rows.push_back({fmt::format("sudot{}", 32 / width),
                          fmt::format("$({}, a, {}, b, c, {})", sign, other, clamps),
                          lanewise(IntegerDot{width, sign, other, true, clamps}),
                          {},
                          if_declared,
                          fmt::format("{}signed by {}signed, {}", sign ? "" : "un",
                                      other ? "" : "un", clamp)});
        }
      }
    }
  }
  return rows;
}

TEST_CASE("Unit_amdgcn_dot_products", "[builtins]") {
  cite(isa_manuals, "V_DOT2_F32_F16, V_DOT4_I32_I8 and their relatives");
  require_amd();
  for (const Kernel& builtin : compile(dot_products())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

// Apart from the others, since a compiler that cannot lower it ends the process.
TEST_CASE("Unit_amdgcn_fdot2c_f32_bf16", "[builtins]") {
  cite(isa_manuals, "V_DOT2C_F32_BF16");
  require_amd();
  const Builtin dot =
      float_dot<bfloat16_type, float_type>("fdot2c_f32_bf16", "$(any(a), any(b), any(c), false)");
  for (const Kernel& builtin : compile({dot})) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

double number(Bits bits) { return float_type.to_double(bits); }

// Converts a and b to the two halves of a word.
Model convert_pair(const std::function<Result(Bits)>& convert) {
  return lanewise([=](Bits a, Bits b, Bits) -> Result {
    const Result low = convert(a);
    const Result high = convert(b);
    if (!low || !high) return std::nullopt;
    return low_bits(*low, 16) | low_bits(*high, 16) << 16;
  });
}

Result half_toward_zero(Bits bits) {
  if (float_type.is_nan(bits)) return std::nullopt;
  const Bits nearest = half_type.from_double(number(bits));
  return std::abs(half_type.to_double(nearest)) > std::abs(number(bits)) ? nearest - 1 : nearest;
}

// Within a quarter of a step from a code, so far from a tie; and past both ends.
template <int steps>
Bits near_a_code(Random& random) {
  const auto code = static_cast<double>(random.between(-steps - steps / 8, steps + steps / 8));
  return float_type.from_double((code + random.unit() / 2 - 0.25) / steps);
}

Model normalize(double least, int steps) {
  return convert_pair(
      [=](Bits bits) { return std::llround(std::clamp(number(bits), least, 1.0) * steps); });
}

Model narrow(bool is_signed) {
  return convert_pair(
      [=](Bits bits) { return saturate(element(bits, 0, 32, is_signed), 16, is_signed); });
}

Bits near_16_bits(Random& random) {
  return random.below(2) == 0 ? any_word(random) : low_bits(random.between(-70'000, 70'000), 32);
}

Bits whole_byte(Random& random) {
  return float_type.from_double(static_cast<double>(random.below(256)));
}

Builtins packed_conversions() {
  const auto both = [](const Operand& operand) { return std::array<Operand, 3>{operand, operand}; };
  // With no random bits, a number that the format holds must come back as it was.
  const auto stochastic = [](const std::string& format) {
    return Builtin{fmt::format("cvt_sr_{}_f32", format),
                   fmt::format("__builtin_amdgcn_cvt_f32_{}($(any(a), 0, c, 2), 2)", format),
                   lanewise([](Bits a, Bits, Bits) { return a; }),
                   {{{small_float}}},
                   if_declared};
  };
  return {stochastic("fp8"),
          stochastic("bf8"),
          {"cvt_pkrtz", "$(any(a), any(b))", convert_pair(half_toward_zero), both({any_float})},
          {"cvt_pknorm_i16", "$(any(a), any(b))", normalize(-1, 32767), both({near_a_code<32767>}),
           if_declared},
          {"cvt_pknorm_u16", "$(any(a), any(b))", normalize(0, 65535), both({near_a_code<65535>}),
           if_declared},
          {"cvt_pk_i16", "$(a, b)", narrow(true), both({near_16_bits})},
          {"cvt_pk_u16", "$(a, b)", narrow(false), both({near_16_bits})},
          {"cvt_pk_u8_f32",
           "$(any(a), b, c)",
           lanewise([](Bits a, Bits b, Bits c) {
             return pack(4, 8, [&](unsigned at) {
               return at == b % 4 ? int64_t(number(a)) : element(c, at, 8);
             });
           }),
           {{{whole_byte}, {below<8>}}}},
          {"cvt_off_f32_i4",
           "$(a)",
           lanewise([](Bits a, Bits, Bits) {
             return float_type.from_double(static_cast<double>(element(a, 0, 4, true)) / 16);
           }),
           {},
           if_declared}};
}

TEST_CASE("Unit_amdgcn_packed_conversions", "[builtins]") {
  cite(isa_manuals, "V_CVT_PKRTZ_F16_F32, V_CVT_PKNORM_I16_F32 and their relatives");
  require_amd();
  for (const Kernel& builtin : compile(packed_conversions())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

}  // namespace
}  // namespace builtins
