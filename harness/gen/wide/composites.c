// Composite ops, by their typing rules. The op table tells what one computes: with a `combine` it
// folds; if it takes only floats it rounds; otherwise it picks among its elements and zero. A new
// op that does more than that can only make inputs unjudged, since the oracle notes each hazard.
#include "harness/gen/wide/wide.h"

static bool rounds(OpKind kind) {
  return op_table[kind].elems == ELEMS_FLOAT;
}

static ValueId epsilon(Gen *g, Elem elem) {
  static const double likely[] = {1e-5, 1e-5, 1e-3, 0.1, 0.5};
  // In a short type, the error of a variance would outweigh a small one.
  uint32_t first = elem_precision(elem) < 24 ? 3 : 0;
  double number = likely[first + gen_below(g, COUNT_OF(likely) - first)];
  return gen_splat(g, elem, cell_from_double(elem, number));
}

static void add_statistics(Gen *g, Values *operands, uint32_t axis) {
  const Type *type = gen_type_of(g, operands->at[0]);
  Shape row = {1, {type->shape.dims[axis]}};
  values_add(operands, gen_tame(g, gen_tensor(g, type->elem, row)));
  ValueId variance = gen_tensor(g, type->elem, row);
  ValueId magnitude =
      gen_rounds(g, type->elem) ? gen_confine(g, variance, 1, 8) : gen_unary(g, OP_ABS, variance);
  values_add(operands, magnitude ? magnitude : variance);
}

// Guards the elements of `a` so that up to `count` of them combine, and gives their range.
static bool prepare_fold(Gen *g, Attrs *attrs, ValueId *a, uint32_t count, Range *range) {
  attrs->combine = gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, *a);
  if (attrs->combine == OP_KIND_COUNT)
    return false;
  *a = gen_guard_fold(g, attrs->combine, *a, count);
  *range =
      range_of_partial_folds(attrs->combine, gen_type_of(g, *a)->elem, gen_range(g, *a), count);
  return true;
}

static Range range_of_picks(const Gen *g, OpKind kind, ValueId a) {
  Elem elem = gen_type_of(g, a)->elem;
  if (op_table[kind].elems == ELEMS_ALL)
    return gen_range(g, a);
  return elem_is_float(elem) ? range_union(gen_range(g, a), (Range){0}) : RANGE_ANY;
}

// One tensor, or a scalar for an activation, and what its rule adds to that.
void gen_composite_rule(Gen *g, OpKind kind) {
  const OpInfo *info = &op_table[kind];
  ValueId a = gen_subject(g, kind, info->rule == RULE_ACTIVATION ? KINDS_PURE : KINDS_TENSOR);
  if (!a)
    return;
  const Type *type = gen_type_of(g, a);
  // The others would divide by 0, or start from an infinity.
  bool may_be_empty =
      info->rule == RULE_ACTIVATION ||
      (info->rule == RULE_ALONG_AXIS && !(rounds(kind) && gen_is_bounded(g, type->elem)));
  // The least error may change which element is the greatest.
  bool is_open = info->rule == RULE_ARG_EXTREME && gen_rounds(g, type->elem) && value_op(g->m, a);
  if ((rounds(kind) && !gen_may_round(g, type->elem)) || (!type->cell_count && !may_be_empty) ||
      is_open)
    return;
  Attrs attrs = {.axis = info->attrs & ATTR_AXIS ? gen_below(g, type->shape.rank) : 0};
  uint32_t length = type->shape.dims[attrs.axis];
  Range range = range_of_picks(g, kind, a);
  if (info->attrs & ATTR_COMBINE && !prepare_fold(g, &attrs, &a, length, &range))
    return;
  if (rounds(kind)) {
    a = gen_tame(g, a);
    range = gen_rough_range(g, type->elem);
  }
  if (info->rule == RULE_ARG_EXTREME)
    range = (Range){0, (int32_t)length - 1, 0};
  Values operands = {1, {a}};
  if (info->rule == RULE_BATCH_NORM)
    add_statistics(g, &operands, (uint32_t)attrs.axis);
  if (info->rule == RULE_NORM || info->rule == RULE_BATCH_NORM)
    values_add(&operands, epsilon(g, type->elem));
  // To put an axis in order takes a step for each pair of its elements.
  bool may_sort = info->rule == RULE_ALONG_AXIS && info->elems == ELEMS_NUMBER;
  if (gen_spend(g, (uint64_t)type->cell_count * (may_sort ? length : 1)))
    gen_emit_if_fit(g, kind, 0, &operands, &attrs, range);
}

