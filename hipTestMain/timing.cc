// Time budgets and measurements.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <hip_test/budget.hh>
#include <hip_test/level.hh>
#include <hip_test/measure.hh>
#include <stdexcept>
#include <utility>

#include "options.hh"

namespace hip_test {
namespace {

double quantile(const std::vector<double>& sorted, double fraction) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

}  // namespace

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

TimeBudget::TimeBudget() : end_(seconds_now() + options().duration_seconds) {}

TimeBudget TimeBudget::share(double fraction) {
  TimeBudget budget;
  budget.end_ -= (1 - fraction) * options().duration_seconds;
  return budget;
}

bool TimeBudget::remains() { return !std::exchange(asked_, true) || seconds_now() < end_; }

Measurement summarize(Measurement figure, std::vector<double> samples) {
  if (samples.empty()) throw std::invalid_argument(figure.name + ": there are no samples");
  std::ranges::sort(samples);
  figure.median = quantile(samples, 0.5);
  figure.spread = quantile(samples, 0.75) - quantile(samples, 0.25);
  figure.samples = samples.size();
  return figure;
}

double measure(const Measurement& figure, const std::function<double()>& sample) {
  for (int warm_up = by_level(1, 2, 3); warm_up > 0; --warm_up) sample();
  std::vector<double> samples(by_level<std::size_t>(5, 11, 21));
  std::ranges::generate(samples, sample);
  const Measurement summary = summarize(figure, std::move(samples));
  record(summary);
  return summary.median;
}

double time_of(const std::function<void()>& work) {
  const double start = seconds_now();
  work();
  return seconds_now() - start;
}

}  // namespace hip_test
