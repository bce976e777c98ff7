#include "src/vm/arrays.h"

void array_copy_strided(uint64_t *to, const uint32_t *to_strides, const uint64_t *from,
                        const uint32_t *from_strides, const Shape *shape) {
  // Missing axes go in front, so that the innermost loop is the last real one.
  size_t dims[MAX_RANK] = {1, 1, 1, 1}, t[MAX_RANK] = {0}, f[MAX_RANK] = {0};
  for (uint32_t axis = 0, at = MAX_RANK - shape->rank; at < MAX_RANK; axis++, at++) {
    dims[at] = shape->dims[axis];
    t[at] = to_strides[axis];
    f[at] = from_strides[axis];
  }
  for (size_t i = 0; i < dims[0]; i++)
    for (size_t j = 0; j < dims[1]; j++)
      for (size_t k = 0; k < dims[2]; k++) {
        uint64_t *to_row = to + i * t[0] + j * t[1] + k * t[2];
        const uint64_t *from_row = from + i * f[0] + j * f[1] + k * f[2];
        for (size_t n = 0; n < dims[3]; n++)
          to_row[n * t[3]] = from_row[n * f[3]];
      }
}

void array_gather(uint64_t *out, const Shape *shape, const uint64_t *from,
                  const uint32_t *from_strides) {
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(shape, strides);
  array_copy_strided(out, strides, from, from_strides, shape);
}

void array_stretch(const Kernels *kernels, uint64_t *out, const Type *to, const uint64_t *cells,
                   const Type *from) {
  if (from->cell_count == 1) {
    kernels->fill(out, cells[0], to->cell_count);
  } else if (from->cell_count == to->cell_count) {
    memcpy(out, cells, to->cell_count * sizeof *out);
  } else {
    uint32_t strides[MAX_RANK] = {0}, stride = 1, added = to->shape.rank - from->shape.rank;
    for (uint32_t axis = from->shape.rank; axis-- > 0; stride *= from->shape.dims[axis])
      strides[added + axis] = from->shape.dims[axis] == 1 ? 0 : stride;
    array_gather(out, &to->shape, cells, strides);
  }
}

static void elementwise(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                        uint64_t *out) {
  uint32_t cells = op->result->cell_count;
  const uint64_t *full[3] = {operands[0], operands[0], operands[0]};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    full[i] = operands[i];
    if (op->types[i]->cell_count != cells) {
      uint64_t *stretched = ARENA_ARRAY(scratch, uint64_t, cells);
      array_stretch(op->kernels, stretched, op->result, operands[i], op->types[i]);
      full[i] = stretched;
    }
  }
  if (op->kind == OP_SELECT)
    op->kernels->select(out, full[0], full[1], full[2], cells);
  else
    op->kernels->dense[kernel_for(op->kind, op->types[0]->elem, op->result->elem)](out, full[0],
                                                                                   full[1], cells);
}

// The number of cells that one step along an axis passes.
static size_t cells_after(const Shape *shape, uint64_t axis) {
  size_t cells = 1;
  while (++axis < shape->rank)
    cells *= shape->dims[axis];
  return cells;
}

static void reduce(const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  const Type *type = op->types[0];
  KernelId kernel = kernel_for(op->attrs->combine, type->elem, type->elem);
  size_t length = type->shape.dims[op->attrs->axis];
  size_t inner = cells_after(&type->shape, op->attrs->axis);
  for (uint64_t *end = out + op->result->cell_count; out < end; out += inner, in += length * inner)
    if (inner == 1) {
      uint64_t total = in[0];
      for (size_t k = 1; k < length; k++)
        total = kernels_cell[kernel](total, in[k]);
      *out = total;
    } else {
      memcpy(out, in, inner * sizeof *out);
      for (size_t k = 1; k < length; k++)
        op->kernels->dense[kernel](out, out, in + k * inner, inner);
    }
}

