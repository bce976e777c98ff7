// What the steps know of the case that they edit.
#include "harness/reduce/steps.h"

#include "harness/gen/range.h"
#include "oracle/oracle.h"

enum { OBSERVING_FUEL = 100000, OBSERVING_FUEL_PER_OP = 200 };

static uint64_t fuel_for(const Module *m) {
  return OBSERVING_FUEL + (uint64_t)OBSERVING_FUEL_PER_OP * m->op_count;
}

void plan_add_chunks(Plan *plan, uint32_t count, uint32_t chunk, uint32_t variants) {
  for (uint32_t end = count; end > 0; end -= (uint32_t)min_u64(chunk, end))
    for (uint32_t variant = 0; variant < variants; variant++)
      plan_add(plan, end - (uint32_t)min_u64(chunk, end), end, variant);
}

static void list_region(Plan *plan, RegionId region) {
  const Module *m = plan->c->module;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->next)
      VEC_PUSH(plan->arena, &plan->ops, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      list_region(plan, op->regions[i]);
  }
}

void plan_list_ops(Plan *plan) {
  FOR_FUNCS(func, plan->c->module)
    list_region(plan, ir_func(plan->c->module, func)->body);
}

typedef struct Recorder {
  Arena *arena;
  const Module *m;
  IdVec traced; // the op behind each entry of the trace
} Recorder;

static void record_step(void *context, OpId op) {
  Recorder *recorder = context;
  // The later ops are those that the oracle has expanded composite ops into.
  const Op *step = ir_op(recorder->m, op < ir_op_limit(recorder->m) ? op : 0);
  if (op_table[step->kind].family == FAMILY_EFFECT && kind_has(step->kind, TRAIT_ORDERED) &&
      !(step->attrs.flags & FLAG_PURE))
    VEC_PUSH(recorder->arena, &recorder->traced, op);
}

static void print_values(const Builder *at, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (type_has_cells(value_type(at->module, values[i])))
      build_statement(at, OP_PRINT, &values[i], 1);
}

static void print_params(Module *m, RegionId region) {
  Builder start = builder_at_start(m, region);
  print_values(&start, ir_region(m, region)->params, ir_region(m, region)->param_count);
}

// A copy of the program prints every value, and its trace tells what they were.
void plan_observe(Plan *plan) {
  if (!plan->c->inputs.count)
    return;
  Case copy = case_copy(plan->arena, plan->c); // the trace may point into its input
  Module *m = copy.module;
  FOR_FUNCS(func, m)
    print_params(m, ir_func(m, func)->body);
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    // To print a buffer there would be a race, and a view may reach past its storage.
    if (op->attrs.flags & FLAG_PARALLEL)
      op_set_kind(m, plan->ops.at[i], op->kind, NULL);
    if (op->kind == OP_CONST || op->kind == OP_VIEW_AT ||
        ir_op(m, op_parent(m, plan->ops.at[i]))->kind == OP_FUSED)
      continue;
    Builder after = builder_after(m, plan->ops.at[i]);
    print_values(&after, op->results, op->result_count);
    for (uint32_t k = 0; k < op->region_count; k++)
      print_params(m, op->regions[k]);
  }
  Recorder recorder = {plan->arena, m, {0}};
  Observer observer = {.context = &recorder, .step = record_step};
  OracleOptions options = {
      .fuel = fuel_for(m), .poisoned = plan->judge->profile->poisoned, .observer = &observer};
  Outcome outcome;
  oracle_run(oracle_new(plan->arena, m), &copy.inputs.at[0], &options, &outcome);
  plan->seen_count = ir_value_limit(m);
  plan->seen = ARENA_ZEROED(plan->arena, Datum *, plan->seen_count);
  for (uint32_t i = 0;
       outcome_finished(&outcome) && i < min_u64(outcome.trace.count, recorder.traced.count); i++) {
    const Op *op = ir_op(m, recorder.traced.at[i]);
    if (op->kind == OP_PRINT && !plan->seen[op->operands[0]])
      plan->seen[op->operands[0]] = outcome.trace.at[i].value;
  }
}

Standing case_standing(Arena *arena, const Case *c, const Profile *profile) {
  // A float that rounds is still defined.
  OracleOptions options = {.fuel = fuel_for(c->module),
                           .watched = profile->avoided & ~(HAZARDS_OF_FLOATS | HAZARD_LIBRARY_MATH |
                                                           HAZARD_UNDECIDED | HAZARD_WIDE_BOUND),
                           .poisoned = profile->poisoned};
  ArenaMark mark = arena_mark(arena);
  Oracle *oracle = oracle_new(arena, c->module);
  Standing worst = STANDING_DEFINED;
  for (uint32_t i = 0; i < c->inputs.count && worst != STANDING_UNDEFINED; i++) {
    Outcome outcome;
    oracle_run(oracle, &c->inputs.at[i], &options, &outcome);
    if (outcome.end == END_UNDEFINED && outcome.cause == HAZARD_INDEX_UNDECIDED)
      worst = STANDING_UNDECIDED;
    else if (outcome.end == END_UNDEFINED)
      worst = STANDING_UNDEFINED;
    if (outcome.hazards & options.watched)
      worst = STANDING_UNDEFINED;
  }
  arena_release(arena, mark);
  return worst;
}
