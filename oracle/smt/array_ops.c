// The ops that compute a scalar or a fresh array.
#include "oracle/smt/arrays.h"

#include <math.h>

static const Sym *elementwise(const Site *s) {
  const Sym *arrays[3] = {0};
  Shape shape = {0};
  for (uint32_t i = 0; i < s->op->operand_count; i++)
    if (!site_needs(s, shape_broadcast(&shape, s->operands[i]->shape, &shape)))
      return NULL;
  for (uint32_t i = 0; i < s->op->operand_count; i++)
    arrays[i] = site_stretched(s, i, &shape);
  return array_computed(s, s->op->kind, result_type(s, 0)->elem, arrays, s->op->operand_count);
}

static Cell combine(const Site *s, OpKind kind, Cell x, Cell y) {
  return machine_compute(s->mc, kind, s->op->attrs.flags, ELEM_NONE, (Cell[3]){x, y});
}

static const Sym *matmul(const Site *s) {
  const Sym *left = site_contents(s, 0), *right = site_contents(s, 1), *result = NULL;
  uint32_t inner = left->shape->dims[1], columns = right->shape->dims[1];
  if (!site_needs(s, inner == right->shape->dims[0]))
    return NULL;
  Cell *out = sym_new_cells(s->t, &(Shape){2, {left->shape->dims[0], columns}}, &result);
  for (uint32_t i = 0; i < result->count; i++) {
    out[i] = cell_of(term_const(s->t, result_type(s, 0)->elem, 0));
    for (uint32_t k = 0; k < inner; k++)
      out[i] = combine(s, OP_ADD, out[i],
                       combine(s, OP_MUL, left->cells[i / columns * inner + k],
                               right->cells[k * columns + i % columns]));
  }
  return result;
}

static uint64_t neutral(OpKind kind, Elem elem) {
  bool is_float = elem_is_float(elem);
  double greatest = elem_table[elem].has_infinity ? INFINITY : is_float ? elem_greatest(elem) : 0;
  switch (kind) {
  case OP_MUL:
    return cell_from_small(elem, 1);
  case OP_AND:
  case OP_UMIN:
    return UINT64_MAX;
  case OP_MIN:
  case OP_MINNUM:
    return is_float ? cell_from_double(elem, greatest) : int_greatest(elem);
  case OP_MAX:
  case OP_MAXNUM:
    return is_float ? cell_from_double(elem, -greatest) : ~int_greatest(elem);
  default:
    return 0;
  }
}

static const Sym *reduce(const Site *s) {
  const Sym *array = site_contents(s, 0), *result = NULL;
  const Attrs *attrs = &s->op->attrs;
  const Shape shape = shape_without_axis(array->shape, (uint32_t)attrs->axis);
  Elem elem = result_type(s, 0)->elem;
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(array->shape, strides);
  uint32_t count = array->shape->dims[attrs->axis], stride = strides[attrs->axis];
  Cell *out = sym_new_cells(s->t, &shape, &result);
  for (uint32_t i = 0; i < result->count; i++) {
    const Cell *first = array->cells + i / stride * stride * count + i % stride;
    out[i] = count ? *first : cell_of(term_const(s->t, elem, neutral(attrs->combine, elem)));
    for (size_t k = 1; k < count; k++)
      out[i] = combine(s, attrs->combine, out[i], first[k * stride]);
  }
  return result;
}

static const Sym *joined(const Site *s, const Sym *const *parts, uint32_t count) {
  uint64_t axis = s->op->attrs.axis;
  Shape shape = *parts[0]->shape;
  for (uint32_t i = 1; i < count; i++) {
    Shape part = *parts[i]->shape;
    shape.dims[axis] = min_u64(shape.dims[axis] + part.dims[axis], MAX_ARRAY_CELLS + 1);
    part.dims[axis] = shape.dims[axis];
    if (!site_needs(s, shapes_equal(&part, &shape)))
      return NULL;
  }
  const Sym *result = NULL;
  uint32_t strides[MAX_RANK], start = 0;
  shape_row_major_strides(&shape, strides);
  Cell *out = sym_new_cells(s->t, &shape, &result);
  for (uint32_t i = 0; i < count; i++) {
    const Sym *part = parts[i];
    if (part->view)
      part = buffer_load(s->mc, part, result_type(s, 0)->elem);
    for (uint32_t n = 0; n < part->count; n++)
      out[start + strided_index(part->shape, strides, n)] = part->cells[n];
    start += part->shape->dims[axis] * strides[axis];
  }
  return result;
}

