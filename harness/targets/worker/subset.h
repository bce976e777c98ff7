// The part of the IR that the frameworks' exporters take.
#ifndef WORKER_SUBSET_H
#define WORKER_SUBSET_H

#include "harness/targets/targets.h"
#include "oracle/oracle.h"

enum {
  SUBSET_MAX_DEPTH = 48,      // of regions and calls together
  SUBSET_MAX_TEXT = 16 << 20, // of an exported program, in bytes
};

// What all the frameworks here have or lack, and the corners that none of them defines.
void subset_restrict(Profile *profile);
// The program without the composite ops that `keeps` refuses: itself, or a copy with the same ids.
const Module *subset_expanded(Arena *arena, const Module *m,
                              bool (*keeps)(const Module *m, const Op *op));
// Refuses ops that the profile lacks, types other than `kinds` (a bit for each TypeKind), recursion
// and deep nesting. Leaves nothing in `scratch`.
bool subset_accepts(const Target *target, Arena *scratch, const Module *m, uint32_t kinds,
                    Diag *diag);
// Runs the oracle outside a trial, and tells whether it returned and the profile defines the run.
bool subset_run(Oracle *oracle, const Input *input, const Profile *profile, Outcome *outcome);

#endif
