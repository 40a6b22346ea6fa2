#include <algorithm>

#include "accuracy.hh"
#include "markup.hh"
#include "qualify/results/release.hh"
#include "report.hh"
#include "report_assets.hh"
#include "test_rows.hh"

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

void add_first_failures(Markup& page, const Results& results) {
  constexpr std::size_t most = 5;
  const auto failures = unexpected_tests(results);
  page.add("<dt>New<dd>{}", failures.empty() ? "nothing unexpected" : "");
  for (std::size_t i = 0; i < std::min(failures.size(), most); ++i) {
    const TestResult& test = *failures[i];
    page.add(R"(<div class=line><b class="{0}">{0}</b> )", name_of(test.status));
    page.add_row_link(anchor_of("test", test.name), test.name);
    page.add(" <small>{}</small></div>", first_line(test.message));
  }
  if (failures.size() > most)
    page.add_row_link("new", fmt::format("and {} more", failures.size() - most));
}

void add_defect_counts(Markup& page, const Results& results) {
  std::vector<std::pair<std::string, std::size_t>> counts;  // by severity
  for (const ShownDefect& shown : defects_that_showed(results)) {
    if (counts.empty() || counts.back().first != shown.severity()) {
      counts.emplace_back(shown.severity(), 0);
    }
    ++counts.back().second;
  }
  Strings parts;
  for (const auto& [severity, count] : counts)
    parts.push_back(fmt::format("{} {}", count, severity));
  if (!parts.empty()) page.add("<dt>Known defects<dd>{}", join(parts, ", "));
}

void add_verdict(Markup& page, const Results& results) {
  const Environment& environment = results.environment;
  const Counts counts(results.tests);
  const Strings obstacles = decide_release(results).obstacles;
  const char* colour = obstacles.empty() ? "pass" : "known-defect";
  page.add(R"(<header class="{}"><h1>{}</h1><dl>)", results.verdict == "pass" ? colour : "fail",
           obstacles.empty() ? "Qualifies a release" : "Does not qualify a release");
  if (!obstacles.empty()) page.add("<dt>Because<dd>{}", join(obstacles, "; "));
  page.add("<dt>Software<dd><b>{}</b>; built by {}", describe_software(environment),
           environment.compiler);
  for (const std::string& warning : software_warnings(results)) page.add("<br>{}", warning);
  page.add("<dt>GPU<dd>{}{}", describe_device(environment),
           environment.host.empty() ? "" : " in " + environment.host);
  for (const std::string& warning : gpu_warnings(results)) {
    page.add("<br><b class=fail>{}</b>", warning);
  }
  page.add("<dt>Run<dd>{}: {}. Level {}, {} values checked in {}", results.verdict,
           counts.describe(), results.settings.level, with_commas(counts.checked),
           format_duration(results.seconds));
  add_defect_counts(page, results);
  add_first_failures(page, results);
  page.add("</dl></header>\n");
}

void add_filter(Markup& page, const Results& results) {
  const Counts counts(results.tests);
  page.add(R"(<form id=filter role=search><input type=search name=q aria-label="Search" )"
           R"(placeholder="Search tests, defects and functions">)"
           R"(<select name=status aria-label="Status"><option value="">any status)");
  for (const Status status : counts.present()) {
    page.add(R"(<option value="{0}">{0} ({1}))", name_of(status), counts[status]);
  }
  page.add("</select><output></output></form>\n");
}

void add_failures(Markup& page, const Results& results) {
  constexpr std::size_t most_open = 3;
  const auto failures = unexpected_tests(results);
  if (failures.empty()) return;
  page.add("<section id=new><h2>New failures</h2>\n");
  for (std::size_t i = 0; i < failures.size(); ++i) {
    add_test_row(page, results, *failures[i], /*open=*/i < most_open);
  }
  page.add("</section>\n");
}

