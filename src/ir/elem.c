#include "src/ir/elem.h"

#include <math.h>

const ElemInfo elem_table[ELEM_END] = {{"?", CLASS_NONE, 0, 0, false},
#define X(id, name, class, bits, precision, has_infinity)                                          \
  {name, CLASS_##class, bits, precision, has_infinity},
                                       ELEM_TABLE(X)
#undef X
};

Elem elem_named(Word name) {
  // The lengths are constants here, so this compiles to a few comparisons.
#define X(id, text, ...)                                                                           \
  if (name.length == sizeof(text) - 1 && memcmp(name.chars, text, sizeof(text) - 1) == 0)          \
    return ELEM_##id;
  ELEM_TABLE(X)
#undef X
  return ELEM_NONE;
}

Elem elem_int_of(uint32_t bits) {
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
    if (elem_is_int(elem) && elem_bits(elem) == bits)
      return elem;
  return ELEM_NONE;
}

double elem_greatest(Elem elem) {
  double power = 2 / elem_least_normal(elem);
  double last_digit = 2 / (double)((int64_t)1 << elem_precision(elem));
  return (elem_table[elem].has_infinity ? 2 - last_digit : 4 - 4 * last_digit) * power;
}
