// Elements, slices and rows of tensors and buffers.
#include "harness/gen/rules.h"

static KindSet subject_kinds(OpKind kind) {
  return op_table[kind].family == FAMILY_BUFFER ? KINDS_BUFFER : KINDS_TENSOR;
}

bool gen_add_offsets(Gen *g, Values *operands, const Shape *whole, const Shape *extent) {
  if (!gen_can_make(g, TYPE_SCALAR, g->index) || (!extent && !shape_cells(whole)))
    return false;
  bool same = gen_chance(g, CHANCE_SAME_INDEX);
  for (uint32_t axis = 0; axis < whole->rank; axis++) {
    int32_t high = (int32_t)(whole->dims[axis] - (extent ? extent->dims[axis] : 1));
    ValueId *last = &g->last_indices[axis];
    bool reusable = gen_in_scope(g, *last) && (!gen_avoids(g, HAZARD_CLAMPED_OFFSET) ||
                                               range_within(gen_range(g, *last), 0, high));
    if (!reusable || !same || gen_one_in(g, 8))
      *last = gen_index(g, g->index, high, HAZARD_CLAMPED_OFFSET);
    values_add(operands, *last);
  }
  return true;
}

Shape gen_block_shape(Gen *g, Shape whole) {
  // The last block again, so that slices meet.
  bool fits = g->last_block.rank == whole.rank;
  for (uint32_t axis = 0; axis < whole.rank; axis++)
    fits = fits && g->last_block.dims[axis] <= whole.dims[axis];
  if (fits && gen_chance(g, CHANCE_SAME_INDEX))
    return g->last_block;
  for (uint32_t axis = 0; axis < whole.rank; axis++)
    if (whole.dims[axis] && !gen_one_in(g, 4))
      whole.dims[axis] -= gen_between(g, whole.dims[axis] > 1, (int32_t)whole.dims[axis] - 1);
  if (gen_has(g, FEATURE_EMPTY_AXES) && gen_one_in(g, 6) && whole.rank)
    whole.dims[gen_below(g, whole.rank)] = 0;
  return g->last_block = whole;
}

void gen_extract_rule(Gen *g, OpKind kind) {
  ValueId array = gen_subject(g, kind, subject_kinds(kind));
  Values operands = {1, {array}};
  if (array && gen_add_offsets(g, &operands, &gen_type_of(g, array)->shape, NULL))
    gen_rearrange(g, kind, gen_type_of(g, array)->elem, operands.at, operands.count, NULL);
}

ValueId gen_put(Gen *g, OpKind kind, Values *operands) {
  if (kind == OP_STORE) {
    operands->at[1] = gen_tame(g, operands->at[1]);
    gen_effect(g, kind, operands->at, operands->count, NULL);
    return operands->at[0];
  }
  Range range = gen_joint_range(g, operands->at, 2);
  return gen_emit(g, kind, value_type_id(g->m, operands->at[0]), operands->at, operands->count,
                  NULL, range);
}

void gen_insert_rule(Gen *g, OpKind kind) {
  ValueId array = gen_subject(g, kind, subject_kinds(kind));
  if (!array)
    return;
  const Type *type = gen_type_of(g, array);
  Values operands = {2, {array, gen_value(g, type->elem)}};
  if (gen_add_offsets(g, &operands, &type->shape, NULL))
    gen_put(g, kind, &operands);
}

void gen_slice_rule(Gen *g, OpKind kind) {
  ValueId array = gen_subject(g, kind, subject_kinds(kind));
  if (!array)
    return;
  const Shape *whole = &gen_type_of(g, array)->shape;
  Shape block = gen_block_shape(g, *whole), extent = block;
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < block.rank && kind == OP_VIEW_SLICE; axis++) {
    if (!block.dims[axis]) {
      attrs.steps[axis] = 1;
      continue;
    }
    uint32_t gaps = block.dims[axis] - 1, most = gaps ? (whole->dims[axis] - 1) / gaps : 2;
    attrs.steps[axis] = gen_one_in(g, 2) ? most : 1 + gen_below(g, most);
    extent.dims[axis] = gaps * attrs.steps[axis] + 1;
  }
  Values operands = {1, {array}};
  if (gen_add_offsets(g, &operands, whole, &extent))
    gen_rearrange(g, kind, gen_reshaped(g, value_type_id(g->m, array), block), operands.at,
                  operands.count, &attrs);
}

bool gen_move_block(Gen *g, ValueId array) {
  const Type *type = gen_type_of(g, array);
  OpKind slice = type->kind == TYPE_BUFFER ? OP_VIEW_SLICE : OP_EXTRACT_SLICE;
  if (!g->profile.favours_arrays || !type->shape.rank || !gen_one_in(g, 3) ||
      !gen_allows_on(g, slice, array))
    return false;
  Shape block = gen_block_shape(g, type->shape);
  TypeId part = gen_reshaped(g, value_type_id(g->m, array), block);
  Attrs *attrs = &(Attrs){0};
  memset(attrs->steps, type->kind == TYPE_BUFFER, block.rank);
  Values from = {1, {array}}, to = {1, {array}};
  if (!gen_add_offsets(g, &from, &type->shape, &block))
    return false;
  memset(g->last_indices, 0, sizeof g->last_indices);
  gen_add_offsets(g, &to, &type->shape, &block);
  ValueId moved = gen_rearrange(g, slice, part, from.at, from.count, attrs);
  moved = gen_one_in(g, 3) ? gen_step(g, moved, moved) : moved;
  if (type->kind == TYPE_BUFFER)
    return gen_write_all(g, OP_COPY_INTO, 0, gen_rearrange(g, slice, part, to.at, to.count, attrs),
                         moved);
  to = values_with(to, 1, moved);
  return gen_put(g, OP_INSERT_SLICE, &to);
}

void gen_insert_slice_rule(Gen *g, OpKind kind) {
  ValueId tensor = gen_subject(g, kind, KINDS_TENSOR);
  if (!tensor || gen_move_block(g, tensor))
    return;
  const Shape *whole = &gen_type_of(g, tensor)->shape;
  Shape block = gen_block_shape(g, *whole);
  Values operands = {2,
                     {tensor, gen_value(g, gen_reshaped(g, value_type_id(g->m, tensor), block))}};
  if (gen_add_offsets(g, &operands, whole, &block))
    gen_put(g, kind, &operands);
}

void gen_view_index_rule(Gen *g, OpKind kind) {
  ValueId buffer = gen_subject(g, kind, KINDS_BUFFER);
  if (!buffer || gen_type_of(g, buffer)->shape.rank < 2 || !gen_can_make(g, TYPE_SCALAR, g->index))
    return;
  const Shape *shape = &gen_type_of(g, buffer)->shape;
  uint32_t axis = gen_below(g, shape->rank);
  if (!shape->dims[axis])
    return;
  ValueId index = gen_index(g, g->index, (int32_t)shape->dims[axis] - 1, HAZARD_CLAMPED_OFFSET);
  ValueId row = gen_rearrange(g, kind, 0, (ValueId[]){buffer, index}, 2, &(Attrs){.axis = axis});
  gen_fact(g, row)->contiguous = !axis && gen_fact(g, buffer)->contiguous;
}
