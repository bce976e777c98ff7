// The search: big cuts first, then structure, and values last, each until nothing more gives.
#include "harness/reduce/size.h"
#include "harness/reduce/steps.h"
#include "src/ir/expand/expand.h"
#include "src/ir/verify.h"
#include "src/support/clock.h"

typedef struct Reducer {
  const Judge *judge;
  const ReduceLimits *limits;
  double deadline;
  Case best;
  CaseSize best_size;
  bool is_wide, keeps_pipeline, goes_alone;
  Standing standing; // no candidate may have a worse one
  Arena best_arena, plan_arena, draft_arena, scratch, lasting;
  Map rejected; // the hashes of the texts that were not interesting
  uint64_t tries, accepted;
} Reducer;

// Candidates that go to the judge together.
typedef struct Batch {
  Case *cases;
  Edit *edits;
  uint64_t *hashes;
  bool *interesting;
  uint32_t count;
} Batch;

static bool must_stop(const Reducer *r) {
  return (r->limits->stop && *r->limits->stop) ||
         (r->deadline && clock_wall_seconds() > r->deadline);
}

static void accept(Reducer *r, const Case *c) {
  arena_reset(&r->best_arena);
  r->best = case_copy(&r->best_arena, c);
  r->best_size = case_size(&r->scratch, &r->best);
  r->accepted++;
}

// Erased ops keep their ids, and would make each copy as costly as the first.
static void compact(Reducer *r) {
  if (ir_op_limit(r->best.module) < 2 * r->best.module->op_count + 16)
    return;
  arena_reset(&r->draft_arena);
  Text text = {.arena = &r->draft_arena};
  case_print(&text, &r->best);
  Case parsed;
  Diag diag;
  if (case_parse(&r->draft_arena, &r->scratch, &(Source){"case", text_string(&text), text.length},
                 &parsed, &diag)) {
    accept(r, &parsed);
    r->accepted--;
  }
}

// Adds the edited copy of `base` to the batch if it is smaller, valid and new.
static bool propose(Reducer *r, const Step *step, const Plan *plan, const Case *base, Edit edit,
                    Batch *batch) {
  ArenaMark mark = arena_mark(&r->draft_arena);
  Draft draft = {.c = case_copy(&r->draft_arena, base), .arena = &r->draft_arena, .plan = plan};
  draft.m = draft.c.module;
  Flaw flaw;
  if (step->apply(&draft, edit)) {
    if (!draft.keeps_orphans)
      draft_sweep(&draft, base->module);
    CaseSize size = case_size(&r->scratch, &draft.c);
    if (case_size_less(&size, &r->best_size) && module_verify(draft.m, &r->scratch, &flaw)) {
      Text text = {.arena = &r->scratch};
      case_print(&text, &draft.c);
      uint64_t hash = hash_bytes(text.chars, text.length);
      arena_reset(&r->scratch);
      bool is_new = !map_get(&r->rejected, hash);
      for (uint32_t i = 0; i < batch->count; i++)
        is_new &= batch->hashes[i] != hash;
      if (is_new && r->standing != STANDING_UNDEFINED &&
          case_standing(&r->scratch, &draft.c, r->judge->profile) > r->standing) {
        *map_slot(&r->lasting, &r->rejected, hash) = 1;
      } else if (is_new) {
        batch->cases[batch->count] = draft.c;
        batch->edits[batch->count] = edit;
        batch->hashes[batch->count++] = hash;
        return true;
      }
    }
  }
  arena_release(&r->draft_arena, mark);
  return false;
}

static Batch new_batch(Arena *arena, uint32_t capacity) {
  return (Batch){ARENA_ARRAY(arena, Case, capacity), ARENA_ARRAY(arena, Edit, capacity),
                 ARENA_ARRAY(arena, uint64_t, capacity), ARENA_ZEROED(arena, bool, capacity), 0};
}

// Accepts the smallest interesting candidate, and returns its index, or the count if there is none.
static uint32_t judge_batch(Reducer *r, const Batch *batch) {
  if (!batch->count)
    return 0;
  r->judge->judge(r->judge->context, batch->cases, batch->count, batch->interesting);
  r->tries += batch->count;
  uint32_t winner = batch->count;
  for (uint32_t i = 0; i < batch->count; i++) {
    if (!batch->interesting[i]) {
      // A judge may stop at the first that is interesting.
      if (winner == batch->count)
        *map_slot(&r->lasting, &r->rejected, batch->hashes[i]) = 1;
      continue;
    }
    CaseSize size = case_size(&r->scratch, &batch->cases[i]);
    if (case_size_less(&size, &r->best_size)) {
      accept(r, &batch->cases[i]);
      winner = i;
    }
  }
  return winner;
}

