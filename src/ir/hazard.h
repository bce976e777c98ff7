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
  X(LIBRARY_MATH, "library-math", "a function such as pow or exp, which math libraries round differently") \
  X(POISON_USE, "poison-use", "a branch, index, size, address or divisor that is poison") \
  X(SHAPE_MISMATCH, "shape-mismatch", "run-time sizes that do not fit an op or a type") \
  X(OUT_OF_BOUNDS, "out-of-bounds", "an access outside its array or storage") \
  X(USE_AFTER_FREE, "use-after-free", "a use of memory after its end") \
  X(BAD_FREE, "bad-free", "a second free, or one of memory that no malloc made") \
  X(READ_ONLY_WRITE, "read-only-write", "a write to read-only memory") \
  X(WRONG_LAYOUT, "wrong-layout", "a view whose type misstates its offset or strides") \
  X(RACE, "race", "two iterations of a parallel loop that use one element, and one writes it") \
  X(PRECONDITION, "precondition", "operands that an op's definition rules out") \
  X(LEAK, "leak", "a return that leaves memory from malloc neither freed nor returned") \
  X(UNDECIDED, "undecided-value", "a branch, index or overflow that a bound or an unknown value leaves open") \
  X(WIDE_BOUND, "wide-bound", "results whose bounds are too wide to say anything")
// clang-format on

typedef enum HazardIndex {
#define X(id, name, summary) HAZARD_INDEX_##id,
  HAZARD_TABLE(X)
#undef X
      HAZARD_COUNT
} HazardIndex;

typedef uint32_t Hazards;
_Static_assert(HAZARD_COUNT < 32, "a bit for each");
enum {
#define X(id, name, summary) HAZARD_##id = 1 << HAZARD_INDEX_##id,
  HAZARD_TABLE(X)
#undef X
      HAZARDS_ALL = (1U << HAZARD_COUNT) - 1,
  // No target defines these. They end a run with END_UNDEFINED.
  HAZARDS_FATAL = HAZARD_POISON_USE | HAZARD_SHAPE_MISMATCH | HAZARD_OUT_OF_BOUNDS |
                  HAZARD_USE_AFTER_FREE | HAZARD_BAD_FREE | HAZARD_READ_ONLY_WRITE |
                  HAZARD_WRONG_LAYOUT | HAZARD_RACE | HAZARD_PRECONDITION,
  HAZARDS_OF_BASIC =
      HAZARDS_ALL & ~(HAZARDS_FATAL | HAZARD_LEAK | HAZARD_UNDECIDED | HAZARD_WIDE_BOUND),
  // A target may make the results of these corners poison.
  HAZARDS_POISONABLE = HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_INT_OVERFLOW |
                       HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT,
};

// The set is not empty.
static inline HazardIndex hazards_first(Hazards hazards) {
  return (HazardIndex)__builtin_ctz(hazards);
}

const char *hazard_name(HazardIndex index);
const char *hazard_summary(HazardIndex index);

#endif
