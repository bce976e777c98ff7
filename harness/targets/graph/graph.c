// Opening a target of graphs, and its pipelines.
#include "harness/targets/graph/graph.h"

#include "harness/targets/worker/subset.h"
#include "harness/targets/worker/user_passes.h"

enum { USERS_PASS_PERCENT = 50, SHUFFLE_PERCENT = 50 };

static void restrict_to_graphs(Profile *profile) {
  static const OpKind unsigned_ops[] = {OP_UDIV, OP_UREM, OP_UMIN, OP_UMAX, OP_USHR,
                                        OP_ULT,  OP_ULE,  OP_UGT,  OP_UGE,  OP_UCONVERT};
  subset_restrict(profile);
  for (size_t i = 0; i < COUNT_OF(unsigned_ops); i++)
    profile->op_off[unsigned_ops[i]] = true;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    OpFamily family = op_table[kind].family;
    profile->op_off[kind] |= family == FAMILY_BUFFER || family == FAMILY_EFFECT ||
                             kind == OP_CONCAT_LIST ||
                             (family == FAMILY_DATA && kind != OP_TUPLE && kind != OP_PROJECT);
  }
  profile->feature_off[FEATURE_BUFFERS] = profile->feature_off[FEATURE_COMPOUND_SIGNATURE] = true;
  profile->feature_off[FEATURE_EARLY_TRAPS] = true;
  profile->wide.features[FEATURE_NETWORKS] = true;
  profile->wide.elems = ELEM_SET(ELEM_I16) | ELEM_SET(ELEM_F16);
  profile->elems_off = ELEM_SET(ELEM_BF16);
  profile->avoided |= HAZARDS_POISONABLE | HAZARD_CLAMPED_OFFSET | HAZARD_LONG_LIST;
  profile->favours_arrays = true;
}

bool graph_open(Target *target, const GraphCompiler *compiler, Diag *diag) {
  Text pool = {.arena = &target->arena};
  for (uint32_t i = 0; i < compiler->item_count; i++)
    framework_register(target, &compiler->items[i].pass, 1);
  restrict_to_graphs(&target->profile);
  GraphState *state = ARENA_ZEROED(&target->arena, GraphState, 1);
  state->compiler = compiler;
  target->state = state;
  if (!worker_open(&state->worker, &compiler->framework, target, diag))
    return false;
  state->parts = json_object();
  const json_t *missing = json_object_get(state->worker.greeting, "missing");
  for (uint32_t i = 0; i < target->registry.count; i++) {
    const char *name = target->registry.passes[i]->name;
    if ((i >= compiler->item_count || compiler->items[i].percent) &&
        !json_object_get(missing, name))
      text_printf(&pool, "%s%s", pool.length ? "," : "", name);
  }
  target->default_pool = text_string(&pool);
  return true;
}

void graph_close(Target *target) {
  GraphState *state = target->state;
  worker_close(&state->worker);
  json_decref(state->parts);
  arena_destroy(&state->arena);
}

bool graph_is_last(const Pass *pass) {
  return !pass_is_users(pass) && ((const GraphItem *)pass)->is_last;
}

Pipeline graph_pipeline(const Target *target, Arena *arena, const char *passes) {
  Pipeline pipeline = {0};
  Diag diag;
  pipeline_parse(arena, &target->registry, passes ? passes : "", &pipeline, &diag);
  return pipeline;
}

const json_t *graph_parts(const Target *target, const Pass *pass) {
  GraphState *state = target->state;
  if (!pass->option_count || !state->worker.greeting)
    return NULL;
  if (!json_object_get(state->parts, pass->name)) {
    json_t *replies = worker_ask(&state->worker, json_pack("{ss}", "job", "parts"),
                                 json_pack("[o]", worker_program(pass->name, 0)), false);
    json_object_set(state->parts, pass->name, json_object_get(json_array_get(replies, 0), "parts"));
    json_decref(replies);
  }
  return json_object_get(state->parts, pass->name);
}

static bool has_parts(const json_t *parts, const PipelineStep *step, Diag *diag) {
  for (const char *at = step->options[0].text; parts && *(at += strspn(at, " "));) {
    Word name = {at, strcspn(at, " ")};
    Speller speller = speller_for(name.chars, name.length);
    bool is_known = false;
    for (size_t i = 0; i < json_array_size(parts); i++) {
      is_known |= word_is(name, json_string_value(json_array_get(parts, i)));
      speller_offer(&speller, json_string_value(json_array_get(parts, i)));
    }
    if (!is_known)
      return diag_fail(diag, "%s has no part '%.*s'%s", step->pass->name, WORD_ARGS(name),
                       speller_hint(&speller));
    at += name.length;
  }
  return true;
}

