// Slices of tensors and buffers, and the layouts that MLIR infers for them.
#include "harness/targets/mlir/export/parts.h"

Slice slice_at_start(const Sizes *sizes) {
  Slice slice = {{.rank = sizes->rank}, *sizes, {.rank = sizes->rank}};
  for (uint32_t axis = 0; axis < sizes->rank; axis++)
    slice.steps.at[axis] = size_fixed(1);
  return slice;
}

// The verifier refuses a static offset that it can see is out of bounds, for an empty block too.
bool mlir_is_static_offset(const Writer *w, const Op *op, uint32_t operand) {
  const Module *m = w->m;
  bool is_insert = op->kind == OP_INSERT_SLICE, is_index = op->kind == OP_VIEW_INDEX;
  if ((!is_insert && !is_index && op->kind != OP_EXTRACT_SLICE && op->kind != OP_VIEW_SLICE) ||
      !value_op_if(m, op->operands[operand], OP_CONST))
    return false;
  const Shape *whole = &value_type(m, op->operands[0])->shape;
  uint32_t axis = is_index ? (uint32_t)op->attrs.axis : operand - 1 - is_insert;
  if (axis >= whole->rank || mlir_choice(w, "offsets as values", 6) == 1)
    return false;
  uint32_t size =
      is_index ? 1 : value_type(m, is_insert ? op->operands[1] : op->results[0])->shape.dims[axis];
  int64_t step = op->kind == OP_VIEW_SLICE ? op->attrs.steps[axis] : 1;
  int64_t reach = size && size != DIM_DYNAMIC ? (size - 1) * step : 0;
  int64_t offset = const_number(m, op->operands[operand]);
  return offset >= 0 && offset < (int64_t)min_u64(whole->dims[axis], MAX_ARRAY_CELLS) - reach;
}

static Size offset_operand(const Writer *w, const Op *op, uint32_t operand) {
  ValueId offset = op->operands[operand];
  return mlir_is_static_offset(w, op, operand) ? size_fixed(const_number(w->m, offset))
                                               : size_of_index(w->bindings[offset].index);
}

static Slice slice_of_op(const Writer *w, const Op *op, Sizes sizes) {
  Slice slice = slice_at_start(&sizes);
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    slice.offsets.at[axis] = offset_operand(w, op, 1 + (op->kind == OP_INSERT_SLICE) + axis);
    if (op->kind == OP_VIEW_SLICE)
      slice.steps.at[axis] = size_fixed(op->attrs.steps[axis]);
  }
  return slice;
}

static void settle_slice(Writer *w, const Term *x, Slice *slice) {
  for (uint32_t axis = 0; axis < x->shape.rank; axis++) {
    Size *offset = &slice->offsets.at[axis];
    if (!offset->from && offset->fixed >= x->shape.dims[axis])
      *offset = size_of_index(mlir_index(w, offset->fixed));
  }
  mlir_settle(w, &slice->offsets);
  mlir_settle(w, &slice->sizes);
}

// As MLIR infers it: zero times anything is zero.
static int64_t times(Size a, int64_t b) {
  return size_is(a, 0) || b == 0 ? 0 : a.from || b == EXTENT_DYNAMIC ? EXTENT_DYNAMIC : a.fixed * b;
}

const Term *mlir_take_slice(Writer *w, const Term *x, Slice slice, uint32_t dropped) {
  settle_slice(w, x, &slice);
  Sizes sizes = {0};
  Strides whole = term_strides(x), part = {.are_stated = true, .offset = whole.offset};
  for (uint32_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t skipped = times(slice.offsets.at[axis], whole.at[axis]);
    bool known = skipped != EXTENT_DYNAMIC && part.offset != EXTENT_DYNAMIC;
    part.offset = known ? part.offset + skipped : EXTENT_DYNAMIC;
    if (axis == dropped)
      continue;
    part.at[sizes.rank] = times(slice.steps.at[axis], whole.at[axis]);
    sizes.at[sizes.rank++] = slice.sizes.at[axis];
  }
  Term type = term_sized(x->kind, x->elem, &sizes);
  if (x->kind == TYPE_BUFFER)
    type.layout = part;
  return mlir_define(w, type, "$s $v[$Z] [$Z] [$Z] : $t to $r",
                     x->kind == TYPE_TENSOR ? "tensor.extract_slice" : "memref.subview", x,
                     &slice.offsets, &slice.sizes, &slice.steps, x);
}

