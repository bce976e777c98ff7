// Padding, convolution and pooling.
#include "harness/targets/torch/emit.h"
#include "oracle/arithmetic.h"

// Widths below 0 are left out, or those above 0 if `cuts`: PyTorch cuts before it pads.
static Term pad_ends(Emitter *e, Term array, const Window *w, uint32_t rank, Term number,
                     bool cuts) {
  TermVec widths = {0};
  bool is_needed = false;
  for (uint32_t i = 0; i < 2 * rank; i++) {
    int32_t width = (i % 2 ? w->high : w->low)[rank - 1 - i / 2];
    width = (width < 0) == cuts ? width : 0;
    is_needed |= width != 0;
    Term term = torch_int(e, width);
    VEC_PUSH(e->arena, &widths, term);
  }
  if (!is_needed)
    return array;
  return torch_function(e, "constant_pad_nd", TERM_LIST(array, torch_int_list(e, widths), number));
}

static Term every_nth(Emitter *e, Term array, uint32_t axis, int32_t step) {
  if (step == 1)
    return array;
  Text before = {.arena = e->arena};
  for (uint32_t i = 0; i < axis; i++)
    text_add(&before, ":, ");
  return torch_emit(e, TENSOR, "aten::slice($0, $1, #None, #None, $2)", "$0[$3::$2]",
                    TERMS(array, torch_int(e, axis), torch_int(e, step), text_string(&before)));
}

// max(0, (length + added) * factor / divisor + 1), with the division rounded down.
static Term count_places(Emitter *e, Term length, int64_t added, int32_t factor, int32_t divisor) {
  Term count = torch_int_op(e, OP_ADD, length, torch_int(e, added));
  if (factor > 1)
    count = torch_int_op(e, OP_MUL, count, torch_int(e, factor));
  if (divisor > 1)
    count = torch_emit(e, "int", "aten::floordiv($0, $1)", "$0 // $1",
                       TERMS(count, torch_int(e, divisor)));
  return torch_int_op(e, OP_MAX, torch_int_op(e, OP_ADD, count, torch_int(e, 1)), torch_int(e, 0));
}

// With `number` between its elements.
static Term spread(Emitter *e, ValueId array, const Window *w, Term number) {
  const Type *type = value_type(e->m, array);
  Term lengths[MAX_RANK];
  for (uint32_t axis = 0; axis < type->shape.rank; axis++) {
    lengths[axis] = torch_length(e, array, axis);
    if (w->stride[axis] > 1)
      lengths[axis] = count_places(e, lengths[axis], -1, w->stride[axis], 1);
  }
  Term dims = torch_list(e, "int[]", (Terms){lengths, type->shape.rank});
  Term whole = torch_filled(e, dims, number, type->elem), places = whole;
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    places = every_nth(e, places, axis, w->stride[axis]);
  torch_emit_effect(e, TENSOR, "aten::copy_($0, $1, #False)", "$0.copy_($1)",
                    TERMS(places, e->terms[array]));
  return whole;
}

static bool are_ones(const int32_t *list) {
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    if (list[axis] != 1)
      return false;
  return true;
}

Term torch_pad(Emitter *e, const Op *op) {
  const Type *type = value_type(e->m, op->operands[0]);
  const Window *w = op->attrs.window;
  Term number = torch_as_number(e, op->operands[1]);
  Term array =
      are_ones(w->stride) ? e->terms[op->operands[0]] : spread(e, op->operands[0], w, number);
  number = torch_numeric(e, number, type->elem);
  array = pad_ends(e, array, w, type->shape.rank, number, false);
  return pad_ends(e, array, w, type->shape.rank, number, true);
}

static int32_t reach_of(const Window *w, uint32_t axis) {
  return (w->size[axis] - 1) * w->dilation[axis] + 1;
}

// PyTorch refuses an axis that has no room for one window. Where that may be, the axis gets more
// padding, and trim() takes the windows that are too many off again.
static bool may_lack_room(const Emitter *e, const Op *op, uint32_t axis) {
  uint32_t places = value_type(e->m, op->results[0])->shape.dims[axis];
  return !places || places == DIM_DYNAMIC;
}

static bool is_trivial(const Window *w, uint32_t axis) {
  return w->size[axis] == 1 && w->stride[axis] == 1;
}

static Window with_room(const Emitter *e, const Op *op, Window w, uint32_t first) {
  for (uint32_t axis = first; axis < value_type(e->m, op->results[0])->shape.rank; axis++)
    if (may_lack_room(e, op, axis))
      w.high[axis] += reach_of(&w, axis);
  return w;
}

static Term trim(Emitter *e, const Op *op, Term array, const Window *w, uint32_t first) {
  for (uint32_t axis = first; axis < value_type(e->m, op->results[0])->shape.rank; axis++) {
    if (!may_lack_room(e, op, axis))
      continue;
    Term places =
        count_places(e, torch_length(e, op->operands[0], axis),
                     w->low[axis] + w->high[axis] - reach_of(w, axis), 1, w->stride[axis]);
    array =
        torch_function(e, "narrow", TERM_LIST(array, torch_int(e, axis), torch_int(e, 0), places));
  }
  return array;
}

