// The element types: all that is known of one stands in its row.
#ifndef IR_ELEM_H
#define IR_ELEM_H

#include "src/support/scan.h"

typedef enum ElemClass { CLASS_NONE, CLASS_BOOL, CLASS_INT, CLASS_FLOAT } ElemClass;

// X(id, name, class, bits, digits of the significand, whether it has infinities)
// A float has IEEE's layout. One without infinities uses its last exponent for numbers too, but for
// the NaN that has every bit set, and overflows to that NaN.
// clang-format off
#define ELEM_INT_ROW(X, bits) X(I##bits, "i" #bits, INT, bits, 0, false)
#define ELEM_INT_ROWS(X, a, b, c, d, e, f) \
  ELEM_INT_ROW(X, a) ELEM_INT_ROW(X, b) ELEM_INT_ROW(X, c) ELEM_INT_ROW(X, d) ELEM_INT_ROW(X, e) ELEM_INT_ROW(X, f)
// Plugins know these by their numbers.
#define BASIC_ELEM_TABLE(X) \
  X(BOOL, "bool", BOOL, 1, 0, false) \
  ELEM_INT_ROW(X, 8) ELEM_INT_ROW(X, 32) ELEM_INT_ROW(X, 64) \
  X(BF16, "bf16", FLOAT, 16, 8, true) \
  X(F32, "f32", FLOAT, 32, 24, true) \
  X(F64, "f64", FLOAT, 64, 53, true)
#define WIDE_ELEM_TABLE(X) \
  ELEM_INT_ROW(X, 16) \
  X(INDEX, "index", INT, 64, 0, false) \
  X(F16, "f16", FLOAT, 16, 11, true) \
  X(F8E4M3FN, "f8e4m3fn", FLOAT, 8, 4, false) \
  X(F8E5M2, "f8e5m2", FLOAT, 8, 3, true)
#define ODD_ELEM_TABLE(X) \
  ELEM_INT_ROWS(X, 1, 2, 3, 4, 5, 6) ELEM_INT_ROWS(X, 7, 9, 10, 11, 12, 13) \
  ELEM_INT_ROWS(X, 14, 15, 17, 18, 19, 20) ELEM_INT_ROWS(X, 21, 22, 23, 24, 25, 26) \
  ELEM_INT_ROWS(X, 27, 28, 29, 30, 31, 33) ELEM_INT_ROWS(X, 34, 35, 36, 37, 38, 39) \
  ELEM_INT_ROWS(X, 40, 41, 42, 43, 44, 45) ELEM_INT_ROWS(X, 46, 47, 48, 49, 50, 51) \
  ELEM_INT_ROWS(X, 52, 53, 54, 55, 56, 57) ELEM_INT_ROWS(X, 58, 59, 60, 61, 62, 63)
#define ELEM_TABLE(X) BASIC_ELEM_TABLE(X) WIDE_ELEM_TABLE(X) ODD_ELEM_TABLE(X)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): each use adds one term to a list or a sum
#define ELEM_ID(id, ...) ELEM_##id,
#define ELEM_PLUS_ONE(...) +1
#define ELEM_IF_FLOAT(id, name, class, ...) | (ElemSet)(CLASS_##class == CLASS_FLOAT) << ELEM_##id
// NOLINTEND(bugprone-macro-parentheses)

// Each of these is also the TypeId of that scalar type, in every module.
typedef enum Elem { ELEM_NONE, ELEM_TABLE(ELEM_ID) ELEM_END } Elem;

enum {
  ELEM_BASIC_END = 1 BASIC_ELEM_TABLE(ELEM_PLUS_ONE), // those before it are the basic language's
  ELEM_ODD_START = ELEM_BASIC_END WIDE_ELEM_TABLE(ELEM_PLUS_ONE), // integers of unusual widths
};

// Sets of element types. Arenas align to 8 bytes.
__extension__ typedef unsigned __int128 ElemSet __attribute__((aligned(8)));
#define ELEM_SET(elem) ((ElemSet)1 << (elem))
#define ELEMS_NONE ((ElemSet)0)
#define ELEMS_ALL (ELEM_SET(ELEM_END) - 2)
#define ELEMS_BASIC (ELEM_SET(ELEM_BASIC_END) - 2)
#define ELEMS_ODD (ELEM_SET(ELEM_END) - ELEM_SET(ELEM_ODD_START))
#define ELEMS_BOOL ELEM_SET(ELEM_BOOL)
#define ELEMS_FLOAT (0 BASIC_ELEM_TABLE(ELEM_IF_FLOAT) WIDE_ELEM_TABLE(ELEM_IF_FLOAT))
#define ELEMS_BITS (ELEMS_ALL & ~ELEMS_FLOAT)
#define ELEMS_INT (ELEMS_BITS & ~ELEMS_BOOL)
#define ELEMS_NUMBER (ELEMS_ALL & ~ELEMS_BOOL)

typedef struct ElemInfo {
  const char *name;
  ElemClass class;
  uint8_t bits, precision;
  bool has_infinity;
} ElemInfo;

extern const ElemInfo elem_table[ELEM_END];

static inline bool elem_in(Elem elem, ElemSet set) {
  return set >> elem & 1;
}
// The set is not empty.
static inline Elem elems_first(ElemSet set) {
  return (uint64_t)set ? __builtin_ctzll((uint64_t)set)
                       : 64 + __builtin_ctzll((uint64_t)(set >> 64));
}
static inline bool elem_is_int(Elem elem) {
  return elem_table[elem].class == CLASS_INT;
}
static inline bool elem_is_float(Elem elem) {
  return elem_table[elem].class == CLASS_FLOAT;
}
// What indices, sizes and addresses may be.
static inline bool elem_is_index(uint32_t elem) {
  return elem == ELEM_I64 || elem == ELEM_INDEX;
}
static inline uint32_t elem_bits(Elem elem) {
  return elem_table[elem].bits;
}
// The room that one takes in memory: 1, 2, 4 or 8 bytes.
static inline uint32_t elem_bytes(Elem elem) {
  uint32_t bits = elem_bits(elem);
  return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}
static inline const char *elem_name(Elem elem) {
  return elem_table[elem].name;
}
// ELEM_NONE if there is none such.
Elem elem_named(Word name);
// The integer type iN; ELEM_NONE unless N is 1 to 64.
Elem elem_int_of(uint32_t bits);

// These are about floats. The least normal number is 2 to the least exponent.
static inline uint32_t elem_precision(Elem elem) {
  return elem_table[elem].precision;
}
static inline int32_t elem_least_exponent(Elem elem) {
  return 2 - (1 << (elem_bits(elem) - elem_precision(elem) - 1));
}
static inline double elem_least_normal(Elem elem) {
  uint64_t bits = (uint64_t)(1023 + elem_least_exponent(elem)) << 52;
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}
double elem_greatest(Elem elem);

#endif
