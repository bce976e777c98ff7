#include "harness/cli/guidance.h"

#include "harness/cli/fuzzing.h"
#include "harness/store/printable.h"

const Option option_coverage = {
    "coverage",  "MODE", "of an MLIR tool: guide (the default without --seed), measure or off",
    OPTION_TEXT, 0,      0};

static bool read_mode(const Args *args, const Target *target, CoverageMode *mode, Diag *diag) {
  static const char *const names[] = {"off", "measure", "guide"};
  const char *name = args_text(args, &option_coverage, NULL);
  bool has_corpus = args_has(args, &option_corpus);
  // A seed that is given promises which cases are tested.
  *mode = args_has(args, &option_seed) || !target->class->cover ? COVERAGE_OFF
          : has_corpus                                          ? COVERAGE_MEASURE
                                                                : COVERAGE_GUIDE;
  if (!name)
    return true;
  for (*mode = COVERAGE_OFF; strcmp(names[*mode], name) != 0; ++*mode)
    if (*mode == COVERAGE_GUIDE)
      return diag_fail(diag, "--coverage is guide, measure or off, not '%s'", name);
  if (*mode != COVERAGE_OFF && !target->class->cover)
    return diag_fail(diag, "--coverage %s: the coverage of the target %s cannot be measured", name,
                     target->class->name);
  return *mode != COVERAGE_GUIDE || !has_corpus ||
         diag_fail(diag, "--corpus chooses the programs, so --coverage can only measure them");
}

bool guidance_start_measuring(Args *args, Target *target, CoverageMode *mode, Diag *diag) {
  if (!read_mode(args, target, mode, diag))
    return false;
  if (*mode == COVERAGE_OFF || target->class->cover(target, diag))
    return true;
  if (args_has(args, &option_coverage))
    return diag_fail(diag, "cannot measure coverage: %s", diag->message);
  fprintf(stderr, "going on without coverage: %s\n", diag->message);
  *mode = COVERAGE_OFF;
  return true;
}

const char *guidance_scope(Args *args, const Target *target) {
  static const Option *const options[] = {&option_tool, &option_passes,  &option_pool,
                                          &option_size, &option_without, &option_favour};
  Text scope = {.arena = args->arena};
  text_add(&scope, target->class->name);
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (args_has(args, options[i]))
      text_printf(&scope, " --%s %s", options[i]->name, args_text(args, options[i], ""));
  return printable(args->arena, text_string(&scope));
}
