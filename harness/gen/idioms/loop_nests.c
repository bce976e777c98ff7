// Loops in loops: over buffers, perfectly nested, and in strips. What one round reads another may
// write, which limits how a pass may fuse, tile or reorder them.
#include "harness/gen/rules.h"

enum { MOST_LEVELS = 3, MOST_TRIPS = 40, CALLEE_WORK = 24 };

typedef struct Nest {
  uint32_t depth;
  Span spans[MOST_LEVELS];
  ValueId indices[MOST_LEVELS];
  // If not 0, the nest is a stage that maps one buffer to another, element by element.
  ValueId source, target;
} Nest;

static ValueId shifted(Gen *g, ValueId index, int32_t most) {
  Range range = gen_range(g, index);
  if (!range_is_known(range) || range.high - range.low > most)
    return gen_small(g, g->index, gen_between(g, 0, most));
  uint32_t way = gen_below(g, 8);
  if (way == 0 && range.high <= most)
    return gen_binary(g, OP_SUB, gen_small(g, g->index, most), index);
  if (way == 1 && 2 * range.high <= most)
    return gen_binary(g, OP_MUL, index, gen_small(g, g->index, 2));
  int32_t shift = way < 5 && range.high <= most ? 0 : gen_between(g, -range.low, most - range.high);
  return shift ? gen_binary(g, OP_ADD, index, gen_small(g, g->index, shift)) : index;
}

// The buffer, and an index for each of its axes.
static Values element_of(Gen *g, const Nest *nest, ValueId buffer) {
  const Shape *shape = &gen_type_of(g, buffer)->shape;
  Values operands = {1, {buffer}};
  uint32_t first = gen_one_in(g, 5);
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    int32_t most = (int32_t)shape->dims[axis] - 1;
    ValueId index =
        gen_one_in(g, 8) ? 0 : shifted(g, nest->indices[(first + axis) % nest->depth], most);
    values_add(&operands, index ? index : gen_small(g, g->index, gen_between(g, 0, most)));
  }
  return operands;
}

static void write_stage(Gen *g, const Nest *nest) {
  const Type *type = gen_type_of(g, nest->source);
  Values place = {1, {nest->source}};
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    values_add(&place, nest->indices[axis]);
  ValueId x = gen_rearrange(g, OP_LOAD, type->elem, place.at, place.count, NULL);
  place.at[0] = nest->target;
  place = values_with(place, 1, gen_step(g, x, 0));
  gen_put(g, OP_STORE, &place);
}

static void write_statement(Gen *g, const Nest *nest, const Values *buffers) {
  ValueId x = 0;
  for (uint32_t loads = gen_between(g, !gen_one_in(g, 6), 2); loads; loads--) {
    Values place = element_of(g, nest, buffers->at[gen_below(g, buffers->count)]);
    ValueId loaded =
        gen_rearrange(g, OP_LOAD, gen_type_of(g, place.at[0])->elem, place.at, place.count, NULL);
    x = gen_step(g, loaded, x);
  }
  Values place = element_of(g, nest, buffers->at[gen_below(g, buffers->count)]);
  place = values_with(place, 1, x ? x : gen_value(g, gen_type_of(g, place.at[0])->elem));
  gen_put(g, OP_STORE, &place);
}

// A statement for a part of the rounds, such as a triangle or an edge.
static void write_guarded(Gen *g, const Nest *nest, const Values *buffers) {
  static const OpKind tests[] = {OP_LT, OP_LE, OP_GT, OP_GE, OP_EQ};
  ValueId left = shifted(g, nest->indices[nest->depth - 1], 8);
  ValueId right = nest->depth > 1 && gen_one_in(g, 2)
                      ? nest->indices[0]
                      : gen_small(g, g->index, gen_between(g, 0, 4));
  ValueId holds = gen_binary(g, tests[gen_below(g, COUNT_OF(tests))], left, right);
  if (!holds)
    return;
  OpId branch = gen_open_if(g, holds);
  for (uint32_t arm = 0; arm < 2; arm++) {
    Scope scope = gen_enter_arm(g, branch, arm);
    if (!arm || gen_one_in(g, 2))
      write_statement(g, nest, buffers);
    gen_leave(g, scope, &(Values){0});
  }
}

