#include "src/vm/arrays.h"

static size_t result_cells(const ArrayOp *op) {
  return (size_t)op->result->cell_count * op->lane_count;
}

void array_stretch(uint64_t *out, const Type *to, const uint64_t *cells, const Type *from,
                   uint32_t lane_count) {
  if (from->cell_count == to->cell_count) {
    memcpy(out, cells, (size_t)to->cell_count * lane_count * sizeof *out);
    return;
  }
  Layout source = {.cells = (uint64_t *)cells, .step = from->cell_count}, target;
  uint32_t added = to->shape.rank - from->shape.rank;
  for (uint32_t axis = from->shape.rank, stride = 1; axis-- > 0; stride *= from->shape.dims[axis])
    source.strides[added + axis] = from->shape.dims[axis] == 1 ? 0 : stride;
  layout_set_packed(&target, out, to);
  layout_copy(&target, &source, &to->shape, lane_count);
}

static void elementwise(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                        uint64_t *out) {
  size_t cells = result_cells(op);
  const uint64_t *full[3] = {operands[0], operands[0], operands[0]};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    full[i] = operands[i];
    if (op->types[i]->cell_count != op->result->cell_count) {
      uint64_t *stretched = ARENA_ARRAY(scratch, uint64_t, cells);
      array_stretch(stretched, op->result, operands[i], op->types[i], op->lane_count);
      full[i] = stretched;
    }
  }
  if (op->kind == OP_SELECT)
    op->kernels->select(out, full[0], full[1], full[2], cells);
  else
    op->kernels->dense[kernel_for(op->kind, op->types[0]->elem, op->result->elem)](out, full[0],
                                                                                   full[1], cells);
}

// The folded axis is moved outermost, so that each of its steps is one loop over all the results.
static void reduce(Arena *scratch, const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  const Type *type = op->types[0];
  KernelId kernel = kernel_for(op->attrs->combine, type->elem, type->elem);
  size_t folded = op->attrs->axis, length = type->shape.dims[folded], cells = result_cells(op);
  if (cells == 1) {
    uint64_t total = in[0];
    for (size_t k = 1; k < length; k++)
      total = kernels_cell[kernel](total, in[k]);
    *out = total;
    return;
  }
  Layout source, slices = {.cells = ARENA_ARRAY(scratch, uint64_t, length * cells),
                           .step = op->result->cell_count};
  layout_set_packed(&source, in, type);
  uint32_t strides[BASIC_MAX_RANK];
  array_row_major(&op->result->shape, strides);
  for (size_t axis = 0; axis < BASIC_MAX_RANK; axis++)
    slices.strides[axis] = strides[axis - (axis > folded)];
  slices.strides[folded] = (uint32_t)cells;
  layout_copy(&slices, &source, &type->shape, op->lane_count);
  memcpy(out, slices.cells, cells * sizeof *out);
  for (size_t k = 1; k < length; k++)
    op->kernels->dense[kernel](out, out, slices.cells + k * cells, cells);
}

static void all_reduce(const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  Elem elem = op->result->elem;
  DenseKernel *combine = op->kernels->dense[kernel_for(op->attrs->combine, elem, elem)];
  for (uint32_t replica = 1; replica < ALL_REDUCE_REPLICAS; replica++)
    combine(out, replica == 1 ? in : out, in, result_cells(op));
}

static void transpose(const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  Layout source = {.cells = (uint64_t *)in, .step = op->result->cell_count}, target;
  uint32_t strides[BASIC_MAX_RANK];
  array_row_major(&op->types[0]->shape, strides);
  for (uint32_t axis = 0; axis < BASIC_MAX_RANK; axis++)
    source.strides[axis] = strides[op->attrs->perm[axis]];
  layout_set_packed(&target, out, op->result);
  layout_copy(&target, &source, &op->result->shape, op->lane_count);
}

static void concat(const ArrayOp *op, const uint64_t *const *operands, uint64_t *out) {
  Layout target;
  layout_set_packed(&target, out, op->result);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Shape *shape = &op->types[i]->shape;
    Layout source;
    layout_set_packed(&source, operands[i], op->types[i]);
    layout_copy(&target, &source, shape, op->lane_count);
    target.cells += (size_t)shape->dims[op->attrs->axis] * target.strides[op->attrs->axis];
  }
}

static void from_elements(const ArrayOp *op, const uint64_t *const *operands, uint64_t *out) {
  for (size_t i = 0, count = op->operand_count; i < count; i++)
    for (size_t lane = 0; lane < op->lane_count; lane++)
      out[lane * count + i] = operands[i][lane];
}

void array_access_block(const ArrayOp *op, const uint64_t *const *operands, uint64_t *cells,
                        uint32_t *starts, uint64_t *block) {
  const Shape *whole = &op->types[0]->shape;
  const Type *type = block ? op->result : op->types[1];
  const uint64_t *const *offsets = operands + op->operand_count - whole->rank;
  Layout inside;
  layout_set_packed(&inside, cells, op->types[0]);
  inside.starts = starts;
  for (uint32_t axis = 0; axis < whole->rank; axis++) {
    uint32_t most = whole->dims[axis] - (type->shape.rank ? type->shape.dims[axis] : 1);
    for (uint32_t lane = 0; lane < op->lane_count; lane++)
      starts[lane] += array_clamp(offsets[axis][lane], most) * inside.strides[axis];
  }
  Layout outside;
  layout_set_packed(&outside, block ? block : operands[1], type);
  layout_copy(block ? &outside : &inside, block ? &inside : &outside, &type->shape, op->lane_count);
}

static uint32_t *packed_starts(Arena *scratch, const ArrayOp *op) {
  uint32_t *starts = ARENA_ARRAY(scratch, uint32_t, op->lane_count);
  for (uint32_t lane = 0; lane < op->lane_count; lane++)
    starts[lane] = lane * op->types[0]->cell_count;
  return starts;
}

void array_compute(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                   uint64_t *out) {
  const Shape *shape = &op->result->shape;
  switch (op->kind) {
  case OP_CONST:
    for (size_t at = 0; at < result_cells(op); at += op->result->cell_count)
      memcpy(out + at, op->attrs->cells ? op->attrs->cells : &op->attrs->cell,
             op->result->cell_count * sizeof *out);
    break;
  case OP_MATMUL:
    op->kernels->matmul[op->result->elem](out, operands[0], operands[1],
                                          &(MatmulSizes){op->lane_count, shape->dims[0],
                                                         op->types[0]->shape.dims[1],
                                                         shape->dims[1]});
    break;
  case OP_REDUCE:
    reduce(scratch, op, operands[0], out);
    break;
  case OP_ALL_REDUCE:
    all_reduce(op, operands[0], out);
    break;
  case OP_TRANSPOSE:
    transpose(op, operands[0], out);
    break;
  case OP_RESHAPE:
  case OP_BROADCAST:
  case OP_COPY:
  case OP_ALLOC:
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    array_stretch(out, op->result, operands[0], op->types[0], op->lane_count);
    break;
  case OP_CONCAT:
  case OP_CONCAT_LIST:
    concat(op, operands, out);
    break;
  case OP_FROM_ELEMENTS:
    from_elements(op, operands, out);
    break;
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    array_access_block(op, operands, (uint64_t *)operands[0], packed_starts(scratch, op), out);
    break;
  case OP_INSERT:
  case OP_INSERT_SLICE:
    memcpy(out, operands[0], result_cells(op) * sizeof *out);
    array_access_block(op, operands, out, packed_starts(scratch, op), NULL);
    break;
  default:
    elementwise(scratch, op, operands, out);
  }
}
