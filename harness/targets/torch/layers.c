// The layers and indexing functions of PyTorch that are a tree of our ops; see library.c.
#include "harness/targets/torch/layers.h"
#include "harness/gen/models/library.h"

#include <math.h>

// Floats, with sizes that are known and not 0, and one type throughout.
static bool is_plain(const Module *m, const Call *call) {
  Elem elem = result_of(m, call, 0)->elem;
  for (uint32_t i = 0; i < call->match.op_count; i++) {
    const Op *op = call->match.ops[i];
    for (uint32_t k = 0; k < op->operand_count; k++) {
      const Type *type = value_type(m, op->operands[k]);
      if (!type->cell_count ||
          ((elem_is_float(type->elem) || type_is_array(type)) && type->elem != elem))
        return false;
    }
  }
  return elem_is_float(elem) && result_of(m, call, 0)->cell_count;
}

static bool swaps_last_axes(const Module *m, const Op *transpose) {
  uint32_t rank = value_type(m, transpose->results[0])->shape.rank;
  for (uint32_t axis = 0; axis + 2 < rank; axis++)
    if (transpose->attrs.perm[axis] != axis)
      return false;
  return rank > 1 && transpose->attrs.perm[rank - 1] == rank - 2;
}

static bool is_linear(const Module *m, Call *call) {
  const Letters *at = &call->match.at;
  const Shape *weights = &value_type(m, at->w)->shape;
  return is_plain(m, call) && weights->rank == 2 &&
         swaps_last_axes(m, call->match.ops[call->match.op_count - 1]) &&
         (!at->y || shapes_equal(&value_type(m, at->y)->shape, &(Shape){1, {weights->dims[0]}}));
}

static bool keeps_inner_shape(const Module *m, Call *call) {
  return is_plain(m, call) && result_of(m, call, 0) == result_of(m, call, 1);
}

static bool is_attention(const Module *m, Call *call) {
  const Letters *at = &call->match.at;
  const Shape *queries = &value_type(m, at->x)->shape;
  const Shape *others[] = {&value_type(m, at->y)->shape, &value_type(m, at->z)->shape};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (others[i]->rank != queries->rank ||
        memcmp(others[i]->dims, queries->dims, (queries->rank - 2) * sizeof *queries->dims) != 0)
      return false;
  return is_plain(m, call) && axis_of(call, 1) == queries->rank - 1 &&
         swaps_last_axes(m, call->match.ops[4]);
}

static bool is_scaled_norm(const Module *m, Call *call) {
  const Letters *at = &call->match.at;
  Shape row = value_type(m, at->x)->shape;
  for (uint32_t axis = 0; axis < axis_of(call, call->match.op_count - 1); axis++)
    row = shape_without_axis(&row, 0);
  return is_plain(m, call) && shapes_equal(&value_type(m, at->y)->shape, &row) &&
         (!at->z || shapes_equal(&value_type(m, at->z)->shape, &row));
}

// Whether the op stands a row up along the channels of the call's result.
static bool makes_channels(const Module *m, const Call *call, uint32_t op) {
  const Shape *image = &result_of(m, call, 0)->shape, *column = &result_of(m, call, op)->shape;
  const Shape *row = &value_type(m, call->match.ops[op]->operands[0])->shape;
  return column->rank + 1 == image->rank && column->dims[0] == image->dims[1] &&
         shapes_equal(row, &(Shape){1, {image->dims[1]}});
}

static bool is_biased_conv(const Module *m, Call *call) {
  return keeps_inner_shape(m, call) && makes_channels(m, call, 2);
}

static Term biased_conv(Emitter *e, const Call *call) {
  return torch_conv_with_bias(e, call->match.ops[1], e->terms[call->match.at.y]);
}

static bool is_batch_norm(const Module *m, Call *call) {
  return is_plain(m, call) && result_of(m, call, 0) == result_of(m, call, 2) &&
         axis_of(call, 2) == 1 && makes_channels(m, call, 3) && makes_channels(m, call, 4);
}

