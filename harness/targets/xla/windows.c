// The ops that move a window over an array, or pad one.
#include "harness/targets/xla/emit.h"
#include "oracle/arithmetic.h"

// The attributes that reduce_window and convolution share, but for the name of the dilations.
static const char *movement(HloEmitter *e, const Window *w, const char *dilations, uint32_t first,
                            uint32_t rank) {
  Text text = {.arena = e->arena};
  text_printf(&text, "window_strides = array<i64: %s>, %s = array<i64: %s>, padding = dense<[",
              hlo_entries(e, w->stride, first, rank, 0), dilations,
              hlo_entries(e, w->dilation, first, rank, 0));
  for (uint32_t axis = first; axis < rank; axis++)
    text_printf(&text, "%s[%d, %d]", axis > first ? ", " : "", w->low[axis], w->high[axis]);
  text_printf(&text, "]> : tensor<%ux2xi64>", rank - first);
  return text_string(&text);
}

HloValue hlo_fold_windows(HloEmitter *e, const Op *op, const Window *window, const Shape *result) {
  const Type *from = value_type(e->m, op->operands[0]);
  const HloSpelling *spelling = &hlo_spellings[op->attrs.combine];
  bool is_unsigned = spelling->is_unsigned;
  Elem elem = from->elem;
  HloValue x = hlo_with_sign(e, e->values[op->operands[0]], &from->shape, elem, is_unsigned);
  HloValue start = hlo_scalar(e, elem, oracle_neutral(op->attrs.combine, elem));
  start = hlo_with_sign(e, start, &(Shape){0}, elem, is_unsigned);
  const char *attributes = arena_printf(e->arena, "window_dimensions = array<i64: %s>, %s",
                                        hlo_entries(e, window->size, 0, result->rank, 0),
                                        movement(e, window, "window_dilations", 0, result->rank));
  HloValue folded = hlo_generic(e, hlo_array_type(e, result, elem, is_unsigned), "reduce_window",
                                attributes, spelling->head, start.type, HLO_VALUES(x, start));
  return hlo_with_sign(e, folded, result, elem, false);
}

// StableHLO may use a start value any number of times, so ours joins afterwards.
HloValue hlo_pool(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *to = value_type(e->m, op->results[0]);
  if (to->shape.rank)
    x[0] = hlo_fold_windows(e, op, op->attrs.window, &to->shape);
  const Op *start = value_op_if(e->m, op->operands[1], OP_CONST);
  if (start && start->attrs.cell == oracle_neutral(op->attrs.combine, to->elem))
    return x[0];
  x[1] = hlo_stretch(e, x[1], &(Shape){0}, &to->shape, to->elem);
  return hlo_apply(e, op->attrs.combine, &to->shape, to->elem, to->elem, x, 2);
}

// As JAX writes it: each window ends at its element, and is as long as the axis.
HloValue hlo_scan(HloEmitter *e, const Op *op, HloValue *x) {
  const Shape *shape = &value_type(e->m, op->results[0])->shape;
  int32_t length = (int32_t)shape->dims[op->attrs.axis];
  if (!length)
    return *x;
  Window window = window_default();
  window.size[op->attrs.axis] = length;
  window.low[op->attrs.axis] = length - 1;
  return hlo_fold_windows(e, op, &window, shape);
}

HloValue hlo_pad(HloEmitter *e, const Op *op, HloValue *x) {
  const Window *w = op->attrs.window;
  uint32_t rank = value_type(e->m, op->results[0])->shape.rank;
  const char *widths = arena_printf(
      e->arena, ", low = [%s], high = [%s], interior = [%s]", hlo_entries(e, w->low, 0, rank, 0),
      hlo_entries(e, w->high, 0, rank, 0), hlo_entries(e, w->stride, 0, rank, -1));
  return hlo_op(e, hlo_type(e, value_type_id(e->m, op->results[0])), "pad", widths, x, 2);
}

HloValue hlo_conv(HloEmitter *e, const Op *op, HloValue *x) {
  static const uint32_t axes[MAX_RANK] = {0, 1, 2, 3, 4, 5};
  const Shape *image = &value_type(e->m, op->operands[0])->shape;
  const Shape *weights = &value_type(e->m, op->operands[1])->shape;
  const char *spatial = hlo_numbers(e, axes, image->rank - 2);
  const char *attributes = arena_printf(
      e->arena,
      "dimension_numbers = #stablehlo.conv<[b, f, %s]x[o, i, %s]->[b, f, %s]>, %s, "
      "batch_group_count = 1 : i64, feature_group_count = %u : i64",
      spatial, spatial, spatial, movement(e, op->attrs.window, "rhs_dilation", 2, image->rank),
      image->dims[1] / weights->dims[1]);
  return hlo_generic(e, hlo_type(e, value_type_id(e->m, op->results[0])), "convolution", attributes,
                     NULL, NULL, x, 2);
}