// At times a write that an analysis of the loops' own accesses does not see: behind a call, or
// through a view.
static void hide_write(Gen *g, const Values *buffers, bool is_in_loop) {
  if (!g->is_wide || !gen_one_in(g, is_in_loop ? 4 : 3))
    return;
  ValueId buffer = buffers->at[gen_below(g, buffers->count)];
  if (!is_in_loop && gen_one_in(g, 3)) {
    gen_write_to(g, gen_other_name(g, buffer));
  } else if (gen_has_op(g, OP_CALL) && gen_affords(g, 2 * CALLEE_WORK)) {
    Callee callee = {gen_add_function(g), 0};
    Body body = gen_enter_body(g, ir_func(g->m, callee.func)->body, 0,
                               &(Types){1, {value_type_id(g->m, buffer)}}, CALLEE_WORK);
    gen_write_to(g, body.params.at[0]);
    callee.cost = gen_leave_body(g, &body, &(Values){0});
    gen_call(g, callee, &(Values){1, {buffer}});
  }
}

// The counters are 32 bits wide and are widened for indexing, as in much C code.
static void write_level(Gen *g, Nest *nest, uint32_t level, const Values *buffers) {
  Loop loop;
  gen_open_for_over(g, &loop, nest->spans[level], &(Values){0});
  nest->indices[level] = gen_convert(g, OP_UCONVERT, loop.counter, g->index);
  gen_forget(g, loop.scope);
  Nest so_far = *nest;
  so_far.depth = level + 1;
  bool is_innermost = so_far.depth == nest->depth;
  if (!is_innermost)
    write_level(g, nest, level + 1, buffers);
  if (is_innermost && nest->target)
    write_stage(g, nest);
  for (uint32_t count = (is_innermost && !nest->target) + gen_one_in(g, 4); count; count--)
    write_statement(g, &so_far, buffers);
  if (g->is_wide && gen_has_op(g, OP_IF) && gen_one_in(g, 6))
    write_guarded(g, &so_far, buffers);
  hide_write(g, buffers, true);
  gen_close_for(g, &loop, &(Values){0});
}

static Span draw_span(Gen *g, uint32_t extent) {
  int32_t lower = extent > 1 && gen_one_in(g, 4), upper = (int32_t)extent - gen_one_in(g, 3);
  Span span = {.lower = gen_small(g, ELEM_I32, lower), .trips = extent};
  span.upper =
      gen_one_in(g, 3) ? gen_int_between(g, ELEM_I32, 0, upper) : gen_small(g, ELEM_I32, upper);
  span.step = gen_small(g, ELEM_I32, 1 + gen_one_in(g, 6));
  return span;
}

// Most shapes of a program are too small for a shifted index.
static TypeId buffer_type(Gen *g) {
  TypeId type = gen_cells_type(g, KINDS_BUFFER, ELEMS_ALL);
  if (!type || gen_one_in(g, 3))
    return type;
  Shape shape = {.rank = gen_between(g, 1, 2)};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = gen_between(g, 3, shape.rank == 1 ? 8 : 4);
  return gen_reshaped(g, type, shape);
}

static bool is_possible(const Gen *g, Elem elem) {
  return gen_allows(g, OP_LOAD, TYPE_BUFFER, elem) && gen_allows(g, OP_STORE, TYPE_BUFFER, elem) &&
         gen_has(g, FEATURE_RESULTLESS_CONTROL) && gen_can_nest(g) &&
         gen_allows(g, OP_FOR, TYPE_SCALAR, ELEM_I32) &&
         gen_allows(g, OP_UCONVERT, TYPE_SCALAR, ELEM_I32) &&
         gen_allows(g, OP_UCONVERT, TYPE_SCALAR, g->index);
}