static const Sym *concat_list(const Site *s) {
  Terms *t = s->t;
  const Sym *list = heap_read(s->mc, sym_term(s->operands[0])).held, *empty = NULL;
  const Type *part = ir_type(s->mc->module, operand_type(s, 0)->members[0]);
  const Shape *shape = &result_type(s, 0)->shape;
  uint32_t count = shape->dims[s->op->attrs.axis] / part->shape.dims[s->op->attrs.axis];
  TermId needed = term_i64(t, count);
  if (!machine_trap_if(s->mc, term_op(t, OP_LT, list->head, needed), END_LIST_INDEX, 0) ||
      list->count < count)
    return NULL;
  machine_hazard_if(s->mc, HAZARD_LONG_LIST, term_op(t, OP_GT, list->head, needed));
  if (count)
    return joined(s, list->items, count);
  sym_new_cells(t, shape, &empty);
  return empty;
}

static const Sym *extracted(const Site *s) {
  Shape shape;
  Block block;
  return site_shape(s, &shape) && block_place(s, &shape, 1, &block) ? block_take(s, &block) : NULL;
}

static const Sym *inserted(const Site *s) {
  const Sym *part = s->operands[1], *result = NULL;
  Block block;
  if (!block_place(s, part->shape, 2, &block))
    return NULL;
  Cell *out = sym_new_cells(s->t, s->operands[0]->shape, &result);
  memcpy(out, s->operands[0]->cells, result->count * sizeof *out);
  for (uint32_t i = 0; i < block.placements.count; i++) {
    const Placement placement = block.placements.at[i];
    terms_spend(s->t, part->count);
    for (uint32_t n = 0; n < part->count; n++) {
      Cell *cell = &out[placement.offset + strided_index(part->shape, block.strides, n)];
      *cell = cell_select(s->t, placement.when, part->cells[n], *cell);
    }
  }
  return result;
}

static const Sym *listed(const Site *s) {
  const Type *type = result_type(s, 0);
  const Sym *result = NULL;
  Cell *out = sym_new_cells(s->t, &type->shape, &result);
  for (uint32_t i = 0; i < result->count; i++)
    out[i] = s->op->kind == OP_CONST ? cell_of(term_const(s->t, type->elem, const_cells(s->op)[i]))
                                     : s->operands[i]->cells[0];
  return result;
}

static const Sym *in_new_shape(const Site *s) {
  Shape shape;
  if (!site_shape(s, &shape))
    return NULL;
  if (s->op->kind == OP_POISON)
    return sym_stretched(s->t, sym_of_cell(s->t, cell_poison(s->t, result_type(s, 0)->elem)),
                         &shape);
  if (s->op->kind == OP_BROADCAST)
    return site_stretched(s, 0, &shape);
  if (!site_needs(s, shape_cells(&shape) == s->operands[0]->count))
    return NULL;
  return sym_reshaped(s->t, site_contents(s, 0), &shape, NULL);
}

static const Sym *computed(const Site *s) {
  switch (op_table[s->op->kind].rule) {
  case RULE_CONST:
  case RULE_FROM_ELEMENTS:
    return listed(s);
  case RULE_UNARY:
  case RULE_BINARY:
  case RULE_TERNARY:
  case RULE_COMPARE:
  case RULE_SELECT:
  case RULE_CONVERT:
    return elementwise(s);
  case RULE_MATMUL:
    return matmul(s);
  case RULE_REDUCE:
    return reduce(s);
  case RULE_POISON:
  case RULE_BROADCAST:
  case RULE_RESHAPE:
    return in_new_shape(s);
  case RULE_COPY:
    return site_contents(s, 0);
  case RULE_TRANSPOSE:
    return array_transposed(s->t, site_contents(s, 0), s->op->attrs.perm);
  case RULE_CONCAT:
    return joined(s, s->operands, s->op->operand_count);
  case RULE_CONCAT_LIST:
    return concat_list(s);
  case RULE_EXTRACT:
  case RULE_EXTRACT_SLICE:
    return extracted(s);
  case RULE_INSERT:
  case RULE_INSERT_SLICE:
    return inserted(s);
  case RULE_DIM:
    split_need_size(s->mc->split, s->operands[0], (uint32_t)s->op->attrs.axis);
    return sym_of_term(s->t, term_i64(s->t, s->operands[0]->shape->dims[s->op->attrs.axis]));
  default:
    terms_decline(s->t, s->op->kind);
  }
}

bool machine_run_array_op(const Site *s) {
  const Type *type = result_type(s, 0);
  if (s->op->kind == OP_CAST) {
    s->results[0] = s->operands[0];
    return site_needs(s, shapes_agree(s->operands[0]->shape, &type->shape));
  }
  const Sym *result = computed(s);
  s->results[0] =
      result && type->kind == TYPE_BUFFER ? buffer_new(s->mc, type->elem, result, 0) : result;
  return result != NULL;
}
