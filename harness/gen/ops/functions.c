// Functions, closures and their calls. A function is written when its first call is, with the types
// of the values at hand there.
#include "harness/gen/rules.h"

enum { MAX_FUNCTION_WORK = 600, CALL_WORK = 4 };

Body gen_enter_body(Gen *g, RegionId region, TypeId self, const Types *params, int64_t budget) {
  Body body = {.scope = gen_enter(g, region), .outer = g->frame, .budget = budget};
  g->frame = (Frame){
      .work_left = budget, .trips = 1, .floor = self ? g->frame.floor : ir_value_limit(g->m)};
  g->focus = 0;
  if (self)
    gen_note(g, region_add_param(g->m, region, self), RANGE_ANY);
  body.params = gen_add_params(g, region, params);
  return body;
}

uint32_t gen_leave_body(Gen *g, const Body *body, const Values *results) {
  gen_leave(g, body->scope, results);
  int64_t cost = CALL_WORK + body->budget - g->frame.work_left;
  g->frame = body->outer;
  return (uint32_t)min_u64(cost, 1 << 24);
}

TypeId gen_returnable(Gen *g, TypeId type) {
  bool allowed = gen_has(g, FEATURE_MUTABLE_RETURNS) || !ir_type(g->m, type)->holds_mutable;
  return allowed ? type : gen_elem(g, TYPE_SCALAR, ELEMS_ALL);
}

FuncId gen_add_function(Gen *g) {
  char name[16] = "f";
  uint32_t length = 1;
  for (uint32_t rest = ir_func_limit(g->m) - 1, unit = 1000000000; unit; unit /= 10)
    if (rest >= unit)
      name[length++] = (char)('0' + rest / unit % 10);
  FuncId func = func_add(g->m, arena_string(g->m->arena, name, length));
  if (gen_has(g, FEATURE_OPAQUE) && gen_chance(g, CHANCE_OPAQUE))
    func_set_opaque(g->m, func, true);
  return func;
}

// Bodies are short, so by chance alone few would call another.
static void call_onward(Gen *g) {
  if (gen_chance(g, CHANCE_CALL_ONWARD))
    gen_rule(g, gen_one_in(g, 2) ? OP_CALL : OP_APPLY);
}

static Callee write_function(Gen *g, const Types *params, int64_t budget) {
  FuncId func = gen_add_function(g);
  Body body = gen_enter_body(g, ir_func(g->m, func)->body, 0, params, budget);
  call_onward(g);
  gen_statements(g, gen_body_size(g));
  Values results = {0};
  uint32_t most = gen_chance(g, CHANCE_RESULTLESS) ? 0 : gen_between(g, 1, 2);
  KindSet kinds = gen_has(g, FEATURE_MUTABLE_RETURNS) ? KINDS_ALL : KINDS_ALL & ~KINDS_MUTABLE;
  gen_free_results(g, body.scope, most > 0, most, kinds, &results);
  Types types = gen_types_of(g, results.at, results.count);
  func_set_results(g->m, func, types.at, types.count);
  return (Callee){func, gen_leave_body(g, &body, &results)};
}

static Types draw_types(Gen *g, uint32_t count) {
  Types types = {0};
  while (types.count < count) {
    ValueId model = gen_find_among(
        g, gen_chance(g, CHANCE_MUTABLE_PICK) ? KINDS_MUTABLE : KINDS_ALL, ELEMS_ALL);
    TypeId type = model && gen_type_of(g, model)->part_count < MAX_TYPE_SIZE
                      ? value_type_id(g->m, model)
                      : gen_cells_type(g, KINDS_CELLS, ELEMS_ALL);
    if (types.count && gen_chance(g, CHANCE_SAME_TYPE))
      type = types.at[types.count - 1];
    types.at[types.count++] = type;
  }
  return types;
}

