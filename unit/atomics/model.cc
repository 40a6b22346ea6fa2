#include "model.hh"

namespace atomics {
namespace {

using lanes::Type;

Bits part(const Type& type, Bits bits, unsigned index) {
  const Type one = part_of(type);
  return one.truncate(bits >> (index * one.width()));
}

Bits apply_to_part(Operation operation, const Type& type, Bits old, Bits operand) {
  switch (operation) {
    case Operation::add:
      return type.add(old, operand);
    case Operation::sub:
      return type.add(old, type.negate(operand));
    case Operation::min:
      return type.less(operand, old) ? operand : old;
    case Operation::max:
      return type.less(old, operand) ? operand : old;
    case Operation::bit_and:
      return old & operand;
    case Operation::bit_or:
      return old | operand;
    case Operation::bit_xor:
      return old ^ operand;
    case Operation::inc:
      return old >= operand ? 0 : old + 1;
    case Operation::dec:
      return old == 0 || old > operand ? operand : old - 1;
    default:
      return operand;
  }
}

bool is_allowed_float(Operation operation, const Type& type, Bits old, Bits operand, Bits got) {
  const auto same = [&](Bits value) {
    return value == got || (type.is_nan(value) && type.is_nan(got));
  };
  const bool chooses = operation == Operation::min || operation == Operation::max;
  if (chooses && !type.less(old, operand) && !type.less(operand, old)) {
    return same(old) || same(operand);
  }
  return same(apply_to_part(operation, type, old, operand));
}

Bits flushed(const Type& type, Bits bits) {
  return type.is_denormal(bits) ? bits & type.sign() : bits;
}

}  // namespace

Type part_of(const Type& type) {
  return {type.name, {type.layout.encoding, type.layout.size / type.layout.parts}};
}

Bits repeat_in_parts(const Type& type, Bits part) {
  return type.layout.parts == 1 ? part : part | part << part_of(type).width();
}

Bits apply(Operation operation, const Type& type, Bits old, const Step& step) {
  if (operation == Operation::cas) return old == step.compared ? step.operand : old;
  const Type one = part_of(type);
  Bits result = 0;
  for (unsigned index = 0; index < type.layout.parts; ++index) {
    result |= apply_to_part(operation, one, part(type, old, index), part(type, step.operand, index))
              << (index * one.width());
  }
  return result;
}

bool is_allowed(Operation operation, const Type& type, Bits old, const Step& step, Bits got,
                bool may_flush) {
  if (got == apply(operation, type, old, step)) return true;
  if (!type.is_float() || operation >= Operation::exchange) return false;
  const Type one = part_of(type);
  for (unsigned index = 0; index < type.layout.parts; ++index) {
    const Bits a = part(type, old, index);
    const Bits b = part(type, step.operand, index);
    const Bits result = part(type, got, index);
    const Bits without_denormals =
        flushed(one, apply_to_part(operation, one, flushed(one, a), flushed(one, b)));
    if (!is_allowed_float(operation, one, a, b, result) &&
        !(may_flush && result == without_denormals)) {
      return false;
    }
  }
  return true;
}

}  // namespace atomics
