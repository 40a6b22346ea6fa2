// Builtins that move or combine values across the lanes of a wave, other than by DPP.
#include <bit>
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

const Operand uniform_word{any_word, true};
const Operand uniform_lane{any_lane, true};

// Reads a from the lane that `place` selects in the own row or the other one. The old value is ~a.
Model permlane(bool crosses_rows, bool zero_if_inactive, unsigned (*place)(const Call& call)) {
  return [=](const Call& call) -> Bits {
    const unsigned row = call.lane / 16 ^ (crosses_rows ? 1 : 0);
    const unsigned source = 16 * row + place(call) % 16;
    if (call.is_active(source)) return call.wave[source].a;
    return zero_if_inactive ? 0 : static_cast<u32>(~call.own().a);
  };
}

// The upper `distance` lanes of a change places with the lower ones of b. Both are returned.
Model swap_lanes(unsigned distance) {
  return [=](const Call& call) -> Result {
    if (call.active != lanes::whole_warp()) return std::nullopt;
    const Operands& other = call.wave[call.lane ^ distance];
    const bool is_upper = (call.lane & distance) != 0;
    return is_upper ? other.b | call.own().b << 32 : call.own().a | other.a << 32;
  };
}

Builtins permlanes() {
  const auto from_nibbles = [](const Call& call) -> unsigned {
    return (call.own().c << 32 | call.own().b) >> call.lane % 16 * 4;
  };
  const auto from_b = [](const Call& call) -> unsigned { return call.own().b; };
  Builtins rows{{"permlane16_swap", "$(a, b, false, false)", swap_lanes(16), {}, if_declared},
                {"permlane32_swap", "$(a, b, false, false)", swap_lanes(32), {}, if_declared}};
  for (const bool crosses : {false, true}) {
    for (const bool zeros : {false, true}) {
      const std::string name = crosses ? "permlanex16" : "permlane16";
      const char* variant = zeros ? "bound_ctrl" : "";
      rows.push_back({name,
                      fmt::format("$(~u32(a), u32(a), b, c, false, {})", zeros),
                      permlane(crosses, zeros, from_nibbles),
                      {{{}, uniform_word, uniform_word}},
                      from_gfx10,
                      variant});
      rows.push_back({name + "_var",
                      fmt::format("$(~u32(a), u32(a), b, false, {})", zeros),
                      permlane(crosses, zeros, from_b),
                      {},
                      if_declared,
                      variant});
    }
  }
  return rows;
}

