// One thing far wider, deeper or longer than usual. Passes set themselves limits, and the code at
// and past a limit runs on nothing else.
#include "harness/gen/rules.h"

bool gen_takes_outsize(Gen *g, uint32_t one_in) {
  if (!g->outsizes_left || !gen_can_nest(g) || g->frame.trips > 4 || !gen_one_in(g, one_in))
    return false;
  g->outsizes_left--;
  return true;
}

uint32_t gen_excess(Gen *g, uint32_t most) {
  static const uint8_t limits[] = {8, 16, 16, 32, 32, 32, 64, 64};
  uint32_t limit = min_u64(limits[gen_below(g, COUNT_OF(limits))], most);
  return limit + (gen_one_in(g, 2) ? 1 : gen_below(g, 5));
}

// Many places, each of which holds one of a few tame values of one type.
typedef struct Row {
  Values few;
  TypeId type;
  uint32_t count;
  uint8_t *choices;
  bool is_packed; // it travels as one tuple
} Row;

static Row draw_row(Gen *g, ValueId x) {
  Row row = {{1, {gen_tame(g, x)}}, value_type_id(g->m, x), gen_excess(g, 64), NULL, false};
  for (uint32_t more = gen_between(g, 1, 3); more; more--)
    values_add(&row.few, gen_tame(g, gen_other(g, x)));
  row.choices = ARENA_ARRAY(g->scratch, uint8_t, row.count);
  for (uint32_t i = 0; i < row.count; i++)
    row.choices[i] = gen_below(g, row.few.count);
  return row;
}

static IdVec row_values(Gen *g, const Row *row, uint32_t shift) {
  IdVec values = {ARENA_ARRAY(g->scratch, ValueId, row->count), row->count, row->count};
  for (uint32_t i = 0; i < row->count; i++)
    values.at[i] = row->few.at[(row->choices[i] + shift) % row->few.count];
  if (row->is_packed) {
    values.at[0] = gen_hidden(g, OP_TUPLE, 0, values.at, values.count, NULL, RANGE_ANY);
    values.count = 1;
  }
  return values;
}

// Passing on values in other places shows a pass that mixes them up.
static void end_with(Gen *g, RegionId region, IdVec values, uint32_t shift) {
  for (uint32_t i = 0; i < values.count; i++)
    op_add_operand(g->m, ir_region(g->m, region)->last, values.at[(i + shift) % values.count]);
}

static void end_with_params(Gen *g, RegionId region, IdVec arguments) {
  IdVec params = {0};
  for (uint32_t i = 0; i < arguments.count; i++) {
    ValueId param = region_add_param(g->m, region, value_type_id(g->m, arguments.at[i]));
    gen_note(g, param, RANGE_ANY);
    VEC_PUSH(g->scratch, &params, param);
  }
  end_with(g, region, params, gen_below(g, 3));
}

// These three give the op, which has no results yet, or 0.
static OpId row_through_branch(Gen *g, const Row *row, IdVec values) {
  OpId branch = gen_open_branch(g, gen_one_in(g, 3) ? OP_SWITCH : OP_IF);
  for (uint32_t arm = 0; branch && arm < ir_op(g->m, branch)->region_count; arm++) {
    Scope scope = gen_enter_arm(g, branch, arm);
    IdVec own = arm ? row_values(g, row, arm) : values;
    gen_leave(g, scope, &(Values){0});
    end_with(g, ir_op(g->m, branch)->regions[arm], own, 0);
  }
  return branch;
}

static OpId row_through_loop(Gen *g, IdVec values) {
  Loop loop;
  if (!gen_has(g, FEATURE_FRESH_CARRIES) || !gen_open_for(g, &loop, &(Values){0}, values.count, 0))
    return 0;
  gen_charge(g, values.count);
  gen_close_for(g, &loop, &(Values){0});
  for (uint32_t i = 0; i < values.count; i++)
    op_add_operand(g->m, loop.op, values.at[i]);
  end_with_params(g, ir_op(g->m, loop.op)->regions[0], values);
  return loop.op;
}

// No other rule may call it, since they take a few arguments only.
static OpId row_through_call(Gen *g, const Row *row, IdVec values) {
  if (!gen_has_op(g, OP_CALL) || gen_returnable(g, row->type) != row->type)
    return 0;
  FuncId func = gen_add_function(g);
  RegionId region = ir_func(g->m, func)->body;
  Body body = gen_enter_body(g, region, 0, &(Types){0}, 0);
  gen_charge(g, values.count);
  gen_charge(g, gen_leave_body(g, &body, &(Values){0}));
  end_with_params(g, region, values);
  func_set_results(g->m, func, value_types(g->m, values.at, values.count, g->scratch),
                   values.count);
  return gen_op(g, &(OpSpec){.kind = OP_CALL,
                             .operands = values.at,
                             .operand_count = values.count,
                             .attrs.callee = func});
}

