// if, switch and match, with arms that are unrelated, alike, or only call a function.
#include "harness/gen/rules.h"

static OpId open_arms(Gen *g, OpKind kind, ValueId selector, uint32_t arms) {
  return gen_op(
      g, &(OpSpec){.kind = kind, .operands = &selector, .operand_count = 1, .region_count = arms});
}

OpId gen_open_if(Gen *g, ValueId condition) {
  return open_arms(g, OP_IF, condition, 2);
}

OpId gen_open_branch(Gen *g, OpKind kind) {
  if (!gen_has_op(g, kind) || !gen_can_nest(g))
    return 0;
  ValueId selector = 0;
  uint32_t arms = 2;
  if (kind == OP_IF) {
    selector = gen_condition(g);
  } else if (kind == OP_SWITCH) {
    static const uint8_t likely_arms[] = {1, 2, 2, 3, 3, 3, 3, 4};
    Elem elem = gen_elem(g, TYPE_SCALAR, g->counting);
    arms = gen_takes_outsize(g, 4) ? gen_excess(g, 8)
                                   : likely_arms[gen_below(g, COUNT_OF(likely_arms))];
    if (gen_allows(g, kind, TYPE_SCALAR, elem)) {
      // A constant index leaves all arms but one untested.
      for (uint32_t tries = 0; tries < 2 && (!selector || value_op_if(g->m, selector, OP_CONST));
           tries++)
        selector = gen_index(g, elem, (int32_t)arms - 1, HAZARD_SWITCH_RANGE);
    }
  } else {
    selector = gen_find_kind(g, TYPE_SUM);
    TypeId sum = selector ? 0 : gen_sum_type(g);
    selector = sum ? gen_disguised(g, gen_make(g, sum)) : selector;
    arms = selector ? gen_type_of(g, selector)->constructor_count : 0;
  }
  return selector ? open_arms(g, kind, selector, arms) : 0;
}

Scope gen_enter_arm(Gen *g, OpId branch, uint32_t arm) {
  const Op *op = ir_op(g->m, branch);
  Scope scope = gen_enter(g, op->regions[arm]);
  if (op->kind == OP_MATCH) {
    const Constructor *constructor = &gen_type_of(g, op->operands[0])->constructors[arm];
    for (uint32_t i = 0; i < constructor->field_count; i++)
      gen_receive(g, region_add_param(g->m, op->regions[arm], constructor->fields[i]));
  }
  return scope;
}

void gen_close(Gen *g, OpId op, const Types *types) {
  for (uint32_t i = 0; i < types->count; i++)
    gen_receive(g, op_add_result(g->m, op, types->at[i]));
}

bool gen_resultless(Gen *g) {
  return gen_has(g, FEATURE_RESULTLESS_CONTROL) && gen_chance(g, CHANCE_RESULTLESS);
}

// Some places keep the value from outside that the first arm gave.
static Values shared_results(Gen *g, const Values *first) {
  Values results = {0};
  for (uint32_t i = 0; i < first->count; i++)
    if (gen_in_scope(g, first->at[i]) && gen_one_in(g, 2))
      results.at[i] = gen_tame(g, first->at[i]);
  return results;
}

// An op on the latest value, mostly of the kinds that code motion weighs.
static void extend_chain(Gen *g, ValueId from) {
  static const OpKind likely[] = {OP_CONVERT, OP_CONVERT, OP_COPY,       OP_COPY,
                                  OP_RESHAPE, OP_REDUCE,  OP_ALL_REDUCE, OP_TUPLE,
                                  OP_MATMUL,  OP_REDUCE,  OP_TRANSPOSE,  OP_ALL_REDUCE};
  g->focus = from;
  if (gen_one_in(g, 6))
    gen_statement(g);
  else if (gen_one_in(g, 2))
    gen_rule(g, likely[gen_below(g, COUNT_OF(likely))]);
  else
    gen_rule(g, gen_family_op(g, FAMILY_ELEMENTWISE,
                              gen_one_in(g, 3) ? FAMILY_BUFFER : FAMILY_ELEMENTWISE));
}

// A user of one of the branch's results, perhaps after a write.
static void follow(Gen *g, OpId branch) {
  const Op *op = ir_op(g->m, branch);
  if (!op->result_count)
    return;
  ValueId result = op->results[gen_below(g, op->result_count)];
  gen_interlude(g, gen_one_in(g, 4) ? gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL) : result);
  extend_chain(g, result);
}

// Ends an arm with the kind of op that gave `model` in another, on operands of its own.
static void imitate(Gen *g, ValueId model) {
  const Op *op = value_op(g->m, model) ? ir_op(g->m, value_op(g->m, model)) : NULL;
  if (!op || gen_in_scope(g, model) || !op->operand_count || !kind_is_plain(op->kind))
    return;
  TypeId source = value_type_id(g->m, op->operands[op->kind == OP_SELECT]);
  if (ir_type(g->m, source)->member_count > MAX_GROUP)
    return;
  if (op->kind != OP_CONVERT && op->kind != OP_UCONVERT) {
    g->focus = gen_value(g, source);
    gen_rule(g, op->kind);
    return;
  }
  if (gen_chance(g, CHANCE_NEAR_MISS))
    source =
        type_with_elem(&g->m->types, source, gen_elem(g, ir_type(g->m, source)->kind, ELEMS_ALL));
  OpKind kind = gen_one_in(g, 4) ? OP_UCONVERT : op->kind;
  gen_convert(g, kind, gen_value(g, source), gen_type_of(g, model)->elem);
}