static bool can_run(const Target *target, const PipelineStep *step, Diag *diag) {
  const json_t *greeting = ((const GraphState *)target->state)->worker.greeting;
  const char *name = step->pass->name;
  const char *package = worker_text(json_object_get(greeting, "missing"), name);
  if (*package)
    return diag_fail(diag, "the pass %s needs a package; install it with `pip install %s`", name,
                     package);
  return graph_step_is_whole(step) || has_parts(graph_parts(target, step->pass), step, diag);
}

// Blame tries the starts of a pipeline, so the items must stand in the order in which they act.
static int place_of(const Pass *pass) {
  return graph_is_style(pass) ? 0 : graph_is_last(pass) ? 2 : 1;
}

const char *graph_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  Pipeline pipeline = {0};
  if (!pipeline_parse(arena, &target->registry, passes, &pipeline, diag))
    return NULL;
  WordVec items = pipeline_split(arena, passes), sorted = {0};
  for (uint32_t i = 0; i < pipeline.count; i++)
    if (!can_run(target, &pipeline.at[i], diag))
      return NULL;
  for (int place = 0; place <= 2; place++)
    for (uint32_t i = 0; i < pipeline.count; i++)
      if (place_of(pipeline.at[i].pass) == place)
        VEC_PUSH(arena, &sorted, items.at[i]);
  return pipeline_join(arena, sorted.at, sorted.count);
}

static const Pass *pass_of(const Target *target, Word item) {
  return target->registry.passes[registry_find(&target->registry, pipeline_item_name(item), NULL)];
}

static void add_item(const Target *target, Rng *rng, Word item, Text *out) {
  text_add(out, out->length ? "," : "");
  if (pipeline_item_name(item).length == item.length)
    pass_draw(rng, pass_of(target, item), out);
  else
    text_add_chars(out, item.chars, item.length);
}

// The pool lists passes in an order in which they build on each other, so half of the pipelines
// keep it.
void graph_draw_pipeline(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  WordVec passes = {0}, offered = {0};
  Word last = {0};
  for (uint32_t i = 0; i < pool->count; i++) {
    const Pass *pass = pass_of(target, pool->at[i]);
    if (!graph_is_style(pass))
      VEC_PUSH(out->arena, &offered, pool->at[i]);
    if (!rng_percent(rng,
                     pass_is_users(pass) ? USERS_PASS_PERCENT : ((const GraphItem *)pass)->percent))
      continue;
    if (graph_is_style(pass))
      add_item(target, rng, pool->at[i], out);
    else if (graph_is_last(pass))
      last = pool->at[i];
    else
      VEC_PUSH(out->arena, &passes, pool->at[i]);
  }
  if (!passes.count && !last.length && offered.count)
    last = offered.at[rng_below(rng, offered.count)];
  bool shuffles = rng_percent(rng, SHUFFLE_PERCENT);
  for (uint32_t i = 0; i < passes.count; i++) {
    uint32_t next = i + (shuffles ? rng_below(rng, passes.count - i) : 0);
    add_item(target, rng, passes.at[next], out);
    passes.at[next] = passes.at[i];
  }
  if (last.length)
    add_item(target, rng, last, out);
}

const char *graph_program(const Target *target, const Case *c, Diag *diag) {
  GraphState *state = target->state;
  if (c->source && target->class->language->read_source) // Relax's text is Python, and would run
    return c->source;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, c->module, state->compiler->kinds, diag))
    return NULL;
  Signature signature = main_signature(c->module);
  for (uint32_t i = 0; i < signature.param_count + signature.result_count; i++) {
    bool is_param = i < signature.param_count;
    TypeId type = is_param ? signature.params[i] : signature.results[i - signature.param_count];
    if (ir_type(c->module, type)->holds_function) {
      diag_fail(diag, "the target %s takes no function in @main's signature", target->class->name);
      return NULL;
    }
  }
  Pipeline pipeline = graph_pipeline(target, &state->arena, c->passes);
  ItemSet styles = 0;
  for (uint32_t i = 0; i < pipeline.count; i++)
    styles |= graph_is_style(pipeline.at[i].pass) ? ITEM(pipeline.at[i].registry_index) : 0;
  return state->compiler->export(&state->arena, c->module, styles, diag);
}

bool graph_accepts(const Target *target, const Case *c, Diag *diag) {
  return graph_program(target, c, diag) != NULL;
}
