#include "harness/cli/baseline.h"

#include "harness/check/baseline.h"
#include "harness/triage/upstream.h"

const Option option_baseline = {
    "baseline",   "PATH", "report only what does not fail with this other --tool; or none",
    OPTION_INPUT, 0,      0};

// The passes of the command line that no stock compiler has, if it also names some that one has.
static WordVec own_passes_in_real_pipeline(Args *args, Target *target) {
  const char *named = target->options.passes ? target->options.passes : target->options.pool;
  const char *added = named ? recipe_beside_default(args->arena, named) : NULL;
  named = added ? added : named;
  const char *passes = named ? target_pipeline(target, args->arena, named, &(Diag){0}) : NULL;
  WordVec items = pipeline_split(args->arena, passes ? passes : ""), own = {0};
  for (uint32_t i = 0; i < items.count; i++)
    if (!upstream_has_pass(target, target_item_name(items.at[i])))
      VEC_PUSH(args->arena, &own, target_item_name(items.at[i]));
  return added || own.count < items.count ? own : (WordVec){0};
}

bool cli_open_baseline(Args *args, Checker *checker, Diag *diag) {
  const char *tool = args_text(args, &option_baseline, NULL);
  WordVec own = tool || !checker->target->class->language
                    ? (WordVec){0}
                    : own_passes_in_real_pipeline(args, checker->target);
  if (tool ? strcmp(tool, "none") == 0 : !own.count)
    return true;
  if (!checker->target->class->language)
    return diag_fail(diag, "--baseline names another build of a compiler, so it needs --target");
  TargetOptions options = checker->target->options;
  options.tool = tool ? tool : options.tool;
  options.reader = checker->target;
  Baseline *baseline = ARENA_ZEROED(args->arena, Baseline, 1);
  baseline->left_out = own;
  if (!target_open(&baseline->target, &options, diag))
    return diag_fail(diag, "--baseline: %s", diag->message);
  args->baseline = checker->baseline = baseline;
  return true;
}