static Term batch_norm(Emitter *e, const Call *call) {
  const ValueId *x = call->match.ops[2]->operands;
  return torch_call_with(e, call, F "batch_norm($6, $2, $3, eps=$7)",
                         torch_join(e, TERM_LIST(e->terms[x[0]], e->terms[x[1]], e->terms[x[2]])),
                         torch_as_number(e, x[3]));
}

static bool is_group_norm(const Module *m, Call *call) {
  const Type *image = value_type(m, call->match.at.x);
  const Shape *groups = &result_of(m, call, 1)->shape;
  call->number = groups->dims[1];
  if (groups->dims[1] == image->shape.dims[1] && groups->dims[2] > 1 && image->shape.rank > 2)
    call->python = F "instance_norm($1, eps=$5)";
  return is_plain(m, call) && result_of(m, call, 0) == image && image->shape.rank > 1 &&
         groups->rank == 3 && axis_of(call, 1) == 2 && groups->dims[0] == image->shape.dims[0] &&
         image->shape.dims[1] % groups->dims[1] == 0;
}

// Whether the op puts back the axis that the next has folded away.
static bool keeps_axis(const Module *m, const Call *call, uint32_t op) {
  Shape shape = value_type(m, call->match.at.x)->shape;
  shape.dims[axis_of(call, op + 1)] = 1;
  return shapes_equal(&shape, &result_of(m, call, op)->shape);
}

static bool is_variance(const Module *m, Call *call) {
  call->number = axis_of(call, 0);
  return is_plain(m, call) && axis_of(call, 0) == axis_of(call, 4) && keeps_axis(m, call, 3);
}

static bool is_kept_fold(const Module *m, Call *call) {
  static const char *const folds[OP_KIND_COUNT] = {[OP_ADD] = "$1.sum($8, keepdim=True)",
                                                   [OP_MIN] = "$1.amin($8, keepdim=True)",
                                                   [OP_MAX] = "$1.amax($8, keepdim=True)"};
  const Op *fold = call->match.ops[1];
  call->number = (int64_t)axis_of(call, 1) - value_type(m, call->match.at.x)->shape.rank;
  call->python = fold->kind == OP_MEAN ? "$1.mean($8, keepdim=True)" : folds[fold->attrs.combine];
  return call->python && is_plain(m, call) && keeps_axis(m, call, 0);
}

static bool is_fold(const Module *m, Call *call) {
  static const char *const folds[OP_KIND_COUNT] = {
      [OP_ADD] = "$1.sum($8)", [OP_MIN] = "$1.min($8).values", [OP_MAX] = "$1.max($8).values"};
  call->number = axis_of(call, 0);
  call->python = folds[call->match.ops[0]->attrs.combine];
  return call->python && is_plain(m, call);
}

static bool is_top(const Module *m, Call *call) {
  const Op *slice = call->match.ops[0];
  uint32_t axis = axis_of(call, 1);
  Shape shape = value_type(m, call->match.at.x)->shape;
  call->number = axis;
  shape.dims[axis] = result_of(m, call, 0)->shape.dims[axis];
  for (uint32_t i = 1; i < slice->operand_count; i++)
    if (!value_op_if(m, slice->operands[i], OP_CONST) ||
        ir_op(m, value_op(m, slice->operands[i]))->attrs.cell)
      return false;
  return is_plain(m, call) && axis == axis_of(call, 2) &&
         shapes_equal(&shape, &result_of(m, call, 0)->shape);
}

static Term top(Emitter *e, const Call *call) {
  Term count = torch_int(e, result_of(e->m, call, 0)->shape.dims[call->number]);
  return torch_call_with(e, call, "$1.topk($6, $8).values", count, "");
}

