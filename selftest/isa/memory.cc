// Loads, stores and atomics: their sizes, their addresses, and the ends of their spaces.
#include <numeric>

#include "bench.hh"

namespace emulator::isa {
namespace {

u64 address_of(const u32& word) { return reinterpret_cast<u64>(&word); }

std::optional<u64> faulting_address(Bench& bench, std::string_view text) {
  try {
    bench.run(text);
  } catch (const Stop& stop) {
    CHECK(stop.kind == Fault::Kind::memory);
    return stop.address;
  }
  return std::nullopt;
}

TEST_CASE("A small load is extended as its name says, or fills half a register") {
  for (const auto& [text, result] : {std::pair{"global_load_u8 v0, v[2:3], off offset:3", 0x84U},
                                     {"global_load_i8 v0, v[2:3], off offset:3", 0xffffff84},
                                     {"global_load_u16 v0, v[2:3], off offset:1", 0x8382},
                                     {"global_load_i16 v0, v[2:3], off", 0xffff8281},
                                     {"global_load_d16_u8 v0, v[2:3], off", 0xaaaa0081},
                                     {"global_load_d16_hi_i8 v0, v[2:3], off", 0xff81aaaa},
                                     {"global_load_d16_hi_b16 v0, v[2:3], off", 0x8281aaaa}}) {
    CAPTURE(text);
    Bench bench(rdna());
    bench.words[0] = 0x84838281;
    bench.load({address_of(bench.words[0])});
    bench.wave.v[0].fill(0xaaaaaaaa);
    bench.run(text);
    CHECK(bench.result(31) == result);
  }
}

TEST_CASE("A small store leaves its neighbours alone") {
  for (const auto& [text, result] :
       {std::pair{"global_store_b8 v[2:3], v4, off offset:1", 0xaaaa11aaU},
        {"global_store_b16 v[2:3], v4, off offset:2", 0x2211aaaa},
        {"global_store_d16_hi_b8 v[2:3], v4, off", 0xaaaaaa33},
        {"global_store_d16_hi_b16 v[2:3], v4, off", 0xaaaa4433}}) {
    CAPTURE(text);
    Bench bench(rdna());
    bench.words[0] = 0xaaaaaaaa;
    bench.load({address_of(bench.words[0]), 0x44332211});
    bench.run(text);
    CHECK(bench.words[0] == result);
    CHECK(bench.words[1] == 0);
  }
}

TEST_CASE("An address is a scalar base, an unsigned word from the lane, and a signed offset") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    std::iota(bench.words.begin(), bench.words.end(), 0);
    bench.load({address_of(bench.words[4]) - 0x80000000, 0xffffffff'80000000});
    bench.run("global_load_dwordx2 v[0:1], v4, s[2:3] offset:-8");
    CHECK(bench.result(0) == 0x3'00000002);
  }
}

TEST_CASE("Neighbouring lanes move neighbouring words, and an inactive one moves none") {
  for (const Gpu& gpu : gpus()) {
    for (const u64 active : {~u64{0}, ~u64{0b10}, u64{0b111}}) {
      CAPTURE(gpu.name, active);
      Bench bench(gpu);
      std::iota(bench.words.begin(), bench.words.end(), 0);
      bench.load({address_of(bench.words[0])});
      for (unsigned lane = 0; lane < gpu.wave_size; ++lane) bench.wave.v[4][lane] = 8 * lane;
      bench.wave.set_mask(sgpr::exec, active);
      bench.run("global_load_dwordx2 v[0:1], v4, s[2:3] offset:4");
      bench.run("global_store_dwordx2 v4, v[0:1], s[2:3]");
      for (unsigned lane = 0; lane < gpu.wave_size; ++lane) {
        const u32 first = 2 * lane;
        const u32 moved = has_lane(active, lane) ? 1 : 0;
        CHECK(bench.wave.v[1][lane] == moved * (first + 2));
        CHECK(bench.words[first] == first + moved);
        CHECK(bench.words[first + 1] == first + 1 + moved);
      }
      CHECK(bench.words[std::size_t{2} * gpu.wave_size] == 2 * gpu.wave_size);
    }
  }
}

TEST_CASE("One byte past an allocation is a fault, but only in an active lane") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    const u64 end = address_of(bench.words.back()) + 4;
    bench.load({end - 4});
    bench.wave.v[4][gpu.wave_size - 1] = 1;
    for (const char* text :
         {"global_load_dword v0, v4, s[2:3]", "global_store_dword v4, v0, s[2:3]"}) {
      bench.wave.set_mask(sgpr::exec, ~u64{0});
      CHECK(faulting_address(bench, text) == end);
      bench.wave.set_mask(sgpr::exec, 0x7fffffff);
      CHECK(faulting_address(bench, text) == std::nullopt);
    }
  }
}

TEST_CASE("A scalar load ignores the two lowest bits of its address") {
  Bench bench(cdna());
  bench.words = {1, 2, 3};
  bench.load({address_of(bench.words[0]) + 3});
  bench.run("s_load_dwordx2 s[0:1], s[2:3], 0x4");
  CHECK(bench.wave.pair(0) == 0x3'00000002);
}

TEST_CASE("The two offsets of an LDS access count elements, or 64 of them") {
  Bench bench(rdna());
  bench.load({16, 0x2'00000001});
  bench.run("ds_store_2addr_stride64_b32 v2, v4, v5 offset0:1 offset1:3");
  bench.run("ds_load_2addr_b32 v[0:1], v2 offset0:192 offset1:64");
  CHECK(bench.result(0) == 0x1'00000002);
  bench.run("ds_load_b64 v[0:1], v2 offset:252");
  CHECK(bench.result(0) == 0x1'00000000);
}

TEST_CASE("Beyond its end LDS drops stores, and reads as zero") {
  Bench bench(cdna());
  bench.load({1020, 5});
  bench.run("ds_write2_b32 v2, v4, v4 offset1:1");
  bench.run("ds_read2_b32 v[0:1], v2 offset1:1");
  CHECK(bench.result(63) == 5);
}

TEST_CASE("A flat address reaches LDS, or the lane's own scratch") {
  Bench bench(rdna());
  bench.load({group_aperture + 8, private_aperture + 8});
  std::iota(bench.wave.v[6].begin(), bench.wave.v[6].end(), 100);
  bench.run("flat_store_b32 v[4:5], v6");
  bench.run("flat_store_b32 v[2:3], v3");
  bench.run("scratch_load_b32 v0, off, off offset:8");
  bench.run("ds_load_b32 v1, v2");
  for (const unsigned lane : {0, 31}) CHECK(bench.result(lane) == group_aperture + 100 + lane);
  CHECK(faulting_address(bench, "scratch_load_b64 v[0:1], off, off offset:28").has_value());
}

TEST_CASE("An atomic of LDS returns the old value, and stores the manual's new one") {
  struct Case {
    const char* text;
    u32 before, operand, other, after;
  };
  for (const auto& [text, before, operand, other, after] :
       {Case{"ds_inc_rtn_u32 v0, v2, v6", 4, 5, 0, 5},
        {"ds_inc_rtn_u32 v0, v2, v6", 5, 5, 0, 0},
        {"ds_inc_rtn_u32 v0, v2, v6", 9, 5, 0, 0},
        {"ds_dec_rtn_u32 v0, v2, v6", 0, 5, 0, 5},
        {"ds_dec_rtn_u32 v0, v2, v6", 9, 5, 0, 5},
        {"ds_dec_rtn_u32 v0, v2, v6", 5, 5, 0, 4},
        {"ds_rsub_rtn_u32 v0, v2, v6", 5, 4, 0, 0xffffffff},
        {"ds_min_rtn_i32 v0, v2, v6", 1, 0x80000000, 0, 0x80000000},
        {"ds_min_rtn_u32 v0, v2, v6", 1, 0x80000000, 0, 1},
        {"ds_mskor_rtn_b32 v0, v2, v6, v7", 0xff, 0x0f, 0x101, 0x1f1},
        {"ds_cmpstore_rtn_b32 v0, v2, v6, v7", 5, 6, 5, 6},
        {"ds_cmpstore_rtn_b32 v0, v2, v6, v7", 5, 5, 6, 5},
        {"ds_cmpstore_rtn_f32 v0, v2, v6, v7", 0x80000000, 6, 0, 6}}) {
    CAPTURE(text, before);
    Bench bench(rdna());
    bench.wave.set_mask(sgpr::exec, 1);
    bench.load({64, before, u64{other} << 32 | operand});
    bench.run("ds_store_b32 v2, v4");
    bench.run(text);
    bench.run("ds_load_b32 v1, v2");
    CHECK(bench.wave.v[0][0] == before);
    CHECK(bench.wave.v[1][0] == after);
  }
}

TEST_CASE("Lanes that meet at one address each get their own turn") {
  for (const Gpu& gpu : gpus()) {
    Bench bench(gpu);
    bench.load({address_of(bench.words[0]), 1});
    bench.run("global_atomic_add v0, v[2:3], v4, off glc");
    u64 tickets = 0;
    for (unsigned lane = 0; lane < gpu.wave_size; ++lane) tickets |= u64{1} << bench.result(lane);
    CHECK(tickets == bench.wave.exec());
    CHECK(bench.words[0] == gpu.wave_size);
  }
}

}  // namespace
}  // namespace emulator::isa
