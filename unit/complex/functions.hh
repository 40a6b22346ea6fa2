// The functions of hip_complex.h behind one signature, on the device and on the host.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace hip_test::complex {

// Holds the parts of a float number exactly. A real result is in `re`.
struct Number {
  double re;
  double im;
};

struct Operands {
  Number p;
  Number q;
  Number r;
};

struct Function {
  std::string_view family;  // the name of the double function
  std::string_view name;
  bool of_float;  // its operands are
  void (*kernel)(const Operands* operands, std::size_t count, Number* results);
  Number (*on_host)(const Operands& operands);
};

const std::vector<Function>& functions();

}  // namespace hip_test::complex
