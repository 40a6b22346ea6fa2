#include "markup.hh"

namespace qualify {

void Markup::add_link(std::string_view text, std::string_view url) {
  if (url.starts_with("https://") || url.starts_with("http://")) {
    add(R"(<a href="{}" rel="noreferrer">{}</a>)", url, text);
  } else {
    add("{} {}", text, url);
  }
}

void Markup::open_table(std::initializer_list<std::string_view> headings) {
  add("<div class=wide><table><thead><tr>");
  for (const std::string_view heading : headings) {
    const bool numbers = heading.starts_with('>');
    add(numbers ? "<th class=n>{}" : "<th>{}", heading.substr(numbers ? 1 : 0));
  }
  add("</thead><tbody>\n");
}

std::string Markup::escape(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", int{c});
    }
  }
  return escaped;
}

}  // namespace qualify