void gen_iota_rule(Gen *g, OpKind kind) {
  TypeId id = gen_cells_type(g, KINDS_TENSOR, op_table[kind].elems);
  const Type *type = ir_type(g->m, id);
  if (!id || !type->shape.rank || !gen_allows(g, kind, TYPE_TENSOR, type->elem))
    return;
  uint32_t axis = gen_below(g, type->shape.rank);
  Range range = range_between(type->elem, 0, type->shape.dims[axis], 0);
  if (range_is_known(range) && range_fits(&g->bounds, type->elem, range))
    gen_emit(g, kind, id, NULL, 0, &(Attrs){.axis = axis},
             elem_is_float(type->elem) && !gen_is_bounded(g, type->elem) ? RANGE_ANY : range);
}

// No index stands twice.
static ValueId distinct_indices(Gen *g, TypeId id, uint32_t length) {
  uint64_t *cells = ARENA_ARRAY(g->m->arena, uint64_t, length);
  for (uint32_t i = 0; i < length; i++) {
    uint32_t other = gen_below(g, i + 1);
    cells[i] = other < i ? cells[other] : 0;
    cells[other] = i;
  }
  Range range = {0, (int32_t)length - 1, 0};
  return gen_make_private(g, gen_hidden(g, OP_CONST, id, NULL, 0, &(Attrs){.cells = cells}, range));
}

static ValueId draw_indices(Gen *g, uint32_t length, bool distinct) {
  Elem elem = gen_one_in(g, 3) ? ELEM_I32 : g->index;
  if (!gen_can_make(g, TYPE_TENSOR, elem))
    return 0;
  Shape shape = {1, {gen_between(g, 1, (int32_t)min_u64(distinct ? length : length + 2, 6))}};
  if (shape.dims[0] % 2 == 0 && gen_one_in(g, 3))
    shape = (Shape){2, {shape.dims[0] / 2, 2}};
  TypeId id = type_shaped(&g->m->types, TYPE_TENSOR, elem, shape);
  if (distinct)
    return distinct_indices(g, id, length);
  ValueId indices = gen_value(g, id);
  bool is_wild = !gen_avoids(g, HAZARD_CLAMPED_OFFSET) && gen_chance(g, CHANCE_WILD_INDEX);
  return is_wild ? indices : gen_confine(g, indices, 0, (int32_t)length - 1);
}

static ValueId updates_for(Gen *g, ValueId a, ValueId indices, uint32_t axis) {
  const Shape *whole = &gen_type_of(g, a)->shape, *places = &gen_type_of(g, indices)->shape;
  if (whole->rank - 1 + places->rank > g->max_rank)
    return 0;
  Shape shape = {0};
  for (uint32_t i = 0; i < whole->rank; i++)
    for (uint32_t k = 0; k < (i == axis ? places->rank : 1); k++)
      shape.dims[shape.rank++] = i == axis ? places->dims[k] : whole->dims[i];
  return shape_cells(&shape) <= MAX_CELLS ? gen_tensor(g, gen_type_of(g, a)->elem, shape) : 0;
}

void gen_indexed_rule(Gen *g, OpKind kind) {
  const OpInfo *info = &op_table[kind];
  ValueId a = gen_subject(g, kind, KINDS_TENSOR);
  if (!a || !gen_type_of(g, a)->cell_count)
    return;
  const Type *type = gen_type_of(g, a);
  Attrs attrs = {.axis = gen_below(g, type->shape.rank)};
  bool writes = info->rule == RULE_SCATTER, combines = info->attrs & ATTR_COMBINE;
  ValueId indices = draw_indices(g, type->shape.dims[attrs.axis], writes && !combines);
  ValueId pair[] = {a, indices && writes ? updates_for(g, a, indices, (uint32_t)attrs.axis) : 0};
  if (!indices || (writes && !pair[1]))
    return;
  Range range = gen_joint_range(g, pair, 1 + writes);
  if (combines) {
    uint32_t count = 1 + gen_type_of(g, indices)->cell_count;
    if (!prepare_fold(g, &attrs, &pair[0], count, &range))
      return;
    pair[1] = gen_guard_fold(g, attrs.combine, pair[1], count);
    range = range_union(gen_range(g, pair[0]), gen_range(g, pair[1]));
    range = range_of_partial_folds(attrs.combine, type->elem, range, count);
  }
  if ((range_fits(&g->bounds, type->elem, range) || !combines) && gen_spend(g, type->cell_count))
    gen_emit_if_fit(g, kind, 0, &(Values){2 + writes, {pair[0], indices, pair[1]}}, &attrs, range);
}
