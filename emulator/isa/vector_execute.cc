#include "isa/vector_execute.hh"

#include <cfenv>
#include <cstring>

#include "isa/constants.hh"
#include "isa/faults/plant.hh"
#include "isa/simd.hh"
#include "isa/wave.hh"

namespace emulator::isa {
namespace {

using Kind = Operand::Kind;
using Rest = Operand::Rest;

struct Workspace {
  std::array<RowPair, 4> sources;
  RowPair result;
  Row flags;
};

// `value_of` may read `row`. The local array lets the loop vectorise all the same.
template <unsigned Lanes, class Function>
LANE_INLINE void fill(Row& row, Function value_of) {
  alignas(64) u32 values[Lanes];
  EACH_LANE
  for (std::size_t lane = 0; lane < Lanes; ++lane) values[lane] = value_of(lane);
  std::memcpy(row.data(), values, sizeof values);
}

// Gives `value_of` each lane and whether its bit is set.
template <unsigned Lanes, class Function>
LANE_INLINE void fill_by_mask(Row& row, u64 mask, Function value_of) {
  for (std::size_t first = 0; first < Lanes; first += 32) {
    const auto bits = static_cast<u32>(mask >> first);
    alignas(64) u32 values[32];
    EACH_LANE
    for (unsigned bit = 0; bit < 32; ++bit) {
      values[bit] = value_of(first + bit, (bits & 1U << bit) != 0);
    }
    std::memcpy(&row[first], values, sizeof values);
  }
}

template <unsigned Lanes>
LANE_INLINE u64 gather_flags(const Row& flags) {
  u64 mask = 0;
  for (unsigned first = 0; first < Lanes; first += 32) {
    u32 bits = 0;
#pragma omp simd reduction(| : bits)
    for (unsigned bit = 0; bit < 32; ++bit) bits |= (flags[first + bit] & 1) << bit;
    mask |= u64{bits} << first;
  }
  return mask;
}

template <unsigned Lanes>
LANE_INLINE const Row* fetch(const Wave& wave, const Operand& source, RowPair& spare) {
  if (source.kind == Kind::vector) return wave.v + source.reg;
  if (source.rows != nullptr) return source.rows;
  if (source.type == Type::flag) {
    const u64 mask = Lanes == 64 ? wave.read<u64>(source) : wave.read(source);
    fill_by_mask<Lanes>(spare[0], mask, [](unsigned, bool set) { return set ? 1 : 0; });

  } else {
    fill<Lanes>(spare[0], [low = wave.read(source)](unsigned) { return low; });
    if (is_wide(source.type)) {
      const u32 high = wave.read<u64>(source) >> 32;
      fill<Lanes>(spare[1], [high](unsigned) { return high; });
    }
  }
  return spare.data();
}

template <unsigned Lanes>
LANE_INLINE const Row* modify(const Operand& source, const Row* rows, RowPair& spare) {
  const bool wide = is_wide(source.type);
  const u32 sign = is_short(source.type) ? 0x8000 : 0x80000000;
  const u32 keep = source.absolute ? ~sign : ~0U;
  const u32 flip = source.negate ? sign : 0;
  if (wide) {
    fill<Lanes>(spare[0], [rows](std::size_t lane) { return rows[0][lane]; });
    fill<Lanes>(spare[1], [=](std::size_t lane) { return (rows[1][lane] & keep) ^ flip; });
    return spare.data();
  }
  if (source.field_width != 32) {
    const unsigned excess = 32 - source.field_width;
    const unsigned above = excess - source.field_offset;
    const u32 extension = source.rest == Rest::sign ? ~0U : ~0U >> excess;
    fill<Lanes>(spare[0], [=](std::size_t lane) {
      return static_cast<i32>(rows[0][lane] << above) >> excess & extension;
    });
    rows = spare.data();
  }
  if (source.from_half) {
    fill<Lanes>(spare[0], [rows](std::size_t lane) {
      return to_bits(static_cast<float>(widen(from_bits<Half>(rows[0][lane]))));
    });
    rows = spare.data();
  }
  fill<Lanes>(spare[0], [=](std::size_t lane) { return (rows[0][lane] & keep) ^ flip; });
  return spare.data();
}

template <unsigned Lanes>
LANE_INLINE void write_result(Wave& wave, const Operand& result, const RowPair& rows, u64 active) {
  Row* target = wave.v + result.reg;
  if (!result.modified) {
    for (unsigned word = 0; word < (is_wide(result.type) ? 2U : 1U); ++word) {
      fill_by_mask<Lanes>(target[word], active, [&](std::size_t lane, bool set) {
        const u32 fresh = rows[word][lane];
        const u32 old = target[word][lane];
        return set ? fresh : old;
      });
    }
    return;
  }
  const unsigned excess = 32 - result.field_width;
  const unsigned offset = result.field_offset;
  const u32 field = ~0U >> excess << offset;
  const u32 written = result.rest == Rest::sign ? ~0U : field;
  const u32 kept = result.rest == Rest::preserve ? ~field : 0;
  fill_by_mask<Lanes>(*target, active, [&](std::size_t lane, bool set) {
    const u32 extended = static_cast<i32>(rows[0][lane] << excess) >> excess;
    const u32 old = (*target)[lane];
    return set ? (extended << offset & written) | (old & kept) : old;
  });
}

template <unsigned Lanes>
LANE_INLINE void write_flags(Wave& wave, const VectorOperation& operation, const Row& flags,
                             u64 active) {
  const u64 mask = gather_flags<Lanes>(flags) & active;
  wave.set_mask(operation.flags.reg, mask);
  if (operation.writes_exec) wave.set_mask(sgpr::exec, mask);
}

// Applies `function` to real numbers of any format.
template <class Function>
void transform_reals(Type type, const Row* from, Row* to, unsigned lanes, Function function) {
  for (unsigned lane = 0; lane < lanes; ++lane) {
    if (type == Type::f16) {
      to[0][lane] = to_bits(function(from_bits<Half>(from[0][lane])));
    } else if (type == Type::f32) {
      to[0][lane] = to_bits(function(from_bits<float>(from[0][lane])));
    } else {
      const u64 bits =
          to_bits(function(from_bits<double>(from[0][lane] | u64{from[1][lane]} << 32)));
      to[0][lane] = static_cast<u32>(bits);
      to[1][lane] = bits >> 32;
    }
  }
}

void flush_rows(Type type, const Row* from, Row* to, unsigned lanes) {
  transform_reals(type, from, to, lanes, [](auto x) { return flush(x); });
}

void clamp_rows(const Wave& wave, Type type, Row* rows) {
  const bool keeps_nan = (wave.mode & mode::dx10_clamp) == 0;
  transform_reals(type, rows, rows, wave.lanes, [keeps_nan]<class T>(T x) {
    if (is_nan(x) && keeps_nan) return x;
    return widen(x) > 1 ? power_of_two<T>(0) : widen(x) > 0 ? x : T{};
  });
}

enum Denormals : u8 { allowed_in = 1, allowed_out = 2 };

bool flushes(const Wave& wave, Type type, Denormals direction) {
  return is_real(type) && (wave.mode >> (type == Type::f32 ? 4 : 6) & direction) == 0;
}

int rounding_of(const Wave& wave, const VectorOperation& operation) {
  constexpr int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  if (!is_real(operation.result.type) || operation.name.starts_with("v_rndne")) return FE_TONEAREST;
  const bool single = operation.result.type == Type::f32 && operation.sources[0].type != Type::f64;
  return host_modes[wave.mode >> (single ? 0 : 2) & 3];
}

void compute(const Wave& wave, const VectorOperation& operation, LaneData& data) {
  const u64 variation = wave.group->dispatch->variation;
  if (operation.varied_kernel != nullptr && variation != 0) {
    data.in[operation.source_count] = in_every_lane(variation);
    operation.varied_kernel(data);
  } else {
    operation.kernel(data);
  }
  if (!operation.wrong_kernels.empty()) try_wrong_kernels(operation, data);
}

void compute_in_mode(const Wave& wave, const VectorOperation& operation, LaneData& data,
                     Workspace& space) {
  for (unsigned i = 0; i < operation.source_count; ++i) {
    const Type type = operation.sources[i].type;
    if (flushes(wave, type, allowed_in) && !operation.name.starts_with("v_cmp_class")) {
      flush_rows(type, data.in[i], space.sources[i].data(), wave.lanes);
      data.in[i] = space.sources[i].data();
    }
  }
  const int rounding = rounding_of(wave, operation);
  if (rounding != FE_TONEAREST) std::fesetround(rounding);
  compute(wave, operation, data);
  if (rounding != FE_TONEAREST) std::fesetround(FE_TONEAREST);
  if (flushes(wave, operation.result.type, allowed_out)) {
    flush_rows(operation.result.type, data.out, data.out, wave.lanes);
  }
}

// Returns the lanes that may write.
u64 shuffle_lanes(const Wave& wave, const LaneShuffle& shuffle, const Operand& source,
                  RowPair& shuffled) {
  const u64 readable = shuffle.reads_inactive ? ~u64{0} : wave.exec();
  u64 writers = shuffle.enabled;
  for (unsigned lane = 0; lane < wave.lanes; ++lane) {
    const unsigned from = shuffle.source[lane];
    const bool valid = from != LaneShuffle::outside && has_lane(readable, from);
    const u64 value = valid ? wave.lane_value(source, from) : 0;
    shuffled[0][lane] = static_cast<u32>(value);
    shuffled[1][lane] = value >> 32;
    if (!valid && !shuffle.zero_if_invalid) writers &= ~(u64{1} << lane);
  }
  return writers;
}

// While register indexing is on, M0 holds the index, and the operands to which it applies.
Operand indexed(const Wave& wave, Operand operand, unsigned position) {
  const u32 m0 = wave.s[sgpr::m0];
  if ((wave.mode & mode::register_indexing) != 0 && operand.kind == Kind::vector &&
      has_lane(m0 >> 12, position)) {
    const unsigned reg = operand.reg + (m0 & 0xff);
    operand.reg = reg + 1 < vector_register_count ? reg : 0;
  }
  return operand;
}

template <unsigned Lanes>
LANE_INLINE void execute_any(Wave& wave, const Instruction& instruction) {
  constexpr unsigned result_position = 3;
  std::array<Workspace, 2> spaces;
  u64 active = wave.exec();
  for (unsigned part = 0; part < instruction.operation_count; ++part) {
    const VectorOperation& operation = instruction.operations[part];
    Workspace& space = spaces[part];
    LaneData data{{}, space.result.data(), &space.flags, active, Lanes};
    for (unsigned i = 0; i < operation.source_count; ++i) {
      const Operand source = indexed(wave, operation.sources[i], i);
      data.in[i] = fetch<Lanes>(wave, source, space.sources[i]);
      if (i == 0 && instruction.shuffle.present) {
        active &= shuffle_lanes(wave, instruction.shuffle, source, space.sources[0]);
        data.in[0] = space.sources[0].data();
      }
      if (source.modified) data.in[i] = modify<Lanes>(source, data.in[i], space.sources[i]);
    }
    if ((wave.mode & mode::float_fields) == mode::usual) {
      compute(wave, operation, data);
    } else {
      compute_in_mode(wave, operation, data, space);
    }

    if (operation.clamp) clamp_rows(wave, operation.result.type, data.out);
  }
  for (unsigned part = 0; part < instruction.operation_count; ++part) {
    const VectorOperation& operation = instruction.operations[part];
    if (operation.result.kind != Kind::none) {
      write_result<Lanes>(wave, indexed(wave, operation.result, result_position),
                          spaces[part].result, active);
    }
    if (operation.flags.kind != Kind::none) {
      write_flags<Lanes>(wave, operation, spaces[part].flags, active);
    }
  }
}

template <unsigned Lanes>
const Handler general_handler = vectorised<&execute_any<Lanes>>();

bool in_usual_mode(const Wave& wave) {
  return (wave.mode & (mode::float_fields | mode::register_indexing)) == mode::usual;
}

// The common case: the operations can run one after the other, and nothing follows the kernel.
template <unsigned Lanes, unsigned Operations>
LANE_INLINE void execute_simple(Wave& wave, const Instruction& instruction) {
  if (!in_usual_mode(wave)) return general_handler<Lanes>(wave, instruction);
  const u64 active = Lanes == 64 ? wave.pair(sgpr::exec) : wave.s[sgpr::exec];
  Workspace space;
  for (unsigned part = 0; part < Operations; ++part) {
    const VectorOperation& operation = instruction.operations[part];
    const Operand& result = operation.result;
    const bool in_place = active == low_bits(Lanes) && !result.modified;
    LaneData data;
    data.out = in_place ? wave.v + result.reg : space.result.data();
    data.flags = &space.flags;
    data.active = active;
    data.lanes = Lanes;
    for (unsigned i = 0; i < operation.source_count; ++i) {
      const Operand& source = operation.sources[i];
      const Row* rows = fetch<Lanes>(wave, source, space.sources[i]);
      data.in[i] = source.modified ? modify<Lanes>(source, rows, space.sources[i]) : rows;
    }
    operation.kernel(data);
    if (!in_place && result.kind != Kind::none) {
      write_result<Lanes>(wave, result, space.result, active);
    }
    if (operation.flags.kind != Kind::none) {
      write_flags<Lanes>(wave, operation, space.flags, active);
    }
  }
}

template <unsigned Lanes, unsigned Operations>
const Handler simple_handler = vectorised<&execute_simple<Lanes, Operations>>();

// The commonest case: all lanes, and no operand that needs any work.
template <unsigned Lanes, unsigned Operations>
void execute_plain(Wave& wave, const Instruction& instruction) {
  const u64 active = Lanes == 64 ? wave.pair(sgpr::exec) : wave.s[sgpr::exec];
  if (active != low_bits(Lanes) || !in_usual_mode(wave)) {
    return simple_handler<Lanes, Operations>(wave, instruction);
  }
  for (unsigned part = 0; part < Operations; ++part) {
    const PlainOperation& operation = instruction.plain[part];
    LaneData data;
    for (unsigned i = 0; i < operation.sources.size(); ++i) {
      const Row* constant = operation.constants[i];
      data.in[i] = constant != nullptr ? constant : wave.v + operation.sources[i];
    }
    data.out = data.flags = wave.v + operation.result;
    data.active = active;
    data.lanes = Lanes;
    operation.kernel(data);
  }
}

template <unsigned Lanes>
void execute_approximation(Wave& wave, const Instruction& instruction) {
  const bool varied = wave.group->dispatch->variation != 0;
  (varied ? general_handler<Lanes> : simple_handler<Lanes, 1>)(wave, instruction);
}

bool is_simple(const Instruction& instruction) {
  const auto& [first, second] = instruction.operations;
  const auto reads_first_result = [&result = first.result](const Operand& source) {
    // The halves of a register do not disturb each other.
    const bool other_half = result.field_width == 16 && result.rest == Rest::preserve &&
                            source.field_width == 16 && source.field_offset != result.field_offset;
    return source.kind == Kind::vector && source.reg == result.reg && !other_half;
  };
  return !instruction.shuffle.present && !first.clamp && first.wrong_kernels.empty() &&
         second.wrong_kernels.empty() && std::ranges::none_of(second.sources, reads_first_result);
}

bool make_plain(const VectorOperation& operation, PlainOperation& plain) {
  if (operation.flags.kind != Kind::none || operation.result.modified ||
      operation.source_count > plain.sources.size()) {
    return false;
  }
  plain = {.kernel = operation.kernel, .result = operation.result.reg};
  for (unsigned i = 0; i < operation.source_count; ++i) {
    const Operand& source = operation.sources[i];
    if (source.modified || (source.kind != Kind::vector && source.rows == nullptr)) return false;
    plain.constants[i] = source.rows;
    plain.sources[i] = source.reg;
  }
  return true;
}

template <unsigned Lanes, unsigned Operations>
Handler fastest_handler(Instruction& instruction) {
  for (unsigned part = 0; part < Operations; ++part) {
    if (!make_plain(instruction.operations[part], instruction.plain[part])) {
      return simple_handler<Lanes, Operations>;
    }
  }
  return execute_plain<Lanes, Operations>;
}

template <unsigned Lanes>
Handler handler_for(Instruction& instruction) {
  if (!is_simple(instruction)) return general_handler<Lanes>;
  if (instruction.operations[0].varied_kernel != nullptr) return execute_approximation<Lanes>;
  return instruction.operation_count == 1 ? fastest_handler<Lanes, 1>(instruction)
                                          : fastest_handler<Lanes, 2>(instruction);
}

}  // namespace

void choose_vector_handler(Instruction& instruction, unsigned lanes) {
  instruction.execute = lanes == 64 ? handler_for<64>(instruction) : handler_for<32>(instruction);
}

}  // namespace emulator::isa
