// The ops on scalars, tensors and buffers. A view rearranges addresses just as a tensor op
// rearranges elements, so the two share their code.
#include "oracle/smt/machine.h"

typedef struct ArrayOp {
  Machine *mc;
  Terms *t;
  const Op *op;
  const Sym *const *operands;
  const Type *result; // for an op without one, its first operand's type
} ArrayOp;

// A place where a block may lie, given its run-time offsets.
typedef struct Placement {
  uint32_t offset;
  TermId when;
} Placement;

typedef VEC(Placement) Placements;

static const Type *operand_type(const ArrayOp *a, uint32_t i) {
  return value_type(a->mc->module, a->op->operands[i]);
}

static const Sym *contents(const ArrayOp *a, uint32_t i) {
  return operand_type(a, i)->kind == TYPE_BUFFER ? heap_read_buffer(a->mc, a->operands[i])
                                                 : a->operands[i];
}

static uint32_t strided_index(const Shape *shape, const uint32_t *strides, uint32_t n) {
  uint32_t index = 0;
  for (uint32_t axis = shape->rank; axis--; n /= shape->dims[axis])
    index += n % shape->dims[axis] * strides[axis];
  return index;
}

static const Sym *gathered(Machine *mc, const TermId *cells, const Shape *shape,
                           const uint32_t *strides) {
  const Sym *result = NULL;
  TermId *out = sym_new_cells(mc, shape_cells(shape), &result);
  for (uint32_t i = 0; i < result->count; i++)
    out[i] = cells[strided_index(shape, strides, i)];
  return result;
}

static const Sym *stretched(const ArrayOp *a, uint32_t i) {
  const Shape *from = &operand_type(a, i)->shape, *to = &a->result->shape;
  if (shapes_equal(from, to))
    return contents(a, i);
  uint32_t own[MAX_RANK], strides[MAX_RANK] = {0};
  shape_row_major_strides(from, own);
  for (uint32_t axis = 0; axis < from->rank; axis++)
    strides[to->rank - from->rank + axis] = from->dims[axis] == 1 ? 0 : own[axis];
  return gathered(a->mc, contents(a, i)->cells, to, strides);
}

static const Sym *elementwise(const ArrayOp *a, OpKind kind) {
  const Sym *result = NULL, *in[3] = {0};
  for (uint32_t i = 0; i < 3; i++)
    in[i] = i < a->op->operand_count ? stretched(a, i) : in[0];
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  for (uint32_t i = 0; in[0] && i < result->count; i++) {
    TermId x = in[0]->cells[i], y = in[1]->cells[i];
    if (kind == OP_SELECT)
      out[i] = term_select(a->t, x, y, in[2]->cells[i]);
    else if (op_table[kind].rule == RULE_CONVERT)
      out[i] = machine_convert(a->mc, kind, a->result->elem, x);
    else
      out[i] = machine_compute(a->mc, kind, x, y);
  }
  return result;
}

static const Sym *matmul(const ArrayOp *a) {
  const Sym *left = contents(a, 0), *right = contents(a, 1), *result = NULL;
  uint32_t inner = operand_type(a, 0)->shape.dims[1], columns = a->result->shape.dims[1];
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  for (uint32_t i = 0; i < result->count; i++) {
    out[i] = term_const(a->t, a->result->elem, 0);
    for (uint32_t k = 0; k < inner; k++)
      out[i] = machine_compute(a->mc, OP_ADD, out[i],
                               machine_compute(a->mc, OP_MUL, left->cells[i / columns * inner + k],
                                               right->cells[k * columns + i % columns]));
  }
  return result;
}

// The cells of one step along an axis.
static uint32_t axis_stride(const Shape *shape, uint64_t axis) {
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(shape, strides);
  return strides[axis];
}

static const Sym *reduce(const ArrayOp *a) {
  const Shape *shape = &operand_type(a, 0)->shape;
  bool replicas = a->op->kind == OP_ALL_REDUCE;
  uint32_t count = replicas ? ALL_REDUCE_REPLICAS : shape->dims[a->op->attrs.axis];
  uint32_t stride = replicas ? 0 : axis_stride(shape, a->op->attrs.axis);
  const Sym *array = contents(a, 0), *result = NULL;
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  for (uint32_t i = 0; i < result->count; i++) {
    const TermId *first = array->cells + (replicas ? i : i / stride * stride * count + i % stride);
    out[i] = *first;
    for (size_t k = 1; k < count; k++)
      out[i] = machine_compute(a->mc, a->op->attrs.combine, out[i], first[k * stride]);
  }
  return result;
}