// The elements of each window, if it slides over the 1 to 3 sides of an image; else 0.
static uint32_t window_cells(const Module *m, const Call *call, OpKind combine) {
  const Op *pool = call->match.ops[call->match.op_count - 1];
  const Type *image = value_type(m, call->match.at.x);
  const Window *w = pool->attrs.window;
  uint32_t rank = image->shape.rank, cells = 1;
  if (!is_plain(m, call) || pool->attrs.combine != combine || rank < 3 || rank > 5 ||
      (rank == 5 && elem_bits(image->elem) < 32))
    return 0;
  for (uint32_t axis = 0; axis < rank; axis++) {
    if (w->low[axis] != w->high[axis] || w->low[axis] < 0 || w->low[axis] > w->size[axis] / 2 ||
        w->dilation[axis] != 1 || (uint32_t)w->size[axis] > image->shape.dims[axis] ||
        (axis < 2 && (w->size[axis] > 1 || w->stride[axis] > 1)))
      return 0;
    cells *= w->size[axis];
  }
  return cells;
}

static bool is_max_pool(const Module *m, Call *call) {
  return window_cells(m, call, OP_MAX);
}

static bool is_average(const Module *m, Call *call) {
  uint32_t cells = window_cells(m, call, OP_ADD);
  return cells && number_k(m, call) == cells;
}

static bool is_adaptive_average(const Module *m, Call *call) {
  uint32_t cells = window_cells(m, call, OP_ADD);
  const Window *w = call->match.ops[1]->attrs.window;
  const Shape *image = &value_type(m, call->match.at.x)->shape;
  for (uint32_t axis = 0; axis < image->rank; axis++)
    if (w->low[axis] || w->stride[axis] != w->size[axis] || image->dims[axis] % w->size[axis])
      return false;
  return cells && fma(number_k(m, call), cells, -1) == 0;
}

static Term pool(Emitter *e, const Call *call) {
  const Window *w = call->match.ops[call->match.op_count - 1]->attrs.window;
  const Shape *result = &result_of(e->m, call, 0)->shape;
  uint32_t sides = result->rank - 2;
  const int32_t *lists[] = {w->size, w->stride, w->low};
  Term terms[COUNT_OF(lists)];
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    terms[i] = torch_ints(e, (const uint32_t *)lists[i] + 2, sides);
  Term arguments = call->match.ops[0]->kind == OP_MUL ? torch_ints(e, result->dims + 2, sides)
                                                      : torch_join(e, (Terms){terms, 3});
  return torch_call_with(e, call, call->python, torch_int(e, sides), arguments);
}

static bool is_resampling(const Module *m, Call *call) {
  Resampling found;
  call->absorbs_y = true;
  return resampling_find(m, call->match.ops[0], &found);
}

static bool is_diagonal(const Module *m, Call *call) {
  Resampling r;
  const Shape *whole = &value_type(m, call->match.at.x)->shape;
  call->absorbs_y = true;
  if (!resampling_find(m, call->match.ops[0], &r) || r.kind != RESAMPLE_STRIDE || whole->rank < 2)
    return false;
  Shape rest = shape_without_axis(whole, whole->rank - 1);
  return r.axis + 2 == whole->rank && r.amount == r.length + 1 &&
         whole->dims[whole->rank - 1] == r.length && rest.dims[r.axis] == r.length &&
         shapes_equal(&rest, &result_of(m, call, 0)->shape);
}

// `own` for the resampled axis and `other` for the rest, from axis `first` on.
static Term each_axis(Emitter *e, const Resampling *r, uint32_t first, bool backwards, Term own,
                      Term other) {
  uint32_t rank = r->type->shape.rank;
  Term items[MAX_RANK];
  for (uint32_t axis = first; axis < rank; axis++)
    items[backwards ? rank - 1 - axis : axis - first] = axis == r->axis ? own : other;
  return torch_join(e, (Terms){items, rank - first});
}

