// The registry of passes, and pipelines: `a,b{flag option=1 text='x,y'}`.
#ifndef PASSES_PIPELINE_H
#define PASSES_PIPELINE_H

#include "src/passes/pass.h"

enum { MAX_PASSES = 256, MAX_PASS_NAME = 63 };

typedef struct Registry {
  const Pass *passes[MAX_PASSES];
  uint32_t count;
} Registry;

void registry_add_builtin(Registry *registry);
// Refuses a name that is taken or that a pipeline could not spell.
bool registry_add(Registry *registry, const Pass *pass, Diag *diag);
// The index of the pass, or -1. `diag` may be NULL; else it suggests the nearest name.
int registry_find(const Registry *registry, Word name, Diag *diag);

typedef VEC(Word) WordVec;

// Splits the pipeline of any target at the commas outside brackets and quotes.
WordVec pipeline_split(Arena *arena, const char *text);
const char *pipeline_join(Arena *arena, const Word *items, uint32_t count);
// The name at the start of one of those items.
Word pipeline_item_name(Word item);

typedef struct PipelineStep {
  const Pass *pass;
  uint32_t registry_index;
  PassOptionValue options[MAX_PASS_OPTIONS];
} PipelineStep;

typedef VEC(PipelineStep) Pipeline;

bool pipeline_parse(Arena *arena, const Registry *registry, const char *text, Pipeline *pipeline,
                    Diag *diag);
void pass_default_options(const Pass *pass, PassOptionValue *options);
// Prints a pass's name with random options.
void pass_draw(Rng *rng, const Pass *pass, Text *out);

typedef enum StepEnd {
  STEP_UNCHANGED,
  STEP_CHANGED,
  STEP_INVALID_IR,  // from here on, the Diag says more
  STEP_MISREPORTED, // it said that it changed the program and did not, or the reverse
  STEP_CRASHED,
  STEP_HUNG,
} StepEnd;

typedef struct StepResult {
  StepEnd end;
  Hazards undefined;
  const char *broken_rule; // for STEP_INVALID_IR
} StepResult;

// Runs one pass and verifies what it leaves. `rewrite_counts` may be NULL.
StepResult pipeline_run_step(const PipelineStep *step, Module *m, Arena *scratch,
                             RewriteBudget *budget, uint64_t *rewrite_counts, Diag *diag);

#endif
