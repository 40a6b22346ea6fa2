// What the tables of cross-lane builtins share.
#pragma once

#include "builtin.hh"

namespace builtins {

inline constexpr const char* on_gfx9 = "defined(__GFX9__)";
inline constexpr const char* from_gfx10 = "!defined(__GFX9__)";

// Operand a of another lane. The compiler may take any value for that of an inactive one.
inline std::optional<Bits> read_lane(const Call& call, unsigned source) {
  return call.is_active(source) ? std::optional(call.wave[source].a) : std::nullopt;
}

}  // namespace builtins
