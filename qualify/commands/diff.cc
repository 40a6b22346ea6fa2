#include <algorithm>
#include <cmath>

#include "qualify/commands.hh"
#include "qualify/results/directory.hh"

namespace qualify {
namespace {

enum class Change { regression, fix, new_skip, other, added, removed, accuracy, measurement };

constexpr std::array<std::string_view, 8> titles{
    "Regressions", "Fixes",       "New skips",           "Other changes of status",
    "Only in NEW", "Only in OLD", "Accuracy that moved", "Measurements that moved"};

// How bad the stack looks. An unexpected pass is the list's fault, and not the stack's.
enum class Health { unknown, sound, known_defect, broken };

Health health_of(const TestResult& test) {
  if (!was_judged(test.status)) return Health::unknown;
  if (test.status != Status::pass && test.status != Status::unexpected_pass &&
      test.status != Status::known_defect) {
    return Health::broken;
  }
  return test.defects.empty() && test.status != Status::known_defect ? Health::sound
                                                                     : Health::known_defect;
}

bool has_further_defect(const TestResult& test, const TestResult& other) {
  return std::ranges::any_of(test.defects, [&](const Defect& defect) {
    return std::ranges::count(other.defects, defect.id, &Defect::id) == 0;
  });
}

std::optional<Change> classify(const TestResult& before, const TestResult& after) {
  const Health was = health_of(before);
  const Health is = health_of(after);
  if (is == Health::broken && was != Health::broken) return Change::regression;
  if (is == Health::known_defect && was == Health::sound) return Change::regression;
  if (is == Health::known_defect && was == Health::known_defect) {
    if (has_further_defect(after, before)) return Change::regression;
    if (has_further_defect(before, after)) return Change::fix;
  }
  if (is == Health::sound && was > Health::sound && before.status != Status::missing) {
    return Change::fix;
  }
  if (is == Health::unknown && was != Health::unknown) return Change::new_skip;
  if (before.status != after.status) return Change::other;
  return std::nullopt;
}

std::string describe(const TestResult& test) {
  Strings ids;
  for (const Defect& defect : test.defects) ids.push_back(defect.id);
  const std::string status(name_of(test.status));
  return ids.empty() ? status : fmt::format("{} ({})", status, join(ids, ", "));
}

bool has_moved(const Accuracy& before, const Accuracy& after) {
  constexpr double least_ulp = 0.01;
  if ((before.misses > 0) != (after.misses > 0)) return true;
  if (!before.max_ulp || !after.max_ulp) return before.max_ulp != after.max_ulp;
  return std::abs(*after.max_ulp - *before.max_ulp) >= least_ulp;
}

// The spread within a run can be nil, so a part of the median is the least noise that we assume.
bool has_moved(const Measurement& before, const Measurement& after) {
  constexpr double least_noise = 0.02;
  const double noise =
      std::max(before.spread + after.spread, least_noise * std::abs(before.median));
  return before.unit == after.unit && std::abs(after.median - before.median) > noise;
}

std::string describe(const Accuracy& before, const Accuracy& after) {
  std::string text = fmt::format("{}: {} -> {} ULP", after.function, describe_error(before),
                                 describe_error(after));
  if (after.bound) text += fmt::format(", bound {:g}", *after.bound);
  if (before.misses + after.misses > 0) {
    text += fmt::format(", misses {} -> {}", before.misses, after.misses);
  }
  return text;
}

std::string describe(const Measurement& before, const Measurement& after) {
  const bool better = (after.median > before.median) == after.higher_is_better;
  return fmt::format("{}: {} -> {} {} ({})", after.name, rounded(before.median),
                     rounded(after.median), after.unit, better ? "better" : "worse");
}

class Comparison {
 public:
  Comparison(const Results& before, const Results& after)
      : emulated_(before.environment.emulated || after.environment.emulated) {
    for (const TestResult& test : after.tests) {
      if (const TestResult* earlier = find_test(before, test.name)) {
        compare(*earlier, test);
      } else {
        add(health_of(test) == Health::broken ? Change::regression : Change::added, "absent", test);
      }
    }
    for (const TestResult& test : before.tests) {
      if (find_test(after, test.name) == nullptr) lines_[Change::removed].push_back(test.name);
    }
  }

  void print() const {
    for (const auto& [change, lines] : lines_) {
      const bool meaningless = change == Change::measurement && emulated_;
      say(fmt::format("\n{} ({}){}\n{}", titles.at(std::size_t(change)), lines.size(),
                      meaningless ? ", meaningless: the GPU is emulated" : "",
                      indent(join(lines, "\n"))));
    }
    say(fmt::format("\n{}, {} fixed, {}", count_of(count(Change::regression), "regression"),
                    count(Change::fix), count_of(count(Change::new_skip), "new skip")));
  }

  [[nodiscard]] std::size_t count(Change change) const {
    return lines_.contains(change) ? lines_.at(change).size() : 0;
  }

 private:
  void add(Change change, const std::string& before, const TestResult& after) {
    std::string line = fmt::format("{}: {} -> {}", after.name, before, describe(after));
    if (change == Change::regression || change == Change::new_skip) {
      line += '\n' + indent(first_line(after.message));
    }
    lines_[change].push_back(std::move(line));
  }

  void compare(const TestResult& before, const TestResult& after) {
    if (const auto change = classify(before, after)) add(*change, describe(before), after);
    compare(Change::accuracy, before.accuracy, after.accuracy, &Accuracy::function);
    compare(Change::measurement, before.measurements, after.measurements, &Measurement::name);
  }

  // Figures that share a name are paired in their order.
  template <class Figure>
  void compare(Change change, const std::vector<Figure>& before, const std::vector<Figure>& after,
               std::string Figure::* name) {
    std::multimap<std::string_view, const Figure*> unpaired;
    for (const Figure& figure : before) unpaired.emplace(figure.*name, &figure);
    for (const Figure& figure : after) {
      const auto [earlier, end] = unpaired.equal_range(figure.*name);
      if (earlier == end) continue;
      if (has_moved(*earlier->second, figure)) {
        lines_[change].push_back(describe(*earlier->second, figure));
      }
      unpaired.erase(earlier);
    }
  }

  bool emulated_;
  std::map<Change, Strings> lines_;
};

}  // namespace

int diff_command(const std::string& old_directory, const std::string& new_directory) {
  const Results before = load_results(old_directory);
  const Results after = load_results(new_directory);
  say(fmt::format("OLD: {}\nNEW: {}", Counts(before.tests).describe(),
                  Counts(after.tests).describe()));
  for (const std::string& difference : differing_facts(before, after)) say(indent(difference));

  const Comparison comparison(before, after);
  comparison.print();
  return comparison.count(Change::regression) > 0 ? config::exit_unexpected : config::exit_expected;
}

}  // namespace qualify
