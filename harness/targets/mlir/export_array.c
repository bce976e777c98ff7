// Ops on tensors, buffers and refs.
#include "harness/targets/mlir/writer.h"

#include "harness/targets/mlir_text.h"

// sroa and mem2reg take only stack memory that is touched element by element.
enum { MOST_STACK_CELLS = 64, MOST_CELLS_STORED_SINGLY = 4 };

typedef struct Slice {
  const Term *dynamic[MAX_RANK]; // NULL where the offset is static
  int64_t offsets[MAX_RANK], steps[MAX_RANK];
  Shape sizes;
} Slice;

static const char *dialect(const Term *array) {
  return array->kind == TYPE_TENSOR ? "tensor" : "memref";
}

const Term *mlir_blank(Writer *w, Term type) {
  type.layout = (Layout){0};
  return mlir_define(w, type,
                     type.kind == TYPE_TENSOR ? "tensor.empty() : $r" : "memref.alloc() : $r");
}

const Term *mlir_element(Writer *w, const Term *array, Terms indices) {
  return mlir_define(w, term_scalar(array->elem), "$s $v[$V] : $t",
                     array->kind == TYPE_TENSOR ? "tensor.extract" : "memref.load", array, indices,
                     array);
}

static void store(Writer *w, const Term *buffer, const Term *x, Terms indices) {
  mlir_line(w, "memref.store $v, $v[$V] : $t", x, buffer, indices, buffer);
}

void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term) {
  const Shape *shape = &buffer->shape;
  uint32_t longest = 0, strides[MAX_RANK];
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    longest = max_u64(longest, shape->dims[axis]);
  Terms numbers = mlir_terms(w, longest), indices = mlir_terms(w, shape->rank);
  for (uint32_t i = 0; i < longest; i++)
    numbers.at[i] = mlir_constant(w, TERM_INDEX, i);
  shape_row_major_strides(shape, strides);
  for (uint32_t n = 0; n < shape_cells(shape); n++) {
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      indices.at[axis] = numbers.at[n / strides[axis] % shape->dims[axis]];
    store(w, buffer, cells ? mlir_constant(w, term_scalar(buffer->elem), cells[n]) : term, indices);
  }
}

static void copy_into(Writer *w, const Term *buffer, const Term *x) {
  if (x->kind == TYPE_SCALAR)
    mlir_fill(w, buffer, x);
  else if (!shapes_equal(&x->shape, &buffer->shape))
    mlir_map(w, OP_COPY, buffer, &x, 1);
  else if (x->kind == TYPE_BUFFER)
    mlir_line(w, "memref.copy $v, $v : $t to $t", x, buffer, x, buffer);
  else
    mlir_line(w, "bufferization.materialize_in_destination $v in writable $v : ($t, $t) -> ()", x,
              buffer, x, buffer);
}

static const Term *copy_to_buffer(Writer *w, const Term *x) {
  const Term *copy = mlir_blank(w, term_array(TYPE_BUFFER, x->elem, x->shape));
  copy_into(w, copy, x);
  return copy;
}

// `restrict` promises that nothing else touches the memref, hence the copy. The op's custom syntax
// differs between releases, and the generic one does not.
const Term *mlir_as_kind(Writer *w, const Term *x, TypeKind kind) {
  if (x->kind == kind)
    return x;
  const Term *copy = copy_to_buffer(w, x);
  if (kind == TYPE_BUFFER)
    return copy;
  return mlir_define(w, term_array(TYPE_TENSOR, x->elem, x->shape),
                     "\"bufferization.to_tensor\"($v) <{restrict, writable}> : ($t) -> $r", copy,
                     copy);
}

static Terms indices_from(Writer *w, const Op *op, uint32_t first) {
  Terms indices = mlir_terms(w, op->operand_count - first);
  for (uint32_t i = 0; i < indices.count; i++)
    indices.at[i] = w->bindings[op->operands[first + i]].index;
  return indices;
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
    copy_into(w, take_slice(w, x, slice, MAX_RANK), block);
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

static bool is_never_shared(const Module *m, ValueId memory) {
  FOR_USES(use, m, memory) {
    OpKind kind = ir_op(m, use_op(m, use))->kind;
    if (kind != OP_LOAD && kind != OP_STORE && kind != OP_FILL && kind != OP_TO_TENSOR &&
        kind != OP_REF_READ && kind != OP_REF_WRITE)
      return false;
  }
  return true;
}

static const Term *allocate(Writer *w, ValueId memory, Term type, const Term *x) {
  uint32_t cells = shape_cells(&type.shape);
  bool on_stack = cells <= MOST_STACK_CELLS && is_never_shared(w->m, memory);
  const Term *buffer =
      on_stack ? mlir_define(w, type, "memref.alloca() : $r") : mlir_blank(w, type);
  if (!type.shape.rank || (on_stack && cells <= MOST_CELLS_STORED_SINGLY))
    mlir_store_each(w, buffer, NULL, x);
  else
    mlir_fill(w, buffer, x);
  return buffer;
}

static bool has_type(const Term *x, const Term *type) {
  return x->kind == type->kind && x->elem == type->elem && shapes_equal(&x->shape, &type->shape);
}

// Bufferization has something to decide only where a tensor is an op's destination, or is chosen at
// run time. So some ops take those forms.
static const Term *elementwise(Writer *w, OpKind kind, Terms x, Term type) {
  if (type.kind == TYPE_TENSOR && kind == OP_SELECT && x.at[0]->kind == TYPE_SCALAR &&
      has_type(x.at[1], &type) && has_type(x.at[2], &type))
    return mlir_compute(w, kind, x.at, type.elem);
  if (type.kind == TYPE_TENSOR && kind_has(kind, TRAIT_COMMUTATIVE) && kind != OP_MUL &&
      has_type(x.at[0], &type))
    return mlir_map(w, kind, x.at[0], (const Term *[]){NULL, x.at[1]}, 2);
  return mlir_map(w, kind, mlir_blank(w, type), x.at, x.count);
}

const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells) {
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = arith.constant ", result);
  mlir_text_dense(w->out, type.elem, &type.shape, cells);
  mlir_put(w, " : $t\n", result);
  return result;
}

