// The proof for one part of the inputs; see split.h.
#ifndef SMT_PART_H
#define SMT_PART_H

#include "oracle/smt/machine.h"
#include "oracle/smt/replay.h"

// What the parts have shown so far.
typedef struct Tally {
  uint32_t counted_parts; // those that are proved, and in which some input counts
  bool some_beyond;       // some may lie beyond the bound
  bool some_stopped;      // a run of the source was stopped at the bound
  bool has_sizes;         // the arguments have run-time sizes
  bool is_our_fault;      // the doubt is that the encoding and the oracle disagree
  uint32_t queries;
  char doubt[sizeof((Proof *)0)->reason]; // why a part was not decided, or ""
} Tally;

typedef struct Task {
  Solver *solver;
  Program source, transformed;
  Replayer replayer; // its proof gets a counterexample
  Split split;
  double deadline;
  Tally tally;
} Task;

// Adds the present part to the tally, unless the split then wants a size. Leaves nothing in the
// replayer's scratch arena. Tells whether it is one of the counted parts.
bool part_prove(Task *task);

#endif
