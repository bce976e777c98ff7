// The mark of a computed element: how poison and unknown values arise and are passed on. For floats
// it asks bound.h, or follows their spans.
#ifndef ORACLE_MARKS_H
#define ORACLE_MARKS_H

#include "oracle/bound.h"
#include "oracle/corners.h"
#include "oracle/run.h"
#include "oracle/span.h"

// What a mark says of the bits of its element: one of the constants.
static inline Mark mark_of_integer(Mark mark) {
  return mark < MARK_CONSTANTS ? mark : mark_bound(mark) ? MARK_UNKNOWN : MARK_NONE;
}

static inline bool run_seeks_corners(const Run *run, OpKind kind, Elem elem) {
  return (run->watched | run->poisoned) & corners_of_op(kind, elem);
}

// Whether the op can give a mark although it has no flags, no marked operand and no corner.
static inline bool marks_may_start(const Run *run, OpKind kind, Elem elem) {
  Liberties idle = span_op_regroups(kind) ? LIBERTY_LIBRARY : 0;
  return elem_is_float(elem) && (run->liberties & ~idle || run->watched & HAZARD_NEAR_ROUNDING ||
                                 kind_has(kind, TRAIT_WIDE));
}

// These end the run where an operand's mark makes the op undefined or undecided.
Mark mark_of_arithmetic(Run *run, const Calculation *c);
Mark mark_of_convert(Run *run, const Calculation *c, Elem to);
Mark mark_of_fma(Run *run, const Calculation *c, Slot z);
Mark mark_of_select(Run *run, Flags flags, Elem elem, Slot condition, Slot x, Slot y);
// The only term of a fold.
Mark mark_of_lone_term(Run *run, Flags flags, Elem elem, Slot x);

#endif
