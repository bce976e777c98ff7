// Corners of the semantics that some compiler does not define as we do. The oracle notes those that
// a run touches; targets and reassociating passes declare those that they leave undefined.
#ifndef IR_HAZARD_H
#define IR_HAZARD_H

#include "src/support/base.h"

// clang-format off
#define HAZARD_TABLE(X) \
  X(DIV_BY_ZERO, "division-by-zero", "an integer division or remainder by zero") \
  X(DIV_OVERFLOW, "division-overflow", "the least integer divided by -1, or that remainder") \
  X(INT_OVERFLOW, "integer-overflow", "a signed add, sub, mul, neg, abs or shl that wrapped") \
  X(OVERSIZE_SHIFT, "oversize-shift", "a shift by the width or more") \
  X(SATURATED_CONVERT, "saturated-convert", "a NaN or out-of-range float converted to an integer") \
  X(CLAMPED_OFFSET, "clamped-offset", "an array index or offset out of range") \
  X(OVERLAPPING_WRITE, "overlapping-write", "an in-place op whose source shares cells with its target") \
  X(COPYING_RESHAPE, "copying-reshape", "a view_reshape of a buffer that is not contiguous") \
  X(LONG_LIST, "long-list", "a concat_list that left items out") \
  X(SWITCH_RANGE, "switch-range", "a switch index that names no arm") \
  X(BAD_STEP, "bad-step", "a for loop with a step below 1") \
  X(LOOP_OVERFLOW, "loop-overflow", "a for loop whose span or next counter does not fit its type") \
  X(TRAP, "trap", "a failed assert or a list index out of range") \
  X(ROUNDING, "rounding", "a float op or conversion whose exact result was rounded") \
  X(NEAR_ROUNDING, "near-rounding", "float arithmetic that could round if it were reassociated") \
  X(DENORMAL, "denormal", "a float op with a denormal operand or result") \
  X(NOT_FINITE, "not-finite", "a float op with a NaN or infinity as operand or result") \
  X(NEGATIVE_ZERO, "negative-zero", "a float op with -0 as operand or result") \
  X(LIBRARY_MATH, "library-math", "a pow or rsqrt, which math libraries round differently")
// clang-format on

typedef enum HazardIndex {
#define X(id, name, summary) HAZARD_INDEX_##id,
  HAZARD_TABLE(X)
#undef X
      HAZARD_COUNT
} HazardIndex;

typedef uint32_t Hazards;
enum {
#define X(id, name, summary) HAZARD_##id = 1 << HAZARD_INDEX_##id,
  HAZARD_TABLE(X)
#undef X
      HAZARDS_ALL = (1 << HAZARD_COUNT) - 1
};

const char *hazard_name(HazardIndex index);
const char *hazard_summary(HazardIndex index);

#endif
