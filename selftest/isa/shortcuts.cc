// The fast handlers of vector instructions, against the general one, on seeded random waves.
#include <random>

#include "bench.hh"
#include "isa/vector_execute.hh"

namespace emulator::isa {
namespace {

constexpr unsigned registers = 4;

// V is any register and W any pair of them; S is also a scalar or a constant, and M a mask.
constexpr std::string_view common_forms[] = {
    "v_add3_u32 V, S, S, V",
    "v_fmac_f32_e32 V, S, V",
    "v_fma_f32 V, -S, |V|, V",
    "v_ldexp_f32 V, -|V|, S",
    "v_lshlrev_b64 W, S, W",
    "v_fma_f64 W, -W, s[2:3], W",
    "v_cvt_f32_f64_e32 V, W",
    "v_rcp_f32_e32 V, S",
    "v_mad_u64_u32 W, M, S, V, W",
    "v_addc_co_u32_e64 V, M, S, V, M",
    "v_cndmask_b32_e64 V, S, -V, M",
    "v_cmp_lt_f32_e64 M, S, |V|",
    "v_div_fmas_f32 V, V, V, S",
    "v_mad_u16 V, V, V, V op_sel:[1,0,0,1]",
    "v_pk_fma_f16 V, V, S, V neg_hi:[0,1,0]",
    "v_pk_add_u16 V, V, V op_sel:[1,0] op_sel_hi:[0,1]",
    "v_pk_add_u16 V, V, V op_sel:[0,1]",
    "v_pk_add_u16 V, V, V op_sel_hi:[0,1]",
    "v_fma_mixhi_f16 V, V, V, S op_sel:[1,0,0] op_sel_hi:[1,1,0]",
    "v_swap_b32 V, V",
};
constexpr std::string_view cdna_forms[] = {
    "v_cmpx_lt_u32_e64 M, S, V",
    "v_add_u32_sdwa V, sext(V), S dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_3",
    "v_pk_fma_f32 W, W, W, W op_sel_hi:[1,0,1]",
    "v_pk_mul_f32 W, W, W op_sel:[1,0]",
    "v_pk_mov_b32 W, W, W op_sel:[1,0]",
};
constexpr std::string_view rdna_forms[] = {
    "v_cmpx_lt_u32_e64 S, V",
    "v_add_f16_e32 V.h, V.l, V.h",
    "v_swap_b16 V.l, V.h",
    "v_dual_fmac_f32 v0, S, V :: v_dual_cndmask_b32 v1, V, V",
};

std::string fill_in(std::string_view form, const Gpu& gpu, std::mt19937& random) {
  const auto any = [&random](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  std::string text;
  for (std::size_t i = 0; i < form.size(); ++i) {
    const bool stands_alone = i > 0 && std::string_view(" -|(").find(form[i - 1]) != form.npos;
    if (stands_alone && form[i] == 'V') {
      text += any({"v0", "v1", "v2", "v3"});
    } else if (stands_alone && form[i] == 'W') {
      text += any({"v[0:1]", "v[2:3]"});
    } else if (stands_alone && form[i] == 'S') {
      text += any({"v0", "v1", "s0", "s1", "vcc_lo", "exec_lo", "2.0", "17"});
    } else if (stands_alone && form[i] == 'M') {
      text += gpu.wave_size == 64 ? any({"vcc", "s[0:1]"}) : any({"vcc_lo", "s0"});
    } else {
      text += form[i];
    }
  }
  return text;
}

void randomise(Wave& wave, unsigned seed) {
  std::mt19937_64 random(seed);
  for (unsigned reg = 0; reg < registers; ++reg) {
    for (u32& word : wave.v[reg]) word = random();
    wave.s[reg] = random();
  }
  wave.set_pair(sgpr::vcc, random());
  const u64 masks[] = {~u64{0}, random(), random() << 32, 1};
  wave.set_mask(sgpr::exec, masks[seed % std::size(masks)]);
}

void check_forms(const Gpu& gpu, std::span<const std::string_view> forms) {
  Bench fast(gpu);
  Bench general(gpu);
  for (const std::string_view form : forms) {
    for (unsigned seed = 0; seed < 100; ++seed) {
      std::mt19937 random(seed);
      const std::string text = fill_in(form, gpu, random);
      CAPTURE(gpu.name, text, seed);
      randomise(fast.wave, seed);
      randomise(general.wave, seed);
      fast.run(text);
      execute_vector(general.wave, decode(gpu, text, 0));
      REQUIRE(std::equal(fast.wave.v, fast.wave.v + registers, general.wave.v));
      REQUIRE(fast.wave.s == general.wave.s);
    }
  }
}

TEST_CASE("A fast handler does what the general one does, wherever its operands overlap") {
  for (const Gpu& gpu : gpus()) check_forms(gpu, common_forms);
  check_forms(cdna(), cdna_forms);
  check_forms(rdna(), rdna_forms);
}

}  // namespace
}  // namespace emulator::isa