static const Term *whole_array_op(Writer *w, const Op *op, Terms x, Term type) {
  TypeKind kind = op->kind == OP_REDUCE ? x.at[0]->kind : type.kind;
  for (uint32_t i = 0; i < x.count; i++)
    x.at[i] = mlir_as_kind(w, x.at[i], kind);
  const Term *target = mlir_blank(w, term_array(kind, type.elem, type.shape));
  const Term *result = mlir_named_linalg(w, op, x.at, target);
  return type.shape.rank ? result : mlir_element(w, result, (Terms){0});
}

static void export_write(Writer *w, const Op *op, const Term *buffer, const Term *x) {
  if (op->kind == OP_STORE || op->kind == OP_REF_WRITE)
    store(w, buffer, x, indices_from(w, op, 2));
  else if (op->kind == OP_INPLACE)
    mlir_map(w, op->attrs.combine, buffer, (const Term *[]){NULL, x}, 2);
  else
    copy_into(w, buffer, x);
}

const Term *mlir_export_array_op(Writer *w, const Op *op) {
  Terms operands = mlir_terms(w, op->operand_count);
  for (uint32_t i = 0; i < operands.count; i++)
    operands.at[i] = mlir_plain(w, op->operands[i]);
  if (!op->result_count) {
    export_write(w, op, operands.at[0], operands.at[1]);
    return NULL;
  }
  Term type = mlir_fresh_type(w, value_type_id(w->m, op->results[0]));
  if (op->kind == OP_CONST)
    return mlir_dense_constant(w, type, const_cells(op));
  const Term *x = operands.at[0];
  switch (op->kind) {
  case OP_MATMUL:
  case OP_REDUCE:
  case OP_TRANSPOSE:
  case OP_COPY:
    return whole_array_op(w, op, operands, type);
  case OP_RESHAPE:
    return reshape(w, x->kind == TYPE_BUFFER ? copy_to_buffer(w, x) : x, type);
  case OP_VIEW_RESHAPE:
    return x->layout.strided ? reinterpret(w, x, type) : reshape(w, x, type);
  case OP_BROADCAST:
    if (x->kind != TYPE_SCALAR)
      return mlir_map(w, OP_COPY, mlir_blank(w, type), &x, 1);
    return type.shape.rank == 1 ? mlir_define(w, type, "tensor.splat $v : $r", x)
                                : mlir_fill(w, mlir_blank(w, type), x);
  case OP_CONCAT:
    return concat(w, operands, op->attrs.axis, type);
  case OP_FROM_ELEMENTS:
    return mlir_define(w, type, "tensor.from_elements $V : $r", operands);
  case OP_EXTRACT:
  case OP_LOAD:
  case OP_REF_READ:
    return mlir_element(w, x, indices_from(w, op, 1));
  case OP_INSERT:
    return mlir_define(w, type, "tensor.insert $v into $v[$V] : $r", operands.at[1], x,
                       indices_from(w, op, 2));
  case OP_EXTRACT_SLICE:
  case OP_VIEW_SLICE: {
    Slice slice = slice_of_op(w, op, &type.shape);
    return take_slice(w, x, &slice, MAX_RANK);
  }
  case OP_INSERT_SLICE: {
    Slice slice = slice_of_op(w, op, &operands.at[1]->shape);
    return put_block(w, x, operands.at[1], &slice);
  }
  case OP_VIEW_INDEX:
    return view_index(w, op, x);
  case OP_VIEW_TRANSPOSE:
    return view_transpose(w, x, op->attrs.perm, type);
  case OP_ALLOC:
  case OP_REF_NEW:
    return allocate(w, op->results[0], type, x);
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    return mlir_as_kind(w, x, type.kind);
  default:
    return elementwise(w, op->kind, operands, type);
  }
}
