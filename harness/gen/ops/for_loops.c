// for loops. The ranges of a loop's bounds limit its trips, whatever the input.
#include "harness/gen/rules.h"

enum { MAX_NESTED_TRIPS = 40, WORK_PER_BODY_OP = 4 };

uint32_t gen_trips(Gen *g, uint32_t body_size) {
  static const uint8_t likely[] = {0, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5};
  uint32_t trips = gen_one_in(g, 16) && body_size < 6 ? gen_between(g, 6, 20)
                                                      : likely[gen_below(g, COUNT_OF(likely))];
  while (trips > 1 && (trips * g->frame.trips > MAX_NESTED_TRIPS ||
                       !gen_affords(g, (uint64_t)trips * (body_size + 2) * WORK_PER_BODY_OP)))
    trips = (trips + 1) / 2;
  return trips;
}

typedef struct Corners {
  int64_t lower, upper, step;
  uint32_t trips;
} Corners;

// Each of the three is a corner of its own, as in an empty range with the longest step. Tells
// whether the loop is short, and clear of the avoided hazards.
static bool draw_corners(Gen *g, int64_t most, Corners *c) {
  const int64_t ends[] = {-most - 1, -most, -1, 0, 0, 1, most - 1, most};
  const int64_t steps[] = {most, most, most - 1, most / 2 + 1, most / 2, 1, 0, -1, -most - 1};
  c->lower = ends[gen_below(g, COUNT_OF(ends))];
  c->upper = gen_one_in(g, 3) ? c->lower : ends[gen_below(g, COUNT_OF(ends))];
  c->step = steps[gen_below(g, COUNT_OF(steps))];
  __int128 length = (__int128)c->upper - c->lower;
  __int128 trips = c->step > 0 && length > 0 ? (length - 1) / c->step + 1 : 0;
  bool overflows = length > most || length < -most || (__int128)c->upper + c->step > most;
  c->trips = (uint32_t)trips;
  return trips <= 5 && !(c->step < 1 && gen_avoids(g, HAZARD_BAD_STEP)) &&
         !(overflows && gen_avoids(g, HAZARD_LOOP_OVERFLOW));
}

// Bounds where the counter, the span or the step comes close to overflowing.
static Span extreme_span(Gen *g, Elem elem, uint32_t trips) {
  int64_t most = INT64_MAX >> (64 - elem_bits(elem)), lower, upper, step = gen_between(g, 1, 3);
  bool may_overflow = !gen_avoids(g, HAZARD_LOOP_OVERFLOW);
  uint32_t shape = gen_below(g, may_overflow ? 3 : 2);
  Corners corners;
  if (gen_one_in(g, 2) && draw_corners(g, most, &corners)) {
    lower = corners.lower;
    upper = corners.upper;
    step = corners.step;
    trips = corners.trips;
  } else if (shape == 0) {
    lower = -most - 1 + gen_below(g, 2);
    upper = lower + step * trips;
  } else if (shape == 1) {
    upper = most - (may_overflow ? gen_below(g, 2) : step);
    lower = upper - step * trips + gen_below(g, step) * (trips > 0);
  } else {
    step = most / gen_between(g, 1, 2);
    lower = gen_one_in(g, 2) ? -most - 1 : gen_between(g, -1, 1);
    upper = most;
    trips = 5;
  }
  Span span = {.lower = gen_splat(g, elem, lower), .trips = trips};
  span.upper = gen_splat(g, elem, upper);
  if (upper > -most && gen_allows(g, OP_SUB, TYPE_SCALAR, elem) && gen_one_in(g, 2)) {
    ValueId operands[] = {span.upper, gen_int_between(g, elem, 0, 1)};
    // Its sign is known, which also keeps a copy of the loop from altering it.
    Range sign = upper > 0 ? (Range){0, INT32_MAX, 0} : (Range){INT32_MIN, 0, 0};
    span.upper = gen_emit(g, OP_SUB, elem, operands, 2, NULL, sign);
  }
  span.step = gen_splat(g, elem, step);
  return span;
}

static Span draw_span(Gen *g, Elem elem, uint32_t trips) {
  bool odd = gen_chance(g, CHANCE_ODD_LOOP);
  if (odd && gen_has(g, FEATURE_EXTREME_LOOPS) && gen_one_in(g, 2))
    return extreme_span(g, elem, trips);
  int32_t step = gen_chance(g, CHANCE_LONG_STEP) ? gen_between(g, 2, 4) : 1;
  int32_t start = gen_one_in(g, 3) ? gen_between(g, -4, 5) : 0;
  int32_t end = start + step * (int32_t)trips - gen_between(g, 0, step - (trips > 0));
  Span span = {.trips = trips};
  span.lower =
      gen_one_in(g, 4) ? gen_int_between(g, elem, start, start + 3) : gen_small(g, elem, start);
  span.upper =
      gen_chance(g, CHANCE_CONST_INDEX)
          ? gen_small(g, elem, end)
          : gen_int_between(g, elem, end < start ? end - 1 : start - gen_one_in(g, 4), end);
  if (odd && !gen_avoids(g, HAZARD_BAD_STEP)) {
    span.step = gen_int_between(g, elem, -1, 1);
    span.trips = end > start ? end - start : 0;
  } else {
    span.step =
        gen_one_in(g, 6) ? gen_int_between(g, elem, step, step + 1) : gen_small(g, elem, step);
  }
  return span;
}

