// Chains that a folder may take for one op: on constants, of conversions, and of changes of shape.
#include "harness/gen/numbers.h"
#include "harness/gen/wide/wide.h"

static void show(Gen *g, ValueId x) {
  if (x)
    gen_fact(g, x)->watched = true;
}

// Two numbers from all of a type's range often have a sum that wraps.
static ValueId wide_constant(Gen *g, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  uint64_t cell = gen_one_in(g, 3) ? number_extreme(&g->rng, elem)
                                   : cell_from_int(elem, (int64_t)rng_next(&g->rng));
  return gen_one_in(g, 4) ? gen_constant(g, value_type_id(g->m, x))
                          : gen_splat(g, value_type_id(g->m, x), cell);
}

// One of the eight least or greatest numbers, to which much can be added before it wraps.
static ValueId near_edge(Gen *g, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  int64_t least = INT64_MIN >> (64 - elem_bits(elem));
  uint64_t edge = cell_from_int(elem, gen_one_in(g, 3) ? ~least & ~7 : least);
  x = gen_binary(g, OP_AND, x, gen_small(g, elem, 7));
  return x ? gen_binary(g, OP_OR, x, gen_splat(g, elem, edge)) : 0;
}

static void add_constant_chain(Gen *g) {
  enum { SUM_COUNT = 5 };
  static const OpKind kinds[] = {OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_SUB, OP_MUL,
                                 OP_AND, OP_OR,  OP_XOR, OP_MIN, OP_MAX};
  ValueId x = gen_find_among(g, KINDS_PURE, ELEMS_INT & ~g->bounds.bounded);
  bool is_at_edge = x && gen_has_flag(g, FLAG_NSW) && gen_type_of(g, x)->kind == TYPE_SCALAR &&
                    elem_bits(gen_type_of(g, x)->elem) > 4;
  x = is_at_edge ? near_edge(g, x) : x;
  uint32_t kind_count = is_at_edge ? SUM_COUNT : COUNT_OF(kinds);
  OpKind kind = OP_ADD;
  for (int32_t i = 0, length = gen_between(g, 2, 3); x && i < length; i++) {
    kind = i && gen_one_in(g, 2) ? kind : kinds[gen_below(g, kind_count)];
    ValueId number = gen_type_of(g, x)->cell_count ? wide_constant(g, x) : 0;
    x = number && kind == OP_SUB && gen_one_in(g, 2) ? gen_binary(g, kind, number, x)
                                                     : gen_binary(g, kind, x, number);
  }
  show(g, x);
}

// An analysis of ranges knows that the operands and the result are small.
static void add_bounded_op(Gen *g) {
  static const OpKind kinds[] = {OP_SHL, OP_SHR, OP_USHR, OP_DIV, OP_REM, OP_UDIV, OP_UREM, OP_MUL};
  ValueId x = gen_find_among(g, KINDS_SCALAR, g->counting);
  if (!x)
    return;
  int32_t most = (int32_t)elem_bits(gen_type_of(g, x)->elem) - 1;
  ValueId right = gen_confine(g, x, 0, gen_one_in(g, 2) ? most : gen_between(g, 1, most));
  bool is_constant = gen_one_in(g, 2);
  int32_t least = is_constant ? gen_between(g, -100, 100) : gen_one_in(g, 2) ? 0 : -100;
  ValueId left =
      is_constant ? gen_small_beside(g, x, least) : gen_confine(g, gen_other(g, x), least, 100);
  show(g, gen_binary(g, kinds[gen_below(g, COUNT_OF(kinds))], left, right));
}

// The types that have the most others of their width make the longest chains.
static Elem bitcast_start(Gen *g) {
  Elem best = gen_elem_among(g, g->usable[TYPE_SCALAR]);
  for (uint32_t tries = 3; tries; tries--) {
    Elem elem = gen_elem_among(g, g->usable[TYPE_SCALAR]);
    if (__builtin_popcountll(gen_elems_as_wide(g, elem)) >
        __builtin_popcountll(gen_elems_as_wide(g, best)))
      best = elem;
  }
  return best;
}

static void add_conversions(Gen *g) {
  bool keeps_bits = gen_has_op(g, OP_BITCAST) && gen_one_in(g, 2);
  Elem start = keeps_bits ? bitcast_start(g) : gen_elem_among(g, g->usable[TYPE_SCALAR]);
  ValueId x = gen_value(g, start);
  for (int32_t left = gen_between(g, 2, 3); x && left; left--) {
    ElemSet others =
        keeps_bits ? gen_elems_as_wide(g, gen_type_of(g, x)->elem) : g->usable[TYPE_SCALAR];
    OpKind kind = keeps_bits ? OP_BITCAST : gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT;
    x = others ? gen_convert(g, kind, x, gen_elem_among(g, others)) : 0;
    show(g, x);
  }
}

