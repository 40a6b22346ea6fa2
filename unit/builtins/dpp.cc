// Data Parallel Primitives: moves across the lanes of a wave, alone and as operands.
#include <hip_test/test.hh>
#include <lanes/documents.hh>
#include <lanes/inputs.hh>
#include <lanes/model.hh>

#include "cross_lane.hh"

namespace builtins {
namespace {

using namespace hip_test;
using lanes::isa_manuals;
using Result = std::optional<Bits>;
using u32 = std::uint32_t;

constexpr int out_of_range = -1;
constexpr int unspecified = -2;

struct DppControl {
  std::string name;
  unsigned code;
  std::function<int(int lane)> source;
  const char* condition = everywhere;
};

int in_same_row(int lane, int place) {
  return place >= 0 && place < 16 ? lane / 16 * 16 + place : out_of_range;
}

std::vector<DppControl> dpp_controls() {
  std::vector<DppControl> controls{
      {"row_mirror", 0x140, [](int lane) { return in_same_row(lane, 15 - lane % 16); }},
      {"row_half_mirror", 0x141, [](int lane) { return lane / 8 * 8 + 7 - lane % 8; }},
      {"wave_shl:1", 0x130, [](int lane) { return lane == 63 ? out_of_range : lane + 1; }, on_gfx9},
      {"wave_rol:1", 0x134, [](int lane) { return (lane + 1) % 64; }, on_gfx9},
      {"wave_shr:1", 0x138, [](int lane) { return lane == 0 ? out_of_range : lane - 1; }, on_gfx9},
      {"wave_ror:1", 0x13c, [](int lane) { return (lane + 63) % 64; }, on_gfx9},
      {"row_bcast:15", 0x142, [](int lane) { return lane < 16 ? unspecified : lane / 16 * 16 - 1; },
       on_gfx9},
      {"row_bcast:31", 0x143, [](int lane) { return lane < 32 ? unspecified : 31; }, on_gfx9}};
  for (const unsigned order : {0b00'01'10'11, 0b10'11'00'01, 0b11'11'00'10}) {
    controls.push_back({fmt::format("quad_perm:{:#04x}", order), order,
                        [=](int lane) { return lane / 4 * 4 + (order >> lane % 4 * 2) % 4; }});
  }
  // From gfx90a on, CDNA has row_share under the name row_newbcast.
  constexpr const char* has_row_share =
      "!defined(__gfx900__) && !defined(__gfx906__) && !defined(__gfx908__)";
  for (int n = 1; n < 16; n += by_level(7, 1, 1)) {
    const auto add = [&](const char* name, unsigned code, auto place, const char* condition) {
      controls.push_back({fmt::format("{}:{}", name, n), code + n,
                          [=](int lane) { return in_same_row(lane, place(lane % 16)); },
                          condition});
    };
    add("row_shl", 0x100, [=](int own) { return own + n; }, everywhere);
    add("row_shr", 0x110, [=](int own) { return own - n; }, everywhere);
    add("row_ror", 0x120, [=](int own) { return (own + 16 - n) % 16; }, everywhere);
    add("row_share", 0x150, [=](int) { return n; }, has_row_share);
    add("row_xmask", 0x160, [=](int own) { return own ^ n; }, from_gfx10);
  }
  return controls;
}

struct Dpp {
  DppControl control;
  unsigned rows = 0xf;
  unsigned banks = 0xf;
  bool zero_if_invalid = false;  // bound_ctrl

  [[nodiscard]] std::string arguments() const {
    return fmt::format("int(a), {:#x}, {:#x}, {:#x}, {}", control.code, rows, banks,
                       zero_if_invalid);
  }

  // A lane that is masked off keeps `old`; so does one whose source is inactive or out of range.
  [[nodiscard]] Result move(const Call& call, Result old) const {
    if (!lanes::contains(rows, call.lane / 16) || !lanes::contains(banks, call.lane % 16 / 4))
      return old;
    const int source = control.source(static_cast<int>(call.lane));
    if (source == unspecified) return std::nullopt;
    if (source != out_of_range && call.is_active(source)) return call.wave[source].a;
    return zero_if_invalid ? 0 : old;
  }
};

Builtins dpp_moves() {
  Builtins rows;
  for (const DppControl& control : dpp_controls()) {
    const auto add = [&](const Dpp& dpp, const char* variant) {
      rows.push_back({"update_dpp",
                      "$(int(b), " + dpp.arguments() + ")",
                      [=](const Call& call) { return dpp.move(call, call.own().b); },
                      {},
                      control.condition,
                      control.name + variant});
    };
    add({control}, "");
    add({control, 0b1110, 0b1011, true}, ", masked, bound_ctrl");
    const Dpp dpp{.control = control, .zero_if_invalid = true};
    rows.push_back({"mov_dpp",
                    "$(" + dpp.arguments() + ")",
                    [=](const Call& call) { return dpp.move(call, std::nullopt); },
                    {},
                    control.condition,
                    control.name});
  }
  for (const unsigned order : {001234567, 076543210, 033551027}) {
    rows.push_back({"mov_dpp8",
                    fmt::format("$(u32(a), {:#o})", order),
                    [=](const Call& call) {
                      return read_lane(call, call.lane / 8 * 8 + (order >> call.lane % 8 * 3) % 8);
                    },
                    {},
                    from_gfx10,
                    fmt::format("{:#010o}", order)});
  }
  return rows;
}

// The compiler folds a move into the instruction that uses it, if `old` is 0 or that one's
// identity.
Builtins dpp_operands() {
  struct Use {
    const char* expression;  // of the moved value and b
    u32 old;
    u32 (*model)(u32 moved, u32 b);
  };
  const Use uses[] = {
      {"u32({}) + u32(b)", 0, [](u32 moved, u32 b) { return moved + b; }},
      {"u32({}) - u32(b)", 0, [](u32 moved, u32 b) { return moved - b; }},
      {"u32(b) - u32({})", 0, [](u32 moved, u32 b) { return b - moved; }},
      {"u32({}) ^ u32(b)", 0, [](u32 moved, u32 b) { return moved ^ b; }},
      {"u32({}) & u32(b)", ~0U, [](u32 moved, u32 b) { return moved & b; }},
      {"u32(b) << ({} & 31)", 0, [](u32 moved, u32 b) { return b << moved % 32; }},
      {"min(u32({}), u32(b))", ~0U, [](u32 moved, u32 b) { return std::min(moved, b); }},
      {"max({}, int(b))", 1U << 31,
       [](u32 moved, u32 b) -> u32 { return std::max<int>(moved, b); }},
      {"u32({} < int(b))", 0, [](u32 moved, u32 b) -> u32 { return int(moved) < int(b); }}};
  const DppControl shift{"row_shr:3", 0x113,
                         [](int lane) { return in_same_row(lane, lane % 16 - 3); }};
  Builtins rows;
  for (const Use& use : uses) {
    for (const Dpp& dpp : {Dpp{shift}, Dpp{shift, 0xf, 0xf, true}, Dpp{shift, 0b1101, 0b0111}}) {
      const std::string moved = fmt::format("$(int({:#x}), {})", use.old, dpp.arguments());
      const std::string expression = fmt::format(fmt::runtime(use.expression), moved);
      const char* mode = dpp.zero_if_invalid ? ", bound_ctrl" : dpp.rows != 0xf ? ", masked" : "";
      rows.push_back(
          {"update_dpp",
           expression,
           [=](const Call& call) { return use.model(*dpp.move(call, use.old), call.own().b); },
           {},
           everywhere,
           fmt::format(fmt::runtime(use.expression), "moved") + mode});
    }
  }
  return rows;
}

TEST_CASE("Unit_amdgcn_dpp_every_mode", "[builtins]") {
  cite(isa_manuals, "Data Parallel Primitives");
  require_amd();
  for (const Kernel& builtin : compile(dpp_moves())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

TEST_CASE("Unit_amdgcn_dpp_as_an_operand", "[builtins]") {
  cite(isa_manuals, "Data Parallel Primitives");
  require_amd();
  for (const Kernel& builtin : compile(dpp_operands())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

}  // namespace
}  // namespace builtins