static void pass_row(Gen *g) {
  Row row = draw_row(g, gen_any(g));
  row.is_packed =
      gen_may_pack(g, OP_TUPLE, row.type) && gen_has_op(g, OP_PROJECT) && gen_one_in(g, 3);
  IdVec values = row_values(g, &row, 0);
  uint32_t way = gen_below(g, 5);
  OpId op = way < 2   ? row_through_branch(g, &row, values)
            : way < 4 ? row_through_loop(g, values)
                      : row_through_call(g, &row, values);
  for (uint32_t i = 0; op && i < values.count; i++) {
    values.at[i] = op_add_result(g->m, op, value_type_id(g->m, values.at[i]));
    gen_note(g, values.at[i], gen_tame_range(g, row.type));
  }
  for (uint32_t n = 0; n < 4; n++) {
    uint32_t place = n ? gen_below(g, row.count) : row.count - 1;
    if (row.is_packed)
      gen_unpack(g, OP_PROJECT, values.at, 1, place);
    else
      gen_offer(g, values.at[place]);
  }
}

// At times in groups, which a pass may flatten.
static void concat_row(Gen *g) {
  enum { MOST_PART_CELLS = 6 };
  ValueId x = gen_subject(g, OP_CONCAT, KINDS_ARRAY);
  if (!x || gen_type_of(g, x)->cell_count > MOST_PART_CELLS)
    return;
  Row row = draw_row(g, x);
  Range range = gen_joint_range(g, row.few.at, row.few.count);
  Attrs attrs = {.axis = gen_below(g, gen_type_of(g, x)->shape.rank)};
  IdVec parts = row_values(g, &row, 0), groups = {0};
  uint32_t most = gen_one_in(g, 3) ? 1 : row.count / 2;
  for (uint32_t i = 0, size; i < parts.count; i += size) {
    size = 1 + gen_below(g, min_u64(most, parts.count - i));
    VEC_PUSH(g->scratch, &groups,
             size > 1 ? gen_hidden(g, OP_CONCAT, 0, parts.at + i, size, &attrs, range)
                      : parts.at[i]);
  }
  gen_emit(g, OP_CONCAT, 0, groups.at, groups.count, &attrs, range);
}

static void list_row(Gen *g) {
  ValueId x = gen_any(g);
  if (!gen_may_pack(g, OP_LIST, value_type_id(g->m, x)))
    return;
  Row row = draw_row(g, x);
  Range lengths = {(int32_t)row.count, INT32_MAX, 0};
  g->focus = gen_emit(g, OP_LIST, 0, row_values(g, &row, 0).at, row.count, NULL, lengths);
  gen_rule(g, OP_LIST_GET);
}

// One kind of op again and again, each on what the last gave. Many written objects come of it too.
static void repeat_op(Gen *g) {
  OpKind kind = gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_DATA);
  uint32_t end = g->emitted + 256;
  g->depth += g->max_depth;
  for (uint32_t left = gen_excess(g, 64); left && g->emitted < end; left--) {
    uint32_t before = g->pool.count;
    gen_rule(g, kind);
    ValueId last = g->pool.count > before ? VEC_LAST(&g->pool) : 0;
    if (last && gen_fact(g, last)->fresh && type_kind_is_mutable(gen_type_of(g, last)->kind))
      gen_write_to(g, last);
    g->focus = last;
  }
  g->focus = 0;
  g->depth -= g->max_depth;
}

// One value that very many ops use. A loop that carries it may pass it on unchanged.
static void many_uses(Gen *g) {
  ValueId x = gen_subject(g, OP_ADD, KINDS_PURE);
  if (!x)
    return;
  uint32_t count = gen_excess(g, 64);
  Values carried = {2, {gen_tame(g, x)}};
  carried.at[1] = gen_tame(g, gen_other(g, x));
  Loop loop;
  bool loops = !gen_one_in(g, 4) && gen_open_for(g, &loop, &carried, count, 0);
  Values values = loops ? loop.params : carried;
  for (uint32_t left = 2 * count; left && value_use_count(g->m, values.at[0]) < count; left--)
    values.at[1] = gen_step(g, values.at[1], values.at[0]);
  if (!loops)
    return;
  if (gen_one_in(g, 2))
    values.at[0] = gen_step(g, values.at[0], 0);
  gen_tame_all(g, &values);
  gen_close_for(g, &loop, &values);
}

