#include "digest.hh"

#include <algorithm>
#include <set>

#include "protocol/known_defects.hh"

namespace qualify {
namespace {

bool went_wrong(const std::string& status) {
  const Status parsed = parse_status(status).value_or(Status::fail);
  return parsed == Status::fail || has_died(parsed);
}

Strings tests_where_it_differs(const Results& results, const Gpu& gpu) {
  Strings names;
  for (const TestResult& test : results.tests) {
    const auto own = test.status_by_gpu.find(gpu.id);
    if (own != test.status_by_gpu.end() && went_wrong(own->second) &&
        !std::ranges::all_of(test.status_by_gpu,
                             [](auto& one) { return went_wrong(one.second); })) {
      names.push_back(test.name);
    }
  }
  return names;
}

}  // namespace

std::string ShownDefect::severity() const {
  return defect->severity.empty() ? "unrated" : defect->severity;
}

std::string ShownDefect::summary() const {
  return std::string(first_line(defect->symptom.empty() ? defect->reason : defect->symptom));
}

std::vector<ShownDefect> defects_that_showed(const Results& results) {
  std::map<std::pair<std::size_t, std::string_view>, ShownDefect> sorted;
  for (const TestResult& test : results.tests) {
    for (const Defect& defect : test.defects) {
      sorted.try_emplace({rank_of_severity(defect.severity), defect.id}, ShownDefect{&defect})
          .first->second.tests.push_back(&test);
    }
  }
  std::vector<ShownDefect> defects;
  defects.reserve(sorted.size());
  for (auto& [key, shown] : sorted) defects.push_back(std::move(shown));
  return defects;
}

Strings defects_not_seen(const Results& results) {
  std::set<std::string> ids;
  for (const TestResult& test : results.tests)
    ids.insert(test.not_seen.begin(), test.not_seen.end());
  for (const ShownDefect& shown : defects_that_showed(results)) ids.erase(shown.defect->id);
  return {ids.begin(), ids.end()};
}

std::vector<const TestResult*> unexpected_tests(const Results& results) {
  std::vector<const TestResult*> tests;
  for (const TestResult& test : results.tests) {
    if (is_unexpected(test.status, results.settings.strict)) tests.push_back(&test);
  }
  std::ranges::stable_sort(tests, {}, [](const TestResult* test) {
    constexpr std::array later{Status::unexpected_pass, Status::known_defect, Status::missing};
    const auto* place = std::ranges::find(later, test->status);
    return place == later.end() ? -1 : place - later.begin();
  });
  return tests;
}

Strings gpu_warnings(const Results& results) {
  Strings lines;
  for (const Gpu& gpu : results.environment.gpus) {
    Strings details{gpu.name, gpu.pci_address, gpu.uuid};
    std::erase(details, "");
    const std::string name =
        "GPU " + gpu.id + (details.empty() ? "" : " (" + join(details, ", ") + ")");
    if (!gpu.left_out.empty()) {
      lines.push_back(fmt::format("{} {}: {}", name, gpu.faulty ? "does not work" : "was left out",
                                  first_line(gpu.left_out)));
    } else if (const Strings tests = tests_where_it_differs(results, gpu); !tests.empty()) {
      lines.push_back(fmt::format("{} differs from its siblings in {}, such as {}", name,
                                  count_of(tests.size(), "test"), tests.front()));
    }
  }
  return lines;
}

std::string unseen_warning(const Results& results) {
  if (results.unseen.empty()) return "";
  return fmt::format(
      "The catalogue has not seen this stack ({}): a known defect may show or not, and neither is "
      "unexpected.",
      join(results.unseen, ", "));
}

Strings software_warnings(const Results& results) {
  Strings lines;
  if (!results.unseen.empty()) lines.push_back(unseen_warning(results));
  std::map<std::string, std::size_t> tests_by_compiler;
  for (const TestResult& test : results.tests) {
    if (!test.hiprtc_compiler.empty()) ++tests_by_compiler[test.hiprtc_compiler];
  }
  const auto& versions = results.environment.versions;
  if (versions.contains("compiler")) tests_by_compiler.erase(versions.at("compiler"));
  for (const auto& [version, count] : tests_by_compiler) {
    lines.push_back(fmt::format("hipRTC has another compiler, {}, which built the kernels of {}.",
                                version, count_of(count, "test")));
  }
  return lines;
}

}  // namespace qualify
