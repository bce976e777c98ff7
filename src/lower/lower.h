// From a verified program to a stack form that the VM can run.
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "src/lower/stack_verify.h"

// The stages that may be left out.
typedef enum LowerStage {
  STAGE_TAIL_CALLS = 1 << 0,
  STAGE_POP_PUSH_FUSION = 1 << 1,
  STAGE_ALLOCATION = 1 << 2, // without it, every variable is a stack
  STAGES_ALL = (1 << 3) - 1,
} LowerStage;

// "lower" for 0, which stands for the part that cannot be left out.
const char *lower_stage_name(uint32_t stage);

// Runs the given stages and the verifier. The result lives in `arena`, and points into the module,
// which must not change while it is used. Unless `flaw->rule` is NULL afterwards, lowering has a
// bug and the result must not be run. `stage`, which may be NULL, gets the name of each stage as it
// starts. Leaves nothing in `scratch`.
StackProgram *lower(Arena *arena, Arena *scratch, const Module *m, uint32_t stages,
                    const char *volatile *stage, StackFlaw *flaw);

// The stages themselves. Each may leave its notes in `scratch`.
StackProgram *lower_regions(Arena *arena, Arena *scratch, const Module *m, bool tail_calls);
void lower_fuse_pop_push(StackProgram *p, Arena *scratch);
// One bit for each storage that will do.
uint32_t lower_sufficient_storage(const VarUsage *usage);
// The cheapest storage that will do.
Storage lower_storage_for(const VarUsage *usage);

#endif
