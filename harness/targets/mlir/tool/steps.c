// Each pass's own output, from the run of a whole pipeline. A later pass may hide what is wrong
// with it, decline the program or die.
#include "harness/targets/mlir/tool/launch.h"

#include "harness/process/preload/protocol.h"
#include "harness/targets/mlir/syntax/syntax.h"

#include <stdio.h>

// Printing and judging an output costs a third as much as the rest of a test, and a wrong program
// mostly stays wrong. So a campaign does it for at most one program of this many, and for fewer if
// their pipelines are long: for about one output a program.
enum { STEPPED_ONE_IN = 4 };

const char *mlir_stepped_pipeline(Arena *arena, const char *pipeline) {
  WordVec items = pipeline_split(arena, pipeline);
  Text text = {.arena = arena};
  text_add(&text, MLIR_DUMP_PASS);
  for (uint32_t i = 0; i < items.count; i++)
    text_printf(&text, ",%.*s," MLIR_DUMP_PASS, (int)items.at[i].length, items.at[i].chars);
  return text_string(&text);
}

// A tool that is not served writes its dumps a token at a time, which takes ten times as long.
static bool may_step(const Mlir *mlir, const Job *job) {
  return job->trial->checker->settings.mode == CHECK_SAMPLED && mlir->has_dumps &&
         mlir->has_markers && !mlir->reference && fork_server_serves(mlir->server) &&
         !job->import && !strstr(job->pipeline, MLIR_DUMP_PASS);
}

// The oracle would take longer for its steps than the tool for a hundred programs.
static bool is_heavy(const Trial *trial) {
  enum { HEAVY_FUEL = 1000000 };
  uint64_t fuel = 0;
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    fuel += trial->judged[i] ? trial->expected[i].fuel_used : 0;
  return fuel > HEAVY_FUEL;
}

void mlir_choose_stepped(Mlir *mlir, Job *jobs, uint32_t count) {
  for (uint32_t i = 0, outputs = 0; outputs < count; i++) {
    jobs[i].is_stepped = may_step(mlir, &jobs[i]) && !is_heavy(jobs[i].trial);
    outputs += max_u64(pipeline_split(&mlir->work, jobs[i].pipeline).count + 1, STEPPED_ONE_IN);
  }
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

void mlir_cut_pipeline(Mlir *mlir, Job *job, uint32_t guilty, bool is_first) {
  Case *c = job->trial->c;
  WordVec items = pipeline_split(&mlir->work, mlir_passes_of(job->trial));
  if (guilty >= items.count)
    return;
  c->passes = pipeline_join(c->module->arena, items.at, guilty + 1);
  Failure *failure = &job->trial->failure;
  if (is_first)
    snprintf(failure->culprit, sizeof failure->culprit, "%.*s",
             WORD_ARGS(target_item_name(items.at[guilty])));
}

// All but the last pass's, which is judged as usual. Tells whether they could be read.
static bool judge_steps(Mlir *mlir, Job *job, const WordVec *steps) {
  WordVec items = pipeline_split(&mlir->work, mlir_passes_of(job->trial));
  bool are_read = true;
  for (uint32_t i = 1; i < steps->count && i < items.count && !trial_failed(job->trial); i++) {
    if (is_same(steps->at[i - 1], steps->at[i]))
      continue;
    are_read &=
        mlir_judge_aside(mlir, job->trial, steps->at[i], pipeline_join(&mlir->work, items.at, i));
    if (trial_failed(job->trial)) {
      mlir_cut_pipeline(mlir, job, i - 1, are_read);
      job->output = (Word){0};
    }
  }
  return are_read;
}

Word mlir_judge_steps(Mlir *mlir, Job *job, Word errors) {
  WordVec steps = job->steps = mlir_steps_in(&mlir->work, errors);
  judge_steps(mlir, job, &steps);
  const char *rest = steps.count ? VEC_LAST(&steps).chars + VEC_LAST(&steps).length : errors.chars;
  return (Word){rest, errors.length - (size_t)(rest - errors.chars)};
}

void mlir_find_guilty_step(Mlir *mlir, Job *job) {
  Failure *failure = &job->trial->failure;
  bool is_anonymous = failure->kind == FAILURE_WRONG_RESULT ||
                      (failure->kind == FAILURE_CRASH && !*failure->signature);
  if (!is_anonymous || strcmp(failure->culprit, CULPRIT_PIPELINE) != 0 || !may_step(mlir, job))
    return;
  uint32_t pass_count = pipeline_split(&mlir->work, job->pipeline).count;
  if (pass_count == 1) {
    mlir_cut_pipeline(mlir, job, 0, true);
    return;
  }
  Job *again = &(Job){job->trial, .text = job->text, .pipeline = job->pipeline, .is_stepped = true};
  Launched launched =
      mlir_launch(mlir, &mlir->work, &again, 1, 0, 1, job->trial->checker->settings.hang_seconds);
  bool ends_alike =
      (launched.ends[0].progress == PROGRESS_DONE) == (failure->kind == FAILURE_WRONG_RESULT);
  if (!launched.ends[0].errors.chars || !ends_alike)
    return;
  WordVec steps = mlir_steps_in(&mlir->work, launched.ends[0].errors);
  Failure whole = *failure;
  failure->kind = FAILURE_NONE;
  bool are_read = judge_steps(mlir, again, &steps);
  if (trial_failed(job->trial))
    return;
  *failure = whole;
  mlir_cut_pipeline(mlir, job, min_u64(steps.count, pass_count) - 1, are_read);
}