// What every level of a nest shares.
typedef struct Nest {
  Types types;
  ValueId condition;
  Span once;
  uint32_t loop_percent;
  bool calls;
} Nest;

static ValueId nest_level(Gen *g, const Nest *nest, ValueId x, uint32_t levels);

static Values inside_nest(Gen *g, const Nest *nest, Scope scope, ValueId x, uint32_t levels) {
  Values results = {0};
  if (levels) {
    values_add(&results, nest_level(g, nest, x, levels));
  } else {
    gen_step(g, gen_fact(g, x)->kind <= TYPE_TENSOR ? x : gen_value(g, g->index), 0);
    gen_statements(g, gen_between(g, 1, 6));
    gen_results_for(g, scope, &nest->types, &results);
  }
  return results;
}

static ValueId nest_level(Gen *g, const Nest *nest, ValueId x, uint32_t levels) {
  OpId op;
  if (nest->calls) {
    FuncId func = gen_add_function(g);
    Body body = gen_enter_body(g, ir_func(g->m, func)->body, 0, &nest->types, 0);
    Values results = inside_nest(g, nest, body.scope, body.params.at[0], levels - 1);
    func_set_results(g->m, func, nest->types.at, 1);
    op = gen_call(g, (Callee){func, gen_leave_body(g, &body, &results)}, &(Values){1, {x}});
  } else if (rng_percent(&g->rng, nest->loop_percent)) {
    Loop loop;
    gen_open_for_over(g, &loop, nest->once, &(Values){1, {x}});
    Values results = inside_nest(g, nest, loop.scope, loop.params.at[0], levels - 1);
    gen_close_for(g, &loop, &results);
    op = loop.op;
  } else {
    op = gen_open_if(g, nest->condition);
    Scope scope = gen_enter_arm(g, op, 0);
    Values results = inside_nest(g, nest, scope, x, levels - 1);
    gen_leave(g, scope, &results);
    gen_leave(g, gen_enter_arm(g, op, 1), &(Values){1, {x}});
    gen_close(g, op, &nest->types);
  }
  return ir_op(g->m, op)->results[0];
}

static void deep_nest(Gen *g) {
  if (!gen_has_op(g, OP_IF) || !gen_allows(g, OP_FOR, TYPE_SCALAR, g->index))
    return;
  ValueId x = gen_tame(g, gen_any(g));
  Nest nest = {.types = gen_types_of(g, &x, 1), .condition = gen_condition(g)};
  nest.calls = gen_has_op(g, OP_CALL) && gen_returnable(g, nest.types.at[0]) == nest.types.at[0] &&
               gen_one_in(g, 4);
  nest.loop_percent = nest.condition ? 50 * gen_below(g, 3) : 100;
  nest.once = (Span){.lower = gen_small(g, g->index, 0), .trips = 1};
  nest.once.upper = nest.once.step = gen_small(g, g->index, 1);
  nest_level(g, &nest, x, gen_excess(g, nest.calls ? 16 : 64));
}

// A few ops on it, and then it goes out of scope, since each costs as much as a whole program.
static void large_array(Gen *g) {
  enum { CELLS = 1024 };
  TypeId small = gen_cells_type(g, KINDS_ARRAY, ELEMS_ALL);
  if (!small || g->frame.trips > 1 || !gen_one_in(g, 3))
    return;
  Scope scope = {g->at, g->pool.count};
  uint32_t cells = CELLS + gen_below(g, 3);
  ValueId x = gen_make(g, gen_reshaped(g, small, (Shape){1, {cells}}));
  for (uint32_t steps = gen_between(g, 1, 3); steps; steps--)
    x = gen_step(g, x, 0);
  ValueId digest = gen_coerce(g, x, ir_type(g->m, small)->elem);
  gen_forget(g, scope);
  gen_offer(g, digest);
}

void gen_outsize_rule(Gen *g, OpKind kind) {
  static void (*const ways[])(Gen *) = {pass_row,   pass_row,  pass_row,   concat_row,
                                        concat_row, list_row,  repeat_op,  many_uses,
                                        deep_nest,  deep_nest, large_array};
  (void)kind;
  if (gen_takes_outsize(g, 1))
    ways[gen_below(g, COUNT_OF(ways))](g);
}