static const Sym *transposed(const ArrayOp *a, const Sym *array) {
  uint32_t strides[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < a->result->shape.rank; axis++)
    strides[axis] = axis_stride(&operand_type(a, 0)->shape, a->op->attrs.perm[axis]);
  return gathered(a->mc, array->cells, &a->result->shape, strides);
}

static const Sym *concat(const ArrayOp *a) {
  const Sym *list = NULL, *result = NULL;
  const Type *part_type = NULL;
  uint64_t axis = a->op->attrs.axis;
  uint32_t count = a->op->operand_count, strides[MAX_RANK];
  if (a->op->kind == OP_CONCAT_LIST) {
    list = heap_read(a->mc, a->operands[0]->cells[0]).held;
    part_type = ir_type(a->mc->module, operand_type(a, 0)->members[0]);
    count = a->result->shape.dims[axis] / part_type->shape.dims[axis];
    TermId needed = term_i64(a->t, count);
    if (!machine_trap_if(a->mc, term_op(a->t, OP_LT, list->head, needed), END_LIST_INDEX, 0) ||
        list->count < count)
      return NULL;
    machine_hazard_if(a->mc, HAZARD_LONG_LIST, term_op(a->t, OP_GT, list->head, needed));
  }
  shape_row_major_strides(&a->result->shape, strides);
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  for (uint32_t i = 0; i < count; i++) {
    const Type *type = list ? part_type : operand_type(a, i);
    const Sym *part = list ? list->items[i] : a->operands[i];
    if (type->kind == TYPE_BUFFER)
      part = heap_read_buffer(a->mc, part);
    for (uint32_t n = 0; n < part->count; n++)
      out[strided_index(&type->shape, strides, n)] = part->cells[n];
    out += (size_t)type->shape.dims[axis] * strides[axis];
  }
  return result;
}

// Adds an axis on which a block starts at `index`, clamped to at most `greatest`.
static Placements place_on_axis(const ArrayOp *a, const Placements *so_far, TermId index,
                                uint32_t greatest, uint32_t stride) {
  Terms *t = a->t;
  Placements placements = {0};
  machine_hazard_if(a->mc, HAZARD_CLAMPED_OFFSET, term_op(t, OP_UGT, index, term_i64(t, greatest)));
  int64_t low = term_at(t, index)->low, high = term_at(t, index)->high;
  uint32_t first = low < 0 ? 0 : min_u64(low, greatest),
           last = high < 0 ? 0 : min_u64(high, greatest);
  for (uint32_t start = first; start <= last; start++) {
    OpKind test = start == first ? OP_LE : start == last ? OP_GE : OP_EQ;
    TermId here = first == last ? TERM_TRUE : term_op(t, test, index, term_i64(t, start));
    for (uint32_t i = 0; here != TERM_FALSE && i < so_far->count; i++)
      VEC_PUSH(a->mc->arena, &placements,
               (Placement){so_far->at[i].offset + start * stride,
                           term_and(t, so_far->at[i].when, here)});
  }
  return placements;
}

// Where a block may lie in the first operand, whose offsets are the op's last operands. Also gives
// the strides of the block's elements.
static Placements place_block(const ArrayOp *a, const Shape *block, uint32_t *strides) {
  const Shape *shape = &operand_type(a, 0)->shape;
  Placements placements = {&(Placement){0, TERM_TRUE}, 1, 1};
  const Sym *const *offsets = a->operands + a->op->operand_count - shape->rank;
  uint32_t axis = 0;
  shape_row_major_strides(shape, strides);
  do {
    uint32_t step = a->op->kind == OP_VIEW_SLICE ? a->op->attrs.steps[axis] : 1;
    uint32_t reach = block->rank ? (block->dims[axis] - 1) * step : 0;
    placements = place_on_axis(a, &placements, offsets[axis]->cells[0],
                               shape->dims[axis] - 1 - reach, strides[axis]);
    strides[axis] *= step;
  } while (++axis < shape->rank);
  return placements;
}

