#include "inputs.hh"

#include <algorithm>
#include <cmath>
#include <hip_test/level.hh>
#include <hip_test/random.hh>
#include <iterator>
#include <numbers/number.hh>

namespace hip_test::complex {
namespace {

using numbers::Format;
using numbers::rounded;

std::vector<double> special_parts(const Format& format, int arity) {
  std::vector<double> parts{0, -3, HUGE_VAL, NAN};
  if (arity <= 2) {
    parts.insert(parts.end(), {-0.0, -HUGE_VAL, numbers::magnitude_of(format, 1),
                               numbers::largest_finite(format)});
  }
  // Ties, and the edges of float, for the narrowing conversion.
  if (arity == 1) {
    parts.insert(parts.end(), {1 + 0x1p-24, 1 + 0x3p-24, 0x1p-150, -0x3p-150, 0x1.ffffffp127});
  }
  for (double& part : parts) part = rounded(format, part);
  return parts;
}

std::vector<Operands> special_inputs(const Format& format, int arity) {
  const std::vector<double> parts = special_parts(format, arity);
  std::vector<Operands> product(1);
  constexpr Number Operands::* operands[] = {&Operands::p, &Operands::q, &Operands::r};
  for (int i = 0; i < arity; ++i) {
    std::vector<Operands> longer;
    for (Operands input : product) {
      for (const double re : parts) {
        for (const double im : parts) {
          input.*operands[i] = {re, im};
          longer.push_back(input);
        }
      }
    }
    product = std::move(longer);
  }
  return product;
}

// Huge or tiny, yet with a square well inside the format. A sample can miss so narrow a range.
std::vector<Operands> inputs_near_root_of_range(const Format& format, int arity) {
  const int edge = format.max_exponent() / 2 - 6;
  std::vector<Operands> inputs;
  for (const int exponent : {-edge, edge}) {
    const Number z{std::ldexp(1.5, exponent), std::ldexp(-1.25, exponent)};
    inputs.push_back({z, arity > 1 ? z : Number{}, arity > 2 ? z : Number{}});
  }
  return inputs;
}

}  // namespace

Format format_of(const Function& function) {
  return function.of_float ? numbers::binary32 : numbers::binary64;
}

std::vector<Operands> inputs_for(const Function& function, int arity) {
  const Format format = format_of(function);
  std::vector<Operands> inputs = special_inputs(format, arity);
  std::ranges::copy(inputs_near_root_of_range(format, arity), std::back_inserter(inputs));
  Random random(function.name);
  const auto draw = [&](int reach) {
    const int exponent = random.between(-reach, reach);
    const auto part = [&] {
      const int smaller_by = random.below(4) == 0 ? random.below(format.precision() + 8) : 0;
      const double size = 1 + random.unit();
      return rounded(format,
                     std::ldexp(random.below(2) == 0 ? size : -size, exponent - smaller_by));
    };
    return Number{part(), part()};
  };
  for (int i = by_level(1 << 11, 1 << 14, 1 << 17); i > 0; --i) {
    const int reach = i % 4 == 0 ? format.max_exponent() : i % 4 == 1 ? 16 : 1;
    Operands input{draw(reach), arity > 1 ? draw(reach) : Number{},
                   arity > 2 ? draw(reach) : Number{}};
    if (arity > 1 && i % 16 == 2) input.q = {input.p.im, input.p.re};
    if (arity > 1 && i % 16 == 3) input.q = {-input.p.re, input.p.im};
    inputs.push_back(input);
  }
  return inputs;
}

}  // namespace hip_test::complex
