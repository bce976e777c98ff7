// Dead code elimination: mark what the observation needs, and sweep the rest.
#include "src/passes/dce/dce.h"

#include "src/passes/builtin.h"

enum { OPTION_INLINE_ONCE };

static const PassOption options[] = {
    [OPTION_INLINE_ONCE] = {"inline-once",
                            "also move a pure value that is used once to its use, and inline a "
                            "closure that is applied once",
                            PASS_FLAG, .most = 1},
};

static const char *const rewrites[] = {
    [DCE_PURE_OP] = "pure-op",
    [DCE_ALLOCATION] = "allocation",
    [DCE_CALL] = "call",
    [DCE_CLOSURE] = "closure",
    [DCE_BRANCH] = "branch",
    [DCE_LOOP] = "loop",
    [DCE_BUFFER_WRITE] = "buffer-write",
    [DCE_REF_WRITE] = "ref-write",
    [DCE_LIST_WRITE] = "list-write",
    [DCE_REGION_RESULT] = "region-result",
    [DCE_CARRIED_VALUE] = "carried-value",
    [DCE_FORWARDED_VALUE] = "forwarded-value",
    [DCE_LOOP_GROUP] = "loop-group",
    [DCE_FUNCTION] = "function",
    [DCE_PARAMETER] = "parameter",
    [DCE_FUNCTION_RESULT] = "function-result",
    [DCE_SINK_VALUE] = "sink-value",
    [DCE_SINK_READ] = "sink-read",
    [DCE_INLINE_CLOSURE] = "inline-closure",
};

static bool has_unneeded_function(const Module *m, const Needed *needed) {
  FOR_FUNCS(func, m) {
    if (!needed->bodies[ir_func(m, func)->body])
      return true;
  }
  return false;
}

static bool run_dce(PassRun *run) {
  uint64_t rewrites_before = run->budget->used;
  bool inline_once = run->options[OPTION_INLINE_ONCE].number;
  if (inline_once)
    dce_inline_closures(run);
  dce_trim_signatures(run);
  const AliasDb *db = alias_db_new(run->scratch, run->module);
  Needed needed = dce_mark(run->scratch, db);
  dce_sweep(run, db, &needed);
  if (has_unneeded_function(run->module, &needed))
    dce_drop_unreachable_functions(run);
  if (inline_once)
    dce_sink_values(run, db);
  return run->budget->used != rewrites_before;
}

const Pass pass_dce = {
    .name = "dce",
    .summary = "Removes ops, writes, region results and functions that no observation needs",
    .run = run_dce,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