static const Sym *take_placed(const ArrayOp *a, const Placements *placements, const Shape *block,
                              const uint32_t *strides) {
  const Sym *result = NULL;
  for (uint32_t i = placements->count; i--;) {
    Placement p = placements->at[i];
    result = sym_select(a->mc, p.when,
                        gathered(a->mc, a->operands[0]->cells + p.offset, block, strides), result);
  }
  return result;
}

static const Sym *take_block(const ArrayOp *a, const Shape *block) {
  uint32_t strides[MAX_RANK];
  Placements placements = place_block(a, block, strides);
  return take_placed(a, &placements, block, strides);
}

static const Sym *view_index(const ArrayOp *a) {
  const Shape *shape = &operand_type(a, 0)->shape;
  uint64_t axis = a->op->attrs.axis;
  uint32_t strides[MAX_RANK] = {0};
  for (uint32_t i = 0; i + 1 < shape->rank; i++)
    strides[i] = axis_stride(shape, i + (i >= axis));
  Placements placements =
      place_on_axis(a, &(Placements){&(Placement){0, TERM_TRUE}, 1, 1}, a->operands[1]->cells[0],
                    shape->dims[axis] - 1, axis_stride(shape, axis));
  return take_placed(a, &placements, &a->result->shape, strides);
}

static const Sym *insert_block(const ArrayOp *a) {
  const Shape *shape = &operand_type(a, 1)->shape;
  const Sym *block = a->operands[1], *result = NULL;
  uint32_t strides[MAX_RANK];
  Placements placements = place_block(a, shape, strides);
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  memcpy(out, a->operands[0]->cells, result->count * sizeof *out);
  for (uint32_t i = 0; i < placements.count; i++)
    for (uint32_t n = 0; n < block->count; n++) {
      TermId *cell = &out[placements.at[i].offset + strided_index(shape, strides, n)];
      *cell = term_select(a->t, placements.at[i].when, block->cells[n], *cell);
    }
  return result;
}

static const Sym *view_reshape(const ArrayOp *a) {
  Terms *t = a->t;
  const Sym *buffer = a->operands[0];
  TermId start = heap_position(a->mc, buffer->cells[0]), contiguous = TERM_TRUE;
  const Shape *shape = &operand_type(a, 0)->shape;
  // A view's strides are those of its first step along each axis.
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    uint32_t stride = axis_stride(shape, axis);
    if (shape->dims[axis] == 1)
      continue;
    TermId expected = term_op(t, OP_ADD, start, term_i64(t, stride));
    contiguous = term_and(t, contiguous,
                          term_same(t, heap_position(a->mc, buffer->cells[stride]), expected));
  }
  machine_hazard_if(a->mc, HAZARD_COPYING_RESHAPE, term_not(t, contiguous));
  if (contiguous == TERM_TRUE)
    return buffer;
  return sym_select(a->mc, contiguous, buffer, heap_new_buffer(a->mc, contents(a, 0)));
}

static void note_overlap(const ArrayOp *a) {
  const Sym *target = a->operands[0], *source = a->operands[1];
  for (uint32_t i = 0; i < target->count; i++) {
    TermId position = heap_position(a->mc, target->cells[i]);
    for (uint32_t j = 0; j < source->count; j++)
      machine_hazard_if(a->mc, HAZARD_OVERLAPPING_WRITE,
                        term_same(a->t, position, heap_position(a->mc, source->cells[j])));
  }
}

static void write_cells(const ArrayOp *a, const Sym *addresses, const Sym *cells) {
  for (uint32_t i = 0; i < addresses->count; i++)
    heap_write(a->mc, addresses->cells[i], (Contents){.cell = cells->cells[i]});
}

static void write_all(const ArrayOp *a) {
  if (a->mc->watched & HAZARD_OVERLAPPING_WRITE && operand_type(a, 1)->kind == TYPE_BUFFER)
    note_overlap(a);
  write_cells(a, a->operands[0],
              a->op->kind == OP_INPLACE ? elementwise(a, a->op->attrs.combine) : stretched(a, 1));
}

static const Sym *record(const ArrayOp *a, bool is_draw, const Sym *value) {
  VEC_PUSH(a->mc->arena, &a->mc->trace,
           (Traced){machine_reached(a->mc), is_draw, a->result, value});
  return value;
}

static TermId mix(Terms *t, TermId bits, int64_t shift) {
  return term_op(t, OP_XOR, bits, term_op(t, OP_USHR, bits, term_i64(t, shift)));
}

