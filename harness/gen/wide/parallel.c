// Parallel loops without a race. Each iteration writes only its own row of the target, and reads
// either that row or an array that nothing writes. The rest of the body sees no value from outside.
#include "harness/gen/wide/wide.h"

enum { MOST_LEVELS = 2, MOST_TRIPS = 24 };

// These would reach memory or the trace in no fixed order.
static const OpKind ordered_ops[] = {OP_PRINT, OP_RAND,  OP_ASSERT, OP_ALL_REDUCE,
                                     OP_CALL,  OP_APPLY, OP_EXTERN, OP_GLOBAL};

typedef struct Nest {
  ValueId source, target; // a tensor target is carried
  OpKind combine;         // of the total that is carried last, or OP_KIND_COUNT for none
  uint32_t depth;
  Span spans[MOST_LEVELS];
  ValueId counters[MOST_LEVELS];
} Nest;

static Values element_in_row(Gen *g, const Nest *nest, ValueId array, bool may_stray) {
  const Shape *shape = &gen_type_of(g, array)->shape;
  Values place = {1, {array}};
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    int32_t last = (int32_t)shape->dims[axis] - 1;
    ValueId index = axis < nest->depth ? nest->counters[axis] : 0;
    if (index && may_stray && gen_one_in(g, 3))
      index = gen_binary(g, OP_SUB, gen_small(g, g->index, last), index);
    values_add(&place, index ? index : gen_int_between(g, g->index, 0, last));
  }
  return place;
}

static Values write_body(Gen *g, const Nest *nest, Scope scope, Values carried) {
  const Type *source = gen_type_of(g, nest->source);
  Values place = element_in_row(g, nest, nest->source, nest->source != nest->target);
  ValueId x = gen_rearrange(g, source->kind == TYPE_BUFFER ? OP_LOAD : OP_EXTRACT, source->elem,
                            place.at, place.count, NULL);
  gen_step(g, x, 0);
  gen_statements(g, min_u64(gen_body_size(g), 4));
  Values result = {0};
  gen_results_for(g, scope, &(Types){1, {source->elem}}, &result);
  bool is_carried = gen_type_of(g, nest->target)->kind == TYPE_TENSOR;
  place = element_in_row(g, nest, is_carried ? carried.at[0] : nest->target, false);
  place = values_with(place, 1, result.at[0]);
  if (is_carried)
    carried.at[0] = gen_hidden(g, OP_INSERT, 0, place.at, place.count, NULL, RANGE_ANY);
  else
    gen_put(g, OP_STORE, &place);
  if (nest->combine != OP_KIND_COUNT) {
    ValueId *total = &carried.at[carried.count - 1];
    *total = gen_hidden(g, nest->combine, 0, (ValueId[]){*total, result.at[0]}, 2, NULL, RANGE_ANY);
  }
  return carried;
}

static Values write_level(Gen *g, Nest *nest, uint32_t level, const Values *initial) {
  Loop loop;
  gen_open_for_over(g, &loop, nest->spans[level], &(Values){0});
  op_set_kind(g->m, loop.op, OP_FOR, &(Attrs){.flags = FLAG_PARALLEL});
  nest->counters[level] = gen_make_private(g, loop.counter);
  // The body must not read what the other iterations have added.
  Types types = gen_types_of(g, initial->at, initial->count);
  Values carried = {0};
  for (uint32_t i = 0; i < initial->count; i++) {
    op_add_operand(g->m, loop.op, initial->at[i]);
    values_add(&carried, region_add_param(g->m, g->at.region, types.at[i]));
    gen_note(g, carried.at[i], RANGE_ANY);
  }
  carried = level + 1 < nest->depth ? write_level(g, nest, level + 1, &carried)
                                    : write_body(g, nest, loop.scope, carried);
  gen_leave(g, loop.scope, &carried);
  g->frame.trips = loop.outer_trips;
  gen_close(g, loop.op, &types);
  return gen_results_of(ir_op(g->m, loop.op));
}

