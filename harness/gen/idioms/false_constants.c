// Values that are a constant at first sight: in a loop's first round, in a function's first call,
// or in one arm of a branch. An optimistic analysis must take back all that it drew from that.
#include "harness/gen/rules.h"

// (x + y) - y and the like, in which the value between does not show that x has changed.
static ValueId undo_arithmetic(Gen *g, ValueId x) {
  static const OpKind inverses[][2] = {{OP_ADD, OP_SUB}, {OP_ADD, OP_SUB}, {OP_SUB, OP_ADD},
                                       {OP_XOR, OP_XOR}, {OP_MUL, OP_DIV}, {OP_SHL, OP_USHR},
                                       {OP_MIN, OP_MAX}, {OP_AND, OP_OR}};
  const OpKind *kinds = inverses[gen_below(g, COUNT_OF(inverses))];
  if (!gen_allows_on(g, kinds[0], x) || gen_type_of(g, x)->elem == ELEM_I1)
    return 0;
  ValueId y = gen_guard_right(g, kinds[1], gen_other(g, x));
  return gen_binary(g, kinds[1], gen_binary(g, kinds[0], x, y), y);
}

static ValueId undo_insertion(Gen *g, ValueId x) {
  TypeId type = value_type_id(g->m, x);
  ValueId tensor = type_id_is_scalar(type) ? gen_find_among(g, KINDS_TENSOR, ELEM_SET(type)) : 0;
  Values operands = {2, {tensor, x}};
  if (!gen_allows_on(g, OP_INSERT, tensor) || !gen_allows_on(g, OP_EXTRACT, tensor) ||
      !gen_add_offsets(g, &operands, &gen_type_of(g, tensor)->shape, NULL))
    return 0;
  operands.at[0] = gen_put(g, OP_INSERT, &operands);
  operands = values_without(operands, 1);
  return gen_rearrange(g, OP_EXTRACT, type, operands.at, operands.count, NULL);
}

// While x is a constant, one arm seems dead.
static void branch_on(Gen *g, ValueId x) {
  OpKind compare = gen_kind_for(g, RULE_COMPARE, 0, x);
  TypeId type = value_type_id(g->m, x);
  if (compare == OP_KIND_COUNT || !type_id_is_scalar(type))
    return;
  ValueId condition = gen_binary(g, compare, x, gen_constant(g, type));
  if (!condition)
    return;
  uint8_t usual = g->chances[CHANCE_SAME_CONDITION];
  g->chances[CHANCE_SAME_CONDITION] = 100;
  g->last_condition = condition;
  gen_rule(g, gen_one_in(g, 3) ? OP_SELECT : OP_IF);
  g->chances[CHANCE_SAME_CONDITION] = usual;
}

// Leaves the conclusions unused, so that they become results.
static void draw_conclusions(Gen *g, ValueId x) {
  for (uint32_t count = gen_between(g, 1, 2); count; count--) {
    uint32_t way = gen_below(g, 6);
    ValueId drawn = way == 0 ? undo_insertion(g, x) : way < 4 ? undo_arithmetic(g, x) : 0;
    if (way == 4) {
      branch_on(g, x);
    } else if (!drawn) {
      g->focus = x;
      gen_rule(g, gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ARRAY));
    }
  }
}

static void change_in_loop(Gen *g, ValueId constant) {
  Values carried = {1, {constant}};
  values_add(&carried, gen_tame_value(g, value_type_id(g->m, constant)));
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, 6, 0))
    return;
  draw_conclusions(g, loop.params.at[0]);
  Values next = {1, {gen_tame(g, gen_step(g, loop.params.at[0], 0))}};
  gen_fact(g, next.at[0])->used = true;
  gen_results_for(g, loop.scope, &loop.types, &next);
  gen_close_for(g, &loop, &next);
}

static void change_between_calls(Gen *g, ValueId constant) {
  TypeId type = value_type_id(g->m, constant);
  Types params = {2, {type, type}};
  FuncId func = gen_add_function(g);
  Body body = gen_enter_body(g, ir_func(g->m, func)->body, 0, &params, 0);
  draw_conclusions(g, body.params.at[0]);
  Values results = {0};
  gen_results_for(g, body.scope, &(Types){1, {type}}, &results);
  func_set_results(g->m, func, &type, 1);
  Callee callee = {func, gen_leave_body(g, &body, &results)};
  VEC_PUSH(g->scratch, &g->callees, callee);
  Values arguments = {2, {constant, gen_tame_value(g, type)}};
  ValueId first = ir_op(g->m, gen_call(g, callee, &arguments))->results[0];
  arguments.at[0] = gen_one_in(g, 2) ? first : gen_tame(g, gen_constant(g, type));
  gen_call(g, callee, &arguments);
  gen_fact(g, first)->used = false;
}

void gen_false_constant_rule(Gen *g, OpKind kind) {
  TypeId type = gen_cells_type(g, gen_one_in(g, 5) ? KINDS_PURE : KINDS_SCALAR, ELEMS_ALL);
  if (!type || !gen_can_nest(g))
    return;
  ValueId constant = gen_tame(g, gen_constant(g, type));
  if (kind == OP_FOR)
    change_in_loop(g, constant);
  else if (kind == OP_CALL)
    change_between_calls(g, constant);
  else
    draw_conclusions(g, gen_detour(g, constant));
}