Values gen_add_params(Gen *g, RegionId region, const Types *types) {
  Values params = {0};
  for (uint32_t i = 0; i < types->count; i++)
    values_add(&params, gen_receive(g, region_add_param(g->m, region, types->at[i])));
  return params;
}

void gen_open_for_over(Gen *g, Loop *loop, Span span, const Values *carried) {
  ValueId operands[3 + MAX_GROUP] = {span.lower, span.upper, span.step};
  memcpy(operands + 3, carried->at, carried->count * sizeof *operands);
  loop->op = gen_op(g, &(OpSpec){.kind = OP_FOR,
                                 .operands = operands,
                                 .operand_count = 3 + carried->count,
                                 .region_count = 1});
  RegionId body = ir_op(g->m, loop->op)->regions[0];
  loop->scope = gen_enter(g, body);
  loop->outer_trips = g->frame.trips;
  g->frame.trips *= max_u64(span.trips, 1);
  Range lower = gen_range(g, span.lower), upper = gen_range(g, span.upper);
  loop->counter = region_add_param(g->m, body, value_type_id(g->m, span.lower));
  bool known = range_is_known(lower) && range_is_known(upper);
  gen_note(g, loop->counter,
           known ? (Range){lower.low, upper.high > lower.low ? upper.high - 1 : lower.low, 0}
                 : RANGE_ANY);
  gen_offer(g, loop->counter);
  loop->types = gen_types_of(g, carried->at, carried->count);
  loop->params = gen_add_params(g, body, &loop->types);
  // What never runs may as well be fatal, for the pass that runs it.
  if (!span.trips && gen_has(g, FEATURE_GUARDED_OPS) && gen_has_op(g, OP_ASSERT) &&
      gen_one_in(g, 3)) {
    ValueId condition = gen_condition(g);
    gen_effect(g, OP_ASSERT, &condition, 1, &(Attrs){.code = 1});
  }
}

bool gen_open_for(Gen *g, Loop *loop, const Values *carried, uint32_t body_size, uint32_t extent) {
  Elem elem = extent || gen_one_in(g, 2) ? g->index : gen_elem(g, TYPE_SCALAR, g->counting);
  if (!extent && !gen_allows(g, OP_FOR, TYPE_SCALAR, elem))
    elem = gen_elem(g, TYPE_SCALAR, g->counting);
  if (!gen_can_nest(g) || !gen_allows(g, OP_FOR, TYPE_SCALAR, elem))
    return false;
  Span span = {.trips = gen_trips(g, body_size)};
  if (extent) {
    span.trips = min_u64(span.trips + 1, extent);
    span.lower = gen_small(g, elem, 0);
    span.upper = gen_one_in(g, 3) ? gen_int_between(g, elem, 0, (int32_t)span.trips)
                                  : gen_small(g, elem, (int32_t)span.trips);
    span.step = gen_small(g, elem, 1 + gen_one_in(g, 6));
  } else {
    span = draw_span(g, elem, span.trips);
  }
  gen_open_for_over(g, loop, span, carried);
  return true;
}

void gen_close_for(Gen *g, const Loop *loop, const Values *next) {
  Values passed = *next;
  if (!gen_has(g, FEATURE_FRESH_CARRIES))
    gen_carry_in_place(g, &loop->params, &passed);
  gen_leave(g, loop->scope, &passed);
  g->frame.trips = loop->outer_trips;
  gen_close(g, loop->op, &loop->types);
}

Values gen_permuted(Gen *g, const Types *types, const Values *from) {
  Values next = {0};
  bool rotate = gen_chance(g, CHANCE_ROTATE);
  for (uint32_t i = 0; i < types->count; i++) {
    for (uint32_t distance = 1; rotate && distance < from->count && !next.at[i]; distance++)
      if (value_type_id(g->m, from->at[(i + distance) % from->count]) == types->at[i])
        next.at[i] = from->at[(i + distance) % from->count];
    if (next.at[i] || i >= from->count || value_type_id(g->m, from->at[i]) != types->at[i])
      continue;
    const Type *type = ir_type(g->m, types->at[i]);
    // A value that nothing has read would forget all rounds but the last.
    if (gen_chance(g, CHANCE_PASS_THROUGH) || (type->holds_mutable && gen_one_in(g, 4)))
      next.at[i] = from->at[i];
    else if (type->kind <= TYPE_TENSOR && !gen_fact(g, from->at[i])->used && !gen_one_in(g, 5))
      gen_step(g, from->at[i], 0);
  }
  return next;
}

