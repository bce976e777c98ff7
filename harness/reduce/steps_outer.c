// The biggest cuts: passes, inputs, @main's results, and functions.
#include "harness/reduce/steps.h"

#include "src/passes/pipeline.h"

static WordVec passes_of(Arena *arena, const Case *c) {
  return pipeline_split(arena, c->passes ? c->passes : "");
}

static bool is_named(Word item, const char *name) {
  return name && word_is(item, name);
}

enum { DROP_PASSES, DROP_OPTIONS, PASS_VARIANTS, DROP_QUICK_PASS = PASS_VARIANTS };

static uint32_t count_passes(const Plan *plan) {
  return passes_of(plan->arena, plan->c).count;
}

static void list_passes(Plan *plan, uint32_t chunk) {
  plan_add_chunks(plan, count_passes(plan), chunk, chunk == 1 ? PASS_VARIANTS : 1);
}

static bool drop_passes(Draft *draft, Edit edit) {
  WordVec items = passes_of(draft->arena, &draft->c), kept = {0};
  const Judge *judge = draft->plan->judge;
  for (uint32_t i = 0; i < items.count; i++) {
    Word item = items.at[i], name = pipeline_item_name(item);
    if (i < edit.subject || i >= edit.object || is_named(item, judge->kept_pass) ||
        (is_named(item, judge->quick_pass) && edit.variant != DROP_QUICK_PASS))
      VEC_PUSH(draft->arena, &kept, item);
    else if (edit.variant == DROP_OPTIONS)
      VEC_PUSH(draft->arena, &kept, item.chars[name.length] == '{' ? name : item);
  }
  draft->c.passes = pipeline_join(draft->arena, kept.at, kept.count);
  return true;
}

const Step step_passes = {
    .count = count_passes, .list = list_passes, .apply = drop_passes, .changes_pipeline = true};

static void list_quick_pass(Plan *plan, uint32_t chunk) {
  (void)chunk;
  WordVec items = passes_of(plan->arena, plan->c);
  for (uint32_t i = items.count; i-- > 0;)
    if (is_named(items.at[i], plan->judge->quick_pass))
      plan_add(plan, i, i + 1, DROP_QUICK_PASS);
}

const Step step_quick_pass = {
    .list = list_quick_pass, .apply = drop_passes, .changes_pipeline = true};

// Where the number of the item's option `seed` starts, or NULL.
static const char *seed_in(const char *item) {
  const char *option = strstr(item, "{seed=") ? strstr(item, "{seed=") : strstr(item, " seed=");
  return option ? option + strlen("{seed=") : NULL;
}

static bool has_pass(WordVec items, const char *name) {
  for (uint32_t i = 0; i < items.count; i++)
    if (word_is(pipeline_item_name(items.at[i]), name))
      return true;
  return false;
}

const char *passes_with_more_seeds(Arena *arena, const char *passes, const char *first_pipeline) {
  enum { RUNS = 48 };
  if (!passes || !first_pipeline)
    return NULL;
  WordVec left = pipeline_split(arena, passes);
  WordVec first = pipeline_split(arena, first_pipeline);
  for (uint32_t i = first.count; i-- > 0;) {
    const char *item = arena_string(arena, first.at[i].chars, first.at[i].length);
    const char *seed = seed_in(item);
    if (!seed || !has_pass(left, arena_string(arena, item, pipeline_item_name(first.at[i]).length)))
      continue;
    Text text = {.arena = arena};
    text_add(&text, passes);
    for (uint32_t run = 1; run <= RUNS; run++)
      text_printf(&text, ",%.*s%u%s", (int)(seed - item), item, run,
                  seed + strspn(seed, "0123456789"));
    return text_string(&text);
  }
  return NULL;
}

static uint32_t count_inputs(const Plan *plan) {
  return plan->c->inputs.count;
}

static void list_inputs(Plan *plan, uint32_t chunk) {
  if (chunk == 1)
    plan_add(plan, 0, 0, 0); // only the expectations
  plan_add_chunks(plan, count_inputs(plan), chunk, 1);
}

static bool drop_inputs(Draft *draft, Edit edit) {
  InputVec *inputs = &draft->c.inputs;
  if (edit.object > inputs->count || edit.object - edit.subject == inputs->count)
    return false;
  if (edit.subject == edit.object)
    draft_forget_expectations(draft);
  memmove(inputs->at + edit.subject, inputs->at + edit.object,
          (inputs->count - edit.object) * sizeof(Input));
  inputs->count -= edit.object - edit.subject;
  return true;
}

const Step step_inputs = {.count = count_inputs, .list = list_inputs, .apply = drop_inputs};

enum { SWEEP, KEEP_ORPHANS, RESULT_VARIANTS };

static uint32_t count_results(const Plan *plan) {
  return ir_func(plan->c->module, module_main(plan->c->module))->result_count;
}

static void list_results(Plan *plan, uint32_t chunk) {
  plan_add_chunks(plan, count_results(plan), chunk, chunk == 1 ? RESULT_VARIANTS : 1);
}

static bool drop_results(Draft *draft, Edit edit) {
  Module *m = draft->m;
  OpId end = ir_region(m, ir_func(m, module_main(m))->body)->last;
  uint32_t count = ir_op(m, end)->operand_count;
  op_drop_operands(m, end, draft_flags(draft, count, edit.subject, edit.object));
  draft_retype_main(draft);
  draft->keeps_orphans = edit.variant == KEEP_ORPHANS;
  return edit.subject < count;
}

const Step step_results = {.count = count_results, .list = list_results, .apply = drop_results};

// The subject is a function that @main cannot reach, or 0 for all of those.
static void list_funcs(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const bool *reached = reachable_funcs(plan->arena, plan->c->module);
  plan_add(plan, 0, 0, 0);
  FOR_FUNCS(func, plan->c->module)
    if (!reached[func])
      plan_add(plan, func, 0, 0);
}

static bool drop_funcs(Draft *draft, Edit edit) {
  const bool *reached = reachable_funcs(draft->arena, draft->m);
  FOR_FUNCS(func, draft->m)
    if (!reached[func] && (!edit.subject || edit.subject == func))
      func_erase(draft->m, func);
  return true;
}

const Step step_funcs = {.list = list_funcs, .apply = drop_funcs};