static void write_in_isolation(Gen *g, Nest *nest, const Values *initial) {
  bool was_off[COUNT_OF(ordered_ops)], may_trap = g->may_trap;
  for (size_t i = 0; i < COUNT_OF(ordered_ops); i++) {
    was_off[i] = g->profile.op_off[ordered_ops[i]];
    g->profile.op_off[ordered_ops[i]] = true;
  }
  ValueId floor = g->frame.floor;
  g->frame.floor = ir_value_limit(g->m);
  g->may_trap = false;
  g->focus = 0;
  write_level(g, nest, 0, initial);
  g->may_trap = may_trap;
  g->frame.floor = floor;
  for (size_t i = 0; i < COUNT_OF(ordered_ops); i++)
    g->profile.op_off[ordered_ops[i]] = was_off[i];
}

// One that gives the same total in any order, and a tame one.
static OpKind draw_combine(Gen *g, ValueId total) {
  Elem elem = value_type_id(g->m, total);
  if (!elem_is_float(elem) && !gen_is_bounded(g, elem))
    return gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, total);
  OpKind combine = gen_one_in(g, 2) ? OP_MIN : OP_MAX;
  return gen_allows_on(g, combine, total) ? combine : OP_KIND_COUNT;
}

static bool draw_spans(Gen *g, Nest *nest, const Shape *shape) {
  nest->depth = min_u64(gen_between(g, 1, MOST_LEVELS), shape->rank);
  uint32_t trips = 1;
  for (uint32_t level = 0; level < nest->depth; level++) {
    Span *span = &nest->spans[level];
    int32_t end = (int32_t)min_u64(shape->dims[level], MOST_TRIPS);
    span->lower = gen_small(g, g->index, gen_one_in(g, 6));
    span->upper =
        gen_one_in(g, 4) ? gen_int_between(g, g->index, 0, end) : gen_small(g, g->index, end);
    span->step = gen_small(g, g->index, 1 + gen_one_in(g, 6));
    trips *= span->trips = end;
  }
  return trips * g->frame.trips <= MOST_TRIPS && gen_affords(g, 8 * (uint64_t)trips);
}

void gen_parallel_rule(Gen *g, OpKind kind) {
  Nest nest = {.source = gen_find_among(g, KINDS_ARRAY, ELEMS_ALL), .combine = OP_KIND_COUNT};
  const Type *type = gen_type_of(g, nest.source);
  TypeKind written = gen_one_in(g, 4) ? gen_cells_kind(g, KINDS_ARRAY) : type->kind;
  if (!nest.source || !type->shape.rank || !type->cell_count || !gen_can_nest(g) ||
      !gen_allows(g, kind, TYPE_SCALAR, g->index) ||
      !gen_allows_on(g, type->kind == TYPE_BUFFER ? OP_LOAD : OP_EXTRACT, nest.source) ||
      !gen_allows(g, written == TYPE_BUFFER ? OP_STORE : OP_INSERT, written, type->elem) ||
      !draw_spans(g, &nest, &type->shape))
    return;
  TypeId target = type_shaped(&g->m->types, written, type->elem, type->shape);
  Values initial = {0};
  if (written == TYPE_TENSOR)
    values_add(&initial, nest.target = gen_tame_value(g, target));
  else
    nest.target =
        type->kind == written && gen_one_in(g, 2) ? nest.source : gen_make_buffer(g, target);
  bool needs_result = !initial.count && !gen_has(g, FEATURE_RESULTLESS_CONTROL);
  if (needs_result || (!initial.count && gen_one_in(g, 2))) {
    ValueId total = gen_tame_value(g, type->elem);
    nest.combine = draw_combine(g, total);
    values_add(&initial, nest.combine != OP_KIND_COUNT ? total : 0);
  }
  if (initial.count || !needs_result)
    write_in_isolation(g, &nest, &initial);
}
