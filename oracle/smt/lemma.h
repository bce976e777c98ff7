// Proves a pass's rewrites one at a time. A term that no sample tells from an earlier one is cut
// down to a few ops on fresh variables, and that small identity goes to the solver alone. It recurs
// for each element of an array and in many programs, so the answers are kept.
#ifndef SMT_LEMMA_H
#define SMT_LEMMA_H

#include "oracle/smt/search.h"

typedef struct Lemmas {
  TermId facts; // holds for every assignment
  TermId lead;  // that some terms have values at which a rewrite looks wrong
} Lemmas;

// `rewritten` marks the terms to look at, up to `last`. Those that a fact covers lose their mark.
Lemmas lemmas_find(Search *search, bool *rewritten, TermId last, double deadline);

#endif