static Term resampling(Emitter *e, const Call *call) {
  Resampling r;
  resampling_find(e->m, call->match.ops[0], &r);
  uint32_t from = r.type->shape.dims[r.axis];
  Term axis = torch_int(e, r.axis), times = torch_int(e, r.length / from);
  Term amount = torch_int(e, r.amount);
  switch (r.kind) {
  case RESAMPLE_NEAREST:
    amount = arena_printf(e->arena, "%.2f", r.amount / 4.0);
    return torch_call_with(e, call, F "interpolate($1, scale_factor=[$6])",
                           each_axis(e, &r, 2, false, amount, "1.0"), "");
  case RESAMPLE_INTERLEAVE:
    return torch_call_with(e, call, "$1.repeat_interleave($6, $7)", times, axis);
  case RESAMPLE_TILE:
    return torch_call_with(e, call, "$1.repeat($6)", each_axis(e, &r, 0, false, times, "1"), "");
  case RESAMPLE_ROLL:
    return torch_call_with(e, call, "$1.roll($6, $7)", amount, axis);
  case RESAMPLE_STRIDE:
    amount = arena_printf(e->arena, "::%u", r.amount);
    return torch_call_with(e, call, "$1[$6]", each_axis(e, &r, 0, false, amount, ":"), "");
  default:
    amount = torch_pair(e, amount, torch_int(e, r.length - from - r.amount));
    return torch_call_with(e, call, F "pad($1, [$6], \"$7\")",
                           each_axis(e, &r, 2, true, amount, "0, 0"),
                           r.kind == RESAMPLE_REFLECT ? "reflect" : "replicate");
  }
}

// In these, $6 is the indices, and $7 a `:` for each axis before theirs.
static bool is_indexed(const Module *m, Call *call) {
  static const char *const combined[OP_KIND_COUNT] = {
      [OP_ADD] = "$1.scatter_add(-1, $6.expand_as($3), $3)",
      [OP_MIN] = "$1.scatter_reduce(-1, $6.expand_as($3), $3, \"amin\")",
      [OP_MAX] = "$1.scatter_reduce(-1, $6.expand_as($3), $3, \"amax\")"};
  const Op *op = call->match.ops[0];
  const Type *array = value_type(m, call->match.at.x), *indices = value_type(m, call->match.at.y);
  uint32_t axis = axis_of(call, 0);
  bool is_row = indices->shape.rank == 1, is_last = is_row && axis + 1 == array->shape.rank;
  call->number = axis;
  if (op->kind == OP_SCATTER_REDUCE)
    call->python = is_last ? combined[op->attrs.combine] : NULL;
  else if (call->match.at.k)
    call->python = is_row && array->elem != ELEM_BOOL ? "$1.index_fill($8, $6, $5)" : NULL;
  else if (op->kind == OP_SCATTER)
    call->python = is_last ? "$1.scatter(-1, $6.expand_as($3), $3)"
                   : !axis ? "$1.index_put([$6], $3)"
                           : NULL;
  else if (!axis && array->shape.rank == 2 && elem_is_float(array->elem))
    call->python = F "embedding($6, $1)";
  else
    call->python = is_last  ? "$1.gather(-1, $6.expand(*$1.shape[:-1], -1))"
                   : is_row ? NULL
                            : "$1[$7$6]";
  return call->python && array->cell_count && indices->cell_count && indices->shape.rank;
}

static Term indexed(Emitter *e, const Call *call) {
  return torch_call_with(e, call, call->python, torch_indices(e, call->match.ops[0]),
                         &":, :, :, :, :, :, :, "[3 * (MAX_RANK - 1 - call->number)]);
}

static bool is_masked_fill(const Module *m, Call *call) {
  const Type *result = result_of(m, call, 0);
  return result == value_type(m, call->match.at.x) && result->cell_count &&
         result->elem != ELEM_BOOL;
}

static bool is_logical(const Module *m, Call *call) {
  return result_of(m, call, 0)->elem == ELEM_BOOL;
}

static bool is_row(const Module *m, Call *call) {
  return result_of(m, call, 0)->shape.rank == 1;
}

