// while loops, each of which a counter ends.
#include "harness/gen/rules.h"

// How a while loop counts: `counter compare bound`, then `counter advance step`.
typedef struct Count {
  OpKind compare, advance;
  ValueId start, bound, step;
  Range range; // of the counter, wherever it is seen
} Count;

static bool draw_count(Gen *g, Elem elem, uint32_t trips, Count *count) {
  static const OpKind tests[] = {OP_LT, OP_LT, OP_LT, OP_LE, OP_NE, OP_GT, OP_GE, OP_ULT};
  OpKind compare = tests[gen_below(g, COUNT_OF(tests))];
  bool down = compare == OP_GT || compare == OP_GE || (compare == OP_NE && gen_one_in(g, 2));
  *count = (Count){.compare = compare, .advance = down ? OP_SUB : OP_ADD};
  if (!gen_allows(g, compare, TYPE_SCALAR, elem) ||
      !gen_allows(g, count->advance, TYPE_SCALAR, elem))
    return false;
  if (compare == OP_LT && trips <= 5 && gen_one_in(g, 6) &&
      gen_allows(g, OP_MUL, TYPE_SCALAR, elem)) {
    count->advance = OP_MUL;
    count->start = gen_small(g, elem, 1);
    count->bound = gen_int_between(g, elem, 0, 1 << trips);
    count->step = gen_small(g, elem, 2);
    count->range = (Range){1, 1 << trips, 0};
    return true;
  }
  int32_t step = compare != OP_NE && gen_chance(g, CHANCE_LONG_STEP) ? gen_between(g, 2, 3) : 1;
  int32_t low = compare != OP_ULT && gen_one_in(g, 4) ? gen_between(g, -3, 3) : 0;
  int32_t high = low + step * (int32_t)trips - (compare == OP_LE || compare == OP_GE);
  ValueId near = gen_small(g, elem, low);
  ValueId far = gen_one_in(g, 4) || high < low ? gen_small(g, elem, high)
                                               : gen_int_between(g, elem, low, high);
  count->start = down ? far : near;
  count->bound = down ? near : far;
  count->step = gen_small(g, elem, step);
  count->range = (Range){low - 1 - step, high + 1 + step, 0};
  return true;
}

// In the header, a branch on the loop's own condition tells the body and the exit apart.
static void branch_on_condition(Gen *g, ValueId condition, Values *forwarded) {
  if (!gen_has_op(g, OP_IF) || !gen_one_in(g, 6))
    return;
  TypeId type = value_type_id(g->m, gen_any(g));
  OpId branch = gen_open_if(g, condition);
  for (uint32_t arm = 0; arm < 2; arm++) {
    Scope scope = gen_enter_arm(g, branch, arm);
    Values results = {0};
    gen_statements(g, gen_below(g, 3));
    gen_results_for(g, scope, &(Types){1, {type}}, &results);
    gen_leave(g, scope, &results);
  }
  gen_close(g, branch, &(Types){1, {type}});
  for (uint32_t times = gen_between(g, 1, 2); times; times--)
    values_add(forwarded, ir_op(g->m, branch)->results[0]);
}

// Enters a region of a while loop. The counter is among its parameters, but not among `params`.
static ValueId enter_counted(Gen *g, RegionId region, const Values *incoming, uint32_t place,
                             Range range, Values *params) {
  Types types = gen_types_of(g, incoming->at, incoming->count);
  Values all = gen_add_params(g, region, &types);
  gen_fact(g, all.at[place])->range = range;
  *params = values_without(all, place);
  return all.at[place];
}

void gen_while_rule(Gen *g, OpKind kind) {
  Elem elem = gen_elem(g, TYPE_SCALAR, g->counting);
  uint32_t size = gen_body_size(g), trips = gen_trips(g, size);
  Count count;
  if (!gen_can_nest(g) || !gen_can_make(g, TYPE_SCALAR, ELEM_BOOL) ||
      !draw_count(g, elem, trips, &count))
    return;
  Values carried = gen_group(g, gen_below(g, 4)), params;
  for (uint32_t i = gen_has(g, FEATURE_FRESH_CARRIES) ? 0 : carried.count; i--;)
    if (gen_type_of(g, carried.at[i])->kind == TYPE_TENSOR)
      carried = values_without(carried, i);
  gen_add_accumulator(g, &carried);
  Types types = gen_types_of(g, carried.at, carried.count);
  uint32_t place = gen_below(g, carried.count + 1), outer_trips = g->frame.trips;
  Values operands = values_with(carried, place, count.start);
  OpId loop = gen_op(g, &(OpSpec){.kind = kind,
                                  .operands = operands.at,
                                  .operand_count = operands.count,
                                  .region_count = 2});
  g->frame.trips *= trips + 1;

  Scope scope = gen_enter(g, ir_op(g->m, loop)->regions[0]);
  ValueId counter = enter_counted(g, g->at.region, &operands, place, count.range, &params);
  gen_statements(g, gen_one_in(g, 2) ? 0 : gen_between(g, 1, 3));
  ValueId condition = gen_binary(g, count.compare, counter, count.bound);
  ValueId narrowed = gen_one_in(g, 6) ? gen_binary(g, OP_AND, condition, gen_condition(g)) : 0;
  condition = narrowed ? narrowed : gen_one_in(g, 24) ? gen_small(g, ELEM_BOOL, 0) : condition;
  gen_fact(g, condition)->used = true;
  Values forwarded = params;
  if (params.count > 1 && gen_chance(g, CHANCE_ROTATE))
    forwarded = values_with(values_without(params, 0), params.count - 1, params.at[0]);
  branch_on_condition(g, condition, &forwarded);
  if (gen_one_in(g, 10))
    values_add(&forwarded, condition);
  for (uint32_t i = 0; i < forwarded.count; i++)
    gen_fact(g, forwarded.at[i])->used = true;
  gen_free_results(g, scope, 0, 1, KINDS_ALL, &forwarded);
  uint32_t forwarded_place = gen_one_in(g, 4) ? gen_below(g, forwarded.count + 1) : place;
  forwarded = values_with(forwarded, forwarded_place, counter);
  Values yielded = values_with(forwarded, 0, condition);
  gen_leave(g, scope, &yielded);

  scope = gen_enter(g, ir_op(g->m, loop)->regions[1]);
  counter = enter_counted(g, g->at.region, &forwarded, forwarded_place, count.range, &params);
  gen_statements(g, size);
  Values next = gen_permuted(g, &types, &params);
  gen_results_for(g, scope, &types, &next);
  next = values_with(next, place, gen_binary(g, count.advance, counter, count.step));
  gen_leave(g, scope, &next);

  g->frame.trips = outer_trips;
  types = gen_types_of(g, forwarded.at, forwarded.count);
  gen_close(g, loop, &types);
  gen_fact(g, ir_op(g->m, loop)->results[forwarded_place])->range = count.range;
}
