// Blame by disabling passes. XLA has one fixed pipeline, so the search is over which of its passes
// may run: the guilty one is the last of the shortest stretch of the registry that still fails.
#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/subset.h"
#include "harness/targets/xla/xla.h"

#include <stdio.h>

typedef struct Inquiry {
  Checker *checker;
  const Case *c;
  const Failure *failure;
  Arena arena;
  IdVec enabled; // in the registry's order
  bool quick_codegen;
} Inquiry;

// With the first `count` of the enabled passes.
static bool fails_with(Inquiry *inquiry, uint32_t count) {
  const Pass *const *passes = inquiry->checker->target->registry.passes;
  Text pipeline = {.arena = &inquiry->arena};
  if (inquiry->quick_codegen)
    text_add(&pipeline, passes[XLA_QUICK_CODEGEN]->name);
  for (uint32_t i = 0; i < count; i++)
    framework_pipeline_add(&pipeline, framework_word(passes[inquiry->enabled.at[i]]->name));
  Case c = *inquiry->c;
  c.passes = text_string(&pipeline);
  Failure failure = {0};
  return check_isolated(inquiry->checker, &c, &inquiry->arena, &failure, NULL) &&
         failure.kind == inquiry->failure->kind &&
         strcmp(failure.signature, inquiry->failure->signature) == 0;
}

static bool fails_in_import(Inquiry *inquiry) {
  XlaState *state = inquiry->checker->target->state;
  state->import_only = true;
  bool fails = fails_with(inquiry, 0);
  state->import_only = false;
  return fails;
}

// The failure needs none of the optional passes.
static const char *guilty_stage(Inquiry *inquiry) {
  inquiry->quick_codegen = !inquiry->quick_codegen;
  if (fails_with(inquiry, 0))
    return "lowering";
  return inquiry->quick_codegen ? "codegen" : "quick-codegen";
}

static const char *find_culprit(Inquiry *inquiry) {
  Target *target = inquiry->checker->target;
  if (inquiry->failure->kind == FAILURE_CRASH && fails_in_import(inquiry))
    return "stablehlo-import";
  if (!inquiry->enabled.count || fails_with(inquiry, 0))
    return guilty_stage(inquiry);
  uint32_t passing = 0, failing = inquiry->enabled.count;
  while (failing - passing > 1) {
    uint32_t middle = passing + (failing - passing) / 2;
    *(fails_with(inquiry, middle) ? &failing : &passing) = middle;
  }
  return target->registry.passes[inquiry->enabled.at[failing - 1]]->name;
}

void xla_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (failure->ours)
    return;
  Inquiry inquiry = {.checker = checker, .c = c, .failure = failure};
  IdVec pipeline = framework_pipeline(checker->target, &inquiry.arena, c->passes);
  inquiry.quick_codegen = framework_pipeline_has(&pipeline, XLA_QUICK_CODEGEN);
  for (uint32_t i = XLA_FIRST_PASS; i < checker->target->registry.count; i++)
    if (framework_pipeline_has(&pipeline, XLA_DEFAULT) || framework_pipeline_has(&pipeline, i))
      VEC_PUSH(&inquiry.arena, &inquiry.enabled, i);
  const char *culprit = find_culprit(&inquiry);
  snprintf(failure->culprit, sizeof failure->culprit, "%s", culprit);
  arena_destroy(&inquiry.arena);
  if (reduced && failure->kind == FAILURE_WRONG_RESULT)
    subset_sign(c->module, failure);
}
