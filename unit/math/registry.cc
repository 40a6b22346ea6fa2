#include "registry.hh"

#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <functional>
#include <hip_test/test.hh>
#include <string>
#include <string_view>
#include <sweep/sweep.hh>

namespace hip_test::math {
namespace {

class Invoker final : public Catch::ITestInvoker {
 public:
  explicit Invoker(std::function<void()> body) : body_(std::move(body)) {}
  void invoke() const override { body_(); }

 private:
  std::function<void()> body_;
};

void add_test(const Origin& origin, std::function<void()> body) {
  const std::string name = fmt::format("Unit_{}_{}", origin.function, origin.scenario);
  const bool smoke = name == "Unit_sinf_accuracy" || name == "Unit_pow_accuracy";
  const Catch::AutoReg registered(Catch::Detail::make_unique<Invoker>(std::move(body)),
                                  {origin.file, origin.line}, {},
                                  {name, smoke ? "[math][smoke]" : "[math]"});
}

std::string subject_of(const Origin& origin) {
  if (std::string_view(origin.scenario) == "accuracy") return origin.function;
  return fmt::format("{} ({})", origin.function, origin.scenario);
}

}  // namespace

Row::Row(Oracle exact_result, const ByWidth<Domain>& ordinary, const Bounds& of_amd,
         const Bounds& of_nvidia)
    : Row(exact_result, ordinary, on_amd ? of_amd : of_nvidia) {}

Row::Row(Oracle exact_result, const ByWidth<Domain>& ordinary, const Bounds& of_both)
    : oracle(exact_result), domains(ordinary), bounds(of_both) {}

Registration::Registration(const Origin& origin, Format format, Kernel kernel, bool screens,
                           const Row& row) {
  const bool narrow = format == Format::binary32;
  const Function function{subject_of(origin),
                          format,
                          kernel,
                          screens,
                          row.oracle,
                          narrow ? row.domains.of_float : row.domains.of_double,
                          narrow ? row.bounds.of_float : row.bounds.of_double};
  add_test(origin, [function] { check(function, run(function, plan_for(function))); });
}

Registration::Registration(const Origin& origin, const char* reason_to_skip) {
  add_test(origin, [reason_to_skip] { skip(reason_to_skip); });
}

}  // namespace hip_test::math
