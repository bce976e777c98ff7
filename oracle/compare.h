// The comparison of observations. It has a direction: does the actual one refine the expected?
#ifndef ORACLE_COMPARE_H
#define ORACLE_COMPARE_H

#include "src/ir/datum.h"

typedef enum DifferenceKind {
  DIFFERENCE_NONE,
  DIFFERENCE_END, // one trapped and the other did not, or the traps differ
  DIFFERENCE_TRACE,
  DIFFERENCE_RESULT,
  DIFFERENCE_ARGUMENT,
  DIFFERENCE_SHARING,
} DifferenceKind;

// For two scalars of one type. Poison allows anything, an unknown value anything but poison, and a
// bound what lies within it. Any other element allows only itself, or any NaN for a NaN.
bool element_refines(const Datum *expected, const Datum *actual);

// Compares two finished runs. If they differ and `description` is not NULL, it gets one line on the
// first difference, such as "result 1, element [0, 2]: expected 3, got 4". Leaves nothing in
// `scratch`, which must not be the description's arena.
DifferenceKind outcomes_compare(Arena *scratch, const Outcome *expected, const Outcome *actual,
                                Text *description);
// The same, against what an input's `expect` gives, which may be the results or the trap alone.
DifferenceKind outcome_compare_expected(Arena *scratch, const Input *input, const Outcome *actual,
                                        Text *description);

#endif