static ValueId with_shape(Gen *g, OpKind kind, ValueId x, Shape shape) {
  if (!gen_allows_on(g, kind, x))
    return 0;
  TypeId type = type_shaped(&g->m->types, TYPE_TENSOR, gen_type_of(g, x)->elem, shape);
  return gen_emit_if_fit(g, kind, type, &(Values){1, {x}}, NULL, gen_range(g, x));
}

static ValueId stretched(Gen *g, ValueId x) {
  Shape shape = gen_type_of(g, x)->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = shape.dims[axis] == 1 && !gen_one_in(g, 5) ? (uint32_t)gen_between(g, 2, 3)
                                                                  : shape.dims[axis];
  return shape_cells(&shape) <= MAX_CELLS / 2 ? with_shape(g, OP_BROADCAST, x, shape) : x;
}

// The same sizes in another order, among more or fewer axes of size 1. It looks like a transpose,
// or like no change, and is neither.
static ValueId reshuffled(Gen *g, ValueId x) {
  const Shape *own = &gen_type_of(g, x)->shape;
  Shape kept = {0}, shape = {0};
  for (uint32_t axis = 0; axis < own->rank; axis++)
    if (own->dims[axis] > 1 || gen_one_in(g, 2))
      kept.dims[kept.rank++] = own->dims[axis];
  if (!kept.rank || (kept.rank < g->max_rank && !gen_one_in(g, 3)))
    kept.dims[kept.rank++] = 1;
  uint8_t perm[MAX_RANK];
  gen_draw_perm(g, perm, kept.rank);
  for (; shape.rank < kept.rank; shape.rank++)
    shape.dims[shape.rank] = kept.dims[perm[shape.rank]];
  return with_shape(g, OP_RESHAPE, x, shape);
}

// The shape that the chain started from, behind an axis for what it has gained. The chain then
// looks like a broadcast, or like no change.
static ValueId shaped_like(Gen *g, ValueId x, const Shape *start) {
  uint32_t cells = gen_type_of(g, x)->cell_count, times = cells / shape_cells(start);
  Shape shape = {.rank = times > 1, .dims = {times}};
  for (uint32_t axis = 0; axis < start->rank; axis++)
    shape.dims[shape.rank++] = start->dims[axis];
  return shape_cells(&shape) == cells ? with_shape(g, OP_RESHAPE, x, shape) : x;
}

static void add_shape_changes(Gen *g) {
  static const OpKind others[] = {OP_TRANSPOSE,    OP_TRANSPOSE, OP_RESHAPE, OP_EXTRACT_SLICE,
                                  OP_BROADCAST,    OP_PAD,       OP_CONCAT,  OP_EXTRACT,
                                  OP_INSERT_SLICE, OP_COPY};
  Elem elem = gen_elem(g, TYPE_TENSOR, ELEMS_ALL);
  if (!elem)
    return;
  Shape shape = {.rank = gen_between(g, 1, 3)};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = gen_one_in(g, 3) ? 1 : gen_between(g, 2, 3);
  bool starts_by_stretching = gen_one_in(g, 3);
  if (starts_by_stretching)
    shape.dims[gen_below(g, shape.rank)] = 1;
  ValueId x = gen_tensor(g, elem, shape);
  // A constant would fold before the chain does.
  if (value_op_if(g->m, x, OP_CONST) && !gen_one_in(g, 4))
    x = gen_step(g, x, gen_find(g, elem));
  x = starts_by_stretching ? stretched(g, x) : x;
  for (int32_t left = gen_between(g, 2, 4) - starts_by_stretching;
       left && x && gen_type_of(g, x)->kind == TYPE_TENSOR && gen_type_of(g, x)->cell_count;
       left--) {
    uint32_t way = gen_below(g, 6), before = g->pool.count;
    if (way < 4) {
      x = way == 0 ? stretched(g, x) : way == 1 ? shaped_like(g, x, &shape) : reshuffled(g, x);
      show(g, way == 1 ? x : 0);
      continue;
    }
    g->focus = x;
    gen_rule(g, others[gen_below(g, COUNT_OF(others))]);
    x = g->pool.count > before ? VEC_LAST(&g->pool) : x;
  }
  show(g, x);
}

void gen_folding_chain_rule(Gen *g, OpKind kind) {
  static void (*const chains[])(Gen * g) = {add_constant_chain, add_bounded_op, add_conversions,
                                            add_shape_changes, add_shape_changes};
  (void)kind;
  chains[gen_below(g, COUNT_OF(chains))](g);
}
