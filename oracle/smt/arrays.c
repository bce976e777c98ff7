#include "oracle/smt/arrays.h"

const Sym *site_contents(const Site *s, uint32_t operand) {
  const Sym *value = s->operands[operand];
  return value->view ? buffer_load(s->mc, value, operand_type(s, operand)->elem) : value;
}

bool site_shape(const Site *s, Shape *shape) {
  const Type *type = result_type(s, 0);
  const Sym *const *sizes = s->operands + s->op->operand_count - type->dynamic_count;
  *shape = type->shape;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] != DIM_DYNAMIC)
      continue;
    TermId size = machine_use(s->mc, (*sizes++)->cells[0]);
    if (!machine_undefined_if(s->mc, term_op(s->t, OP_LT, size, term_i64(s->t, 0))))
      return false;
    size = split_fix(s->mc->split, size);
    if (!size)
      return machine_stop_at_bound(s->mc);
    int64_t number = (int64_t)term_at(s->t, size)->cell;
    if (!site_needs(s, number >= 0))
      return false;
    if (number > MAX_ARRAY_CELLS)
      return machine_stop_at_bound(s->mc);
    shape->dims[axis] = (uint32_t)number;
  }
  return true;
}

const Sym *site_stretched(const Site *s, uint32_t operand, const Shape *shape) {
  if (!site_needs(s, shape_broadcasts_to(s->operands[operand]->shape, shape)))
    return NULL;
  return sym_stretched(s->t, site_contents(s, operand), shape);
}

// Adds an axis of the operand, along which the block covers `reach` elements.
static bool place_along(const Site *s, Block *block, uint32_t axis, uint32_t operand,
                        uint32_t reach) {
  Terms *t = s->t;
  const Shape *whole = s->operands[0]->shape;
  TermId index = machine_use(s->mc, s->operands[operand]->cells[0]);
  if (!site_needs(s, reach <= whole->dims[axis]))
    return false;
  uint32_t greatest = whole->dims[axis] - reach, strides[MAX_RANK];
  shape_row_major_strides(whole, strides);
  machine_hazard_if(s->mc, HAZARD_CLAMPED_OFFSET, term_op(t, OP_UGT, index, term_i64(t, greatest)));
  block->starts[axis] = index;
  int64_t low = term_at(t, index)->low, high = term_at(t, index)->high;
  uint32_t first = low < 0 ? 0 : min_u64(low, greatest);
  uint32_t last = high < 0 ? 0 : min_u64(high, greatest);
  if (low < 0)
    block->starts[axis] = term_op(t, OP_MAX, index, term_i64(t, 0));
  if (high > greatest)
    block->starts[axis] = term_op(t, OP_MIN, block->starts[axis], term_i64(t, greatest));

  const Placement *so_far = block->placements.at;
  uint32_t count = block->placements.count;
  memset(&block->placements, 0, sizeof block->placements);
  for (uint32_t start = first; start <= last; start++) {
    OpKind test = start == first ? OP_LE : start == last ? OP_GE : OP_EQ;
    TermId here = first == last ? TERM_TRUE : term_op(t, test, index, term_i64(t, start));
    for (uint32_t i = 0; here != TERM_FALSE && i < count; i++)
      VEC_PUSH(
          t->arena, &block->placements,
          (Placement){so_far[i].offset + start * strides[axis], term_and(t, so_far[i].when, here)});
  }
  return true;
}

static void start_block(const Site *s, const Shape *shape, Block *block) {
  *block = (Block){.shape = *shape};
  VEC_PUSH(s->t->arena, &block->placements, (Placement){0, TERM_TRUE});
  shape_row_major_strides(s->operands[0]->shape, block->strides);
}

bool block_place(const Site *s, const Shape *shape, uint32_t first, Block *block) {
  start_block(s, shape, block);
  for (uint32_t axis = 0; axis < s->operands[0]->shape->rank; axis++) {
    uint32_t step = op_table[s->op->kind].attrs & ATTR_STEPS ? s->op->attrs.steps[axis] : 1;
    uint32_t size = shape->rank ? shape->dims[axis] : 1;
    if (!place_along(s, block, axis, first + axis, size ? (size - 1) * step + 1 : 0))
      return false;
    block->strides[axis] *= step;
  }
  return true;
}

bool block_place_on_axis(const Site *s, Block *block) {
  uint32_t axis = (uint32_t)s->op->attrs.axis;
  const Shape shape = shape_without_axis(s->operands[0]->shape, axis);
  start_block(s, &shape, block);
  for (uint32_t i = axis; i < shape.rank; i++)
    block->strides[i] = block->strides[i + 1];
  return place_along(s, block, axis, 1, 1);
}

const Sym *block_take(const Site *s, const Block *block) {
  const Sym *result = NULL;
  Cell *out = sym_new_cells(s->t, &block->shape, &result);
  for (uint32_t n = 0; n < result->count; n++) {
    const Cell *cells = s->operands[0]->cells + strided_index(&block->shape, block->strides, n);
    const Placement *placements = block->placements.at;
    terms_spend(s->t, block->placements.count);
    out[n] = cells[VEC_LAST(&block->placements).offset];
    for (uint32_t i = block->placements.count - 1; i--;)
      out[n] = cell_select(s->t, placements[i].when, cells[placements[i].offset], out[n]);
  }
  return result;
}

const Sym *array_transposed(Terms *t, const Sym *array, const uint8_t *perm) {
  Shape shape = *array->shape;
  uint32_t own[MAX_RANK], strides[MAX_RANK] = {0};
  shape_row_major_strides(array->shape, own);
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    shape.dims[axis] = array->shape->dims[perm[axis]];
    strides[axis] = own[perm[axis]];
  }
  return sym_gather(t, array->cells, &shape, strides);
}

const Sym *array_computed(const Site *s, OpKind kind, Elem to, const Sym *const *arrays,
                          uint32_t count) {
  const Sym *result = NULL;
  Cell *out = sym_new_cells(s->t, arrays[0]->shape, &result);
  for (uint32_t n = 0; n < result->count; n++) {
    Cell operands[3] = {0};
    for (uint32_t i = 0; i < count; i++)
      operands[i] = arrays[i]->cells[n];
    out[n] = machine_compute(s->mc, kind, s->op->attrs.flags, to, operands);
  }
  return result;
}
