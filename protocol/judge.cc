#include "judge.hh"

#include <algorithm>

namespace hip_test::protocol {
namespace {

using Findings = std::vector<const Finding*>;

// Room for the source of a generated program, which is of no use unless whole.
constexpr std::size_t max_failure_bytes = 64 << 10;
constexpr std::size_t max_findings = 1000;
constexpr std::size_t max_bytes_of_findings = 4 << 20;

void add_paragraph(std::string& message, const std::string& text) {
  if (!message.empty() && !text.empty()) message += "\n\n";
  message += text;
}

void add_once(Strings& list, std::string entry) {
  if (std::ranges::count(list, entry) == 0) list.push_back(std::move(entry));
}

std::string headline_of(const Finding& finding) {
  constexpr std::size_t longest = 300;
  return std::string(first_line(finding.text).substr(0, longest));
}

Strings headlines_of(const Findings& findings) {
  Strings headlines;
  for (const Finding* finding : findings) add_once(headlines, headline_of(*finding));
  return headlines;
}

// Its text, and then each of the findings that share that text.
std::string in_full(const Finding& failure, const Findings& findings) {
  constexpr std::size_t most = 8;
  std::string text = failure.text;
  std::size_t count = 0;
  for (const Finding* finding : findings) {
    if (finding->text != failure.text || ++count > most) continue;
    text += "\n  finding: " + describe(*finding);
    if (!finding->examples.empty() && text.find(finding->examples.front()) == std::string::npos) {
      text += "\n    " + finding->examples.front();
    }
  }
  return text;
}

// A few failures in full, then first lines, then a count.
std::string digest(const Findings& findings) {
  constexpr std::size_t most_in_full = 3;
  constexpr std::size_t most_headlines = 80;
  constexpr std::size_t long_failure_bytes = 3000;  // after one, the others get only headlines
  const Strings headlines = headlines_of(findings);
  std::string message;
  std::size_t shown = 0;
  for (std::size_t last_size = 0;
       shown < std::min(headlines.size(), most_in_full) && last_size < long_failure_bytes;
       ++shown) {
    const Finding& first = **std::ranges::find(findings, headlines[shown],
                                               [](auto* finding) { return headline_of(*finding); });
    add_paragraph(message, in_full(first, findings));
    last_size = first.text.size();
  }
  if (shown == headlines.size()) return message;
  add_paragraph(message, fmt::format("{} in all; results.json has each",
                                     count_of(findings.size(), "finding")));
  for (; shown < std::min(headlines.size(), most_headlines); ++shown) {
    message += "\n  " + headlines[shown];
  }
  return message;
}

bool has_defect(const TestResult& test, const std::string& id) {
  return std::ranges::count(test.defects, id, &Defect::id) != 0;
}

const std::string& summary_of(const KnownDefect& defect) {
  return defect.symptom.empty() ? defect.cause : defect.symptom;
}

Status status_of_failure(const Findings& unexplained) {
  const Finding& first = *unexplained.front();
  if (!first.fatal) return Status::fail;
  return first.kind == FindingKind::hang ? Status::timeout : Status::crash;
}

}  // namespace

// A difference from CUDA is no part of a verdict, even if it comes back.
bool Judge::Claim::excuses() const {
  return standing != Standing::fixed || defect->severity == "portability";
}

bool Judge::Claim::matches(const Finding& finding) const {
  if (!finding.folded) return pattern->matches(finding);
  return std::ranges::count(finding.defects, defect->id) != 0;
}

Judge::Judge(const Catalogue& catalogue, const Environment& stack, std::string_view test) {
  for (const KnownDefect& defect : catalogue) {
    for (const FindingPattern& pattern : defect.patterns) {
      if (!matches_any(pattern.tests, test) || !defect.can_be_on(stack)) continue;
      claims_.push_back({&defect, &pattern, defect.standing_of(pattern, stack)});
    }
  }
}

Strings Judge::explain(const Finding& finding) const {
  Strings ids;
  for (const Claim& claim : claims_) {
    if (claim.excuses() && claim.matches(finding)) add_once(ids, claim.defect->id);
  }
  return ids;
}

std::string Judge::note_returns(const Findings& unexplained) const {
  Strings notes;
  for (const Claim& claim : claims_) {
    if (std::ranges::none_of(unexplained, [&](auto* finding) { return claim.matches(*finding); })) {
      continue;
    }
    add_once(notes, fmt::format("known defect {} was fixed in {}, and has come back",
                                claim.defect->id, claim.pattern->history.fix()));
  }
  return join(notes, "\n");
}

std::string Judge::note_shown(TestResult& test) const {
  std::string message;
  for (const Claim& claim : claims_) {
    const KnownDefect& defect = *claim.defect;
    Findings explained;
    for (const Finding& finding : test.findings) {
      if (std::ranges::count(finding.defects, defect.id) != 0) explained.push_back(&finding);
    }
    if (explained.empty() || has_defect(test, defect.id)) continue;
    const bool known_here = std::ranges::any_of(claims_, [&](const Claim& other) {
      return other.defect->id == defect.id && other.standing == Standing::seen;
    });
    const std::string last_seen = known_here ? "" : claim.pattern->history.last_seen();
    test.defects.push_back({defect.id, defect.cause.empty() ? defect.symptom : defect.cause,
                            defect.link, defect.severity, defect.symptom, defect.workaround,
                            claim.pattern->history.depends_on, last_seen});
    add_paragraph(message, digest(explained));
    add_paragraph(message, fmt::format("known defect {}: {}{}", defect.id, summary_of(defect),
                                       known_here ? "" : " (last seen in " + last_seen + ")"));
  }
  return message;
}

std::string Judge::note_absent(TestResult& test) const {
  Strings notes;
  for (const Claim& claim : claims_) {
    const KnownDefect& defect = *claim.defect;
    if (has_defect(test, defect.id) || claim.standing == Standing::fixed ||
        !claim.pattern->history.depends_on.empty()) {
      continue;
    }
    if (claim.standing == Standing::seen && defect.severity != "portability") {
      add_once(notes,
               fmt::format("known defect {} did not show: {}", defect.id, summary_of(defect)));
    } else {
      add_once(test.not_seen, defect.id);
    }
  }
  return join(notes, "\n");
}

void Judge::judge(TestResult& test) const {
  const std::uint64_t compared = test.checked + std::exchange(test.excused, 0);
  test.defects.clear();
  test.not_seen.clear();
  Findings unexplained;
  bool died = false;
  for (Finding& finding : test.findings) {
    finding.defects = explain(finding);
    died |= finding.fatal;
    if (finding.defects.empty()) {
      unexplained.insert(finding.fatal ? unexplained.begin() : unexplained.end(), &finding);
    } else {
      test.excused = std::min(compared, test.excused + finding.wrong);
    }
  }
  test.checked = compared - test.excused;
  test.failures = headlines_of(unexplained);
  const std::string shown = note_shown(test);
  const bool defective =
      died || std::ranges::any_of(test.defects, [](auto& one) { return !one.is_portability(); });

  const auto conclude = [&](Status status, const std::string& message) {
    test.status = status;
    test.message = message;
    add_paragraph(test.message, shown);
    if (!is_unexpected(status, /*strict=*/true)) return;
    Strings sources;
    for (const Source& source : test.sources) {
      sources.push_back(fmt::format("source: {}, {}", source.document, source.section));
    }
    add_paragraph(test.message, join(sources, "\n"));
  };
  if (!unexplained.empty()) {
    std::string message = digest(unexplained);
    add_paragraph(message, note_returns(unexplained));
    return conclude(status_of_failure(unexplained), message);
  }
  if (!defective) {
    if (!test.skip_reason.empty()) return conclude(Status::skip, test.skip_reason);
    if (!test.inconclusive_reason.empty()) {
      return conclude(Status::inconclusive, test.inconclusive_reason);
    }
    if (compared == 0) {
      test.failures = {"the test compared nothing"};
      return conclude(Status::fail, test.failures.front());
    }
  }
  // A test that died had no chance to show the rest.
  if (const std::string absent = died ? "" : note_absent(test); !absent.empty()) {
    return conclude(Status::unexpected_pass, absent);
  }
  if (!defective && test.checked == 0) {
    return conclude(Status::inconclusive, "all that it compared differs from CUDA");
  }
  conclude(defective ? Status::known_defect : Status::pass, "");
}

void judge(TestResult& test, const Catalogue& catalogue, const Environment& environment) {
  Judge(catalogue, stack_of(test, environment), test.name).judge(test);
}

const Finding* FindingLog::add(Finding finding, const Judge& judge) {
  if (finding.text.size() > max_failure_bytes) {
    finding.text.replace(max_failure_bytes, finding.text.size(), " [cut]");
  }
  std::string key = fmt::format("{}\n{}", describe(finding), finding.text);
  if (!index_.contains(key) && (size() >= max_findings || text_bytes_ >= max_bytes_of_findings)) {
    finding.defects = judge.explain(finding);
    finding.folded = true;
    finding.text = "further findings, of which the first is: " + finding.text;
    key = fmt::format("{} {}", name_of(finding.kind), join(finding.defects, " "));
  }
  const auto [entry, is_new] = index_.emplace(std::move(key), size());
  if (is_new) {
    text_bytes_ += finding.text.size();
    return &findings_.emplace_back(std::move(finding));
  }
  Finding& earlier = findings_[entry->second];
  earlier.wrong += finding.wrong;
  earlier.checked += finding.checked;
  earlier.max_error = std::max(earlier.max_error, finding.max_error);
  return nullptr;
}

}  // namespace hip_test::protocol