// Edits that are each harmless are mostly harmless together, so a second batch piles them up.
static void try_together(Reducer *r, const Step *step, const Plan *plan, const Case *base,
                         const Batch *singles) {
  Batch piles = new_batch(&r->draft_arena, singles->count);
  CaseSize best_size = r->best_size;
  Case pile = *base;
  bool started = false;
  for (uint32_t i = 0; i < singles->count; i++) {
    if (!singles->interesting[i])
      continue;
    r->best_size = case_size(&r->scratch, &pile);
    if (!started)
      pile = singles->cases[i];
    else if (propose(r, step, plan, &pile, singles->edits[i], &piles))
      pile = piles.cases[piles.count - 1];
    started = true;
  }
  r->best_size = best_size;
  judge_batch(r, &piles);
}

// The other ways to cut a chunk are of no use once one of them is accepted.
static bool same_chunk(const Step *step, Edit a, Edit b) {
  return step->count && a.subject == b.subject && a.object == b.object;
}

// Each accepted edit makes all later candidates cheaper, so large ones go a few at a time.
static uint32_t batch_capacity(const Reducer *r) {
  enum { OPS_IN_A_BATCH = 200, LEAST_CAPACITY = 3 };
  uint64_t fitting = OPS_IN_A_BATCH / max_u64(r->best.module->op_count, 1);
  return (uint32_t)min_u64(max_u64(fitting, LEAST_CAPACITY), r->judge->batch_size);
}

static void try_edits(Reducer *r, const Step *step, const Plan *plan) {
  for (uint32_t next = 0; next < plan->edits.count && !must_stop(r);) {
    uint32_t capacity = step->changes_pipeline || r->goes_alone ? 1 : batch_capacity(r);
    arena_reset(&r->draft_arena);
    Batch batch = new_batch(&r->draft_arena, capacity);
    for (; next < plan->edits.count && batch.count < capacity && !must_stop(r); next++)
      propose(r, step, plan, &r->best, plan->edits.at[next], &batch);
    Case base = capacity > 1 ? case_copy(&r->draft_arena, &r->best) : r->best;
    uint32_t winner = judge_batch(r, &batch);
    if (winner == batch.count)
      continue;
    if (capacity > 1)
      try_together(r, step, plan, &base, &batch);
    while (next < plan->edits.count && same_chunk(step, plan->edits.at[next], batch.edits[winner]))
      next++;
  }
}

static Plan new_plan(Reducer *r, const Step *step) {
  compact(r);
  arena_reset(&r->plan_arena);
  Plan plan = {.arena = &r->plan_arena, .c = &r->best, .judge = r->judge};
  plan_list_ops(&plan);
  if (step->needs_values && !r->judge->distrusts_oracle)
    plan_observe(&plan);
  return plan;
}

static void run_step(Reducer *r, const Step *step) {
  if (step->changes_pipeline && r->keeps_pipeline)
    return;
  for (uint32_t chunk = UINT32_MAX; !must_stop(r); chunk = (chunk + 1) / 2) {
    Plan plan = new_plan(r, step);
    uint32_t count = step->count ? step->count(&plan) : 1;
    chunk = (uint32_t)max_u64(min_u64(chunk, (count + 1) / 2), 1);
    uint64_t accepted = r->accepted;
    step->list(&plan, chunk);
    try_edits(r, step, &plan);
    if (chunk == 1)
      return;
    // A cut often leaves results that keep much of the program alive.
    if (step == &step_cut && r->accepted != accepted)
      run_step(r, &step_results);
  }
}

// Tells whether any of them made the case smaller.
static bool run_steps(Reducer *r, const Step *const *steps) {
  uint64_t accepted = r->accepted;
  for (; *steps && !must_stop(r); steps++)
    run_step(r, *steps);
  return r->accepted != accepted;
}

static bool run_cuts(Reducer *r) {
  static const Step *const cuts[] = {&step_passes,  &step_inputs,   &step_funcs,  &step_results,
                                     &step_cut,     &step_unwrap,   &step_inline, &step_signatures,
                                     &step_forward, &step_operands, NULL};
  static const Step *const wide[] = {&step_sizes, &step_flags, &step_blocks, &step_externs, NULL};
  bool shrank = run_steps(r, cuts);
  return (r->is_wide && run_steps(r, wide)) || shrank;
}

