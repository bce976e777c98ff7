// What blame and reduction share.
#ifndef TRIAGE_BLAME_H
#define TRIAGE_BLAME_H

#include "harness/check/sandbox.h"

// Where a failure arises.
typedef struct Origin {
  bool reproduced;
  TestPhase phase;
  uint32_t step; // the guilty item of the pipeline, in the phases of passes and comparison
} Origin;

// triage_blame, for a case that has or has not been reduced.
void blame_failure(Checker *checker, const Case *c, bool reduced, Failure *failure);
// The same for the built-in target, which also tells where the failure arises.
Origin blame_builtin(Checker *checker, const Case *c, Failure *failure);

#endif
