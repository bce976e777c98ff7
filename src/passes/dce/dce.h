// The parts of dead code elimination.
#ifndef PASSES_DCE_H
#define PASSES_DCE_H

#include "src/analysis/alias.h"
#include "src/passes/pass.h"

typedef enum DceRewrite {
  DCE_PURE_OP,
  DCE_ALLOCATION,
  DCE_CALL,
  DCE_CLOSURE,
  DCE_BRANCH,
  DCE_LOOP,
  DCE_BUFFER_WRITE,
  DCE_REF_WRITE,
  DCE_LIST_WRITE,
  DCE_REGION_RESULT,
  DCE_CARRIED_VALUE,
  DCE_FORWARDED_VALUE,
  DCE_LOOP_GROUP,
  DCE_FUNCTION,
  DCE_PARAMETER,
  DCE_FUNCTION_RESULT,
  DCE_SINK_VALUE,
  DCE_SINK_READ,
  DCE_INLINE_CLOSURE,
} DceRewrite;

// What the observation of a run may depend on.
typedef struct Needed {
  bool *ops, *values;
  bool *bodies; // by RegionId, of functions and closures
} Needed;

Needed dce_mark(Arena *arena, const AliasDb *db);
void dce_sweep(PassRun *run, const AliasDb *db, const Needed *needed);

// Drops the unused parameters and results of functions whose callers are all known.
void dce_trim_signatures(PassRun *run);
void dce_drop_unreachable_functions(PassRun *run);

// The two halves of `inline-once`. The first invalidates the alias database.
void dce_inline_closures(PassRun *run);
void dce_sink_values(PassRun *run, const AliasDb *db);

#endif
