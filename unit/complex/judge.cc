#include "judge.hh"

#include <algorithm>
#include <cmath>
#include <complex>
#include <hip_test/test.hh>
#include <sweep/parallel.hh>

#include "inputs.hh"

namespace hip_test::complex {
namespace {

constexpr Document complex_api{
    "HIP complex math API",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/reference/complex_math_api.html"};

constexpr double rough_ulps = 256;
constexpr int margin_exponent = 8;
constexpr int long_double_bits = 64;

using Exact = std::complex<long double>;

class Mpc {
 public:
  Mpc(mpfr_prec_t precision, Number number) {
    mpc_init2(value_, precision);
    mpc_set_d_d(value_, number.re, number.im, MPC_RNDNN);
  }
  ~Mpc() { mpc_clear(value_); }
  Mpc(const Mpc&) = delete;
  Mpc& operator=(const Mpc&) = delete;

  mpc_ptr get() { return value_; }

 private:
  mpc_t value_;
};

std::vector<Exact> exact_results(Oracle oracle, const std::vector<Operands>& inputs,
                                 int precision) {
  std::vector<Exact> results(inputs.size());
  sweep::in_parallel(inputs.size(), 256, [&](std::size_t i) {
    const Operands& in = inputs[i];
    Mpc result(precision, {});
    oracle(result.get(), Mpc(53, in.p).get(), Mpc(53, in.q).get(), Mpc(53, in.r).get());
    results[i] = {mpfr_get_ld(mpc_realref(result.get()), MPFR_RNDN),
                  mpfr_get_ld(mpc_imagref(result.get()), MPFR_RNDN)};
  });
  return results;
}

struct Results {
  std::string subject;
  std::vector<Number> values;
};

std::vector<Results> results_of(const Function& function, const std::vector<Operands>& inputs) {
  const Output<Number> output(inputs.size());
  launch(function.kernel, covering(inputs.size()), Input<Operands>(inputs), inputs.size(), output);
  std::vector<Number> host(inputs.size());
  std::ranges::transform(inputs, host.begin(), function.on_host);
  return {{std::string(function.name), output.read()},
          {fmt::format("{} on the host", function.name), host}};
}

std::string text_of(const Number& z) { return fmt::format("({:a}, {:a})", z.re, z.im); }

std::string text_of(const Operands& in, int arity) {
  return text_of(in.p) + (arity > 1 ? ", " + text_of(in.q) : "") +
         (arity > 2 ? ", " + text_of(in.r) : "");
}

std::string mismatch(const Operands& in, int arity, Exact exact, const Number& got) {
  return fmt::format("at {}: expected ({:.17g}, {:.17g}), got ({}, {})", text_of(in, arity),
                     exact.real(), exact.imag(), got.re, got.im);
}

long double modulus(const Number& z) { return std::abs(Exact(z.re, z.im)); }

// Of the moduli that are not zero, the exponent farthest from 0. An infinity's is the greatest.
int farthest_exponent(std::initializer_list<long double> moduli) {
  int farthest = 0;
  for (const long double size : moduli) {
    if (size == 0) continue;
    farthest = std::max(farthest, std::isfinite(size) ? std::abs(std::ilogb(size)) : INT32_MAX);
  }
  return farthest;
}

void judge_approximations(const Format& format, int arity, const std::vector<Operands>& inputs,
                          const std::vector<Exact>& exact, const Results& results) {
  Tally nans(results.subject + ", NaN operands");
  Tally extreme(results.subject + ", huge or tiny operands");
  Tally ordinary(results.subject + ", ordinary operands");
  Accuracy accuracy{.function = results.subject,
                    .metric = "no published bound (256 ULP of the modulus)",
                    .source = std::string(complex_api.title)};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [p, q, r] = inputs[i];
    const Number& got = results.values[i];
    const auto explain = [&] { return mismatch(inputs[i], arity, exact[i], got); };
    const std::initializer_list<long double> moduli{modulus(p), modulus(q), modulus(r)};
    // HIP does not promise the infinities of C's Annex G.
    if (std::ranges::count(moduli, HUGE_VALL) != 0) continue;
    if (std::isnan(modulus(p) + modulus(q) + modulus(r))) {
      nans.expect(std::isnan(got.re) || std::isnan(got.im), explain);
      continue;
    }
    // A sum may cancel, so its error is measured against its terms.
    const long double size = arity == 3 ? modulus(p) * modulus(q) + modulus(r) : std::abs(exact[i]);
    const int farthest = farthest_exponent(moduli);
    if (std::max(farthest, farthest_exponent({size})) > format.max_exponent - margin_exponent)
      continue;
    const long double distance = std::abs(Exact(got.re, got.im) - exact[i]);
    double error = distance == 0 ? 0 : HUGE_VAL;
    if (size != 0 && !std::isnan(distance)) {
      error = std::ldexp(distance, format.precision - 1 - std::ilogb(size));
    }
    const bool is_ordinary = farthest < format.max_exponent / 2 - margin_exponent;
    (is_ordinary ? ordinary : extreme).expect(error <= rough_ulps, explain);
    if (error <= accuracy.max_ulp) continue;
    accuracy.max_ulp = error;
    accuracy.worst_input = text_of(inputs[i], arity);
  }
  for (const Tally* tally : {&nans, &extreme, &ordinary}) {
    accuracy.inputs += tally->checked();
    accuracy.misses += tally->wrong();
    CHECK_THAT(*tally, AllRight());
  }
  record(accuracy);
}

}  // namespace

void check_each_part(std::string_view family, int arity, Oracle oracle, double (*then)(double)) {
  cite(complex_api, family);
  for (const Function& function : functions()) {
    if (function.family != family) continue;
    const Format& format = format_of(function);
    const auto expected = [&](long double part) {
      const double rounded = format.rounded(static_cast<double>(part));
      return then == nullptr ? rounded : then(rounded);
    };
    const std::vector<Operands> inputs = inputs_for(function, arity);
    const std::vector<Exact> exact = exact_results(oracle, inputs, format.precision);
    for (const auto& [subject, values] : results_of(function, inputs)) {
      Tally tally(subject);
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Number due{expected(exact[i].real()), expected(exact[i].imag())};
        const Number& got = values[i];
        tally.expect(same_value(got.re, due.re) && same_value(got.im, due.im),
                     [&] { return mismatch(inputs[i], arity, {due.re, due.im}, got); });
      }
      CHECK_THAT(tally, AllRight());
    }
  }
}

void check_approximation(std::string_view family, int arity, Oracle oracle) {
  cite(complex_api, family);
  for (const Function& function : functions()) {
    if (function.family != family) continue;
    const std::vector<Operands> inputs = inputs_for(function, arity);
    const std::vector<Exact> exact = exact_results(oracle, inputs, long_double_bits);
    for (const Results& results : results_of(function, inputs)) {
      judge_approximations(format_of(function), arity, inputs, exact, results);
    }
  }
}

}  // namespace hip_test::complex
