#include "defect_pages.hh"

#include <algorithm>

namespace qualify {
namespace {

using Fields = std::vector<std::pair<std::string_view, std::string>>;

constexpr std::string_view generated = "<!-- Written by hip-cts explain --pages. -->\n";

fs::path reproducer_file(const KnownDefect& defect) {
  return defect.list.parent_path() / "reproducers" / (defect.id + ".hip");
}

std::string where_seen(const KnownDefect& defect) {
  if (defect.range) {
    const auto& [component, since, until] = *defect.range;
    if (since.empty() && until.empty()) return "";
    return fmt::format("{}{}{}", component, since.empty() ? "" : " from " + since,
                       until.empty() ? "" : " up to " + until);
  }
  Strings sightings;
  for (const Sighting& sighting : defect.history.seen) sightings.push_back(sighting.describe());
  return join(sightings, "; ");
}

Fields fields_of(const KnownDefect& defect) {
  Fields fields{{"Severity", defect.severity},
                {"Symptom", defect.symptom},
                {"Cause", defect.cause},
                {"Promise", defect.promise},
                {"Workaround", defect.workaround},
                {"Seen", where_seen(defect)},
                {"Fixed", defect.history.fix()},
                {"Depends on", defect.history.depends_on},
                {"Link", defect.link},
                {"Retired", defect.retired},
                {"Tests", join(defect.tests(), ", ")}};
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  return fields;
}

std::string as_markdown(std::string_view text) {
  return escape(join(split(trim(text), '\n'), " "), R"(\*_<>[]|)");
}

std::string page_of(const std::string& title, const std::vector<const KnownDefect*>& defects) {
  std::string page = fmt::format("{}# Defects found: {}\n", generated, title);
  for (const KnownDefect* defect : defects) {
    page += fmt::format("\n## {}\n\n", defect->id);
    for (const auto& [name, text] : fields_of(*defect)) {
      page += fmt::format("- **{}:** {}\n", name, name == "Link" ? text : as_markdown(text));
    }
  }
  return page;
}

constexpr std::string_view introduction = R"(# Defects found

Each is a test that fails, and an entry of the [catalogue](../known-defects.md). `hip-cts explain ID`
prints one, and with `--reproducer` a program that shows it. The entries say where each was seen.
**None was confirmed on AMD hardware.** Causes were read in headers, sources and disassembly; the
severities are model-labelled. A `portability` entry is a difference from CUDA, and no defect.

)";

}  // namespace

std::string describe_defect(const KnownDefect& defect) {
  Fields fields = fields_of(defect);
  if (fs::exists(reproducer_file(defect))) {
    fields.emplace_back("Reproducer", fmt::format("hip-cts explain {} --reproducer", defect.id));
  }
  std::string text = defect.id;
  for (const auto& [name, value] : fields) {
    text += fmt::format("\n  {:<12}{}", name, join(split(trim(value), '\n'), "\n              "));
  }
  return text;
}

std::optional<std::string> reproducer_of(const KnownDefect& defect) {
  const fs::path file = reproducer_file(defect);
  if (!fs::exists(file)) return std::nullopt;
  std::string program = read_file(file);
  for (const fs::path& header : files_in(file.parent_path(), ".hh")) {
    const std::string include = fmt::format("#include \"{}\"\n", header.filename().string());
    if (const std::size_t at = program.find(include); at != std::string::npos) {
      program.replace(at, include.size(), read_file(header));
    }
  }
  return program;
}

std::map<std::string, std::string> defect_pages(const Catalogue& defects) {
  std::map<std::string, std::vector<const KnownDefect*>> by_list;
  for (const KnownDefect& defect : defects) by_list[defect.list.stem()].push_back(&defect);

  std::string index = fmt::format("{}{}| Page |", generated, introduction);
  for (const std::string_view severity : severities) index += fmt::format(" `{}` |", severity);
  index += "\n|---|---|---|---|---|---|\n";
  const auto add_row = [&](const std::string& title, const auto& is_counted) {
    index += fmt::format("| {} |", title);
    for (const std::string_view severity : severities) {
      index += fmt::format(" {} |", std::ranges::count_if(defects, [&](const KnownDefect& defect) {
                             return defect.severity == severity && is_counted(defect);
                           }));
    }
    index += '\n';
  };

  std::map<std::string, std::string> pages;
  for (auto& entry : by_list) {
    const std::string& list = entry.first;
    std::ranges::stable_sort(entry.second, {},
                             [](auto* defect) { return rank_of_severity(defect->severity); });
    pages[list + ".md"] = page_of(list, entry.second);
    add_row(fmt::format("[{0}]({0}.md)", list),
            [&](const KnownDefect& defect) { return defect.list.stem() == list; });
  }
  add_row("All in ROCm", [](const KnownDefect& defect) { return defect.platform != "nvidia"; });
  add_row("All on NVIDIA", [](const KnownDefect& defect) { return defect.platform == "nvidia"; });
  pages["README.md"] = index;
  return pages;
}

}  // namespace qualify