// One by one, since a program may have no op that reads a whole buffer.
static void read_first_elements(Gen *g, ValueId buffer) {
  enum { MOST_READ = 8 };
  const Type *type = gen_type_of(g, buffer);
  for (uint32_t n = 0; n < min_u64(type->cell_count, MOST_READ); n++) {
    Values place = {1 + type->shape.rank, {buffer}};
    for (uint32_t axis = type->shape.rank, rest = n; axis--; rest /= type->shape.dims[axis])
      place.at[1 + axis] = gen_small(g, g->index, (int32_t)(rest % type->shape.dims[axis]));
    gen_rearrange(g, OP_LOAD, type->elem, place.at, place.count, NULL);
  }
}

// A producer and its consumer over whole buffers, which a pass may fuse.
static void write_stages(Gen *g, TypeId id) {
  const Shape *shape = &ir_type(g->m, id)->shape;
  Values between = {1, {gen_make_buffer(g, id)}};
  Nest nest = {.depth = shape->rank, .source = gen_value(g, id), .target = between.at[0]};
  ValueId last = gen_make_buffer(g, id);
  for (uint32_t level = 0; level < nest.depth; level++) {
    nest.spans[level] = (Span){.lower = gen_small(g, ELEM_I32, 0), .trips = shape->dims[level]};
    nest.spans[level].upper = gen_small(g, ELEM_I32, (int32_t)shape->dims[level]);
    nest.spans[level].step = gen_small(g, ELEM_I32, 1);
  }
  write_level(g, &nest, 0, &between);
  hide_write(g, &between, false);
  nest.source = nest.target;
  nest.target = last;
  write_level(g, &nest, 0, &between);
  read_first_elements(g, last);
}

// One or two nests whose indices are the counters, shifted, scaled or reversed.
void gen_loop_nest_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId id = buffer_type(g);
  const Type *type = id ? ir_type(g->m, id) : NULL;
  if (!type || !type->shape.rank || !type->cell_count || !is_possible(g, type->elem) ||
      type->cell_count * g->frame.trips > MOST_TRIPS ||
      !gen_affords(g, 16 * (uint64_t)type->cell_count))
    return;
  if (g->is_wide && type->shape.rank <= MOST_LEVELS && gen_one_in(g, 3)) {
    write_stages(g, id);
    return;
  }
  Values buffers = {1, {gen_value(g, id)}};
  for (uint32_t more = gen_below(g, 3); more; more--)
    values_add(&buffers, gen_make_buffer(g, id));
  Nest nest = {.depth = min_u64(type->shape.rank + gen_one_in(g, 4), MOST_LEVELS)};
  for (uint32_t count = gen_between(g, 1, 2), done = 0; done < count; done++) {
    for (uint32_t level = 0; level < nest.depth; level++)
      if (!done || gen_one_in(g, 5))
        nest.spans[level] = draw_span(g, level < type->shape.rank ? type->shape.dims[level] : 2);
    if (done)
      hide_write(g, &buffers, false);
    write_level(g, &nest, 0, &buffers);
  }
}

static bool can_nest_twice(const Gen *g, Elem elem) {
  return g->depth + 1 < g->max_depth && g->frame.trips <= 4 && gen_affords(g, 200) &&
         gen_allows(g, OP_FOR, TYPE_SCALAR, elem);
}

static Values draw_carried(Gen *g) {
  Values carried = gen_group(g, gen_between(g, 1, 2));
  gen_add_accumulator(g, &carried);
  return carried;
}

