// Stand-alone files for the stored findings of other compilers. No compiler is run for them.
#ifndef REPORT_REPRODUCERS_H
#define REPORT_REPRODUCERS_H

#include "harness/check/check.h"
#include "harness/store/findings.h"

typedef struct Reproducer {
  const char *text, *suffix; // both "" if there is none
} Reproducer;

// A zeroed one is ready. It opens each target when it first meets it.
typedef struct Reproducers {
  Arena arena;
  VEC(Checker *) checkers;
  uint32_t written;
} Reproducers;

// `finding` has the columns of FINDING_SHORT_DETAILS.
Reproducer reproducer_of(Reproducers *all, Arena *arena, const json_t *finding);
void reproducers_destroy(Reproducers *all);

#endif
