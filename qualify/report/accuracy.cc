#include "accuracy.hh"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace qualify {
namespace {

// Both axes are logarithmic from 1/4 to 1024 ULP, with a place before and one after for the rest.
constexpr int least_exponent = -2;
constexpr int greatest_exponent = 10;
constexpr double last_step = greatest_exponent - least_exponent + 2;
constexpr double left = 70, right = 880, top = 16, bottom = 316;

double step_of(std::optional<double> ulp) {
  if (!ulp || *ulp > std::exp2(greatest_exponent)) return last_step;
  return *ulp <= 0 ? 0 : std::max(std::log2(*ulp) - least_exponent + 1, 0.0);
}

double x_at(double step) { return left + (right - left) * step / last_step; }

double y_at(double step) { return bottom - (bottom - top) * step / last_step; }

double ulp_at(int step) { return step == 0 ? 0 : std::exp2(step - 1 + least_exponent); }

std::string label_at(int step) {
  return step == last_step ? "more" : fmt::format("{}", ulp_at(step));
}

bool is_beyond(const Accuracy& entry) { return entry.misses > 0; }

std::string describe_bound(const Accuracy& entry) {
  return entry.bound ? fmt::format("{:g}", *entry.bound) : "none";
}

// Many bounds count from the rounded result, which is itself up to half an ULP from the exact one.
void shade_beyond(Markup& page) {
  page.add(R"(<path class=beyond d="M{} {})", left, top);
  for (int step = 0; step <= last_step; ++step) {
    page.add("L{:.1f} {:.1f}", x_at(step), y_at(step_of(ulp_at(step) + 0.5)));
  }
  page.add(R"(Z"/>)");
}

void add_axes(Markup& page) {
  for (int step = 0; step <= last_step; ++step) {
    page.add(R"(<path class=grid d="M{:.1f} {}V{}M{} {:.1f}H{}"/>)", x_at(step), top, bottom, left,
             y_at(step), right);
    page.add(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x_at(step), bottom + 20,
             step == last_step ? "more, or none" : label_at(step));
    page.add(R"(<text x="{}" y="{:.1f}" text-anchor="end">{}</text>)", left - 10, y_at(step) + 4,
             label_at(step));
  }
  page.add(R"(<text x="{}" y="{}" text-anchor="middle">published bound, ULP</text>)",
           (left + right) / 2, bottom + 42);
  page.add(R"svg(<text transform="translate(14 {}) rotate(-90)" text-anchor="middle">)svg"
           "largest error, ULP</text>",
           (top + bottom) / 2);
  page.add(R"(<text x="{}" y="{}">over ½ ULP beyond the bound</text>)", left + 12, top + 16);
}

void add_plot(Markup& page, const std::vector<const Accuracy*>& worst_first) {
  page.add(R"(<svg viewBox="0 0 930 366" role=img aria-label="Error against bound">)");
  shade_beyond(page);
  add_axes(page);
  for (auto next = worst_first.rbegin(); next != worst_first.rend(); ++next) {
    const Accuracy& entry = **next;
    page.add(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="4">)",
             is_beyond(entry) ? "fail" : (entry.bound ? "pass" : "skip"),
             x_at(step_of(entry.bound)), y_at(step_of(entry.max_ulp)));
    page.add("<title>{}: {} ULP, bound {}</title></circle>\n", entry.function,
             describe_error(entry), describe_bound(entry));
  }
  page.add("</svg>\n");
}

void add_table(Markup& page, const std::vector<const Accuracy*>& worst_first) {
  page.add("<details><summary>Each function, nearest to its bound first</summary>");
  page.open_table({"Function", ">Error", ">Bound", ">Misses", ">Inputs", "Worst input", "Metric",
                   "Source of the bound"});
  for (const Accuracy* entry : worst_first) {
    page.add(R"(<tr><td class="{}">{}<td class=n>{}<td class=n>{}<td class=n>{}<td class=n>{})",
             is_beyond(*entry) ? "fail" : "", entry->function, describe_error(*entry),
             describe_bound(*entry), entry->misses, with_commas(entry->inputs));
    page.add("<td><code>{}</code><td>{}<td>{}\n", entry->worst_input, entry->metric, entry->source);
  }
  page.close_table();
  page.add("</details>\n");
}

}  // namespace

void add_accuracy(Markup& page, const Results& results) {
  std::vector<const Accuracy*> entries;
  for (const TestResult& test : results.tests) {
    for (const Accuracy& entry : test.accuracy) entries.push_back(&entry);
  }
  if (entries.empty()) return;
  std::ranges::stable_sort(entries, std::greater{}, [](const Accuracy* entry) {
    return std::tuple(is_beyond(*entry), entry->bound.has_value(),
                      step_of(entry->max_ulp) - step_of(entry->bound));
  });
  const auto beyond = std::ranges::count_if(entries, [](auto* entry) { return is_beyond(*entry); });
  page.add("<h2>Accuracy</h2><p>{}, a dot each; {} with wrong results, in red.</p>\n",
           count_of(entries.size(), "function"), beyond);
  add_plot(page, entries);
  add_table(page, entries);
}

}  // namespace qualify
