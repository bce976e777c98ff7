// Finds an assignment under which a term holds, or shows that there is none.
#ifndef SMT_SEARCH_H
#define SMT_SEARCH_H

#include "oracle/smt/sample.h"
#include "oracle/smt/solver.h"

typedef struct Search {
  Terms *terms;
  Solver *solver;
  const Samples *samples; // of the goal; NULL to go straight to the exact query
  TermId valid;           // what an assignment must also meet
  TermId compact;         // what it should meet if it can
  double deadline;
  uint32_t queries;
  uint64_t *values;   // after ANSWER_POSSIBLE: evaluated
  const char *reason; // after ANSWER_UNKNOWN
} Search;

Answer search_for(Search *search, TermId goal);

#endif
