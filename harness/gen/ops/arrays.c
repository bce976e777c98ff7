// Ops on whole arrays.
#include "harness/gen/rules.h"

ValueId gen_rearrange(Gen *g, OpKind kind, TypeId type, const ValueId *operands, uint32_t count,
                      const Attrs *attrs) {
  return operands[0] ? gen_emit(g, kind, type, operands, count, attrs, gen_range(g, operands[0]))
                     : 0;
}

Range gen_joint_range(Gen *g, ValueId *values, uint32_t count) {
  Range range = gen_range(g, values[0]);
  for (uint32_t i = 1; i < count; i++)
    range = range_union(range, gen_range(g, values[i]));
  Elem elem = gen_type_of(g, values[0])->elem;
  if (!elem_is_float(elem) || range_fits(&g->bounds, elem, range))
    return range;
  for (uint32_t i = 0; i < count; i++)
    values[i] = gen_tame(g, values[i]);
  return g->bounds.tame[elem];
}

ValueId gen_matmul(Gen *g, ValueId a, ValueId b, uint32_t summands) {
  if (!gen_allows_on(g, OP_MATMUL, a) || !b)
    return 0;
  const Type *type = gen_type_of(g, a);
  uint32_t terms = type->shape.dims[1];
  gen_guard_product(g, &a, &b, terms * summands);
  Range products = range_of_binary(OP_MUL, type->elem, gen_range(g, a), gen_range(g, b));
  gen_charge(g, (uint64_t)type->cell_count * gen_type_of(g, b)->shape.dims[1]);
  return gen_emit(g, OP_MATMUL, 0, (ValueId[]){a, b}, 2, NULL,
                  range_of_fold(OP_ADD, type->elem, products, terms));
}

uint32_t gen_matrix_dim(Gen *g, uint32_t beside) {
  uint32_t dim = gen_dim(g);
  return dim * beside <= MAX_CELLS ? dim : 1;
}

TypeId gen_matrix_type(Gen *g) {
  ValueId model = gen_subject(g, OP_MATMUL, KINDS_ARRAY);
  if (!model)
    return 0;
  const Type *type = gen_type_of(g, model);
  if (type->shape.rank == 2) {
    gen_fact(g, model)->used = false;
    return value_type_id(g->m, model);
  }
  uint32_t rows = gen_dim(g), columns = gen_matrix_dim(g, rows);
  return gen_reshaped(g, value_type_id(g->m, model), (Shape){2, {rows, columns}});
}

void gen_matmul_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId type = gen_matrix_type(g);
  if (!type)
    return;
  const uint32_t *dims = ir_type(g->m, type)->shape.dims;
  uint32_t columns = gen_matrix_dim(g, max_u64(dims[0], dims[1]));
  ValueId a = gen_value(g, type);
  gen_matmul(g, a, gen_value(g, gen_reshaped(g, type, (Shape){2, {dims[1], columns}})), 1);
}

ValueId gen_reduce(Gen *g, OpKind combine, ValueId a, uint32_t axis) {
  const Type *type = gen_type_of(g, a);
  uint32_t count = type->shape.dims[axis];
  // The neutral element of another op is no tame number.
  if (!count && gen_is_bounded(g, type->elem) && combine != OP_ADD && combine != OP_MUL)
    return 0;
  a = gen_guard_fold(g, combine, a, count);
  gen_charge(g, type->cell_count);
  return gen_emit(g, OP_REDUCE, 0, &a, 1, &(Attrs){.axis = axis, .combine = combine},
                  range_of_fold(combine, type->elem, gen_range(g, a), count));
}

void gen_reduce_rule(Gen *g, OpKind kind) {
  ValueId a = gen_subject(g, kind, KINDS_ARRAY);
  OpKind combine = a ? gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, a) : OP_KIND_COUNT;
  if (combine != OP_KIND_COUNT)
    gen_reduce(g, combine, a, gen_below(g, gen_type_of(g, a)->shape.rank));
}

