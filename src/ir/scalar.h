// How the values of scalar types are stored.
//
// Every scalar and array element is one 64-bit cell. A bool is 0 or 1, an integer is
// sign-extended, and a float has its IEEE bits in the low part with zeros above. No op reveals the
// sign or payload of a NaN.
#ifndef IR_SCALAR_H
#define IR_SCALAR_H

#include "src/ir/elem.h"
#include "src/support/text.h"

// These make and read constants. They are not the meaning of any op.
// The low bits of `number` as a cell of a bool or integer type.
uint64_t cell_from_int(Elem elem, int64_t number);
// The nearest value of a float type.
uint64_t cell_from_double(Elem elem, double number);
double cell_to_double(Elem elem, uint64_t cell);
// A small whole number in any type.
uint64_t cell_from_small(Elem elem, int32_t number);
// Equal bits, or two NaNs.
bool cells_same(Elem elem, uint64_t a, uint64_t b);

// true, -3, 1.5, -0.0, nan, inf: the shortest text that reads back as the same value.
void cell_print(Text *out, Elem elem, uint64_t cell);
uint64_t cell_parse(Scanner *s, Elem elem);

#endif