// Arithmetic on the counter alone, which loop passes fold into the bounds.
static void use_counter(Gen *g, const Loop *loop) {
  if (!gen_one_in(g, 3))
    return;
  const Op *op = ir_op(g->m, loop->op);
  if (gen_one_in(g, 5)) {
    gen_binary(g, OP_MIN, op->operands[2], gen_binary(g, OP_SUB, op->operands[1], loop->counter));
    return;
  }
  ValueId other = gen_partner(g, loop->counter);
  gen_binary(g, gen_one_in(g, 2) ? OP_ADD : OP_MUL, loop->counter, other);
}

void gen_add_accumulator(Gen *g, Values *carried) {
  for (uint32_t i = 0; i < carried->count; i++)
    if (gen_type_of(g, carried->at[i])->kind <= TYPE_TENSOR)
      return;
  if (carried->count && gen_chance(g, CHANCE_CONSUME))
    values_add(carried, gen_tame_value(g, gen_elem(g, TYPE_SCALAR, ELEMS_ALL)));
}

void gen_for_rule(Gen *g, OpKind kind) {
  if (!gen_can_nest(g))
    return;
  Values carried = gen_group(g, gen_resultless(g) ? 0 : gen_between(g, 1, 3));
  gen_add_accumulator(g, &carried);
  uint32_t size = gen_body_size(g);
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, size, 0))
    return;
  if (gen_one_in(g, 10)) {
    gen_for_rule(g, kind);
  } else {
    use_counter(g, &loop);
    // A body that runs more than once shows whether each call starts afresh.
    if (gen_one_in(g, 8))
      gen_rule(g, OP_CALL);
    gen_statements(g, size);
  }
  Values next = gen_permuted(g, &loop.types, &loop.params);
  gen_results_for(g, loop.scope, &loop.types, &next);
  gen_close_for(g, &loop, &next);
}

// A loop so plain that a pass can work out its result, which shows the trips and the counter.
void gen_corner_loop_rule(Gen *g, OpKind kind) {
  Elem elem = gen_one_in(g, 2) ? g->index : gen_elem(g, TYPE_SCALAR, g->counting);
  if (!gen_can_nest(g) || !gen_allows(g, kind, TYPE_SCALAR, elem))
    return;
  Span span = extreme_span(g, elem, gen_trips(g, 2));
  ValueId start = gen_one_in(g, 3) ? gen_tame_value(g, elem) : gen_small(g, elem, 0);
  Loop loop;
  gen_open_for_over(g, &loop, span, &(Values){1, {start}});
  ValueId term = gen_one_in(g, 2) ? loop.counter : gen_small(g, elem, 1);
  ValueId sum = gen_binary(g, OP_ADD, loop.params.at[0], term);
  gen_close_for(g, &loop, &(Values){1, {gen_tame(g, sum ? sum : term)}});
}

// Reads a part of an array, changes it and puts it back, at one place or along the counter.
void gen_update_loop_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId array = gen_tame(g, gen_find_among(g, KINDS_ARRAY, ELEMS_ALL));
  if (!array || !gen_can_nest(g) || !gen_type_of(g, array)->shape.rank)
    return;
  const Type *type = gen_type_of(g, array);
  bool in_place = type->kind == TYPE_BUFFER, sliced = !in_place && gen_one_in(g, 2);
  OpKind read = in_place ? OP_LOAD : sliced ? OP_EXTRACT_SLICE : OP_EXTRACT;
  OpKind write = in_place ? OP_STORE : sliced ? OP_INSERT_SLICE : OP_INSERT;
  Shape block = gen_block_shape(g, type->shape);
  Values offsets = {0}, carried = {1, {array}};
  if (!gen_allows_on(g, read, array) || !gen_allows_on(g, write, array) ||
      !gen_add_offsets(g, &offsets, &type->shape, sliced ? &block : NULL))
    return;
  carried.count = !in_place || !gen_has(g, FEATURE_RESULTLESS_CONTROL) || gen_one_in(g, 4);
  uint32_t axis = gen_below(g, block.rank);
  uint32_t extent =
      gen_one_in(g, 2) ? 0 : type->shape.dims[axis] + 1 - (sliced ? block.dims[axis] : 1);
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, 4, extent))
    return;
  array = carried.count ? loop.params.at[0] : array;
  offsets.at[axis] = extent ? loop.counter : offsets.at[axis];
  Values operands = values_with(offsets, 0, array);
  TypeId part_type = sliced ? gen_reshaped(g, value_type_id(g->m, array), block) : type->elem;
  ValueId part =
      gen_step(g, gen_rearrange(g, read, part_type, operands.at, operands.count, NULL), 0);
  gen_fact(g, part)->used = true;
  gen_interlude(g, array);
  operands = values_with(operands, 1, part);
  if (gen_one_in(g, 6)) {
    operands.count = 2;
    gen_add_offsets(g, &operands, &type->shape, sliced ? &block : NULL);
  }
  Values next = {carried.count, {gen_tame(g, gen_put(g, write, &operands))}};
  gen_fact(g, next.at[0])->used = !in_place;
  gen_interlude(g, array);
  gen_results_for(g, loop.scope, &loop.types, &next);
  gen_close_for(g, &loop, &next);
}
