// Slices and other shapes of tensors and buffers, and the layouts that MLIR infers for them.
#include "harness/targets/mlir/writer.h"

typedef struct Slice {
  const Term *dynamic[MAX_RANK]; // NULL where the offset is static
  int64_t offsets[MAX_RANK], steps[MAX_RANK];
  Shape sizes;
} Slice;

static const char *dialect(const Term *array) {
  return array->kind == TYPE_TENSOR ? "tensor" : "memref";
}

static Slice slice_at_start(const Shape *sizes) {
  return (Slice){.sizes = *sizes, .steps = {1, 1, 1, 1}};
}

static void set_offset(const Writer *w, Slice *slice, const Op *op, uint32_t axis, ValueId offset) {
  if (mlir_is_static_offset(w, offset, mlir_last_offset(w, op, axis))) {
    slice->offsets[axis] = (int64_t)ir_op(w->m, value_op(w->m, offset))->attrs.cell;
  } else {
    slice->offsets[axis] = MLIR_DYNAMIC;
    slice->dynamic[axis] = w->bindings[offset].index;
  }
}

static Slice slice_of_op(const Writer *w, const Op *op, const Shape *sizes) {
  Slice slice = slice_at_start(sizes);
  for (uint32_t axis = 0; axis < sizes->rank; axis++) {
    set_offset(w, &slice, op, axis, op->operands[op->operand_count - sizes->rank + axis]);
    if (op->kind == OP_VIEW_SLICE)
      slice.steps[axis] = op->attrs.steps[axis];
  }
  return slice;
}

static void put_slice(Writer *w, const Slice *slice) {
  for (uint32_t axis = 0; axis < slice->sizes.rank; axis++) {
    mlir_put(w, axis ? ", " : "[");
    if (slice->dynamic[axis])
      mlir_put(w, "$v", slice->dynamic[axis]);
    else
      mlir_put(w, "$d", slice->offsets[axis]);
  }
  for (uint32_t axis = 0; axis < slice->sizes.rank; axis++)
    mlir_put(w, axis ? ", $d" : "] [$d", (int64_t)slice->sizes.dims[axis]);
  for (uint32_t axis = 0; axis < slice->sizes.rank; axis++)
    mlir_put(w, axis ? ", $d" : "] [$d", slice->steps[axis]);
  mlir_put(w, "]");
}

static Layout spelled_layout(const Term *buffer) {
  if (buffer->layout.strided)
    return buffer->layout;
  Layout layout = {.strided = true};
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(&buffer->shape, strides);
  for (uint32_t axis = 0; axis < buffer->shape.rank; axis++)
    layout.strides[axis] = strides[axis];
  return layout;
}

// As MLIR infers it: zero times anything is zero.
static int64_t times(int64_t a, int64_t b) {
  return a == 0 || b == 0 ? 0 : a == MLIR_DYNAMIC || b == MLIR_DYNAMIC ? MLIR_DYNAMIC : a * b;
}

// `dropped` is an axis of size 1 that the result lacks, or MAX_RANK.
static const Term *take_slice(Writer *w, const Term *x, const Slice *slice, uint32_t dropped) {
  Term type = term_array(x->kind, x->elem, (Shape){0});
  Layout whole = spelled_layout(x), part = {.strided = true, .offset = whole.offset};
  for (uint32_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t skipped = times(slice->offsets[axis], whole.strides[axis]);
    bool known = skipped != MLIR_DYNAMIC && part.offset != MLIR_DYNAMIC;
    part.offset = known ? part.offset + skipped : MLIR_DYNAMIC;
    if (axis == dropped)
      continue;
    part.strides[type.shape.rank] = times(slice->steps[axis], whole.strides[axis]);
    type.shape.dims[type.shape.rank++] = slice->sizes.dims[axis];
  }
  if (x->kind == TYPE_BUFFER)
    type.layout = part;
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = $s $v", result,
             x->kind == TYPE_TENSOR ? "tensor.extract_slice" : "memref.subview", x);
  put_slice(w, slice);
  mlir_put(w, " : $t to $t\n", x, result);
  return result;
}

static const Term *put_block(Writer *w, const Term *x, const Term *block, const Slice *slice) {
  if (x->kind == TYPE_BUFFER) {
    mlir_copy_into(w, take_slice(w, x, slice, MAX_RANK), block);
    return x;
  }
  const Term *result = mlir_name(w, *x);
  mlir_begin(w, "$v = tensor.insert_slice $v into $v", result, block, x);
  put_slice(w, slice);
  mlir_put(w, " : $t into $t\n", block, x);
  return result;
}

static const Term *concat(Writer *w, Terms parts, uint32_t axis, Term type) {
  const Term *result = mlir_blank(w, type);
  int64_t offset = 0;
  for (uint32_t i = 0; i < parts.count; i++) {
    Slice slice = slice_at_start(&parts.at[i]->shape);
    slice.offsets[axis] = offset;
    offset += slice.sizes.dims[axis];
    result = put_block(w, result, mlir_as_kind(w, parts.at[i], type.kind), &slice);
  }
  return result;
}

