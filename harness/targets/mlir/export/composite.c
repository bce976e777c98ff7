// The composite ops for which MLIR has a form that passes look for. The others are expanded.
#include "harness/targets/mlir/export/parts.h"

static bool is_static_and_filled(const Shape *shape, uint32_t first_axis) {
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (!shape->dims[axis] || (axis >= first_axis && shape->dims[axis] == DIM_DYNAMIC))
      return false;
  return true;
}

static bool spells_pad(const Window *window, const Shape *shape) {
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (window->low[axis] < 0 || window->high[axis] < 0 ||
        (window->stride[axis] > 1 && !is_static_and_filled(shape, 0)))
      return false;
  return true;
}

// Only the first axis may be dynamic, and then the window leaves it alone.
static bool spells_window(const Module *m, const Op *op) {
  const Window *window = op->attrs.window;
  const Shape *shape = &value_type(m, op->operands[0])->shape;
  bool keeps_batch =
      window->size[0] == 1 && window->stride[0] == 1 && !window->low[0] && !window->high[0];
  return shape->rank && is_static_and_filled(shape, keeps_batch) &&
         is_static_and_filled(&value_type(m, op->results[0])->shape, keeps_batch) &&
         (op->kind == OP_POOL || is_static_and_filled(&value_type(m, op->operands[1])->shape, 0));
}

// A dynamic batch axis may stretch at run time, unless the other operand has none.
static bool spells_batch_matmul(const Shape *a, const Shape *b) {
  for (uint32_t i = 0; i < 2 && a->rank > 2 && b->rank > 2; i++)
    for (uint32_t axis = 0; axis + 2 < (i ? b : a)->rank; axis++)
      if ((i ? b : a)->dims[axis] == DIM_DYNAMIC)
        return false;
  return true;
}

bool mlir_spells_composite(const Module *m, const Op *op) {
  const Shape *shape = &value_type(m, op->operand_count ? op->operands[0] : 0)->shape;
  uint64_t style = mlir_style(m);
  if (style & SPELL_TOSA ? mlir_tosa_has_op(m, op)
                         : style & SPELL_VECTORS && mlir_is_vector_scan(m, op))
    return true;
  switch (op->kind) {
  case OP_IOTA:
  case OP_FLIP:
  case OP_GATHER:
  case OP_SOFTMAX:
    return true;
  case OP_PAD:
    return spells_pad(op->attrs.window, shape);
  case OP_CONV:
  case OP_POOL:
    return spells_window(m, op);
  case OP_BATCH_MATMUL:
    return spells_batch_matmul(shape, &value_type(m, op->operands[1])->shape);
  default:
    return false;
  }
}

static const Term *iota(Writer *w, const Op *op) {
  Elem elem = value_type(w->m, op->results[0])->elem;
  Sizes sizes = mlir_result_sizes(w, op), dynamic = {0};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (sizes.at[axis].from)
      dynamic.at[dynamic.rank++] = sizes.at[axis];
  const Term *result = mlir_name(w, term_sized(TYPE_TENSOR, elem, &sizes));
  Terms place = mlir_name_indices(w, sizes.rank);
  mlir_line(w, "$v = tensor.generate $Z {", result, &dynamic);
  mlir_line(w, "^bb0($P):", place);
  w->depth++;
  const Term *number = mlir_convert(w, place.at[op->attrs.axis], elem, false);
  mlir_line(w, "tensor.yield $v : $t", number, number);
  w->depth--;
  mlir_line(w, "} : $t", result);
  return result;
}

static const Term *last_index(Writer *w, const Term *x, uint32_t axis) {
  return mlir_size_value(w, mlir_combine_sizes(w, OP_SUB, size_of_axis(x, axis), size_fixed(1)));
}

static const Term *flip(Writer *w, const Term *x, uint32_t axis) {
  Sizes sizes = sizes_of(x);
  const Term *last = last_index(w, x, axis);
  Generic generic = {sizes.rank, sizes.rank, .target = mlir_blank(w, TYPE_TENSOR, x->elem, &sizes)};
  mlir_begin_generic(w, &generic);
  Terms place = mlir_loop_indices(w, sizes.rank);
  place.at[axis] = mlir_put_binary(w, OP_SUB, last, place.at[axis]);
  return mlir_end_generic(w, &generic, mlir_element(w, x, place));
}

static const Term *gather(Writer *w, const Term *x, const Term *indices, uint32_t axis) {
  uint32_t depth = indices->shape.rank;
  Sizes sizes = {.rank = x->shape.rank - 1 + depth};
  for (uint32_t i = 0; i < sizes.rank; i++)
    sizes.at[i] = i < axis           ? size_of_axis(x, i)
                  : i < axis + depth ? size_of_axis(indices, i - axis)
                                     : size_of_axis(x, i + 1 - depth);
  const Term *first = mlir_index(w, 0), *last = last_index(w, x, axis);
  Generic generic = {sizes.rank,
                     sizes.rank,
                     {&indices, 1},
                     {mlir_loop_names(w, axis, depth)},
                     .target = mlir_blank(w, TYPE_TENSOR, x->elem, &sizes)};
  const Term *index = mlir_convert(w, mlir_begin_generic(w, &generic)[0], ELEM_INDEX, false);
  Terms loops = mlir_loop_indices(w, sizes.rank), place = mlir_terms(w, x->shape.rank);
  index = mlir_put_binary(w, OP_MIN, mlir_put_binary(w, OP_MAX, index, first), last);
  for (uint32_t i = 0; i < place.count; i++)
    place.at[i] = i == axis ? index : loops.at[i < axis ? i : i - 1 + depth];
  return mlir_end_generic(w, &generic, mlir_element(w, x, place));
}

static const Term *softmax(Writer *w, const Term *x, uint32_t axis) {
  Sizes sizes = sizes_of(x);
  return mlir_named_linalg(w, "softmax", arena_printf(w->arena, "dimension(%u)", axis),
                           (Terms){&x, 1}, mlir_blank(w, TYPE_TENSOR, x->elem, &sizes));
}

const Term *mlir_export_composite(Writer *w, const Op *op, Terms x) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  switch (op->kind) {
  case OP_IOTA:
    return iota(w, op);
  case OP_FLIP:
    return flip(w, x.at[0], axis);
  case OP_GATHER:
    return gather(w, x.at[0], x.at[1], axis);
  case OP_SOFTMAX:
    return softmax(w, x.at[0], axis);
  case OP_PAD:
    return mlir_export_pad(w, op->attrs.window, x.at[0], x.at[1]);
  case OP_CONV:
    return mlir_export_conv(w, op, x);
  case OP_POOL:
    return mlir_export_pool(w, op, x);
  default:
    return mlir_export_matmul(w, op, x);
  }
}
