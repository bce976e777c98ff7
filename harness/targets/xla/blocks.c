// Elements, slices and concatenations. The dynamic ops of StableHLO clamp offsets as ours do.
#include "harness/targets/xla/emit.h"

// The part of an array that an op reads or writes.
typedef struct Block {
  const Type *whole;
  Shape shape;
  const ValueId *offsets;
  bool is_static;           // the style wants static ops, and the offsets are constants
  uint32_t start[MAX_RANK]; // if so, after clamping
} Block;

static uint32_t last_start(const Block *block, uint32_t axis) {
  return block->whole->shape.dims[axis] - block->shape.dims[axis];
}

// A scalar `part` is a block of one element.
static Block block_of(const HloEmitter *e, const Op *op, ValueId part) {
  const Type *whole = value_type(e->m, op->operands[0]);
  const Shape *shape = &value_type(e->m, part)->shape;
  uint32_t rank = whole->shape.rank;
  Block block = {whole, whole->shape, op->operands + op->operand_count - rank,
                 .is_static = e->styles & HLO_STATIC_OPS};
  for (uint32_t axis = 0; axis < rank; axis++) {
    block.shape.dims[axis] = shape->rank ? shape->dims[axis] : 1;
    const Op *offset = value_op_if(e->m, block.offsets[axis], OP_CONST);
    block.is_static &= offset != NULL;
    if (offset && (int64_t)offset->attrs.cell > 0)
      block.start[axis] = (uint32_t)min_u64(offset->attrs.cell, last_start(&block, axis));
  }
  return block;
}

// One element of an empty array: no run that is judged gets there, and StableHLO has no such op.
static bool is_outside(const Block *block) {
  return !block->whole->cell_count && shape_cells(&block->shape);
}