static void put_one_group(Writer *w, uint32_t rank) {
  for (uint32_t axis = 0; axis < rank; axis++)
    mlir_put(w, axis ? ", $d" : " [[$d", (int64_t)axis);
  mlir_put(w, "]]");
}

static void put_numbers(Writer *w, const char *label, const uint32_t *numbers, uint32_t count) {
  mlir_put(w, "$s [", label);
  for (uint32_t i = 0; i < count; i++)
    mlir_put(w, i ? ", $d" : "$d", (int64_t)numbers[i]);
  mlir_put(w, "]");
}

// Of a tensor, or of a memref with the identity layout.
static const Term *reshape(Writer *w, const Term *x, Term type) {
  if (x->shape.rank > 1) {
    const Term *flat =
        mlir_name(w, term_array(x->kind, x->elem, (Shape){1, {shape_cells(&x->shape)}}));
    mlir_begin(w, "$v = $s.collapse_shape $v", flat, dialect(x), x);
    put_one_group(w, x->shape.rank);
    mlir_put(w, " : $t into $t\n", x, flat);
    x = flat;
  }
  if (type.shape.rank == 1)
    return x;
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = $s.expand_shape $v", result, dialect(x), x);
  put_one_group(w, type.shape.rank);
  put_numbers(w, " output_shape", type.shape.dims, type.shape.rank);
  mlir_put(w, " : $t into $t\n", x, result);
  return result;
}

// The buffer is contiguous when this runs, or else the input is not judged, but its type does not
// say so.
static const Term *reinterpret(Writer *w, const Term *x, Term type) {
  Terms parts = mlir_terms(w, 2 + 2 * x->shape.rank);
  for (uint32_t i = 0; i < parts.count; i++)
    parts.at[i] = mlir_name(w, i ? TERM_INDEX : term_array(TYPE_BUFFER, x->elem, (Shape){0}));
  mlir_line(w, "$V = memref.extract_strided_metadata $v : $t -> $T", parts, x, x, parts);
  type.layout = spelled_layout(&type);
  type.layout.offset = MLIR_DYNAMIC;
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(&type.shape, strides);
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = memref.reinterpret_cast $v to offset: [$v]", result, parts.at[0],
             parts.at[1]);
  put_numbers(w, ", sizes:", type.shape.dims, type.shape.rank);
  put_numbers(w, ", strides:", strides, type.shape.rank);
  mlir_put(w, " : $t to $t\n", parts.at[0], result);
  return result;
}

static const Term *view_transpose(Writer *w, const Term *x, const uint8_t *perm, Term type) {
  Layout source = spelled_layout(x);
  type.layout = source;
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    type.layout.strides[axis] = source.strides[perm[axis]];
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = memref.transpose $v", result, x);
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    mlir_put(w, axis ? ", d$d" : " (d$d", (int64_t)axis);
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    mlir_put(w, axis ? ", d$d" : ") -> (d$d", (int64_t)perm[axis]);
  mlir_put(w, ") : $t to $t\n", x, result);
  return result;
}

// MLIR's verifier takes the dropped axis to be the first one of size 1 that has its stride, and so
// may expect the other strides in another order.
static bool is_ambiguous_axis(const Term *x, uint32_t dropped) {
  Layout layout = spelled_layout(x);
  bool has_twin = false;
  for (uint32_t axis = 0; axis < dropped; axis++) {
    bool is_alike = layout.strides[axis] == layout.strides[dropped];
    if (has_twin && !is_alike)
      return true;
    has_twin |= is_alike && x->shape.dims[axis] == 1;
  }
  return false;
}

static const Term *view_index(Writer *w, const Op *op, const Term *x) {
  if (is_ambiguous_axis(x, op->attrs.axis))
    x = mlir_cast(w, x, mlir_joined_type(w, value_type_id(w->m, op->operands[0])));
  Slice slice = slice_at_start(&x->shape);
  slice.sizes.dims[op->attrs.axis] = 1;
  set_offset(w, &slice, op, op->attrs.axis, op->operands[1]);
  return take_slice(w, x, &slice, op->attrs.axis);
}

const Term *mlir_export_view(Writer *w, const Op *op, Terms operands, Term type) {
  const Term *x = operands.at[0];
  switch (op->kind) {
  case OP_RESHAPE:
    return reshape(w, x->kind == TYPE_BUFFER ? mlir_copy_to_buffer(w, x) : x, type);
  case OP_VIEW_RESHAPE:
    return x->layout.strided ? reinterpret(w, x, type) : reshape(w, x, type);
  case OP_CONCAT:
    return concat(w, operands, op->attrs.axis, type);
  case OP_INSERT_SLICE: {
    Slice slice = slice_of_op(w, op, &operands.at[1]->shape);
    return put_block(w, x, operands.at[1], &slice);
  }
  case OP_VIEW_INDEX:
    return view_index(w, op, x);
  case OP_VIEW_TRANSPOSE:
    return view_transpose(w, x, op->attrs.perm, type);
  default: {
    Slice slice = slice_of_op(w, op, &type.shape);
    return take_slice(w, x, &slice, MAX_RANK);
  }
  }
}