// The layout of a copy means nothing, so it chooses among the functions that change nothing.
static bool is_identity(const Module *m, Call *call) {
  static const char *const identities[MODEL_LAYOUT_COUNT] = {
      NULL, "$1.contiguous()", "$1.detach()", "torch.native_dropout($1, 0.0, False)[0]",
      "torch.empty_strided($1.shape, $6, dtype=$1.dtype).copy_($1)"};
  call->python = identities[call->match.ops[0]->attrs.layout % MODEL_LAYOUT_COUNT];
  return call->python && is_plain(m, call);
}

// $6 is the strides of a column-major array.
static Term identity(Emitter *e, const Call *call) {
  const Shape *shape = &result_of(e->m, call, 0)->shape;
  uint32_t strides[MAX_RANK];
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    strides[axis] = axis ? strides[axis - 1] * shape->dims[axis - 1] : 1;
  return torch_call_with(e, call, call->python, torch_ints(e, strides, shape->rank), "");
}

const Layer torch_layers[] = {
    {"(add (batch_matmul x (transpose w)) y)", is_linear, .python = F "linear($1, $0, $2)"},
    {"(add (matmul x (transpose w)) y)", is_linear, .python = F "linear($1, $0, $2)"},
    {"(add z (matmul x y))", keeps_inner_shape, .python = "$3.addmm($1, $2)"},
    {"(batch_matmul (softmax (mul k (batch_matmul x (transpose y)))) z)", is_attention,
     .python = F "scaled_dot_product_attention($1, $2, $3, scale=$5)"},
    {"(batch_matmul x (transpose w))", is_linear, .python = F "linear($1, $0)"},
    {"(add (mul (layer_norm x k) y) z)", is_scaled_norm,
     .python = F "layer_norm($1, $2.shape, $2, $3, $5)"},
    {"(mul (rms_norm x k) y)", is_scaled_norm, .python = F "rms_norm($1, $2.shape, $2, $5)"},
    {"(add (mul (batch_norm ...) (reshape y)) (reshape z))", is_batch_norm, .write = batch_norm},
    {"(add (conv ...) (reshape y))", is_biased_conv, .write = biased_conv},
    {"(reshape (layer_norm (reshape x) k))", is_group_norm,
     .python = "torch.group_norm($1, $8, eps=$5)"},
    {"(mean (pow (sub x (reshape (mean x))) 2))", is_variance,
     .python = "$1.var($8, correction=0)"},
    {"(reshape (mean x))", .fits = is_kept_fold},
    {"(reshape (reduce x))", .fits = is_kept_fold},
    {"(reduce x)", .fits = is_fold},
    {"(extract_slice (flip (sort x)) ...)", is_top, .write = top},
    {"(pool x -inf)", is_max_pool, F "max_pool$6d($1, $7)", pool},
    {"(div (pool x 0) k)", is_average, F "avg_pool$6d($1, $7)", pool},
    {"(mul (pool x 0) k)", is_adaptive_average, F "adaptive_avg_pool$6d($1, $7)", pool},
    {"(gather (reshape x) y)", is_diagonal, .python = "$1.diagonal(0, -2, -1)"},
    {"(gather x y)", is_resampling, .write = resampling},
    {"(gather x y)", is_indexed, .write = indexed},
    {"(scatter x y (broadcast k))", is_indexed, .write = indexed},
    {"(scatter x y z)", is_indexed, .write = indexed},
    {"(scatter_reduce x y z)", is_indexed, .write = indexed},
    {"(select y k x)", is_masked_fill, .python = "$1.masked_fill($2, $5)"},
    {"(and x y)", is_logical, .python = "$1.logical_and($2)"},
    {"(or x y)", is_logical, .python = "$1.logical_or($2)"},
    {"(xor x y)", is_logical, .python = "$1.logical_xor($2)"},
    {"(not x)", is_logical, .python = "$1.logical_not()"},
    {"(reshape x ...)", is_row, .python = "$1.flatten()"},
    {"(copy x)", is_identity, .write = identity},
    {0},
};