// Adds the parameter that counts a recursion down, and tells its place; MAX_GROUP for no recursion.
static uint32_t add_depth_param(Gen *g, Types *params) {
  Elem elem = gen_chance(g, CHANCE_RECURSIVE) ? gen_depth_elem(g) : ELEM_NONE;
  if (!elem)
    return MAX_GROUP;
  uint32_t place = gen_below(g, params->count + 1);
  params->at[params->count++] = params->at[place];
  params->at[place] = elem;
  return place;
}

Callee gen_callee(Gen *g) {
  if (!gen_has_op(g, OP_CALL))
    return (Callee){0};
  if (g->callees.count && (!gen_can_nest(g) || gen_chance(g, CHANCE_REUSE_FUNCTION))) {
    Callee callee =
        g->callees.at[g->callees.count - 1 - gen_below(g, min_u64(g->callees.count, 16))];
    return gen_affords(g, callee.cost) ? callee : (Callee){0};
  }
  if (!gen_can_nest(g) || !gen_affords(g, 8 * CALL_WORK))
    return (Callee){0};
  int64_t budget = (int64_t)min_u64(g->frame.work_left / g->frame.trips / 2, MAX_FUNCTION_WORK);
  Types params = draw_types(g, gen_one_in(g, 12) ? 0 : gen_between(g, 1, 3));
  uint32_t depth_param = add_depth_param(g, &params);
  Callee callee = depth_param < MAX_GROUP ? gen_recursive_functions(g, &params, depth_param, budget)
                                          : write_function(g, &params, budget);
  VEC_PUSH(g->scratch, &g->callees, callee);
  return callee;
}

Types gen_param_types(const Gen *g, FuncId func) {
  const Region *body = ir_region(g->m, ir_func(g->m, func)->body);
  return gen_types_of(g, body->params, body->param_count);
}

OpId gen_call(Gen *g, Callee callee, const Values *arguments) {
  const Func *func = ir_func(g->m, callee.func);
  gen_charge(g, callee.cost);
  OpId call = gen_op(g, &(OpSpec){.kind = OP_CALL,
                                  .operands = arguments->at,
                                  .operand_count = arguments->count,
                                  .result_types = func->results,
                                  .result_count = func->result_count,
                                  .attrs.callee = callee.func});
  gen_receive_results(g, call);
  return call;
}

// What the callee may have written waits to be read.
static void expect_writes(Gen *g, const Values *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (gen_type_of(g, arguments->at[i])->holds_mutable)
      gen_fact(g, gen_fact(g, arguments->at[i])->base)->used = false;
}

void gen_call_rule(Gen *g, OpKind kind) {
  (void)kind;
  Callee callee = gen_callee(g);
  if (!callee.func)
    return;
  Types params = gen_param_types(g, callee.func);
  Values arguments = gen_values_for(g, params.at, params.count);
  gen_call(g, callee, &arguments);
  expect_writes(g, &arguments);
}

uint32_t gen_apply_cost(Gen *g, TypeId function) {
  TypeFact *fact = gen_type_fact(g, function);
  if (!fact->apply_cost) {
    // A function that takes a function has more parts, so it can mostly afford to apply it.
    int64_t wanted =
        16 * ir_type(g->m, function)->part_count + gen_below(g, gen_one_in(g, 2) ? 48 : 400);
    // So can the body that first makes one, at any depth of closures.
    int64_t affordable = g->frame.work_left / g->frame.trips / 2;
    fact->apply_cost = affordable < CALL_WORK ? CALL_WORK : min_u64(wanted, affordable);
  }
  return fact->apply_cost;
}

void gen_func_ref_rule(Gen *g, OpKind kind) {
  // Later rules may need another value of its type, which only a closure can always give.
  Callee callee = gen_has_op(g, OP_CLOSURE) ? gen_callee(g) : (Callee){0};
  TypeId type = callee.func ? func_type(g->m, callee.func) : 0;
  if (!type || ir_type(g->m, type)->part_count > 3 * MAX_TYPE_SIZE)
    return;
  TypeFact *fact = gen_type_fact(g, type);
  if (!fact->apply_cost)
    fact->apply_cost = callee.cost + 16;
  if (callee.cost <= fact->apply_cost)
    gen_emit(g, kind, type, NULL, 0, &(Attrs){.callee = callee.func}, RANGE_ANY);
}