TEST_CASE("Unit_amdgcn_permlane", "[builtins]") {
  cite(isa_manuals, "V_PERMLANE16_B32 and its relatives");
  require_amd();
  for (const Kernel& builtin : compile(permlanes())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

// `source` maps the lanes of each half of a wave of 64.
Builtin swizzle(const char* mode, unsigned pattern,
                const std::function<unsigned(unsigned)>& source) {
  return {"ds_swizzle",
          fmt::format("$(a, {:#x})", pattern),
          [=](const Call& call) {
            return read_lane(call, call.lane / 32 * 32 + source(call.lane % 32));
          },
          {},
          everywhere,
          fmt::format("{} {:#06x}", mode, pattern)};
}

unsigned reverse_five_bits(unsigned bits) {
  unsigned reversed = 0;
  for (int count = 0; count < 5; ++count, bits /= 2) reversed = 2 * reversed + bits % 2;
  return reversed;
}

Builtins lds_permutations() {
  const auto rotated_by_b = [](const Call& call) {
    const unsigned size = call.wave.size();
    return read_lane(call, (call.lane + size - call.own().b) % size);
  };
  Builtins rows{
      {"ds_bpermute",
       "$(4 * b, a)",
       [](const Call& call) { return read_lane(call, call.own().b); },
       {{{}, {any_lane}}}},
      {"ds_bpermute",
       "$(4 * (lane / 2) + 20, a)",
       [](const Call& call) { return read_lane(call, call.lane / 2 + 5); },
       {},
       everywhere,
       "with an offset"},
      {"ds_permute", "$(4 * ((lane + b) % wave_size), a)", rotated_by_b, {{{}, uniform_lane}}}};
  for (const unsigned order : {0x1b, 0xe1, 0xa5}) {
    rows.push_back(swizzle("quad", 0x8000 + order, [=](unsigned lane) {
      return lane / 4 * 4 + (order >> lane % 4 * 2) % 4;
    }));
  }
  for (const auto [keep, set, flip] : {std::array{31U, 0U, 1U},
                                       {31U, 0U, 16U},
                                       {31U, 0U, 31U},
                                       {24U, 5U, 0U},
                                       {0U, 17U, 0U},
                                       {13U, 2U, 20U}}) {
    rows.push_back(swizzle("bitmask", keep + 32 * set + 1024 * flip,
                           [keep = keep, set = set, flip = flip](unsigned lane) {
                             return ((lane & keep) | set) ^ flip;
                           }));
  }
  for (const unsigned steps : {1, 13}) {
    rows.push_back(
        swizzle("rotate", 0xc000 + 32 * steps, [=](unsigned lane) { return (lane + steps) % 32; }));
    rows.push_back(swizzle("rotate", 0xc400 + 32 * steps,
                           [=](unsigned lane) { return (lane + 32 - steps) % 32; }));
  }
  rows.push_back(
      swizzle("rotate", 0xc038, [](unsigned lane) { return lane / 8 * 8 + (lane + 1) % 8; }));
  rows.push_back(swizzle("FFT", 0xe000, reverse_five_bits));
  rows.push_back(swizzle("FFT", 0xe010, [](unsigned lane) {
    return lane / 16 * 16 + reverse_five_bits(lane % 16) / 2;
  }));
  return rows;
}

TEST_CASE("Unit_amdgcn_ds_swizzle_and_permute", "[builtins][smoke]") {
  cite(isa_manuals, "DS_SWIZZLE_B32, DS_PERMUTE_B32 and DS_BPERMUTE_B32");
  require_amd();
  for (const Kernel& builtin : compile(lds_permutations())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

// The mask of the active lanes whose operands pass the test.
Model lanes_where(bool (*test)(const Operands& own)) {
  return [=](const Call& call) {
    Mask found = 0;
    for (unsigned lane = 0; lane < call.wave.size(); ++lane) {
      if (call.is_active(lane) && test(call.wave[lane])) found |= lanes::bit(lane);
    }
    return found;
  };
}

// b, plus the bits of a below the lane's own, where a is the given half of a mask.
Model count_below(unsigned half) {
  return [=](const Call& call) {
    const Mask below = call.own().a << 32 * half & lanes::first_lanes(call.lane);
    return static_cast<u32>(call.own().b + std::popcount(below));
  };
}

// Clang has no builtin for this intrinsic, so programs declare it.
constexpr const char* declare_writelane =
    R"(extern "C" __device__ int writelane(int, int, int) __asm("llvm.amdgcn.writelane.i32");)";

Builtins lane_accesses() {
  const Model odd = lanes_where([](const Operands& own) { return own.a % 2 == 1; });
  const Model own_bit = [](const Call& call) { return call.own().a >> call.lane & 1; };
  return {
      {"readlane",
       "$(int(a), b)",
       [](const Call& call) { return read_lane(call, call.own().b); },
       {{{}, uniform_lane}}},
      {"readfirstlane", "$(int(a))",
       [](const Call& call) { return read_lane(call, std::countr_zero(call.active)); }},
      {"llvm.amdgcn.writelane",
       "writelane(c, b, a)",
       [](const Call& call) { return call.lane == call.own().b ? call.own().c : call.own().a; },
       {{{}, uniform_lane, uniform_word}},
       "__clang_major__ >= 19"},
      {"read_exec", "$()", [](const Call& call) { return call.active; }},
      {"read_exec_lo", "$()", [](const Call& call) { return call.active & 0xffffffff; }},
      {"read_exec_hi", "$()", [](const Call& call) { return call.active >> 32; }},
      {"ballot_w32", "$(a & 1)", odd, {}, from_gfx10},
      {"ballot_w64", "$(a & 1)", odd, {}, on_gfx9},
      {"inverse_ballot_w32",
       "$(a)",
       own_bit,
       {uniform_word},
       "__has_builtin($) && !defined(__GFX9__)"},
      {"inverse_ballot_w64",
       "$(a)",
       own_bit,
       {Operand{any_double_word, true}},
       "__has_builtin($) && defined(__GFX9__)"},
      // The last argument is a predicate of LLVM's icmp.
      {"uicmp", "$(a, b, 36)", lanes_where([](const Operands& own) { return own.a < own.b; })},
      {"sicmp", "$(a, b, 39)",
       lanes_where([](const Operands& own) { return int(own.a) >= int(own.b); })},
      {"mbcnt_lo", "$(a, b)", count_below(0)},
      {"mbcnt_hi", "$(a, b)", count_below(1)},
      {"wavefrontsize", "$()", [](const Call& call) { return call.wave.size(); }, {}, if_declared}};
}

TEST_CASE("Unit_amdgcn_readlane_writelane_and_ballot", "[builtins]") {
  cite(isa_manuals, "V_READLANE_B32, V_WRITELANE_B32, V_MBCNT_LO_U32_B32 and the EXEC mask");
  require_amd();
  for (const Kernel& builtin : compile(lane_accesses(), declare_writelane)) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

using Combine = Bits (*)(const lanes::Type& type, Bits x, Bits y);

// Of operand a. A difference is 0 less the sum.
Model reduction(const lanes::Type& type, Combine combine, bool negates) {
  return [=](const Call& call) -> Result {
    Result total;
    for (unsigned lane = 0; lane < call.wave.size(); ++lane) {
      if (call.is_active(lane))
        total = total ? combine(type, *total, call.wave[lane].a) : call.wave[lane].a;
    }
    if (type.is_float() && type.to_double(*total) == 0) return std::nullopt;  // of either sign
    return negates ? type.add(0, type.negate(*total)) : *total;
  };
}

Builtins wave_reductions() {
  using lanes::Type;
  const Combine add = [](const Type& type, Bits x, Bits y) { return type.add(x, y); };
  const Combine min = [](const Type& type, Bits x, Bits y) { return type.less(y, x) ? y : x; };
  const Combine max = [](const Type& type, Bits x, Bits y) { return type.less(x, y) ? y : x; };
  Builtins rows;
  const auto append = [&](const std::string& name, const Type& type, Combine combine) {
    const Operand value{type.is_float()      ? small_float
                        : type.width() == 64 ? any_double_word
                                             : any_word};
    int strategy = 0;
    for (const char* variant : {"default", "iterative", "DPP"}) {
      rows.push_back({"wave_reduce_" + name,
                      fmt::format("$(any(a), {})", strategy++),
                      reduction(type, combine, name.find("sub") != std::string::npos),
                      {value},
                      if_declared,
                      variant});
    }
  };
  for (const auto& [u, i] : {std::pair{lanes::type_of<unsigned>(), lanes::type_of<int>()},
                             {lanes::type_of<unsigned long>(), lanes::type_of<long>()}}) {
    const std::string bits = std::to_string(u.width());
    append("add_u" + bits, u, add);
    append("sub_u" + bits, u, add);
    append("min_u" + bits, u, min);
    append("max_u" + bits, u, max);
    append("min_i" + bits, i, min);
    append("max_i" + bits, i, max);
    append("and_b" + bits, u, [](const Type&, Bits x, Bits y) { return x & y; });
    append("or_b" + bits, u, [](const Type&, Bits x, Bits y) { return x | y; });
    append("xor_b" + bits, u, [](const Type&, Bits x, Bits y) { return x ^ y; });
  }
  append("fadd_f32", float_type, add);
  append("fsub_f32", float_type, add);
  append("fmin_f32", float_type, min);
  append("fmax_f32", float_type, max);
  return rows;
}

TEST_CASE("Unit_amdgcn_wave_reduce", "[builtins]") {
  cite({"User Guide for AMDGPU Backend", "https://llvm.org/docs/AMDGPUUsage.html"},
       "LLVM IR Intrinsics, llvm.amdgcn.wave.reduce");
  require_amd();
  for (const Kernel& builtin : compile(wave_reductions())) {
    const Inputs inputs = inputs_for(builtin);
    const std::vector<Bits> results = launch_builtin(builtin, inputs);
    CHECK_THAT(compare_with_model(builtin, inputs, results), AllRight());
  }
}

}  // namespace
}  // namespace builtins
