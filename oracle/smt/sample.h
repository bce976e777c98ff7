// Evaluates terms on given and on random assignments. Trying a few inputs is far cheaper than a
// solver's query, and settles most questions whose answer is "yes, some input does".
#ifndef SMT_SAMPLE_H
#define SMT_SAMPLE_H

#include "oracle/smt/term.h"

// An assignment, by TermId, in which each variable has its usual value.
uint64_t *assignment_new(const Terms *t);
// Sets every other term from the variables.
void assignment_evaluate(const Terms *t, uint64_t *values);

typedef struct Samples {
  uint32_t lanes, term_count;
  const uint64_t **rows; // by TermId; NULL for a term that the roots do not depend on
} Samples;

Samples samples_take(Terms *t, const TermId *roots, uint32_t root_count, uint32_t most_lanes);
// The first lane from `lane` on in which a sampled term holds, or `lanes`.
uint32_t samples_find(const Samples *samples, TermId condition, uint32_t lane);
uint64_t samples_hash(const Samples *samples, TermId id);
// The variables of one lane.
uint64_t *samples_assignment(const Terms *t, const Samples *samples, uint32_t lane);

#endif