// Adds the inner loop, which is all that the outer one passes its values through.
static void finish_nest(Gen *g, const Loop *outer, Span span) {
  Loop inner;
  gen_fact(g, outer->counter)->used = true;
  gen_open_for_over(g, &inner, span, &outer->params);
  gen_binary(g, gen_one_in(g, 2) ? OP_ADD : OP_SUB, outer->counter, inner.counter);
  gen_statements(g, gen_below(g, 3));
  Values next = gen_permuted(g, &inner.types, &inner.params);
  gen_results_for(g, inner.scope, &inner.types, &next);
  gen_close_for(g, &inner, &next);
  next = gen_results_of(ir_op(g->m, inner.op));
  gen_close_for(g, outer, &next);
}

// The inner loop accumulates what the outer one carries, which stays the same meanwhile.
static void accumulate_in_nest(Gen *g, const Span spans[2]) {
  Loop outer, inner;
  Values start = {1, {gen_tame_value(g, gen_elem(g, TYPE_SCALAR, g->counting))}};
  gen_open_for_over(g, &outer, spans[0], &start);
  gen_open_for_over(g, &inner, spans[1], &outer.params);
  ValueId sum = gen_tame(g, gen_step(g, inner.params.at[0], outer.params.at[0]));
  gen_close_for(g, &inner, &(Values){1, {sum}});
  Values results = gen_results_of(ir_op(g->m, inner.op));
  gen_close_for(g, &outer, &results);
}

// Two loops with nothing between them, which a pass may exchange or make into one.
void gen_perfect_nest_rule(Gen *g, OpKind kind) {
  (void)kind;
  Elem elem = gen_one_in(g, 3) ? gen_elem(g, TYPE_SCALAR, g->counting) : g->index;
  if (!can_nest_twice(g, elem))
    return;
  Values carried = draw_carried(g);
  Span spans[2];
  for (uint32_t i = 0; i < COUNT_OF(spans); i++) {
    int32_t latest_start = gen_one_in(g, 2) ? 0 : 2;
    spans[i] = (Span){.lower = gen_int_between(g, elem, 0, latest_start), .trips = 4};
    spans[i].upper = gen_int_between(g, elem, g->is_wide && gen_one_in(g, 2) ? 3 : -2, 4);
    spans[i].step = gen_small(g, elem, 1 + gen_one_in(g, 3));
  }
  if (g->is_wide && gen_one_in(g, 3)) {
    accumulate_in_nest(g, spans);
    return;
  }
  Loop outer;
  gen_open_for_over(g, &outer, spans[0], &carried);
  finish_nest(g, &outer, spans[1]);
}

// A loop in strips, of which the last may be short.
void gen_strip_rule(Gen *g, OpKind kind) {
  (void)kind;
  if (!can_nest_twice(g, g->index) || !gen_allows(g, OP_MIN, TYPE_SCALAR, g->index) ||
      !gen_allows(g, OP_SUB, TYPE_SCALAR, g->index))
    return;
  int32_t width = gen_between(g, 2, 4), end = gen_between(g, width, 2 * width + 1);
  int32_t latest_start = gen_between(g, 0, 2);
  Values carried = draw_carried(g);
  Span strips = {.lower = gen_int_between(g, g->index, 0, latest_start), .trips = 3};
  strips.upper = gen_int_between(g, g->index, 0, end);
  strips.step = gen_small(g, g->index, width);
  Loop outer;
  gen_open_for_over(g, &outer, strips, &carried);
  // The limit is the width as a rule, and a pass must not count on that.
  int32_t limit = width + (gen_one_in(g, 4) ? gen_between(g, -1, 1) : 0);
  ValueId rest = gen_binary(g, OP_SUB, strips.upper, outer.counter);
  Span strip = {.lower = gen_small(g, g->index, 0), .trips = (uint32_t)limit};
  strip.upper = gen_binary(g, OP_MIN, gen_small(g, g->index, limit), rest);
  strip.step = gen_small(g, g->index, 1);
  finish_nest(g, &outer, strip);
}
