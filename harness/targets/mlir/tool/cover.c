// Measuring the coverage of the tool.
#include "harness/targets/mlir/tool/launch.h"

#include "harness/coverage/coverage.h"

// The tool times the passes. What it takes to make, parse and judge a program follows its text.
enum { BYTES_PER_MICROSECOND = 4 };

static bool try_coverage(Target *target, Diag *diag) {
  const Mlir *mlir = target->state;
  ProcessResult result = mlir_run_opt(mlir, &target->arena, MLIR_MARKER_PASS, 0, mlir_word(""), 0);
  if (process_succeeded(result.status))
    return coverage_survey(mlir->coverage, diag);
  return diag_fail(diag, "with breakpoints, the tool ends with %s",
                   process_describe(&target->arena, result.status));
}

bool mlir_cover(Target *target, Diag *diag) {
  Mlir *mlir = target->state;
  if (!mlir->has_markers)
    return diag_fail(diag, "the tool lacks the pass " MLIR_MARKER_PASS);
  // MLIR's names, mangled or as its type ids spell them.
  static const char *const telltales[TELLTALE_COUNT] = {"4mlir", "mlir::"};
  mlir->coverage = ARENA_ARRAY(&target->arena, Coverage, 1);
  if (!coverage_open(mlir->coverage, telltales, MLIR_MARKER_LINE, diag) ||
      !try_coverage(target, diag)) {
    coverage_close(mlir->coverage);
    mlir->coverage = NULL;
  }
  return (target->coverage = mlir->coverage) != NULL;
}

void mlir_credit_new_code(const Mlir *mlir, const Launched *launched, Job **jobs, uint32_t count) {
  for (uint32_t i = 0; mlir->coverage && i < count; i++) {
    if (!launched->ends[i].mark)
      continue;
    const Tally *tally = coverage_tally(mlir->coverage, launched->ends[i].mark);
    jobs[i]->trial->new_code += tally->new_code;
    jobs[i]->trial->compile_microseconds +=
        tally->microseconds + jobs[i]->text.length / BYTES_PER_MICROSECOND;
  }
}
