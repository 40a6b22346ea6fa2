#include "boundaries.hh"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace hip_test::sweep {
namespace {

using Column = std::vector<std::uint64_t>;

template <class T>
class Reals {
 public:
  void add(std::initializer_list<double> values) {
    for (const double value : values) add_both_signs(static_cast<T>(value));
  }

  void add_with_neighbours(std::initializer_list<double> values) {
    for (const double value : values) {
      const auto middle = static_cast<T>(value);
      add_both_signs(std::nextafter(middle, T{0}));
      add_both_signs(middle);
      add_both_signs(std::nextafter(middle, std::numeric_limits<T>::infinity()));
    }
  }

  Column distinct() {
    std::sort(bits_.begin(), bits_.end());
    bits_.erase(std::unique(bits_.begin(), bits_.end()), bits_.end());
    return bits_;
  }

 private:
  void add_both_signs(T value) { bits_.insert(bits_.end(), {to_bits(value), to_bits<T>(-value)}); }

  Column bits_;
};

template <class T>
void add_landmarks(Reals<T>& reals) {
  using Limits = std::numeric_limits<T>;
  // Where exponentials overflow, turn subnormal and vanish, and where sinh and cosh overflow.
  for (const double edge : {Limits::max(), Limits::min(), Limits::denorm_min()}) {
    const double ln = std::fabs(std::log(edge));
    reals.add_with_neighbours({ln, ln + std::numbers::ln2, std::log2(edge), std::log10(edge),
                               std::sqrt(ln), std::sqrt(2 * ln), std::sqrt(edge)});
  }
  for (int i = 1; i <= 16; ++i) {
    reals.add_with_neighbours({i / 2.0, i / 16.0, i * std::numbers::pi / 4});
  }
  // Where conversions to integers change their ways.
  for (const int exponent : {22, 23, 24, 31, 32, 51, 52, 53, 63}) {
    reals.add_with_neighbours({std::ldexp(1.0, exponent)});
  }
  // The first zeros of J0, J1, Y0, Y1 and lgamma, and where tgamma overflows.
  reals.add_with_neighbours({2.404825557695773, 3.831705970207512, 0.8935769662791675,
                             2.197141326031017, 2.457024738220801, 35.04009628, 171.6243769563027});
  // Very near multiples of pi / 2: hard for the reduction of arguments.
  reals.add({0x1.f37c8ap95, 0x1.6ac5b262ca1ffp849});
  // Each once showed a defect that few inputs have: of erfcx, tgammaf and erfinvf.
  reals.add({27.284429111150217, 44.85, 0x1.aaf72p-1});
  // Where CUDA passes its bounds for cyl_bessel_i0, cyl_bessel_i1, erfcinv, lgamma and normcdfinv.
  reals.add({8.926267800805432, 10.433435610026434, 1.7656560739090294e-08, 2.1669090259367376,
             4.816444948273889e-05});
  for (int exponent = Limits::min_exponent - Limits::digits; exponent < Limits::max_exponent;
       exponent += std::abs(exponent) < 64 ? 1 : Limits::max_exponent / 64) {
    reals.add({std::ldexp(1.0, exponent)});
  }
}

// The more operands, the fewer values for each, since all combinations are taken.
template <class T>
Column real_column(int arity) {
  using Limits = std::numeric_limits<T>;
  Reals<T> reals;
  reals.add({0, 1, HUGE_VAL, NAN});
  if (arity <= 3) reals.add({Limits::denorm_min(), Limits::max(), 1 + Limits::epsilon()});
  // Its square vanishes, which showed a defect of rnorm.
  if (arity == 3) reals.add({Limits::min() / Limits::epsilon()});
  if (arity <= 2) {
    reals.add_with_neighbours({1, Limits::min(), 2 / Limits::epsilon()});
    reals.add({0.5, 1.5, 2, 2.5, 3, 10, Limits::epsilon() / 2, 3 * Limits::denorm_min()});
    // Subnormals at which 1 / x overflows, but 2 / (pi x) does not, and at which neither does.
    // CUDA's yn(10, 3.8e-309) was finite.
    reals.add({Limits::min() * 0.1708, Limits::min() / 2});
    // Where ROCm's jn(128, x) was wrong but not NaN.
    reals.add({0.2459400803210485, 83.80485});
  }
  if (arity == 1) add_landmarks(reals);
  return reals.distinct();
}

Column integer_column(const Range& range) {
  if (range.kind == Range::order) {
    Column orders;
    for (auto order = std::lround(range.low); order <= std::lround(range.high); ++order) {
      orders.push_back(order);
    }
    return orders;
  }
  // No float holds 2^24 + 1, which is odd.
  std::vector<std::int64_t> sizes{
      1,   2,   3,    10,   23,   24,   126,  127,  128,           149,
      150, 277, 1022, 1023, 1024, 1074, 1075, 2098, (1 << 24) + 1, INT32_MAX};
  Column column{0, static_cast<std::uint64_t>(INT32_MIN)};
  if (range.kind == Range::long_exponent) {
    sizes.insert(sizes.end(), {1LL << 31, 1LL << 32, (1LL << 32) + 1, INT64_MAX});
    column.push_back(INT64_MIN);
  }
  for (const std::uint64_t size : sizes) column.insert(column.end(), {size, -size});
  return column;
}

// Where CUDA passes its bounds for rnorm3d, rnorm4d and rnorm4df. So many operands have too many
// combinations for these to join the columns.
void add_hard_tuples(const Function& function, std::vector<Operands>& inputs) {
  const std::vector<double> tuples[] = {
      {0.08831656124931779, -90.51172725249424, 90.51922223408098},
      {-17.70018584444714, -14.68530900459738, -90.85260974459815, -90.66335759899363},
      {3.72052217F, 90.5578308F, 15.2059593F, -90.5318298F}};
  for (const std::vector<double>& tuple : tuples) {
    if (std::ssize(tuple) != function.domain.real_operands()) continue;
    std::ranges::transform(tuple, inputs.emplace_back().bits, [&](double value) {
      return function.is_float() ? to_bits(static_cast<float>(value)) : to_bits(value);
    });
  }
}

}  // namespace

std::vector<Operands> boundaries(const Function& function) {
  const int arity = function.arity();
  const Column reals = function.is_float() ? real_column<float>(arity) : real_column<double>(arity);
  std::vector<Operands> product(1);
  for (int i = 0; i < arity; ++i) {
    const Range& range = function.domain.operand[i];
    std::vector<Operands> longer;
    for (const std::uint64_t bits : range.kind == Range::real ? reals : integer_column(range)) {
      for (Operands operands : product) {
        operands.bits[i] = bits;
        longer.push_back(operands);
      }
    }
    product = std::move(longer);
  }
  add_hard_tuples(function, product);
  return product;
}

}  // namespace hip_test::sweep