Types gen_type_run(const TypeId *types, uint32_t count) {
  Types run = {.count = count};
  for (uint32_t i = 0; i < count; i++)
    run.at[i] = types[i];
  return run;
}

OpId gen_open_closure(Gen *g, TypeId type) {
  return gen_op(
      g,
      &(OpSpec){.kind = OP_CLOSURE, .result_types = &type, .result_count = 1, .region_count = 1});
}

ValueId gen_make_closure(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  Types params = gen_type_run(type->members, type->param_count);
  Types types =
      gen_type_run(type->members + type->param_count, type->member_count - type->param_count);
  const Op *closure = ir_op(g->m, gen_open_closure(g, id));
  Body body = gen_enter_body(g, closure->regions[0], id, &params, gen_apply_cost(g, id));
  call_onward(g);
  gen_statements(g, min_u64(gen_body_size(g), 8));
  Values results = {0};
  gen_results_for(g, body.scope, &types, &results);
  gen_leave_body(g, &body, &results);
  return gen_receive(g, closure->results[0]);
}

static ValueId new_closure(Gen *g) {
  if (!gen_has_op(g, OP_CLOSURE) || !gen_can_nest(g))
    return 0;
  Types params = draw_types(g, gen_below(g, 3));
  Types results = draw_types(g, gen_chance(g, CHANCE_RESULTLESS) ? 0 : 1 + gen_one_in(g, 5));
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = gen_returnable(g, results.at[i]);
  bool may_recur =
      gen_has_op(g, OP_APPLY) && (results.count || gen_has(g, FEATURE_RESULTLESS_CONTROL));
  uint32_t depth_param = may_recur ? add_depth_param(g, &params) : MAX_GROUP;
  TypeId type = type_function(&g->m->types, params.at, params.count, results.at, results.count);
  return depth_param < MAX_GROUP ? gen_recursive_closure(g, type, depth_param)
                                 : gen_make_closure(g, type);
}

OpId gen_apply_to(Gen *g, ValueId function, const Values *arguments) {
  const Type *type = gen_type_of(g, function);
  ValueId operands[1 + MAX_GROUP] = {function};
  memcpy(operands + 1, arguments->at, arguments->count * sizeof *operands);
  OpId apply = gen_op(g, &(OpSpec){.kind = OP_APPLY,
                                   .operands = operands,
                                   .operand_count = 1 + arguments->count,
                                   .result_types = type->members + type->param_count,
                                   .result_count = type->member_count - type->param_count});
  gen_receive_results(g, apply);
  return apply;
}

OpId gen_apply(Gen *g, ValueId function) {
  if (!function || !gen_has_op(g, OP_APPLY))
    return 0;
  uint32_t cost = gen_apply_cost(g, value_type_id(g->m, function));
  if (!gen_affords(g, cost))
    return 0;
  gen_charge(g, cost);
  const Type *type = gen_type_of(g, function);
  Values arguments = gen_values_for(g, type->members, type->param_count);
  OpId apply = gen_apply_to(g, function, &arguments);
  expect_writes(g, &arguments);
  return apply;
}

void gen_closure_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId closure = new_closure(g);
  if (!closure || gen_one_in(g, 2))
    return;
  // What it captured may change before it runs.
  gen_fact(g, closure)->used = true;
  gen_interlude(g, gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL));
  gen_apply(g, closure);
}

void gen_apply_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId function = gen_find_kind(g, TYPE_FUNCTION);
  gen_apply(g, function ? function : gen_one_in(g, 2) ? new_closure(g) : 0);
}