static const char *all_axes(HloEmitter *e, const Block *block) {
  static const uint32_t axes[MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  return hlo_numbers(e, axes, block->shape.rank);
}

static HloValue concatenate(HloEmitter *e, const char *type, const HloValue *parts, uint32_t count,
                            uint64_t axis) {
  return hlo_op(e, type, "concatenate", arena_printf(e->arena, ", dim = %u", (uint32_t)axis), parts,
                count);
}

static HloValue vector_of(HloEmitter *e, HloValue *scalars, uint32_t count, Elem elem) {
  for (uint32_t i = 0; i < count; i++)
    scalars[i] = hlo_reshape(e, scalars[i], (Shape){1, {1}}, elem);
  return concatenate(e, hlo_array_type(e, &(Shape){1, {count}}, elem, false), scalars, count, 0);
}

static HloValue slice(HloEmitter *e, const char *type, HloValue array, const Block *block) {
  Text ranges = {.arena = e->arena};
  for (uint32_t axis = 0; axis < block->shape.rank; axis++)
    text_printf(&ranges, "%s%u:%u", axis ? ", " : " [", block->start[axis],
                block->start[axis] + block->shape.dims[axis]);
  text_add_char(&ranges, ']');
  return hlo_op(e, type, "slice", text_string(&ranges), &array, 1);
}

void hlo_split_pairs(HloEmitter *e, HloValue x, const Type *type, HloValue parts[2]) {
  Block block = {.whole = type, .shape = type->shape};
  uint32_t last = block.shape.rank - 1;
  block.shape.dims[last] = 1;
  for (; block.start[last] < 2; block.start[last]++)
    parts[block.start[last]] =
        hlo_reshape(e, slice(e, hlo_array_type(e, &block.shape, type->elem, false), x, &block),
                    shape_without_axis(&block.shape, last), type->elem);
}

HloValue hlo_extract(HloEmitter *e, const Op *op, HloValue *x) {
  Block block = block_of(e, op, op->results[0]);
  Elem elem = block.whole->elem;
  if (!block.shape.rank)
    return x[0];
  if (is_outside(&block))
    return hlo_scalar(e, elem, 0);
  const char *type = hlo_array_type(e, &block.shape, elem, false);
  const char *sizes = hlo_numbers(e, block.shape.dims, block.shape.rank);
  HloValue part;
  if (block.is_static) {
    part = slice(e, type, x[0], &block);
  } else if (e->styles & HLO_WINDOW_OPS && shape_cells(&block.shape)) {
    x[1] = vector_of(e, x + 1, block.shape.rank, ELEM_I64);
    const char *axes = all_axes(e, &block);
    part = hlo_generic(e, type, "gather",
                       arena_printf(e->arena,
                                    "dimension_numbers = #stablehlo.gather<offset_dims = [%s], "
                                    "start_index_map = [%s], index_vector_dim = 0>, "
                                    "slice_sizes = array<i64: %s>",
                                    axes, axes, sizes),
                       NULL, NULL, x, 2);
  } else {
    part = hlo_op(e, type, "dynamic_slice", arena_printf(e->arena, ", sizes = [%s]", sizes), x,
                  op->operand_count);
  }
  return hlo_reshape(e, part, value_type(e->m, op->results[0])->shape, elem);
}

// If the array is one number throughout, that number.
static bool find_filling(HloEmitter *e, ValueId array, HloValue *filling) {
  const Type *type = value_type(e->m, array);
  const Op *spread = value_op_if(e->m, array, OP_BROADCAST);
  const Op *constant = value_op_if(e->m, array, OP_CONST);
  const uint64_t *cells = constant ? const_cells(constant) : NULL;
  if (spread && !value_type(e->m, spread->operands[0])->shape.rank)
    *filling = e->values[spread->operands[0]];
  else if (cells && type->cell_count &&
           memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0)
    *filling = hlo_scalar(e, type->elem, *cells);
  else
    return false;
  return true;
}

static HloValue pad(HloEmitter *e, HloValue part, HloValue filling, const Block *block) {
  uint32_t after[MAX_RANK], none[MAX_RANK] = {0}, rank = block->shape.rank;
  for (uint32_t axis = 0; axis < rank; axis++)
    after[axis] = last_start(block, axis) - block->start[axis];
  const char *widths = arena_printf(e->arena, ", low = [%s], high = [%s], interior = [%s]",
                                    hlo_numbers(e, block->start, rank), hlo_numbers(e, after, rank),
                                    hlo_numbers(e, none, rank));
  return hlo_op(e, hlo_array_type(e, &block->whole->shape, block->whole->elem, false), "pad",
                widths, HLO_VALUES(part, filling));
}

// A scatter skips what is out of range, so its offsets are clamped first.
static HloValue scatter(HloEmitter *e, HloValue *x, const Block *block) {
  HloValue *offsets = x + 2, zero = hlo_scalar(e, ELEM_I64, 0);
  for (uint32_t axis = 0; axis < block->shape.rank; axis++) {
    HloValue last = hlo_scalar(e, ELEM_I64, last_start(block, axis));
    offsets[axis] = hlo_op(e, zero.type, "clamp", "", HLO_VALUES(zero, offsets[axis], last));
  }
  HloValue start = vector_of(e, offsets, block->shape.rank, ELEM_I64);
  const char *axes = all_axes(e, block);
  return hlo_generic(
      e, x[0].type, "scatter",
      arena_printf(e->arena,
                   "scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [%s], "
                   "scatter_dims_to_operand_dims = [%s], index_vector_dim = 0>",
                   axes, axes),
      "", hlo_type(e, block->whole->elem), HLO_VALUES(x[0], start, x[1]));
}

HloValue hlo_insert(HloEmitter *e, const Op *op, HloValue *x) {
  Block block = block_of(e, op, op->operands[1]);
  if (!block.shape.rank || is_outside(&block))
    return x[!block.shape.rank];
  x[1] = hlo_reshape(e, x[1], block.shape, block.whole->elem);
  HloValue filling;
  if (block.is_static && find_filling(e, op->operands[0], &filling))
    return pad(e, x[1], filling, &block);
  if (e->styles & HLO_WINDOW_OPS && shape_cells(&block.shape))
    return scatter(e, x, &block);
  return hlo_op(e, x[0].type, "dynamic_update_slice", "", x, op->operand_count);
}

HloValue hlo_concat(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *to = value_type(e->m, op->results[0]);
  if (op->kind == OP_FROM_ELEMENTS)
    return hlo_reshape(e, vector_of(e, x, op->operand_count, to->elem), to->shape, to->elem);
  uint64_t axis = op->attrs.axis;
  for (uint32_t kept = 0; e->styles & HLO_STATIC_OPS && op->operand_count == 2 && kept < 2;
       kept++) {
    Block block = {.whole = to, .shape = value_type(e->m, op->operands[kept])->shape};
    block.start[axis] = kept ? last_start(&block, (uint32_t)axis) : 0;
    HloValue filling;
    if (find_filling(e, op->operands[!kept], &filling))
      return pad(e, x[kept], filling, &block);
  }
  return concatenate(e, hlo_array_type(e, &to->shape, to->elem, false), x, op->operand_count, axis);
}