void gen_branch_rule(Gen *g, OpKind kind) {
  OpId branch = gen_open_branch(g, kind);
  if (!branch)
    return;
  uint32_t arms = ir_op(g->m, branch)->region_count, start = gen_below(g, arms);
  uint32_t most = gen_resultless(g) ? 0 : gen_between(g, 1, 3);
  bool imitates = gen_has(g, FEATURE_ALIKE_ARMS) && gen_chance(g, CHANCE_IMITATE);
  Values first = {0};
  Types types = {0};
  for (uint32_t i = 0; i < arms; i++) {
    Scope scope = gen_enter_arm(g, branch, (start + i) % arms);
    gen_statements(g, gen_body_size(g) / (i ? 2 : 1));
    if (!i) {
      if (imitates && gen_one_in(g, 2))
        extend_chain(g, 0);
      gen_free_results(g, scope, most > 0, most, KINDS_ALL, &first);
      types = gen_types_of(g, first.at, first.count);
      gen_leave(g, scope, &first);
    } else {
      Values results = shared_results(g, &first);
      for (uint32_t place = 0; imitates && place < first.count; place++)
        imitate(g, first.at[place]);
      // What follows in one arm only may keep the op from moving.
      OpId last = imitates ? ir_region(g->m, g->at.region)->last : 0;
      if (last)
        gen_interlude(g, gen_object_of(g, ir_op(g->m, last)));
      gen_results_for(g, scope, &types, &results);
      gen_leave(g, scope, &results);
    }
  }
  gen_close(g, branch, &types);
  if (gen_one_in(g, 3))
    follow(g, branch);
}

// The shared part of the arms. It sees the seeds and what lies outside the branch, and counts on
// no more than that the seeds are tame, so it holds for the seeds of every arm.
static Run write_tail(Gen *g, Scope scope, const Values *seeds, Values *results) {
  gen_forget(g, scope);
  for (uint32_t i = 0; i < seeds->count; i++)
    if (!gen_in_scope(g, seeds->at[i]))
      gen_receive(g, seeds->at[i]);
  OpId first_copyable = g->first_copyable;
  g->first_copyable = ir_op_limit(g->m);
  Run run = gen_start_run(g);
  for (uint32_t length = gen_between(g, 1, 3); length; length--)
    extend_chain(g, g->pool.count > scope.first ? VEC_LAST(&g->pool) : 0);
  gen_free_results(g, scope, 1, 3, KINDS_ALL, results);
  if (gen_one_in(g, 6)) {
    ValueId tuple = gen_pack(g, OP_TUPLE, results);
    *results = tuple ? (Values){1, {tuple}} : *results;
  }
  gen_end_run(g, &run);
  g->first_copyable = first_copyable;
  return run;
}

// The values made in this arm that the tail will start from. A constant is none: the tail might
// take it for a guard's mask, which the other arms must not replace.
static Values choose_seeds(Gen *g, Scope scope) {
  Values seeds = {0}, own = {0};
  gen_free_results(g, scope, 1, 2, KINDS_ALL, &seeds);
  for (uint32_t i = 0; i < seeds.count; i++)
    if (value_region(g->m, seeds.at[i]) == g->at.region &&
        !value_op_if(g->m, seeds.at[i], OP_CONST) && (!i || seeds.at[i] != seeds.at[0]) &&
        own.count < 2)
      values_add(&own, seeds.at[i]);
  return own;
}

void gen_alike_arms_rule(Gen *g, OpKind kind) {
  OpId branch = gen_open_branch(g, kind);
  if (!branch)
    return;
  Scope scope = gen_enter_arm(g, branch, 0);
  gen_statements(g, gen_one_in(g, 8) ? 0 : gen_between(g, 1, 3));
  Values seeds = choose_seeds(g, scope), shared = {0};
  Types seed_types = gen_types_of(g, seeds.at, seeds.count), types = {0};
  Run tail = write_tail(g, scope, &seeds, &shared);
  for (uint32_t arm = 0; arm < ir_op(g->m, branch)->region_count; arm++) {
    Values results = shared;
    if (arm) {
      Values own = {0};
      scope = gen_enter_arm(g, branch, arm);
      gen_statements(g, min_u64(gen_body_size(g), 2));
      gen_results_for(g, scope, &seed_types, &own);
      gen_copy_run(g, &tail, &seeds, &own, &results);
    }
    // What follows the tail in one arm only may keep it from moving.
    OpId last = value_op(g->m, results.at[gen_below(g, results.count)]);
    if (last && !gen_one_in(g, 3))
      gen_interlude(g, gen_object_of(g, ir_op(g->m, last)));
    if (arm && gen_one_in(g, 8)) {
      uint32_t place = gen_below(g, results.count);
      results.at[place] = gen_tame_value(g, types.at[place]);
    }
    types = gen_types_of(g, results.at, results.count);
    gen_leave(g, scope, &results);
  }
  gen_close(g, branch, &types);
  follow(g, branch);
}

void gen_calling_arms_rule(Gen *g, OpKind kind) {
  Callee callee = gen_callee(g);
  if (!callee.func)
    return;
  const Func *func = ir_func(g->m, callee.func);
  Types params = gen_param_types(g, callee.func), types = {.count = func->result_count};
  if (!types.count && !gen_has(g, FEATURE_RESULTLESS_CONTROL))
    return;
  Values arguments[2];
  for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
    arguments[i] = gen_values_for(g, params.at, params.count);
  OpId branch = gen_open_branch(g, kind);
  if (!branch)
    return;
  for (uint32_t arm = 0; arm < ir_op(g->m, branch)->region_count; arm++) {
    Scope scope = gen_enter_arm(g, branch, arm);
    const Op *call = ir_op(g->m, gen_call(g, callee, &arguments[arm % COUNT_OF(arguments)]));
    Values results = gen_results_of(call);
    types = gen_types_of(g, results.at, results.count);
    gen_leave(g, scope, &results);
  }
  gen_close(g, branch, &types);
  follow(g, branch);
}
