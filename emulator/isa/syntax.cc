#include "isa/syntax.hh"

#include <charconv>

#include "isa/machine.hh"

namespace emulator::isa {
namespace {

i64 parse_integer(std::string_view text) {
  const bool negative = strip_prefix(text, "-");
  const int base = strip_prefix(text, "0x") ? 16 : 10;
  u64 value = 0;
  const char* end = text.data() + text.size();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end
  const auto parsed = std::from_chars(text.data(), end, value, base);
  require(parsed.ec == std::errc{} && parsed.ptr == end);
  return static_cast<i64>(negative ? -value : value);
}

u64 encode_real(std::string_view text, Type type) {
  constexpr std::pair<std::string_view, double> inline_constants[] = {
      {"0.5", 0.5},
      {"1.0", 1.0},
      {"2.0", 2.0},
      {"4.0", 4.0},
      {"0.15915494", std::bit_cast<double>(u64{0x3fc45f306dc9c882})},  // 1 / (2 pi)
  };
  const double sign = strip_prefix(text, "-") ? -1 : 1;
  for (const auto& [spelling, size] : inline_constants) {
    if (!text.starts_with(spelling)) continue;
    if (is_wide(type)) return to_bits(sign * size);
    if (type == Type::f16) return to_bits(round_to_half(sign * size));
    return to_bits(static_cast<float>(sign * size));
  }
  throw Unmodelled{};
}

u64 encode_constant(std::string_view text, Type type) {
  if (text.find('.') != std::string_view::npos) return encode_real(text, type);
  const u64 value = parse_integer(text);
  if (!text.starts_with("0x")) return value;
  // A literal has 32 bits, whatever the operand's width.
  if (type == Type::f64) return value >> 32 != 0 ? value : value << 32;
  if (type == Type::i64) return static_cast<i32>(value);
  return static_cast<u32>(value);
}

std::optional<Operand> named_operand(std::string_view text) {
  constexpr std::pair<std::string_view, u16> registers[] = {{"vcc", sgpr::vcc},
                                                            {"exec", sgpr::exec},
                                                            {"flat_scratch", sgpr::flat_scratch},
                                                            {"m0", sgpr::m0}};
  constexpr std::pair<std::string_view, u64> constants[] = {
      {"null", 0},
      {"src_shared_base", group_aperture},
      {"src_shared_limit", group_aperture | 0xffffffff},
      {"src_private_base", private_aperture},
      {"src_private_limit", private_aperture | 0xffffffff}};
  if (text == "off") return Operand{};
  for (const auto& [name, value] : constants) {
    if (text == name) return constant_operand(value);
  }
  const bool high = strip_suffix(text, "_hi");
  strip_suffix(text, "_lo");
  for (const auto& [name, reg] : registers) {
    if (text == name) return scalar_operand(reg + (high ? 1 : 0));
  }
  return std::nullopt;
}

Operand numbered_register(std::string_view text) {
  Operand operand{.kind = Operand::Kind::vector};
  if (strip_prefix(text, "ttmp")) {
    operand = scalar_operand(sgpr::trap_temporaries);
  } else if (strip_prefix(text, "s")) {
    operand = scalar_operand(0);
  } else if (strip_prefix(text, "a")) {
    operand.reg = first_accumulator;
  } else {
    require(strip_prefix(text, "v"));
  }
  if (strip_suffix(text, ".h")) operand.field_offset = 16;
  if (operand.field_offset != 0 || strip_suffix(text, ".l")) operand.field_width = 16;
  if (strip_prefix(text, "[")) require(strip_suffix(text, "]"));
  const auto bounds = split(text, ':');
  const i64 first = parse_integer(bounds.front());
  operand.reg += first;
  operand.words = parse_integer(bounds.back()) - first + 1;
  return operand;
}

bool unwrap(std::string_view& text, std::string_view open, std::string_view close) {
  return strip_prefix(text, open) && strip_suffix(text, close);
}

bool is_number(std::string_view text) {
  strip_prefix(text, "-");
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

}  // namespace

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

bool is_among(std::string_view name, std::string_view names) {
  for (auto at = names.find(name); at != std::string_view::npos; at = names.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' ')) {
      return true;
    }
  }
  return false;
}

std::string_view first_name(std::string_view names) { return names.substr(0, names.find(' ')); }

Operand constant_operand(u64 value, Type type) {
  return {.value = value, .reg = sgpr::discard, .kind = Operand::Kind::constant, .type = type};
}

Operand scalar_operand(u16 reg, Type type) {
  return {.reg = reg, .kind = Operand::Kind::scalar, .type = type};
}

Operand parse_operand(std::string_view text, Type type) {
  const bool sign_extend = unwrap(text, "sext(", ")");
  const bool negate = unwrap(text, "neg(", ")") || (!is_number(text) && strip_prefix(text, "-"));
  const bool absolute = unwrap(text, "|", "|");
  unwrap(text, "lit(", ")");  // a literal that could have been an inline constant
  Operand operand;
  if (is_number(text)) {
    operand = constant_operand(encode_constant(text, type));
  } else {
    const auto named = named_operand(text);
    operand = named ? *named : numbered_register(text);
  }
  operand.type = type;
  operand.negate = negate;
  operand.absolute = absolute;
  if (sign_extend) operand.rest = Operand::Rest::sign;
  return operand;
}

Statement::Statement(std::string_view text) {
  int depth = 0;
  bool operand_due = true;
  std::size_t begin = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char c = i < text.size() ? text[i] : ' ';
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (depth > 0 || (c != ' ' && c != ',')) continue;
    const std::string_view token = text.substr(begin, i - begin);
    begin = i + 1;
    if (token.empty()) continue;
    if (mnemonic.empty()) {
      mnemonic = token;
    } else {
      (operand_due ? operands : modifiers_).push_back(token);
      operand_due = c == ',';
    }
  }
}

Operand Statement::operand(std::size_t index, Type type) const {
  require(index < operands.size());
  return parse_operand(operands[index], type);
}

std::optional<std::string_view> Statement::take(std::string_view name) {
  for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
    std::string_view value = *modifier;
    if (strip_prefix(value, name) && (value.empty() || strip_prefix(value, ":"))) {
      modifiers_.erase(modifier);
      return value;
    }
  }
  return std::nullopt;
}

std::optional<i64> Statement::take_number(std::string_view name) {
  const auto text = take(name);
  return text ? std::optional(parse_integer(*text)) : std::nullopt;
}

std::vector<unsigned> Statement::take_list(std::string_view name) {
  std::vector<unsigned> list;
  if (auto text = take(name)) {
    require(unwrap(*text, "[", "]"));
    for (const auto item : split(*text, ',')) list.push_back(parse_integer(item));
  }
  return list;
}

}  // namespace emulator::isa
