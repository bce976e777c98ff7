// Each pass's own output, from the run of a whole pipeline. A later pass may hide what is wrong
// with it, decline the program or die.
#include "harness/targets/mlir/mlir.h"

#include "harness/process/preload/protocol.h"
#include "harness/targets/mlir/syntax.h"

// Printing and judging an output costs a third as much as the rest of a test, and a wrong program
// mostly stays wrong. So a campaign does it for one program of this many.
enum { STEPPED_ONE_IN = 4 };

const char *mlir_stepped_pipeline(Arena *arena, const char *pipeline) {
  WordVec items = pipeline_split(arena, pipeline);
  Text text = {.arena = arena};
  for (uint32_t i = 0; i < items.count; i++)
    text_printf(&text, "%s%.*s", i ? "," MLIR_DUMP_PASS "," : "", (int)items.at[i].length,
                items.at[i].chars);
  return text_string(&text);
}

// A tool that is not served writes its dumps a token at a time, which takes ten times as long.
void mlir_choose_stepped(Mlir *mlir, Job *jobs, uint32_t count) {
  if (!count || jobs[0].trial->checker->settings.mode != CHECK_SAMPLED || !mlir->has_dumps ||
      !mlir->has_markers || mlir->reference || !fork_server_serves(mlir->server))
    return;
  for (uint32_t i = 0; i * STEPPED_ONE_IN < count; i++)
    jobs[i].is_stepped = !jobs[i].import && !strstr(jobs[i].pipeline, MLIR_DUMP_PASS);
}

WordVec mlir_steps_in(Arena *arena, Word errors) {
  WordVec steps = {0};
  const char *at = errors.chars, *end = at + errors.length;
  while ((at = memmem(at, (size_t)(end - at), DUMP_HEADING, strlen(DUMP_HEADING)))) {
    const char *start = memchr(at, '\n', (size_t)(end - at));
    at = start ? memmem(start, (size_t)(end - start), "\n})", 3) : NULL;
    at = at ? memchr(at + 1, '\n', (size_t)(end - at - 1)) : NULL;
    if (!at)
      break;
    VEC_PUSH(arena, &steps, (Word){start + 1, (size_t)(at - start - 1)});
  }
  return steps;
}

static bool is_same(Word a, Word b) {
  return a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0;
}

Word mlir_judge_steps(Mlir *mlir, Job *job, Word errors) {
  Arena *arena = &mlir->work;
  Case *c = job->trial->c;
  WordVec steps = mlir_steps_in(arena, errors), items = pipeline_split(arena, c->passes);
  for (uint32_t i = 0; i < steps.count && i < items.count && !trial_failed(job->trial); i++) {
    if (i && is_same(steps.at[i - 1], steps.at[i]))
      continue;
    Job step = *job;
    step.output = steps.at[i];
    mlir_judge_aside(mlir, &step, pipeline_join(arena, items.at, i + 1));
    if (trial_failed(job->trial)) {
      c->passes = pipeline_join(c->module->arena, items.at, i + 1);
      job->output = (Word){0};
    }
  }
  const char *rest = steps.count ? VEC_LAST(&steps).chars + VEC_LAST(&steps).length : errors.chars;
  return (Word){rest, errors.length - (size_t)(rest - errors.chars)};
}