static void all_reduce(const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  Elem elem = op->result->elem;
  DenseKernel *combine = op->kernels->dense[kernel_for(op->attrs->combine, elem, elem)];
  for (uint32_t replica = 1; replica < ALL_REDUCE_REPLICAS; replica++)
    combine(out, replica == 1 ? in : out, in, op->result->cell_count);
}

static void transpose(const ArrayOp *op, const uint64_t *in, uint64_t *out) {
  uint32_t strides[MAX_RANK], permuted[MAX_RANK] = {0};
  shape_row_major_strides(&op->types[0]->shape, strides);
  for (uint32_t axis = 0; axis < op->result->shape.rank; axis++)
    permuted[axis] = strides[op->attrs->perm[axis]];
  array_gather(out, &op->result->shape, in, permuted);
}

static void concat(const ArrayOp *op, const uint64_t *const *operands, uint64_t *out) {
  size_t inner = cells_after(&op->result->shape, op->attrs->axis);
  const uint64_t *end = out + op->result->cell_count;
  for (size_t row = 0; out < end; row++)
    for (uint32_t i = 0; i < op->operand_count; i++) {
      size_t length = op->types[i]->shape.dims[op->attrs->axis] * inner;
      memcpy(out, operands[i] + row * length, length * sizeof *out);
      out += length;
    }
}

// Where a block starts once its offsets are clamped. One element is a block of rank 0.
static size_t block_start(const Shape *whole, const Shape *block, const uint64_t *const *offsets) {
  size_t start = 0;
  for (uint32_t axis = 0; axis < whole->rank; axis++) {
    uint32_t length = block->rank ? block->dims[axis] : 1;
    start = start * whole->dims[axis] + array_clamp(*offsets[axis], whole->dims[axis] - length);
  }
  return start;
}

static void extract(const ArrayOp *op, const uint64_t *const *operands, uint64_t *out) {
  const Shape *whole = &op->types[0]->shape, *block = &op->result->shape;
  const uint64_t *start = operands[0] + block_start(whole, block, operands + 1);
  if (op->result->cell_count == 1) {
    *out = *start;
    return;
  }
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(whole, strides);
  array_gather(out, block, start, strides);
}

static void insert(const ArrayOp *op, const uint64_t *const *operands, uint64_t *out) {
  const Shape *whole = &op->types[0]->shape, *block = &op->types[1]->shape;
  if (out != operands[0])
    memcpy(out, operands[0], op->result->cell_count * sizeof *out);
  uint64_t *start = out + block_start(whole, block, operands + 2);
  if (op->types[1]->cell_count == 1) {
    *start = *operands[1];
    return;
  }
  uint32_t strides[MAX_RANK], block_strides[MAX_RANK];
  shape_row_major_strides(whole, strides);
  shape_row_major_strides(block, block_strides);
  array_copy_strided(start, strides, operands[1], block_strides, block);
}

void array_compute(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                   uint64_t *out) {
  const Shape *shape = &op->result->shape;
  switch (op->kind) {
  case OP_CONST:
    memcpy(out, op->attrs->cells ? op->attrs->cells : &op->attrs->cell,
           op->result->cell_count * sizeof *out);
    break;
  case OP_MATMUL:
    op->kernels->matmul[op->result->elem](out, operands[0], operands[1], shape->dims[0],
                                          op->types[0]->shape.dims[1], shape->dims[1]);
    break;
  case OP_REDUCE:
    reduce(op, operands[0], out);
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
    array_stretch(op->kernels, out, op->result, operands[0], op->types[0]);
    break;
  case OP_CONCAT:
  case OP_CONCAT_LIST:
    concat(op, operands, out);
    break;
  case OP_FROM_ELEMENTS:
    for (uint32_t i = 0; i < op->operand_count; i++)
      out[i] = *operands[i];
    break;
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    extract(op, operands, out);
    break;
  case OP_INSERT:
  case OP_INSERT_SLICE:
    insert(op, operands, out);
    break;
  default:
    elementwise(scratch, op, operands, out);
  }
}
