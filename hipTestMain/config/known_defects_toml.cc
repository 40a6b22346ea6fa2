// The file format of known defects.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <toml++/toml.hpp>

#include "known_defects.hh"
#include "text.hh"

namespace hip_test::config {
namespace {

constexpr int format_version = 1;
// std::regex recurses once a character, so both its inputs need a limit.
constexpr std::size_t max_signature_length = 2000;
constexpr std::size_t max_searched_length = 8000;

struct Field {
  std::string_view key;
  std::string KnownDefect::* text = nullptr;
  std::vector<std::string> KnownDefect::* list = nullptr;
  bool required = false;
  const char* allowed = nullptr;  // a regular expression, for values in lower case
  const char* hint = nullptr;
};

constexpr const char* version_form = R"(\d{1,9}(\.\d{1,9}){0,5})";
constexpr const char* version_hint = "a version in quotes, such as \"7.2\"";

constexpr std::array<Field, 11> fields{{
    {.key = "id", .text = &KnownDefect::id},
    {.key = "test", .list = &KnownDefect::tests, .required = true},
    {.key = "platform",
     .text = &KnownDefect::platform,
     .allowed = "amd|nvidia",
     .hint = "amd or nvidia"},
    {.key = "targets", .list = &KnownDefect::targets},
    {.key = "component",
     .text = &KnownDefect::component,
     .allowed = "hip|compiler|rng|cuda",
     .hint = "hip, compiler, rng or cuda"},
    {.key = "since", .text = &KnownDefect::since, .allowed = version_form, .hint = version_hint},
    {.key = "until", .text = &KnownDefect::until, .allowed = version_form, .hint = version_hint},
    {.key = "signature", .list = &KnownDefect::signatures, .required = true},
    {.key = "reason", .text = &KnownDefect::reason, .required = true},
    {.key = "link", .text = &KnownDefect::link},
    {.key = "depends_on",
     .text = &KnownDefect::depends_on,
     .allowed = "approximation|inputs|timing",
     .hint = "approximation, inputs or timing"},
}};

[[noreturn]] void refuse(const toml::source_region& where, std::string_view why) {
  throw std::runtime_error(
      fmt::format("{}:{}: {}", where.path ? *where.path : "", where.begin.line, why));
}

std::string read_text(const toml::node& node, const Field& field) {
  const auto text = node.value_exact<std::string>();
  if (!text || (text->empty() && (field.required || field.list != nullptr))) {
    refuse(node.source(), fmt::format("'{}' must be {}", field.key,
                                      field.hint ? field.hint : "some text in quotes"));
  }
  if (field.allowed == nullptr || text->empty()) return *text;
  std::string lower = lower_case(*text);
  if (!std::regex_match(lower, std::regex(field.allowed))) {
    refuse(node.source(), fmt::format("'{}' is '{}'; it must be {}", field.key, *text, field.hint));
  }
  return lower;
}

std::vector<std::string> read_list(const toml::node& node, const Field& field) {
  if (!node.is_array()) return {read_text(node, field)};
  std::vector<std::string> list;
  for (const toml::node& item : *node.as_array()) list.push_back(read_text(item, field));
  return list;
}

auto compile_signatures(const std::vector<std::string>& signatures, const toml::node& where) {
  std::vector<std::regex> patterns;
  for (const std::string& signature : signatures) {
    if (signature.size() > max_signature_length) {
      refuse(where.source(),
             fmt::format("a signature may have {} characters at most", max_signature_length));
    }
    try {
      patterns.emplace_back(signature);
    } catch (const std::regex_error& error) {
      refuse(where.source(),
             fmt::format("signature '{}' is no regular expression: {}", signature, error.what()));
    }
  }
  return [patterns = std::move(patterns)](std::string_view failure) {
    failure = failure.substr(0, max_searched_length);
    return std::ranges::any_of(patterns, [&](const std::regex& pattern) {
      return std::regex_search(failure.begin(), failure.end(), pattern);
    });
  };
}

KnownDefect read_defect(const toml::table& table) {
  KnownDefect defect;
  std::vector<const Field*> seen;
  for (const auto& [key, node] : table) {
    const auto* field = std::ranges::find(fields, lower_case(key.str()), &Field::key);
    if (field == fields.end()) refuse(key.source(), fmt::format("unknown key '{}'", key.str()));
    if (std::ranges::count(seen, field) != 0) {
      refuse(key.source(), fmt::format("'{}' is given twice", field->key));
    }
    seen.push_back(field);
    if (field->text != nullptr) {
      defect.*field->text = read_text(node, *field);
    } else {
      defect.*field->list = read_list(node, *field);
    }
    if (field->key == "signature") defect.explains = compile_signatures(defect.signatures, node);
  }
  for (const Field& field : fields) {
    if (field.required &&
        (field.text ? (defect.*field.text).empty() : (defect.*field.list).empty())) {
      refuse(table.source(), fmt::format("this defect has no '{}'", field.key));
    }
  }
  if (defect.has_empty_range()) refuse(table.source(), "'since' is after 'until'");
  if (defect.id.empty()) defect.id = defect.tests.front();
  return defect;
}

}  // namespace

std::vector<KnownDefect> parse_known_defects(std::string_view text, const std::string& file_name) {
  toml::table document;
  try {
    document = toml::parse(text, std::string_view(file_name));
  } catch (const toml::parse_error& error) {
    refuse(error.source(), error.description());
  }
  for (const auto& [key, node] : document) {
    if (lower_case(key.str()) == "format" && node.value_exact<std::int64_t>() != format_version) {
      refuse(node.source(), fmt::format("this release reads format {} only", format_version));
    }
  }
  std::vector<KnownDefect> defects;
  for (const auto& [key, node] : document) {
    if (lower_case(key.str()) == "format") continue;
    if (lower_case(key.str()) != "defect" || !node.is_array_of_tables()) {
      refuse(key.source(),
             fmt::format("unexpected '{}': an entry begins with [[defect]]", key.str()));
    }
    for (const toml::node& entry : *node.as_array()) {
      defects.push_back(read_defect(*entry.as_table()));
    }
  }
  return defects;
}

std::string format_known_defects(const std::vector<KnownDefect>& defects) {
  std::ostringstream text;
  text << "format = " << format_version << '\n';
  for (const KnownDefect& defect : defects) {
    text << "\n[[defect]]\n";
    for (const Field& field : fields) {
      toml::table line;
      if (field.text != nullptr && !(defect.*field.text).empty()) {
        line.insert(field.key, defect.*field.text);
      } else if (field.list != nullptr && !(defect.*field.list).empty()) {
        toml::array items;
        for (const std::string& item : defect.*field.list) items.push_back(item);
        line.insert(field.key, std::move(items));
      }
      if (!line.empty()) text << line << '\n';
    }
  }
  return text.str();
}

}  // namespace hip_test::config
