// What a pass is, and what it gets while it runs.
#ifndef PASSES_PASS_H
#define PASSES_PASS_H

#include "src/ir/hazard.h"
#include "src/ir/ir.h"
#include "src/support/diag.h"
#include "src/support/rng.h"

enum { MAX_PASS_OPTIONS = 8, MAX_REWRITES = 48 };

typedef enum PassOptionKind { PASS_FLAG, PASS_NUMBER, PASS_TEXT } PassOptionKind;

typedef struct PassOption {
  const char *name, *summary;
  PassOptionKind kind;
  int64_t initial, least, most;                   // numbers; campaigns draw from least to most
  bool (*validate)(const char *text, Diag *diag); // texts
  void (*draw)(Rng *rng, Text *out);              // a random value, if the range will not do
} PassOption;

typedef struct PassOptionValue {
  int64_t number;   // a flag is 0 or 1
  const char *text; // NULL unless given
} PassOptionValue;

typedef struct PassRun PassRun;

// The pipelines of other compilers also hold items that are no passes.
typedef enum PassRole {
  ROLE_PASS,
  ROLE_STYLE, // says how the program is written or compiled, and is never guilty
  ROLE_STAGE, // a part of the compiler that is no pass, such as its front end
  ROLE_WHOLE, // stands for all the passes
  ROLE_QUICK, // makes the compiler faster, and seldom hides a failure
} PassRole;

typedef struct Pass {
  const char *name, *summary;
  PassRole role;
  Hazards undefined; // the most that it may add to PassRun.undefined
  // Tells whether it changed the program; the pipeline checks the answer. NULL for the passes of
  // another compiler.
  bool (*run)(PassRun *run);
  const PassOption *options;
  uint32_t option_count, rewrite_count;
  const char *const *rewrites; // their names
  void *data;                  // for plugins and filters
} Pass;

// Each rewrite asks for one unit, so that a failure can be bisected to a single rewrite.
typedef struct RewriteBudget {
  uint64_t limit, used;
  const Pass *last_pass; // the last rewrite that was granted
  uint32_t last_rewrite;
  OpKind last_kind; // of the op that it was about, or OP_KIND_COUNT
} RewriteBudget;

#define REWRITES_UNLIMITED UINT64_MAX

struct PassRun {
  const Pass *pass;
  Module *module;
  Arena *scratch; // released when the pass returns
  const PassOptionValue *options;
  RewriteBudget *budget;
  uint64_t *rewrite_counts; // may be NULL
  // A rewrite that reassociates adds the hazards under which it may change results.
  Hazards undefined;
  // Set by a pass that could not do its work, such as a filter that died or printed no program.
  enum { PASS_OK, PASS_CRASHED, PASS_HUNG, PASS_INVALID_OUTPUT } trouble;
  Diag *diag; // says more about the trouble
};

// Call this before each rewrite, and leave the program alone if it says no. The program must be
// valid and mean the same whichever call is the first to be refused. `op` is what the rewrite is
// about, or 0.
static inline bool pass_rewrite(PassRun *run, uint32_t rewrite, OpId op) {
  RewriteBudget *budget = run->budget;
  if (budget->used == budget->limit)
    return false;
  OpKind kind = op ? ir_op(run->module, op)->kind : OP_KIND_COUNT;
  *budget = (RewriteBudget){budget->limit, budget->used + 1, run->pass, rewrite, kind};
  if (run->rewrite_counts)
    run->rewrite_counts[rewrite]++;
  return true;
}

// Runs another pass, with its default options, as a step of this one.
bool pass_run_nested(PassRun *run, const Pass *pass);

#endif
