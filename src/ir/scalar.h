// Scalar types, and how their values are stored.
//
// Every scalar and array element is one 64-bit cell. A bool is 0 or 1, an integer is
// sign-extended, and a float has its IEEE bits in the low part with zeros above. No op reveals the
// sign or payload of a NaN.
#ifndef IR_SCALAR_H
#define IR_SCALAR_H

#include "src/support/scan.h"
#include "src/support/text.h"

// Each of these is also the TypeId of that scalar type, in every module.
typedef enum Elem {
  ELEM_NONE,
  ELEM_BOOL,
  ELEM_I8,
  ELEM_I32,
  ELEM_I64,
  ELEM_BF16,
  ELEM_F32,
  ELEM_F64,
  ELEM_END
} Elem;

// Sets of element types: bit `elem` stands for that type.
typedef uint8_t ElemSet;
enum {
  ELEMS_NONE = 0,
  ELEMS_BOOL = 1 << ELEM_BOOL,
  ELEMS_INT = 1 << ELEM_I8 | 1 << ELEM_I32 | 1 << ELEM_I64,
  ELEMS_FLOAT = 1 << ELEM_BF16 | 1 << ELEM_F32 | 1 << ELEM_F64,
  ELEMS_BITS = ELEMS_BOOL | ELEMS_INT,
  ELEMS_NUMBER = ELEMS_INT | ELEMS_FLOAT,
  ELEMS_ALL = ELEMS_BOOL | ELEMS_NUMBER,
};

static inline bool elem_in(Elem elem, ElemSet set) {
  return set >> elem & 1;
}
static inline bool elem_is_int(Elem elem) {
  return elem_in(elem, ELEMS_INT);
}
static inline bool elem_is_float(Elem elem) {
  return elem_in(elem, ELEMS_FLOAT);
}
static inline uint32_t elem_bits(Elem elem) {
  return (const uint8_t[ELEM_END]){0, 1, 8, 32, 64, 16, 32, 64}[elem];
}
const char *elem_name(Elem elem);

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
