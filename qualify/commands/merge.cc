#include <algorithm>
#include <set>

#include "qualify/commands.hh"
#include "qualify/report/report.hh"
#include "qualify/results/directory.hh"

namespace qualify {
namespace {

struct Shard {
  std::string directory;
  Results results;
};

Shard load_shard(const std::string& directory, const std::string& out) {
  if (std::error_code absent; fs::equivalent(directory, out, absent)) {
    fail("{} is both a shard and --out", directory);
  }
  Shard shard{directory, load_intact_results(directory)};
  if (const std::size_t missing = Counts(shard.results.tests)[Status::missing]; missing > 0) {
    fail("gap: {} lacks the results of {}; hip-cts run --resume --out {} finishes it", directory,
         count_of(missing, "test"), shell_quote(directory));
  }
  return shard;
}

void require_one_run(const Shard& first, const Shard& other) {
  Strings obstacles = obstacles_to_joining(first.results, other.results);
  if (first.results.settings.shards != other.results.settings.shards) {
    obstacles.push_back(fmt::format("shards: {} against {}", first.results.settings.shards,
                                    other.results.settings.shards));
  }
  if (obstacles.empty()) return;
  fail("{} and {} are not parts of one run:\n{}", first.directory, other.directory,
       indent(join(obstacles, "\n")));
}

void require_each_once(const std::vector<Shard>& shards) {
  constexpr std::size_t most_shown = 20;
  const unsigned count = shards.front().results.settings.shards;
  std::map<unsigned, std::string> directories;
  for (const Shard& shard : shards) {
    const unsigned number = shard.results.settings.shard;
    if (const auto [first, is_new] = directories.emplace(number, shard.directory); !is_new) {
      fail("overlap: {} and {} are both shard {}/{}", first->second, shard.directory, number,
           count);
    }
  }
  Strings absent;
  for (unsigned number = 1; number <= count && absent.size() < most_shown; ++number) {
    if (!directories.contains(number)) absent.push_back(fmt::format("{}/{}", number, count));
  }
  if (!absent.empty()) fail("gap: no directory holds shard {}", join(absent, ", "));
}

// Shards that agree in their build can still differ in their tests, through a library they load.
void require_all_tests(const std::vector<Shard>& shards) {
  std::map<std::string_view, std::string_view> directories;
  for (const Shard& shard : shards) {
    for (const TestResult& test : shard.results.tests) {
      if (const auto [first, is_new] = directories.emplace(test.name, shard.directory); !is_new) {
        fail("overlap: {} and {} both hold {}", first->second, shard.directory, test.name);
      }
    }
  }
  if (const std::uint64_t selected = shards.front().results.selected;
      directories.size() != selected) {
    fail("gap: the shards hold {} of the {} tests selected", directories.size(), selected);
  }
}

// Adds a shard's GPUs to those of the whole, and gives their places there.
std::vector<unsigned> add_gpus(std::vector<Gpu>& all, const Environment& shard, bool names_host) {
  std::vector<unsigned> places;
  for (Gpu gpu : shard.gpus) {
    if (names_host) gpu.id = shard.host + ':' + gpu.id;
    auto same = std::ranges::find_if(all, [&](const Gpu& other) {
      return other.id == gpu.id && other.uuid == gpu.uuid && other.left_out == gpu.left_out;
    });
    if (same == all.end()) same = all.insert(same, std::move(gpu));
    places.push_back(same - all.begin());
  }
  return places;
}

void join_gpus(std::vector<Shard>& shards) {
  std::set<std::string> hosts;
  for (const Shard& shard : shards) hosts.insert(shard.results.environment.host);
  std::vector<Gpu> all;
  for (Shard& shard : shards) {
    const Environment& environment = shard.results.environment;
    const std::vector<unsigned> places = add_gpus(all, environment, hosts.size() > 1);
    for (TestResult& test : shard.results.tests) {
      if (test.gpu && *test.gpu < places.size()) test.gpu = places[*test.gpu];
      if (hosts.size() == 1) continue;
      for (const auto& [id, status] : std::exchange(test.status_by_gpu, {})) {
        test.status_by_gpu[environment.host + ':' + id] = status;
      }
    }
  }
  Environment& whole = shards.front().results.environment;
  whole.gpus = std::move(all);
  whole.host = join({hosts.begin(), hosts.end()}, ", ");
}

Results join_shards(std::vector<Shard> shards, const OutputDirectory& out) {
  join_gpus(shards);
  std::vector<TestResult> tests;
  Results& whole = shards.front().results;
  tests.reserve(whole.selected);
  for (Shard& shard : shards) {
    for (TestResult& test : std::exchange(shard.results.tests, {})) {
      if (!test.log.empty()) test.log = out.copy_log(test.name, shard.directory, test.log);
      tests.push_back(std::move(test));
    }
    whole.started = std::min(whole.started, shard.results.started);
    if (&shard.results == &whole) continue;
    whole.seconds += shard.results.seconds;
    add_unseen(whole, shard.results.unseen);
  }
  sort_by_name(tests);
  whole.tests = std::move(tests);
  whole.settings.shard = whole.settings.shards = 1;
  whole.verdict = verdict_of(whole);
  return std::move(whole);
}

}  // namespace

int merge_command(const std::string& out, const Strings& directories) {
  if (directories.empty()) fail("name the shards: hip-cts merge --out DIR SHARD...");
  std::vector<Shard> shards;
  for (const std::string& directory : directories) {
    shards.push_back(load_shard(directory, out));
    require_one_run(shards.front(), shards.back());
  }
  require_each_once(shards);
  require_all_tests(shards);

  const OutputDirectory directory(out);
  directory.clear();
  fs::remove(directory.pending_run());
  const Results results = join_shards(std::move(shards), directory);
  directory.publish(results);
  print_summary(results, out);
  return exit_status_of(results);
}

}  // namespace qualify