static bool run_values(Reducer *r) {
  static const Step *const values[] = {&step_shapes, &step_constants, &step_arguments, &step_types,
                                       NULL};
  static const Step *const wide[] = {&step_windows, &step_axes, &step_elems, NULL};
  bool shrank = run_steps(r, values);
  return (r->is_wide && run_steps(r, wide)) || shrank;
}

static void run_all(Reducer *r) {
  do
    while (run_cuts(r))
      ;
  while (run_values(r));
}

// The failure may need only a part of a composite op. An expansion is larger at first, so it stays
// only if it reduces to less.
static void try_expansion(Reducer *r) {
  Case before = case_copy(&r->lasting, &r->best), expanded = case_copy(&r->lasting, &r->best);
  CaseSize size = r->best_size;
  uint64_t edits = expanded.module->edit_count;
  module_expand(expanded.module, NULL);
  if (expanded.module->edit_count == edits || must_stop(r))
    return;
  bool interesting = false;
  r->judge->judge(r->judge->context, &expanded, 1, &interesting);
  r->tries++;
  if (!interesting)
    return;
  accept(r, &expanded);
  run_all(r);
  if (!case_size_less(&r->best_size, &size))
    accept(r, &before);
}

// A pass that draws its choices from a seed makes other ones after almost any cut. Among many runs
// of it, one is likely to go wrong again, and the others drop out at the end.
static void try_more_seeds(Reducer *r, const char *first_pipeline) {
  enum { SMALL_ENOUGH = 6 };
  const char *passes = passes_with_more_seeds(&r->lasting, r->best.passes, first_pipeline);
  if (!passes || module_size(r->best.module) <= SMALL_ENOUGH)
    return;
  Case before = case_copy(&r->lasting, &r->best), repeating = before;
  CaseSize size = r->best_size;
  repeating.passes = passes;
  accept(r, &repeating);
  r->keeps_pipeline = true;
  run_all(r);
  r->keeps_pipeline = false;
  run_all(r);
  if (!case_size_less(&r->best_size, &size))
    accept(r, &before);
}

// Judges so many copies of the best case together.
static bool first_copy_is_interesting(Reducer *r, uint32_t count) {
  Case copies[] = {case_copy(&r->lasting, &r->best), case_copy(&r->lasting, &r->best)};
  bool interesting[COUNT_OF(copies)] = {0};
  r->judge->judge(r->judge->context, copies, count, interesting);
  r->tries += count;
  return interesting[0];
}

// A compiler that reads memory which it has not written may fail otherwise beside other programs.
// Then the best case fails only in company, or is still large, and candidates must go one by one.
static void try_alone(Reducer *r, const Case *first) {
  enum { SMALL_ENOUGH = 15 };
  if (r->judge->batch_size == 1 || must_stop(r))
    return;
  if (!first_copy_is_interesting(r, 1))
    accept(r, first);
  else if (module_size(r->best.module) <= SMALL_ENOUGH || first_copy_is_interesting(r, 2))
    return;
  r->goes_alone = true;
  r->rejected = (Map){0};
  run_all(r);
}

Case reduce_case(Arena *arena, const Case *c, const Judge *judge, const ReduceLimits *limits,
                 uint64_t *tries) {
  Reducer r = {.judge = judge,
               .limits = limits,
               .deadline = limits->seconds ? clock_wall_seconds() + limits->seconds : 0};
  accept(&r, c);
  r.is_wide = module_wide_part(c->module, &r.lasting);
  // A basic program is defined on every input, unless its target says otherwise.
  bool is_watched = (r.is_wide || judge->profile->avoided) && !judge->distrusts_oracle;
  r.standing = is_watched ? case_standing(&r.scratch, &r.best, judge->profile) : STANDING_UNDEFINED;
  run_all(&r);
  try_alone(&r, c);
  try_more_seeds(&r, c->passes);
  if (r.is_wide)
    try_expansion(&r);
  run_step(&r, &step_quick_pass);
  Case reduced = case_copy(arena, &r.best);
  if (tries)
    *tries += r.tries;
  Arena *arenas[] = {&r.best_arena, &r.plan_arena, &r.draft_arena, &r.scratch, &r.lasting};
  for (size_t i = 0; i < COUNT_OF(arenas); i++)
    arena_destroy(arenas[i]);
  return reduced;
}