// The axis of size 1 that a static block of a tensor loses in a slice that reduces its rank, or
// MAX_RANK.
static uint32_t unit_axis(const Writer *w, const Term *x, const Sizes *sizes) {
  uint32_t found = MAX_RANK;
  for (uint32_t axis = sizes->rank; axis--;) {
    if (sizes->at[axis].from || !sizes->at[axis].fixed)
      return MAX_RANK;
    found = sizes->at[axis].fixed == 1 ? axis : found;
  }
  return x->kind == TYPE_TENSOR && mlir_choice(w, "slices of lower rank", 2) ? found : MAX_RANK;
}

const Term *mlir_put_block(Writer *w, const Term *x, const Term *block, Slice slice) {
  if (x->kind == TYPE_BUFFER) {
    const Term *part = mlir_take_slice(w, x, slice, MAX_RANK);
    mlir_copy_into(w, part, block);
    return x;
  }
  settle_slice(w, x, &slice);
  uint32_t dropped = unit_axis(w, x, &slice.sizes);
  if (dropped < MAX_RANK) {
    Term lower = term_array(TYPE_TENSOR, x->elem, shape_without_axis(&block->shape, dropped));
    block = mlir_reshape(w, block, sizes_of(&lower));
  }
  return mlir_define(w, *x, "tensor.insert_slice $v into $v[$Z] [$Z] [$Z] : $t into $r", block, x,
                     &slice.offsets, &slice.sizes, &slice.steps, block);
}

static const Term *concat(Writer *w, Terms parts, uint32_t axis, TypeKind kind) {
  Sizes sizes = sizes_of(parts.at[0]);
  Size *offsets = ARENA_ZEROED(w->arena, Size, parts.count);
  for (uint32_t i = 1; i < parts.count; i++) {
    offsets[i] = sizes.at[axis];
    sizes.at[axis] = mlir_combine_sizes(w, OP_ADD, offsets[i], size_of_axis(parts.at[i], axis));
  }
  // Older releases cannot bufferize it.
  bool is_static = true;
  for (uint32_t i = 0; i < sizes.rank * parts.count; i++)
    is_static &= !size_of_axis(parts.at[i / sizes.rank], i % sizes.rank).from;
  if (kind == TYPE_TENSOR && is_static && mlir_is_since(w, 21) && mlir_choice(w, "concats", 2))
    return mlir_define(w, term_sized(kind, parts.at[0]->elem, &sizes),
                       "tensor.concat dim($d) $V : ($T) -> $r", (int64_t)axis, parts, parts);
  const Term *result = mlir_blank(w, kind, parts.at[0]->elem, &sizes);
  for (uint32_t i = 0; i < parts.count; i++) {
    Sizes own = sizes_of(parts.at[i]);
    Slice slice = slice_at_start(&own);
    slice.offsets.at[axis] = offsets[i];
    result = mlir_put_block(w, result, parts.at[i], slice);
  }
  return result;
}

// MLIR's verifier takes the dropped axis to be the first one of size 1 that has its stride, and so
// may expect the other strides in another order.
static bool is_ambiguous_axis(const Term *x, uint32_t dropped) {
  Strides strides = term_strides(x);
  bool has_twin = false;
  for (uint32_t axis = 0; axis < dropped; axis++) {
    bool is_alike = strides.at[axis] == strides.at[dropped];
    if (has_twin && !is_alike)
      return true;
    has_twin |= is_alike && x->shape.dims[axis] == 1;
  }
  return false;
}

static const Term *view_index(Writer *w, const Op *op, const Term *x) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  if (is_ambiguous_axis(x, axis))
    x = mlir_cast(w, x, mlir_joined_type(w, value_type_id(w->m, op->operands[0])));
  Sizes sizes = sizes_of(x);
  sizes.at[axis] = size_fixed(1);
  Slice slice = slice_at_start(&sizes);
  slice.offsets.at[axis] = offset_operand(w, op, 1);
  return mlir_take_slice(w, x, slice, axis);
}

const Term *mlir_export_slicing(Writer *w, const Op *op, Terms operands) {
  const Term *x = operands.at[0];
  switch (op->kind) {
  case OP_CONCAT:
    return concat(w, operands, (uint32_t)op->attrs.axis, x->kind);
  case OP_INSERT_SLICE:
    return mlir_put_block(w, x, operands.at[1], slice_of_op(w, op, sizes_of(operands.at[1])));
  case OP_VIEW_INDEX:
    return view_index(w, op, x);
  default: {
    Sizes sizes = mlir_result_sizes(w, op);
    uint32_t dropped = unit_axis(w, x, &sizes);
    x = mlir_take_slice(w, x, slice_of_op(w, op, sizes), dropped);
    return dropped < MAX_RANK ? mlir_reshape(w, x, sizes) : x;
  }
  }
}
