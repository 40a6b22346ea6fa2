#include <function_table/conversion_models.hh>
#include <function_table/rows.hh>

#include "models.hh"
#include "tables.hh"

namespace function_table {

using S64 = long long;
using U64 = unsigned long long;

// The result is undefined where the integer cannot hold it.
Table float_to_integer() {
  return table_of(ROUNDING_MODES(DEVICE_CALL, int(float), __float2int, convert),
                  ROUNDING_MODES(DEVICE_CALL, unsigned(float), __float2uint, convert),
                  ROUNDING_MODES(DEVICE_CALL, S64(float), __float2ll, convert),
                  ROUNDING_MODES(DEVICE_CALL, U64(float), __float2ull, convert),
                  ROUNDING_MODES(DEVICE_CALL, int(double), __double2int, convert),
                  ROUNDING_MODES(DEVICE_CALL, unsigned(double), __double2uint, convert),
                  ROUNDING_MODES(DEVICE_CALL, S64(double), __double2ll, convert),
                  ROUNDING_MODES(DEVICE_CALL, U64(double), __double2ull, convert));
}

Table integer_to_float() {
  return table_of(ROUNDING_MODES(DEVICE_CALL, float(int), __int2float, convert),
                  ROUNDING_MODES(DEVICE_CALL, float(unsigned), __uint2float, convert),
                  ROUNDING_MODES(DEVICE_CALL, float(S64), __ll2float, convert),
                  ROUNDING_MODES(DEVICE_CALL, float(U64), __ull2float, convert),
                  ROUNDING_MODES(DEVICE_CALL, double(S64), __ll2double, convert),
                  ROUNDING_MODES(DEVICE_CALL, double(U64), __ull2double, convert),
                  DEVICE_CALL(double(int), __int2double_rn, convert),
                  DEVICE_CALL(double(unsigned), __uint2double_rn, convert));
}

Table double_to_float() {
  return table_of(ROUNDING_MODES(DEVICE_CALL, float(double), __double2float, convert));
}

Table reinterpretations() {
  return table_of(DEVICE_CALL(int(float), __float_as_int, copy_bits),
                  DEVICE_CALL(unsigned(float), __float_as_uint, copy_bits),
                  DEVICE_CALL(float(int), __int_as_float, copy_bits),
                  DEVICE_CALL(float(unsigned), __uint_as_float, copy_bits),
                  DEVICE_CALL(S64(double), __double_as_longlong, copy_bits),
                  DEVICE_CALL(double(S64), __longlong_as_double, copy_bits),
                  DEVICE_CALL(int(double), __double2hiint, integer::high_word),
                  DEVICE_CALL(int(double), __double2loint, integer::low_word),
                  DEVICE_CALL(double(int, int), __hiloint2double, integer::join_words));
}

}  // namespace function_table