static const Sym *draw(const ArrayOp *a) {
  Terms *t = a->t;
  Elem elem = a->result->elem;
  const Sym *result = NULL;
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  TermId address = term_i64(t, STREAM_ADDRESS), state = heap_read(a->mc, address).cell;
  for (uint32_t i = 0; i < result->count; i++) {
    state = term_op(t, OP_ADD, state, term_const(t, ELEM_I64, 0x9e3779b97f4a7c15));
    TermId bits = mix(t, state, 30);
    bits = mix(t, term_op(t, OP_MUL, bits, term_const(t, ELEM_I64, 0xbf58476d1ce4e5b9)), 27);
    bits = mix(t, term_op(t, OP_MUL, bits, term_const(t, ELEM_I64, 0x94d049bb133111eb)), 31);
    if (elem == ELEM_BOOL)
      bits = term_op(t, OP_AND, bits, term_i64(t, 1));
    else if (elem_is_float(elem))
      bits = term_op(t, OP_USHR, bits, term_i64(t, 56));
    out[i] = term_convert(t, OP_CONVERT, elem, bits);
    if (elem_is_float(elem))
      out[i] = term_op(t, OP_MUL, out[i], term_const(t, elem, float_cell(elem, 1.0 / 256)));
  }
  heap_write(a->mc, address, (Contents){.cell = state});
  return record(a, true, result);
}

static const Sym *listed_cells(const ArrayOp *a) {
  const Sym *result = NULL;
  TermId *out = sym_new_cells(a->mc, a->result->cell_count, &result);
  for (uint32_t i = 0; i < result->count; i++)
    out[i] = a->op->kind == OP_CONST ? term_const(a->t, a->result->elem, const_cells(a->op)[i])
                                     : a->operands[i]->cells[0];
  return result;
}

// The elements of a result that is no view.
static const Sym *computed(const ArrayOp *a) {
  switch (op_table[a->op->kind].rule) {
  case RULE_CONST:
  case RULE_FROM_ELEMENTS:
    return listed_cells(a);
  case RULE_MATMUL:
    return matmul(a);
  case RULE_REDUCE:
  case RULE_ALL_REDUCE:
    return reduce(a);
  case RULE_RESHAPE:
  case RULE_COPY:
  case RULE_TO_TENSOR:
  case RULE_TO_BUFFER:
    return contents(a, 0);
  case RULE_TRANSPOSE:
    return transposed(a, contents(a, 0));
  case RULE_BROADCAST:
  case RULE_ALLOC:
    return stretched(a, 0);
  case RULE_CONCAT:
  case RULE_CONCAT_LIST:
    return concat(a);
  case RULE_EXTRACT:
  case RULE_EXTRACT_SLICE: {
    const Sym *block = take_block(a, &a->result->shape);
    return a->op->kind == OP_LOAD ? heap_read_buffer(a->mc, block) : block;
  }
  case RULE_INSERT:
  case RULE_INSERT_SLICE:
    return insert_block(a);
  case RULE_RAND:
    return draw(a);
  default:
    return elementwise(a, a->op->kind);
  }
}

bool machine_run_cells(Machine *mc, const Op *op, const Sym *const *operands, const Sym **result) {
  const ArrayOp *a =
      &(ArrayOp){mc, mc->terms, op, operands,
                 value_type(mc->module, op->result_count ? op->results[0] : op->operands[0])};
  switch (op->kind) {
  case OP_VIEW_SLICE:
    *result = take_block(a, &a->result->shape);
    break;
  case OP_VIEW_INDEX:
    *result = view_index(a);
    break;
  case OP_VIEW_TRANSPOSE:
    *result = transposed(a, operands[0]);
    break;
  case OP_VIEW_RESHAPE:
    *result = view_reshape(a);
    break;
  case OP_STORE:
    write_cells(a, take_block(a, &(Shape){0}), operands[1]);
    break;
  case OP_INPLACE:
  case OP_FILL:
  case OP_COPY_INTO:
    write_all(a);
    break;
  case OP_PRINT:
    record(a, false, contents(a, 0));
    break;
  default: {
    const Sym *cells = computed(a);
    if (!cells)
      return false;
    *result = a->result->kind == TYPE_BUFFER ? heap_new_buffer(mc, cells) : cells;
  }
  }
  return true;
}
