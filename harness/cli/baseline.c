#include "harness/cli/baseline.h"

#include "harness/check/baseline.h"

const Option option_baseline = {
    "baseline",   "PATH", "report only what does not fail with this other --tool",
    OPTION_INPUT, 0,      0};

bool cli_open_baseline(Args *args, Checker *checker, Diag *diag) {
  if (!args_has(args, &option_baseline))
    return true;
  if (!checker->target->class->language)
    return diag_fail(diag, "--baseline names another build of a compiler, so it needs --target");
  TargetOptions options = checker->target->options;
  options.tool = args_text(args, &option_baseline, NULL);
  options.reader = checker->target;
  Baseline *baseline = ARENA_ZEROED(args->arena, Baseline, 1);
  if (!target_open(&baseline->target, &options, diag))
    return diag_fail(diag, "--baseline: %s", diag->message);
  args->baseline = checker->baseline = baseline;
  return true;
}
