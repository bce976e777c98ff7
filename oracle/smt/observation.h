// What a symbolic run shows, and when one such run fails to refine another.
#ifndef SMT_OBSERVATION_H
#define SMT_OBSERVATION_H

#include "oracle/smt/machine.h"

// Results and arguments are frozen: copied out of memory into trees. A frozen buffer is a tuple of
// its storage and its elements. A frozen list or ref is a tuple of its address and a sum, whose
// constructor 1 holds its contents, and whose constructor 0 marks where a cycle closes.
typedef struct Observation {
  TermId end, assert_code;
  const Sym *results, *arguments; // tuples; an argument that cannot change is left out
  Trace trace;
} Observation;

// For a trap that happens here, `when` that holds.
const Sym *observation_freeze_arguments(Machine *mc, TermId when);
// Ends the run. `results` is what machine_run gave.
Observation observation_of(Machine *mc, const Sym *results);
// When `b` does not refine `a`. Both are of programs with the signature of `mc->module`.
// `unknown_differs` tells what to make of an unknown element of `b` where `a` has a value.
TermId observations_differ(Machine *mc, const Observation *a, const Observation *b,
                           bool unknown_differs);

#endif
