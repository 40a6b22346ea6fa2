#include <algorithm>

#include "accuracy.hh"
#include "markup.hh"
#include "report.hh"
#include "report_assets.hh"

namespace qualify {
namespace {

void add_head(Markup& page, const Results& results) {
  page.add(
      "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<title>hip-cts: {} on {}</title>\n<style>",
      results.verdict, results.environment.device);
  page.add_verbatim(assets::style);
  page.add("</style>\n");
}

void add_verdict(Markup& page, const Results& results) {
  const Counts counts(results.tests);
  page.add(R"(<header class="{}"><h1>{}</h1>)", results.verdict == "pass" ? "pass" : "fail",
           upper_case(results.verdict));
  page.add("<p><b>{}</b><br>{}, runtime {}, level {}: {} values checked in {}", counts.describe(),
           describe_device(results.environment), results.environment.runtime,
           results.settings.level, with_commas(counts.checked), format_duration(results.seconds));
  if (const Strings obstacles = obstacles_to_release(results); !obstacles.empty()) {
    page.add("<br>Does not qualify a release: {}.", join(obstacles, "; "));
  }
  page.add("</p></header>\n");
}

void add_areas(Markup& page, const Results& results) {
  page.add("<h2>Areas</h2>");
  page.open_table({"Area", "", "Results", ">Values checked", ">Seconds"});
  for (const auto& [area, counts] : count_by_area(results.tests)) {
    page.add("<tr><td>{}<td><div class=bar>", area);
    for (const Status status : counts.present()) {
      page.add(R"(<i class="{}" style="flex:{}"></i>)", name_of(status), counts[status]);
    }
    page.add("</div><td>{}<td class=n>{}<td class=n>{:.1f}\n", counts.describe(),
             with_commas(counts.checked), counts.seconds);
  }
  page.close_table();
}

void add_failure(Markup& page, const Results& results, const TestResult& test) {
  page.add(R"(<details data-status="{0}"><summary><b class="{0}">{0}</b> {1} <small>{2}</small>)",
           name_of(test.status), test.name, first_line(test.message));
  page.add("</summary><pre>{}</pre><dl><dt>Replay<dd><code class=command>{}</code>",
           without_replay_line(test.message), replay_command(results, test));
  page.add("<dt>Test<dd><code>{}:{}</code>, area {}", test.file, test.line, test.area());
  for (const Source& source : test.sources) {
    page.add("<dt>Source<dd>");
    page.add_link(fmt::format("{}, {}", source.document, source.section), source.url);
  }
  for (const Defect& defect : test.defects) {
    page.add("<dt>Known defect<dd>");
    page.add_link(defect.id, defect.link);
    page.add(": {}", defect.reason);
  }
  if (!test.log.empty()) page.add(R"(<dt>Log<dd><a href="./{0}">{0}</a>)", test.log);
  page.add("</dl></details>\n");
}

void add_failures(Markup& page, const Results& results) {
  std::vector<const TestResult*> failures;
  Counts counts;
  for (const TestResult& test : results.tests) {
    if (!config::is_unexpected(test.status, /*strict=*/true)) continue;
    failures.push_back(&test);
    counts.add(test);
  }
  if (failures.empty()) return;
  std::ranges::stable_partition(
      failures, [](const TestResult* test) { return test->status != Status::known_defect; });

  page.add("<h2>Failures and known defects</h2><p id=filter>");
  page.add(R"(<input type=search placeholder="Name, area or text" aria-label="Filter">)");
  for (const Status status : counts.present()) {
    page.add(R"(<label><input type=checkbox checked value="{0}"> {0} ({1})</label>)",
             name_of(status), counts[status]);
  }
  page.add("<output></output></p><div id=failures>\n");
  for (const TestResult* test : failures) add_failure(page, results, *test);
  page.add("</div><script>");
  page.add_verbatim(assets::script);
  page.add("</script>\n");
}

void add_skips(Markup& page, const Results& results) {
  std::map<std::pair<Status, std::string>, Strings> by_reason;
  for (const TestResult& test : results.tests) {
    if (test.status != Status::skip && test.status != Status::inconclusive) continue;
    by_reason[{test.status, test.message}].push_back(test.name);
  }
  if (!by_reason.empty()) page.add("<h2>Skipped and inconclusive, by reason</h2>\n");
  for (const auto& [reason, names] : by_reason) {
    page.add(R"(<details><summary><b class="{0}">{1} {0}</b> {2}</summary><pre>{3}</pre>)",
             name_of(reason.first), names.size(), reason.second, join(names, "\n"));
    page.add("</details>\n");
  }
}

void add_measurements(Markup& page, const Results& results) {
  if (std::ranges::all_of(results.tests, [](auto& test) { return test.measurements.empty(); })) {
    return;
  }
  page.add("<h2>Measurements</h2>");
  page.add(results.environment.emulated
               ? "<p class=known-defect><b>Meaningless: the GPU is emulated.</b></p>"
               : "<p>They have no part in the verdict.</p>");
  page.open_table({"Measurement", ">Median", ">Interquartile range", "Unit", ">Samples", "Better"});
  for (const TestResult& test : results.tests) {
    for (const Measurement& figure : test.measurements) {
      page.add(R"(<tr title="{}"><td>{}<td class=n>{}<td class=n>{}<td>{}<td class=n>{}<td>{})",
               test.name, figure.name, rounded(figure.median), rounded(figure.spread), figure.unit,
               figure.samples, figure.higher_is_better ? "higher" : "lower");
    }
  }
  page.close_table();
}

void add_observations(Markup& page, const Results& results) {
  if (std::ranges::all_of(results.tests, [](auto& test) { return test.observations.empty(); })) {
    return;
  }
  page.add("<h2>Observations</h2><details><summary>Behaviour that no document promises</summary>");
  page.open_table({"Test", "Observation", "Value"});
  for (const TestResult& test : results.tests) {
    for (const Observation& observation : test.observations) {
      page.add("<tr><td>{}<td>{}<td>{}\n", test.name, observation.name, observation.value);
    }
  }
  page.close_table();
  page.add("</details>\n");
}

void add_run(Markup& page, const Results& results) {
  page.add("<h2>This run</h2><dl><dt>started<dd>{}", results.started);
  for (const auto& [name, value] : facts_of(results)) {
    if (!value.empty()) page.add("<dt>{}<dd>{}", name, value);
  }
  page.add("</dl><details><summary>Each test</summary>");
  page.open_table({"Test", "Status", ">Values checked", ">Seconds"});
  for (const TestResult& test : results.tests) {
    page.add("<tr><td>{0}<td class=\"{1}\">{1}<td class=n>{2}<td class=n>{3:.2f}\n", test.name,
             name_of(test.status), with_commas(test.checked), test.seconds);
  }
  page.close_table();
  page.add("</details>\n");
}

}  // namespace

std::string to_html(const Results& results) {
  Markup page;
  for (const auto add : {add_head, add_verdict, add_areas, add_failures, add_skips, add_accuracy,
                         add_measurements, add_observations, add_run}) {
    add(page, results);
  }
  return std::move(page).take();
}

}  // namespace qualify
