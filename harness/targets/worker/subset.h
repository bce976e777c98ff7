// The part of the IR that the frameworks' exporters take.
#ifndef WORKER_SUBSET_H
#define WORKER_SUBSET_H

#include "harness/targets/targets.h"
#include "oracle/oracle.h"

enum {
  SUBSET_MAX_DEPTH = 48,      // of regions and calls together
  SUBSET_MAX_TEXT = 16 << 20, // of an exported program, in bytes
};

// What no framework here has, and the corners that none of them defines.
void subset_restrict(Profile *profile);
// Refuses ops that the profile lacks, types other than `kinds` (a bit for each TypeKind), recursion
// and deep nesting. Leaves nothing in `scratch`.
bool subset_accepts(const Target *target, Arena *scratch, const Module *m, uint32_t kinds,
                    Diag *diag);
// Runs the oracle outside a trial, and tells whether it returned without touching `undefined`.
bool subset_run(Oracle *oracle, const Input *input, Hazards undefined, Outcome *outcome);

#endif
