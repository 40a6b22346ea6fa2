// The lane patterns of data-parallel primitives (DPP).
#include "isa/decode.hh"

namespace emulator::isa {
namespace {

constexpr int outside = LaneShuffle::outside;

struct Pattern {
  std::string_view name;
  int (*source)(int lane, int amount);
};

constexpr int in_row(int lane, int position) {
  return position >= 0 && position < 16 ? (lane & ~15) + position : outside;
}

constexpr int broadcast_source(int lane, int last) {
  const int source = (lane & ~last) - 1;
  return source < 0 ? outside : source;
}

constexpr Pattern patterns[] = {
    {"row_shl", [](int lane, int n) { return in_row(lane, lane % 16 + n); }},
    {"row_shr", [](int lane, int n) { return in_row(lane, lane % 16 - n); }},
    {"row_ror", [](int lane, int n) { return in_row(lane, (lane - n) & 15); }},
    {"row_share", in_row},
    {"row_newbcast", in_row},
    {"row_xmask", [](int lane, int n) { return lane ^ n; }},
    {"row_bcast", broadcast_source},
    {"wave_shl", [](int lane, int) { return lane < 63 ? lane + 1 : outside; }},
    {"wave_shr", [](int lane, int) { return lane > 0 ? lane - 1 : outside; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
};

template <class Function>
bool set_sources(LaneShuffle& shuffle, Function source_of) {
  for (int lane = 0; lane < static_cast<int>(max_lanes); ++lane) {
    shuffle.source[lane] = source_of(lane);
  }
  return true;
}

bool decode_pattern(Statement& statement, LaneShuffle& shuffle) {
  for (const std::string_view name : {"quad_perm", "dpp8"}) {
    const auto list = statement.take_list(name);
    if (list.empty()) continue;
    if (name == "dpp8") shuffle.zero_if_invalid = true;
    return set_sources(
        shuffle, [&](int lane) { return lane - lane % list.size() + list[lane % list.size()]; });
  }
  if (statement.take_flag("row_mirror")) {
    return set_sources(shuffle, [](int lane) { return lane ^ 15; });
  }
  if (statement.take_flag("row_half_mirror")) {
    return set_sources(shuffle, [](int lane) { return lane ^ 7; });
  }
  for (const Pattern& pattern : patterns) {
    if (const auto amount = statement.take_number(pattern.name)) {
      return set_sources(shuffle, [&](int lane) { return pattern.source(lane, *amount); });
    }
  }
  return false;
}

}  // namespace

LaneShuffle decode_shuffle(const Gpu& gpu, Statement& statement) {
  LaneShuffle shuffle{.present = true,
                      .zero_if_invalid = statement.take_flag("bound_ctrl"),
                      .reads_inactive = statement.take_flag("fi"),
                      .enabled = 0};
  require(decode_pattern(statement, shuffle));
  const u64 rows = statement.take_number("row_mask").value_or(0xf);
  const u64 banks = statement.take_number("bank_mask").value_or(0xf);
  for (unsigned lane = 0; lane < gpu.wave_size; ++lane) {
    shuffle.enabled |= (rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
  }
  return shuffle;
}

}  // namespace emulator::isa
