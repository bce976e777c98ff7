// What is known of the numbers in a value. Known ranges bound loops and recursion, and spare the
// guards that keep a program away from the hazards that its profile avoids.
#ifndef GEN_RANGE_H
#define GEN_RANGE_H

#include "harness/gen/profile.h"

// Every element lies from `low` to `high`, and is a multiple of 2^-fraction_bits. An end of
// INT32_MIN or INT32_MAX is unknown. For a list, `low` is a length that it has at least.
typedef struct Range {
  int32_t low, high;
  uint32_t fraction_bits;
} Range;

#define RANGE_ANY ((Range){INT32_MIN, INT32_MAX, 0})

// How a profile restricts numbers. An element type is bounded if its arithmetic must stay exact:
// floats that may not round, and integers that may not wrap. In a program that rounds, floats are
// bounded too, so that they stay finite; their ranges then hold only roughly, but for their signs.
typedef struct Bounds {
  ElemSet bounded;
  ElemSet cramped; // bounded types with too few bits for arithmetic
  bool rounds;
  bool no_negative_zero;
  // The range of all inputs, and of whatever crosses into a buffer, container, region or function.
  // It is RANGE_ANY unless the type is bounded, so that most programs pay nothing for it.
  Range tame[ELEM_END];
  int32_t limit[ELEM_END]; // the greatest magnitude, in units of the last fraction bit
} Bounds;

// The hazards that only exact floats keep away from.
enum {
  HAZARDS_OF_FLOATS = HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
                      HAZARD_NEGATIVE_ZERO
};

// Only what it says of `elems` is filled in.
void bounds_init(Bounds *bounds, ElemSet elems, Hazards avoided, bool rounds);

// An integer too short for the small numbers that counters and guards use.
static inline bool elem_is_tiny(Elem elem) {
  return elem_is_int(elem) && elem_bits(elem) < 8;
}
// All the values of an integer type; RANGE_ANY from 32 bits on.
Range range_of_int(Elem elem);

static inline bool range_is_known(Range range) {
  return range.low != INT32_MIN && range.high != INT32_MAX;
}
static inline bool range_is_any(Range range) {
  return range.low == INT32_MIN && range.high == INT32_MAX;
}
static inline bool range_within(Range range, int32_t low, int32_t high) {
  return range.low >= low && range.high <= high && !range.fraction_bits;
}
// RANGE_ANY if the type cannot hold it.
Range range_between(Elem elem, int64_t low, int64_t high, uint32_t fraction_bits);
Range range_union(Range a, Range b);
Range range_of_cell(const Bounds *bounds, Elem elem, uint64_t cell);
Range range_of_unary(OpKind kind, Elem elem, Range x);
// For floats, it holds only if the type is bounded.
Range range_of_binary(OpKind kind, Elem elem, Range x, Range y);
// The range of `count` such elements combined by one op.
Range range_of_fold(OpKind combine, Elem elem, Range x, uint32_t count);
// The same for any number of them, from 1 to `count`.
Range range_of_partial_folds(OpKind combine, Elem elem, Range x, uint32_t count);
// Whether a result in this range is exact, or need not be.
bool range_fits(const Bounds *bounds, Elem elem, Range range);

#endif