static Term entries(Emitter *e, const int32_t *list, uint32_t first, uint32_t rank) {
  return torch_ints(e, (const uint32_t *)list + first, rank - first);
}

Term torch_conv(Emitter *e, const Op *op) {
  return torch_conv_with_bias(e, op, NULL);
}

Term torch_conv_with_bias(Emitter *e, const Op *op, Term bias) {
  const Type *image = value_type(e->m, op->operands[0]),
             *weights = value_type(e->m, op->operands[1]);
  Elem elem = value_type(e->m, op->results[0])->elem;
  uint32_t rank = image->shape.rank;
  Term x[2];
  for (uint32_t i = 0; i < COUNT_OF(x); i++) {
    x[i] = e->terms[op->operands[i]];
    if (value_type(e->m, op->operands[i])->elem != elem)
      x[i] = torch_convert(e, x[i], elem);
    if (elem_is_int(elem)) // of the integers, only int64 has every kind of convolution
      x[i] = torch_convert(e, x[i], ELEM_I64);
  }
  Window w = *op->attrs.window;
  memcpy(w.size + 2, weights->shape.dims + 2, (rank - 2) * sizeof *w.size);
  Window roomy = with_room(e, op, w, 2);
  if (memcmp(roomy.low, roomy.high, sizeof w.low) != 0 || !image->cell_count) {
    x[0] = pad_ends(e, x[0], &roomy, rank, torch_int(e, 0), false);
    memset(roomy.low, 0, sizeof roomy.low);
  }
  Term result = torch_function(
      e, arena_printf(e->arena, "conv%ud", rank - 2),
      TERM_LIST(x[0], x[1], bias ? bias : torch_word(e, "None"), entries(e, w.stride, 2, rank),
                entries(e, roomy.low, 2, rank), entries(e, w.dilation, 2, rank),
                torch_int(e, image->shape.dims[1] / weights->shape.dims[1])));
  result = trim(e, op, result, &w, 2);
  return elem_is_int(elem) ? torch_convert(e, result, elem) : result;
}

// Whether it is what max_pool2d or avg_pool2d does.
static bool pools_images(const Emitter *e, const Op *op) {
  const Type *from = value_type(e->m, op->operands[0]);
  const Window *w = op->attrs.window;
  uint32_t rank = from->shape.rank;
  bool fits =
      (rank == 3 || rank == 4) && elem_is_float(from->elem) && from->cell_count &&
      value_type(e->m, op->results[0])->cell_count &&
      (op->attrs.combine == OP_MAX || (op->attrs.combine == OP_ADD && are_ones(w->dilation)));
  for (uint32_t axis = 0; fits && axis < rank; axis++)
    fits = w->low[axis] == w->high[axis] && w->low[axis] <= w->size[axis] / 2 &&
           (axis + 2 >= rank || is_trivial(w, axis));
  return fits;
}

static Term pool_images(Emitter *e, const Op *op, uint32_t rank) {
  const Window *w = op->attrs.window;
  Term common = torch_join(
      e, TERM_LIST(e->terms[op->operands[0]], entries(e, w->size, rank - 2, rank),
                   entries(e, w->stride, rank - 2, rank), entries(e, w->low, rank - 2, rank)));
  if (op->attrs.combine == OP_ADD)
    return torch_emit(e, TENSOR, "aten::avg_pool2d($0, #False, #True, #1)",
                      "torch.nn.functional.avg_pool2d($0, divisor_override=1)", TERMS(common));
  return torch_function(
      e, "max_pool2d",
      TERM_LIST(common, entries(e, w->dilation, rank - 2, rank), torch_word(e, "False")));
}

// One axis after another: its windows become a last axis, which is folded away.
static Term fold_windows(Emitter *e, const Op *op, const Type *type) {
  const Window *w = op->attrs.window;
  uint32_t rank = type->shape.rank;
  Window roomy = with_room(e, op, *w, 0);
  Term neutral = torch_number(e, type->elem, oracle_neutral(op->attrs.combine, type->elem));
  Term array = pad_ends(e, e->terms[op->operands[0]], &roomy, rank,
                        torch_numeric(e, neutral, type->elem), false);
  for (uint32_t axis = 0; axis < rank; axis++) {
    if (is_trivial(w, axis))
      continue;
    Term arguments = torch_join(e, TERM_LIST(torch_int(e, axis), torch_int(e, reach_of(w, axis)),
                                             torch_int(e, w->stride[axis])));
    array = every_nth(e, torch_method(e, "unfold", array, arguments, ""), rank, w->dilation[axis]);
    array = torch_fold(e, op->attrs.combine, array, type->elem, rank, rank + 1,
                       (uint32_t)w->size[axis]);
  }
  return trim(e, op, array, w, 0);
}

Term torch_pool(Emitter *e, const Op *op) {
  const Type *type = value_type(e->m, op->operands[0]);
  Term folded =
      pools_images(e, op) ? pool_images(e, op, type->shape.rank) : fold_windows(e, op, type);
  const Op *start = value_op_if(e->m, op->operands[1], OP_CONST);
  if (start && start->attrs.cell == oracle_neutral(op->attrs.combine, type->elem))
    return folded;
  return torch_combine(e, op->attrs.combine, folded, torch_as_tensor(e, op->operands[1]));
}
