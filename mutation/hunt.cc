#include "hunt.hh"

#include <algorithm>
#include <array>
#include <set>

#include "qualify/run/devices.hh"
#include "walk.hh"

namespace mutation {
namespace {

constexpr double baseline_timeout_seconds = 600;

// A mutant that only ever kills or hangs tests would otherwise take hours.
constexpr int most_deaths = 6;

// Why a test may catch a mutant, the likeliest reason first.
enum class Lead { hinted, reaches, neighbour };

struct Rank {
  Lead lead;
  int cost;
};

class Hunt {
 public:
  Hunt(Family& family, const Suite& suite, const std::vector<TestCase>& tests, const Hints& hints)
      : family_(family), suite_(suite), hints_(hints) {
    for (const TestCase& test : tests) by_executable_[test.executable].push_back(&test);
  }

  std::vector<Walk> survey(const std::string& gpu) {
    const auto take = [this](const TestResult& result) {
      if (result.status == Status::fail || has_died(result.status)) {
        fail("{} fails with nothing planted, so it would prove nothing:\n{}", result.name,
             result.message);
      }
      seconds_[result.name] = std::max(seconds_[result.name], result.seconds);
      return true;
    };
    const auto note_reach = [this, gpu](const TestCase& test, const Record& record) {
      const auto mutant = std::ranges::find(family_.mutants, record.fault, &Mutant::name);
      if (mutant == family_.mutants.end()) return;
      TestList& reached = mutant->reached[gpu];
      if (reached.empty() || reached.back() != &test) reached.push_back(&test);
    };

    std::vector<Walk> walks;
    walks.reserve(by_executable_.size());
    for (const auto& [executable, list] : by_executable_) {
      walks.push_back({{{list, variables_for(gpu), baseline_timeout_seconds}},
                       take,
                       {{family_.records_variable}, note_reach}});
    }
    return walks;
  }

  Walk chase(Mutant& mutant) {
    Walk walk{.legs = legs_for(mutant)};
    if (!walk.legs.empty()) mutant.fate = Fate::survived;
    if (family_.records_while_planted) walk.tap.variables = {family_.records_variable};
    walk.take = [&mutant, deaths = 0](const TestResult& result) mutable {
      const Fate fate = result.status == Status::fail      ? Fate::caught
                        : result.status == Status::crash   ? Fate::crashed
                        : result.status == Status::timeout ? Fate::hung
                                                           : Fate::survived;
      if (fate > mutant.fate) {
        mutant.fate = fate;
        mutant.test = result.name;
      }
      if (has_died(result.status)) ++deaths;
      return fate != Fate::caught && deaths < most_deaths;
    };
    walk.ended = [&mutant] {
      say(fmt::format("{:<9} {} {}", name_of(mutant.fate), mutant.name, mutant.test));
    };
    return walk;
  }

 private:
  [[nodiscard]] Variables variables_for(const std::string& gpu) const {
    Variables variables = emulator_variables(suite_, {gpu});
    variables.insert(family_.variables.begin(), family_.variables.end());
    return variables;
  }

  // What happens once in a process, such as loading code, is put down to one test alone. So the
  // other tests of its executable get a turn too, last of all.
  [[nodiscard]] std::set<const TestCase*> with_neighbours(const TestList& reached) const {
    std::set<const TestCase*> all;
    for (const TestCase* test : reached) {
      const TestList& neighbours = by_executable_.at(test->executable);
      all.insert(neighbours.begin(), neighbours.end());
    }
    return all;
  }

  // Likely and cheap tests come first.
  [[nodiscard]] Rank rank_of(const TestCase& test, const Mutant& mutant, bool reaches) const {
    const auto hint = hints_.find(mutant.name);
    if (hint != hints_.end() && hint->second == test.name()) return {Lead::hinted, 0};
    if (!reaches) return {Lead::neighbour, 0};
    if (test.name().find(mutant.name) != std::string::npos) return {Lead::reaches, 0};
    const double seconds = seconds_.at(test.name());
    return {Lead::reaches, seconds < 0.05 ? 1 : seconds < 0.4 ? 2 : 3};
  }

  [[nodiscard]] std::deque<Leg> legs_for(const Mutant& mutant) const {
    std::map<std::tuple<Lead, std::size_t, int, fs::path>, Leg> sorted;
    for (std::size_t gpu = 0; gpu < family_.gpus.size(); ++gpu) {
      const auto reached = mutant.reached.find(family_.gpus[gpu]);
      if (reached == mutant.reached.end()) continue;
      Variables variables = variables_for(family_.gpus[gpu]);
      variables[family_.choosing_variable] = mutant.name;
      for (const TestCase* test : with_neighbours(reached->second)) {
        const auto [lead, cost] =
            rank_of(*test, mutant, std::ranges::count(reached->second, test) != 0);
        Leg& leg = sorted[{lead, gpu, cost, test->executable}];
        leg.tests.push_back(test);
        leg.variables = variables;
        leg.timeout_seconds = std::max(leg.timeout_seconds, 5 + 5 * seconds_.at(test->name()));
      }
    }
    std::deque<Leg> legs;
    for (auto& [key, leg] : sorted) legs.push_back(std::move(leg));
    return legs;
  }

  Family& family_;
  const Suite& suite_;
  const Hints& hints_;
  std::map<fs::path, TestList> by_executable_;
  std::map<std::string, double> seconds_;
};

}  // namespace

const char* name_of(Fate fate) {
  return std::array{"unreached", "survived", "hung", "crashed", "caught"}.at(std::size_t(fate));
}

void hunt(Family& family, const Suite& suite, const std::vector<TestCase>& tests,
          const Hints& hints, unsigned jobs) {
  if (family.mutants.empty()) return;
  Hunt hunt(family, suite, tests, hints);
  for (const std::string& gpu : family.gpus) {
    say(fmt::format("Running {} on {} with nothing planted", count_of(tests.size(), "test"), gpu));
    walk_all(hunt.survey(gpu), jobs);
  }
  std::vector<Walk> walks;
  walks.reserve(family.mutants.size());
  for (Mutant& mutant : family.mutants) walks.push_back(hunt.chase(mutant));
  walk_all(std::move(walks), jobs);
}

}  // namespace mutation
