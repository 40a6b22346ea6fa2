// Takes the disassembler's text apart.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "isa/instruction.hh"

namespace emulator::isa {

// Thrown while decoding: the instruction stops any wave that reaches it.
struct Unmodelled {};

inline void require(bool modelled) {
  if (!modelled) throw Unmodelled{};
}

// Remove the affix, if it is there.
bool strip_prefix(std::string_view& text, std::string_view prefix);
bool strip_suffix(std::string_view& text, std::string_view suffix);
std::vector<std::string_view> split(std::string_view text, char separator);

// Rows of tables list an opcode's names on the various GPUs, with spaces between them.
bool is_among(std::string_view name, std::string_view names);
std::string_view first_name(std::string_view names);

// Constants are encoded as `type`. `off` gives an operand of no kind.
Operand parse_operand(std::string_view text, Type type = Type::b32);
Operand constant_operand(u64 value, Type type = Type::b32);
Operand scalar_operand(u16 reg, Type type = Type::b32);

// One instruction. A decoder takes the modifiers that it models; none may be left.
class Statement {
 public:
  explicit Statement(std::string_view text);

  std::string_view mnemonic;
  std::vector<std::string_view> operands;

  [[nodiscard]] Operand operand(std::size_t index, Type type = Type::b32) const;
  // The text after `name:`, which is empty for a bare `name`.
  std::optional<std::string_view> take(std::string_view name);
  bool take_flag(std::string_view name) { return take(name).has_value(); }
  std::optional<i64> take_number(std::string_view name);
  std::vector<unsigned> take_list(std::string_view name);
  // For an instruction whose fields are read from its encoding.
  void take_all() { modifiers_.clear(); }
  [[nodiscard]] bool all_taken() const { return modifiers_.empty(); }

 private:
  std::vector<std::string_view> modifiers_;
};

}  // namespace emulator::isa