void add_defects(Markup& page, const Results& results) {
  const std::vector<ShownDefect> defects = defects_that_showed(results);
  const auto add_section = [&](const char* heading, bool portability) {
    const auto belongs = [&](auto& shown) { return shown.defect->is_portability() == portability; };
    if (std::ranges::none_of(defects, belongs)) return;
    page.add("<section class=defects><h2>{}</h2>\n", heading);
    for (const ShownDefect& shown : defects) {
      if (belongs(shown)) add_defect_row(page, shown);
    }
    page.add("</section>\n");
  };
  add_section("Known defects", false);
  add_section("Differences from CUDA, which have no part in the verdict", true);

  const Strings absent = defects_not_seen(results);
  if (absent.empty()) return;
  page.add("<section><h2>Known defects not seen here</h2><p>");
  for (const std::string& id : absent) {
    page.add(R"(<a class=row id="{0}" href="#{0}">{1}</a> )", anchor_of("defect", id), id);
  }
  page.add("</p></section>\n");
}

void add_areas(Markup& page, const Results& results) {
  page.add("<section><h2>Areas</h2>");
  page.open_table({"Area", "", "Results", ">Values checked", ">Seconds"});
  for (const auto& [area, counts] : count_by_area(results.tests)) {
    page.add(R"(<tr class=row id="{}"><td>)", anchor_of("area", area));
    page.add_row_link(anchor_of("area", area), area);
    page.add("<td><div class=bar>");
    for (const Status status : counts.present()) {
      page.add(R"(<i class="{}" style="flex:{}"></i>)", name_of(status), counts[status]);
    }
    page.add("</div><td>{}<td class=n>{}<td class=n>{:.1f}\n", counts.describe(),
             with_commas(counts.checked), counts.seconds);
  }
  page.close_table();
  page.add("</section>\n");
}

void add_skips(Markup& page, const Results& results) {
  std::map<std::pair<Status, std::string>, std::vector<const TestResult*>> by_reason;
  for (const TestResult& test : results.tests) {
    if (!was_judged(test.status)) by_reason[{test.status, test.message}].push_back(&test);
  }
  if (by_reason.empty()) return;
  page.add("<section><h2>Skipped and inconclusive, by reason</h2>\n");
  for (const auto& [reason, tests] : by_reason) {
    const std::string anchor = anchor_of("reason-of", tests.front()->name);
    page.add(
        R"(<details class=row id="{0}" data-status="{1}"><summary><b class="{1}">{2} {1}</b> {3} )",
        anchor, name_of(reason.first), tests.size(), first_line(reason.second));
    page.add_row_link(anchor, "#");
    page.add("</summary><p>");
    for (const TestResult* test : tests) {
      page.add_row_link(anchor_of("test", test->name), test->name);
      page.add(" ");
    }
    page.add("</p></details>\n");
  }
  page.add("</section>\n");
}

void add_measurements(Markup& page, const Results& results) {
  if (std::ranges::all_of(results.tests, [](auto& test) { return test.measurements.empty(); })) {
    return;
  }
  page.add("<section><h2>Measurements</h2>");
  page.add(results.environment.emulated
               ? "<p class=known-defect><b>Meaningless: the GPU is emulated.</b></p>"
               : "<p>They have no part in the verdict.</p>");
  page.open_table({"Measurement", ">Median", ">Interquartile range", "Unit", ">Samples", "Better"});
  for (const TestResult& test : results.tests) {
    for (const Measurement& figure : test.measurements) {
      page.add("<tr class=row><td>");
      page.add_row_link(anchor_of("test", test.name), figure.name);
      page.add("<td class=n>{}<td class=n>{}<td>{}<td class=n>{}<td>{}", rounded(figure.median),
               rounded(figure.spread), figure.unit, figure.samples,
               figure.higher_is_better ? "higher" : "lower");
    }
  }
  page.close_table();
  page.add("</section>\n");
}

void add_other_tests(Markup& page, const Results& results) {
  page.add("<section id=tests><h2>The other tests</h2>\n");
  for (const TestResult& test : results.tests) {
    if (!is_unexpected(test.status, results.settings.strict)) {
      add_test_row(page, results, test, /*open=*/false);
    }
  }
  page.add("</section>\n");
}

void add_run(Markup& page, const Results& results) {
  const Environment& environment = results.environment;
  Facts facts = facts_of(results);
  facts.insert(facts.begin(), {{"started", results.started},
                               {"host", environment.host},
                               {"kernel", environment.kernel},
                               {"kernel driver", environment.kernel_driver}});
  for (const Gpu& gpu : environment.gpus) {
    Strings parts{gpu.name, gpu.target, gpu.features, gpu.pci_address, gpu.uuid};
    std::erase(parts, "");
    facts.emplace_back("GPU " + gpu.id, join(parts, ", "));
  }
  page.add("<h2>This run</h2><dl>");
  for (const auto& [name, value] : facts) {
    if (!value.empty()) page.add("<dt>{}<dd>{}", name, value);
  }
  page.add("</dl>\n<script>");
  page.add_verbatim(assets::script);
  page.add("</script>\n");
}

}  // namespace

std::string to_html(const Results& results) {
  Markup page;
  for (const auto add : {add_head, add_verdict, add_filter, add_failures, add_defects, add_areas,
                         add_skips, add_accuracy, add_measurements, add_other_tests, add_run}) {
    add(page, results);
  }
  return std::move(page).take();
}

}  // namespace qualify