Shape gen_shape_of_count(Gen *g, uint32_t cells) {
  Shape shape = g->shapes[gen_below(g, COUNT_OF(g->shapes))];
  if (shape_cells(&shape) == cells)
    return shape;
  shape = (Shape){.rank = gen_one_in(g, 8) ? (int32_t)g->max_rank : gen_between(g, 1, 3)};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = 1;
  if (!cells)
    shape.dims[gen_below(g, shape.rank)] = 0;
  for (uint32_t factor = 2; cells > 1; factor++)
    for (; cells % factor == 0; cells /= factor)
      shape.dims[gen_below(g, shape.rank)] *= factor;
  return shape;
}

static KindSet subject_kinds(OpKind kind) {
  return op_table[kind].family == FAMILY_BUFFER ? KINDS_BUFFER : KINDS_ARRAY;
}

void gen_reshape_rule(Gen *g, OpKind kind) {
  ValueId a = gen_subject(g, kind, subject_kinds(kind));
  if (!a)
    return;
  bool contiguous = gen_fact(g, a)->contiguous;
  if (kind == OP_VIEW_RESHAPE && !contiguous && gen_avoids(g, HAZARD_COPYING_RESHAPE))
    return;
  const Type *array = gen_type_of(g, a);
  const Op *before = value_op_if(g->m, a, kind);
  TypeId type = before && gen_one_in(g, 2) ? value_type_id(g->m, before->operands[0])
                                           : type_shaped(&g->m->types, array->kind, array->elem,
                                                         gen_shape_of_count(g, array->cell_count));
  gen_rearrange(g, kind, type, &a, 1, NULL);
}

void gen_draw_perm(Gen *g, uint8_t perm[MAX_RANK], uint32_t rank) {
  // One cycle through all the axes is never the identity, which for rank 2 is half of the rest.
  bool cycle = rank == 2 && gen_one_in(g, 2);
  for (uint32_t axis = 0; axis < rank; axis++) {
    uint32_t other = gen_below(g, axis + !cycle);
    perm[axis] = perm[other];
    perm[other] = axis;
  }
}

static ValueId with_more_axes(Gen *g, ValueId a) {
  const Type *type = gen_type_of(g, a);
  Shape shape = {
      .rank = gen_between(g, (int32_t)type->shape.rank + 1, BASIC_MAX_RANK - !gen_one_in(g, 4))};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = axis == 1 ? gen_between(g, 2, 3) : 2 - gen_one_in(g, 4);
  return gen_value(g, gen_reshaped(g, value_type_id(g->m, a), shape));
}

void gen_transpose_rule(Gen *g, OpKind kind) {
  ValueId a = gen_subject(g, kind, subject_kinds(kind));
  if (!a)
    return;
  // Only from rank 3 on does a permutation differ from its inverse.
  uint32_t rank = gen_type_of(g, a)->shape.rank;
  if (rank < 3 && !value_op_if(g->m, a, kind) && gen_one_in(g, 4) == (rank == 2))
    a = with_more_axes(g, a);
  Attrs attrs = {0};
  gen_draw_perm(g, attrs.perm, gen_type_of(g, a)->shape.rank);
  gen_rearrange(g, kind, 0, &a, 1, &attrs);
}

void gen_broadcast_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  if (!x)
    return;
  const Type *type = gen_type_of(g, x);
  TypeKind result_kind = type->kind == TYPE_SCALAR ? TYPE_TENSOR : type->kind;
  Shape joint = gen_wider_shape(g, type->shape);
  if (gen_allows(g, kind, result_kind, type->elem))
    gen_rearrange(g, kind, type_shaped(&g->m->types, result_kind, type->elem, joint), &x, 1, NULL);
}

ValueId gen_concat(Gen *g, Values *parts, uint32_t axis) {
  uint32_t cells = 0;
  for (uint32_t i = 0; i < parts->count; i++)
    cells += gen_type_of(g, parts->at[i])->cell_count;
  if (cells > MAX_CELLS || !gen_allows_on(g, OP_CONCAT, parts->at[0]))
    return 0;
  Range range = gen_joint_range(g, parts->at, parts->count);
  return gen_emit(g, OP_CONCAT, 0, parts->at, parts->count, &(Attrs){.axis = axis}, range);
}

void gen_concat_rule(Gen *g, OpKind kind) {
  ValueId first = gen_subject(g, kind, KINDS_ARRAY);
  if (!first)
    return;
  Shape shape = gen_type_of(g, first)->shape;
  uint32_t axis = gen_below(g, shape.rank);
  Values parts = {1, {first}};
  for (uint32_t more = gen_one_in(g, 10) ? 0 : 1 + gen_one_in(g, 3); more; more--) {
    if (gen_one_in(g, 4))
      shape.dims[axis] = gen_between(g, 1, (int32_t)shape.dims[axis]);
    values_add(&parts, gen_value(g, gen_reshaped(g, value_type_id(g->m, first), shape)));
  }
  gen_concat(g, &parts, axis);
}

// A list whose exact length is known, since no other rule can reach it.
static ValueId private_list(Gen *g, ValueId first, uint32_t length) {
  Values items = {1, {gen_tame(g, first)}};
  while (items.count < length)
    values_add(&items, gen_tame_value(g, value_type_id(g->m, first)));
  Values initial = items;
  if (gen_has_op(g, OP_LIST_APPEND) && gen_one_in(g, 2))
    initial.count = gen_between(g, 1, (int32_t)length);
  ValueId list = gen_pack(g, OP_LIST, &initial);
  for (uint32_t i = initial.count; i < length && list; i++)
    gen_append(g, list, items.at[i]);
  // The list alone may keep the written item live.
  ValueId written = items.at[gen_below(g, length)];
  gen_interlude(g, written);
  gen_fact(g, gen_fact(g, written)->base)->used = true;
  return list;
}

void gen_concat_list_rule(Gen *g, OpKind kind) {
  ValueId list = gen_avoids(g, HAZARD_LONG_LIST) ? 0 : gen_find_kind(g, TYPE_LIST);
  uint32_t length;
  if (list && type_is_array(ir_type(g->m, gen_type_of(g, list)->members[0])) &&
      gen_range(g, list).low) {
    length = gen_between(g, 1, gen_range(g, list).low);
    length += g->may_trap && gen_one_in(g, 4);
  } else {
    ValueId first = gen_subject(g, kind, KINDS_ARRAY);
    length = gen_between(g, 1, 3);
    if (!first || !(list = private_list(g, first, length)))
      return;
  }
  TypeId item = gen_type_of(g, list)->members[0];
  const Type *type = ir_type(g->m, item);
  Shape shape = type->shape;
  uint32_t axis = gen_below(g, shape.rank);
  shape.dims[axis] *= length;
  if (shape.rank && type->cell_count && shape_cells(&shape) <= MAX_CELLS &&
      gen_allows(g, kind, type->kind, type->elem))
    gen_emit(g, kind, gen_reshaped(g, item, shape), &list, 1, &(Attrs){.axis = axis},
             g->bounds.tame[type->elem]);
}

void gen_copy_rule(Gen *g, OpKind kind) {
  ValueId a = gen_subject(g, kind, KINDS_ARRAY);
  gen_rearrange(g, kind, 0, &a, 1, &(Attrs){.layout = gen_below(g, LAYOUT_COUNT)});
}

void gen_from_elements_rule(Gen *g, OpKind kind) {
  TypeId id = gen_cells_type(g, KINDS_TENSOR, ELEMS_ALL);
  if (!id || !gen_allows(g, kind, TYPE_TENSOR, ir_type(g->m, id)->elem))
    return;
  if (ir_type(g->m, id)->cell_count > MAX_GROUP || !ir_type(g->m, id)->cell_count)
    id = gen_reshaped(g, id, (Shape){1, {gen_between(g, 1, 4)}});
  Values elements = {0};
  while (elements.count < ir_type(g->m, id)->cell_count)
    values_add(&elements, gen_value(g, ir_type(g->m, id)->elem));
  Range range = gen_joint_range(g, elements.at, elements.count);
  gen_emit(g, kind, id, elements.at, elements.count, NULL, range);
}
