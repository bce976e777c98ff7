// ATen's products, norms, folds and windows, as the trees that torch/layers.c writes as one call.
#include "harness/targets/torch/model/reader.h"

#include <math.h>

static ValueId number_at(AtenReader *r, size_t index) {
  return aten_operand(r, aten_arg(r, index), r->result->elem);
}

static ValueId product_of(AtenReader *r, ValueId a, ValueId b) {
  Shape shape = *aten_shape(r, a);
  const Shape *second = aten_shape(r, b);
  if (shape.rank < 2 || second->rank != shape.rank)
    return 0;
  shape.dims[shape.rank - 1] = second->dims[shape.rank - 1];
  return aten_shaped(r, shape.rank > 2 ? OP_BATCH_MATMUL : OP_MATMUL, OPERANDS(a, b), shape,
                     (Attrs){0});
}

static ValueId product(AtenReader *r, ValueId x) {
  return product_of(r, x, aten_tensor(r, aten_arg(r, 1)));
}

static ValueId scaled(AtenReader *r, ValueId x, size_t factor) {
  return aten_real(aten_arg(r, factor)) == 1 ? x : aten_binary(r, OP_MUL, number_at(r, factor), x);
}

static ValueId product_with_bias(AtenReader *r, ValueId bias) {
  ValueId a = aten_tensor(r, aten_arg(r, 1)), b = aten_tensor(r, aten_arg(r, 2));
  bias = scaled(r, bias, 3);
  return aten_binary(r, OP_ADD, bias, scaled(r, product_of(r, a, b), 4));
}

static ValueId hide_later_keys(AtenReader *r, ValueId scores) {
  const Shape *shape = aten_shape(r, scores);
  if (!scores)
    return 0;
  Shape square = {2, {shape->dims[shape->rank - 2], shape->dims[shape->rank - 1]}};
  TypeId type = type_shaped(&r->b.module->types, TYPE_TENSOR, ELEM_I64, square);
  ValueId queries = build_value(&r->b, OP_IOTA, type, NULL, 0, &(Attrs){.axis = 0});
  ValueId keys = build_value(&r->b, OP_IOTA, type, NULL, 0, &(Attrs){.axis = 1});
  ValueId is_later = aten_binary(r, OP_GT, keys, queries);
  return aten_op(r, OP_SELECT,
                 OPERANDS(is_later, aten_number(r, -INFINITY, r->result->elem), scores),
                 (Attrs){0});
}

// The arguments are queries, keys, values, dropout, is_causal, mask and scale.
static ValueId attention(AtenReader *r, ValueId queries) {
  uint32_t last = r->result->shape.rank - 1;
  double scale = json_is_null(aten_arg(r, 6)) ? 1 / sqrt(aten_shape(r, queries)->dims[last])
                                              : aten_real(aten_arg(r, 6));
  ValueId keys = aten_swap_axes(r, aten_tensor(r, aten_arg(r, 1)), last - 1, last);
  ValueId scores = product_of(r, queries, keys);
  scores = aten_binary(r, OP_MUL, aten_number(r, scale, r->result->elem), scores);
  if (json_is_true(aten_arg(r, 4)))
    scores = hide_later_keys(r, scores);
  if (!json_is_null(aten_arg(r, 5)))
    scores = aten_binary(r, OP_ADD, scores, number_at(r, 5));
  ValueId shares = aten_op(r, OP_SOFTMAX, &scores, 1, (Attrs){.axis = last});
  return product_of(r, shares, aten_tensor(r, aten_arg(r, 2)));
}

// Combines x with an argument, unless that is None. A row may be stood up along the channels.
static ValueId with_weights(AtenReader *r, OpKind kind, ValueId x, size_t index, bool of_channels) {
  if (json_is_null(aten_arg(r, index)))
    return x;
  ValueId weights = number_at(r, index);
  Shape column = shape_without_axis(&r->result->shape, 0);
  for (uint32_t axis = 1; axis < column.rank; axis++)
    column.dims[axis] = 1;
  return aten_binary(r, kind, x, of_channels ? aten_reshape(r, weights, column) : weights);
}

static ValueId scaled_and_shifted(AtenReader *r, ValueId x, size_t first, bool of_channels) {
  return with_weights(r, OP_ADD, with_weights(r, OP_MUL, x, first, of_channels), first + 1,
                      of_channels);
}

static ValueId layer_norm(AtenReader *r, ValueId x) {
  Attrs attrs = {.axis = r->result->shape.rank - json_array_size(aten_arg(r, 1))};
  x = aten_op(r, OP_LAYER_NORM, OPERANDS(x, number_at(r, 4)), attrs);
  return scaled_and_shifted(r, x, 2, false);
}

static ValueId group_norm(AtenReader *r, ValueId x) {
  uint32_t batch = r->result->shape.dims[0], groups = (uint32_t)json_integer_value(aten_arg(r, 6));
  if (!r->result->cell_count)
    return 0;
  x = aten_reshape(r, x, (Shape){3, {batch, groups, r->result->cell_count / batch / groups}});
  x = aten_op(r, OP_LAYER_NORM, OPERANDS(x, number_at(r, 7)), (Attrs){.axis = 2});
  return scaled_and_shifted(r, aten_reshape(r, x, r->result->shape), 1, true);
}

// The arguments are x, weights, bias, mean and variance. Epsilon is the last.
static ValueId batch_norm(AtenReader *r, ValueId x) {
  if (json_is_true(aten_arg(r, 5))) // it is training
    return 0;
  ValueId mean = number_at(r, 3), variance = number_at(r, 4);
  ValueId epsilon = number_at(r, json_array_size(r->args) - 1);
  x = aten_op(r, OP_BATCH_NORM, OPERANDS(x, mean, variance, epsilon), (Attrs){.axis = 1});
  return scaled_and_shifted(r, x, 1, true);
}

static ValueId along_axis(AtenReader *r, ValueId x) {
  OpKind kind = aten_is(r, "cumsum")     ? OP_SCAN
                : aten_is(r, "_softmax") ? OP_SOFTMAX
                                         : OP_LOG_SOFTMAX;
  Attrs attrs = {kind == OP_SCAN ? OP_ADD : 0, .axis = aten_axis(r, aten_arg(r, 1), x)};
  return aten_op(r, kind, OPERANDS(number_at(r, 0)), attrs);
}

// An argument is an axis or a list of them. None and the empty list stand for all.
static bool is_folded(const AtenReader *r, ValueId x, uint32_t axis) {
  const json_t *axes = aten_arg(r, aten_is(r, "linalg_vector_norm") ? 2 : 1);
  if (json_is_integer(axes))
    return aten_axis(r, axes, x) == axis;
  for (size_t i = 0; i < json_array_size(axes); i++)
    if (aten_axis(r, json_array_get(axes, i), x) == axis)
      return true;
  return !json_array_size(axes);
}

static ValueId fold_with(AtenReader *r, OpKind kind, OpKind combine, ValueId x) {
  ValueId folded = x;
  for (uint32_t axis = aten_shape(r, x)->rank; axis--;)
    if (is_folded(r, x, axis))
      folded = aten_op(r, kind, &folded, 1, (Attrs){combine, .axis = axis});
  return folded;
}

static ValueId fold(AtenReader *r, ValueId x) {
  (void)x;
  if (json_is_object(aten_arg(r, 1))) // the `max` of two tensors
    return 0;
  OpKind combine = aten_is(r, "sum")        ? OP_ADD
                   : aten_is(r, "amax max") ? OP_MAX
                   : aten_is(r, "amin min") ? OP_MIN
                   : aten_is(r, "any")      ? OP_OR
                                            : 0;
  return fold_with(r, combine ? OP_REDUCE : OP_MEAN, combine, number_at(r, 0));
}

static ValueId place_of_extreme(AtenReader *r, ValueId x) {
  if (json_is_null(aten_arg(r, 1)))
    x = aten_reshape(r, x, (Shape){1, {shape_cells(aten_shape(r, x))}});
  return fold_with(r, aten_is(r, "argmax") ? OP_ARGMAX : OP_ARGMIN, 0, x);
}

static ValueId variance(AtenReader *r, ValueId x) {
  Shape kept = *aten_shape(r, x);
  double count = 1;
  for (uint32_t axis = 0; axis < kept.rank; axis++) {
    count *= is_folded(r, x, axis) ? kept.dims[axis] : 1;
    kept.dims[axis] = is_folded(r, x, axis) ? 1 : kept.dims[axis];
  }
  double correction = json_is_null(aten_arg(r, 2)) ? 1 : aten_real(aten_arg(r, 2));
  Elem elem = r->result->elem;
  x = aten_binary(r, OP_SUB, x, aten_reshape(r, fold_with(r, OP_MEAN, 0, x), kept));
  x = aten_binary(r, OP_POW, x, aten_number(r, 2, elem));
  return correction == 0 ? fold_with(r, OP_MEAN, 0, x)
                         : aten_binary(r, OP_DIV, fold_with(r, OP_REDUCE, OP_ADD, x),
                                       aten_number(r, count - correction, elem));
}

// Only the Euclidean one.
static ValueId vector_norm(AtenReader *r, ValueId x) {
  if (aten_real(aten_arg(r, 1)) != 2)
    return 0;
  x = fold_with(r, OP_REDUCE, OP_ADD, aten_binary(r, OP_MUL, x, x));
  return aten_op(r, OP_SQRT, &x, 1, (Attrs){0});
}

// Sets the entries of the last so many axes. One number stands for all, and none for the default.
static void set_sides(const AtenReader *r, int32_t *entries, size_t index, uint32_t sides) {
  const json_t *list = aten_arg(r, index);
  size_t count = json_array_size(list);
  for (uint32_t side = 0; side < sides && (count || json_is_integer(list)); side++)
    entries[r->result->shape.rank - sides + side] =
        (int32_t)json_integer_value(count ? json_array_get(list, side % count) : list);
}

static const Window *with_padding(AtenReader *r, Window window, size_t index, uint32_t sides) {
  set_sides(r, window.low, index, sides);
  set_sides(r, window.high, index, sides);
  return arena_copy(r->arena, &window, sizeof window);
}

static ValueId convolution(AtenReader *r, ValueId x) {
  if (json_is_true(aten_arg(r, 6))) // it is transposed
    return 0;
  uint32_t sides = r->result->shape.rank - 2;
  Window window = window_default();
  set_sides(r, window.stride, 3, sides);
  set_sides(r, window.dilation, 5, sides);
  x = aten_shaped(r, OP_CONV, OPERANDS(x, aten_tensor(r, aten_arg(r, 1))), r->result->shape,
                  (Attrs){.window = with_padding(r, window, 4, sides)});
  return with_weights(r, OP_ADD, x, 2, true);
}

static ValueId pooled(AtenReader *r, ValueId x, OpKind combine, const Window *window) {
  ValueId start = aten_number(r, combine == OP_MAX ? -INFINITY : 0, r->result->elem);
  x = aten_op(r, OP_POOL, OPERANDS(x, start), (Attrs){combine, .window = window});
  return shapes_equal(aten_shape(r, x), &r->result->shape) ? x : 0; // ceil_mode may add a window
}

static ValueId averaged(AtenReader *r, ValueId x, const Window *window) {
  double cells = 1;
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    cells *= window->size[axis];
  x = pooled(r, x, OP_ADD, window);
  return aten_binary(r, OP_DIV, x, aten_number(r, cells, r->result->elem));
}

// The arguments are x, the size, the strides and the padding. A maximum then has its dilation, and
// an average ceil_mode, whether the padding counts, and its divisor.
static ValueId pool(AtenReader *r, ValueId x) {
  Window window = window_default();
  set_sides(r, window.size, 1, 2);
  set_sides(r, window.stride, 1, 2);
  set_sides(r, window.stride, 2, 2);
  if (aten_is(r, "avg_pool2d"))
    return json_is_true(aten_arg(r, 5)) && json_is_null(aten_arg(r, 6))
               ? averaged(r, x, with_padding(r, window, 3, 2))
               : 0;
  set_sides(r, window.dilation, 4, 2);
  return pooled(r, x, OP_MAX, with_padding(r, window, 3, 2));
}

static ValueId adaptive_average(AtenReader *r, ValueId x) {
  const Shape *from = aten_shape(r, x), *to = &r->result->shape;
  Window window = window_default();
  for (uint32_t axis = 0; axis < to->rank; axis++) {
    if (!x || !to->dims[axis] || from->dims[axis] % to->dims[axis])
      return 0;
    window.size[axis] = window.stride[axis] = (int32_t)(from->dims[axis] / to->dims[axis]);
  }
  return averaged(r, x, arena_copy(r->arena, &window, sizeof window));
}

const AtenOp aten_layers[] = {
    {"mm bmm", .read = product},
    {"addmm baddbmm", .read = product_with_bias},
    {"_scaled_dot_product_flash_attention_for_cpu", .read = attention},
    {"native_layer_norm", .read = layer_norm},
    {"native_group_norm", .read = group_norm},
    {"native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training",
     .read = batch_norm},
    {"_softmax _log_softmax cumsum", .read = along_axis},
    {"sum mean amax amin max min any", .read = fold},
    {"argmax argmin", .read = place_of_extreme},
    {"var", .read = variance},
    {"linalg_vector_norm", .read = vector_norm},
    {"convolution", .read = convolution},
    {"max_pool2d_with_indices avg_pool2d", .read = pool},
    {"_adaptive_avg_pool2d", .read = adaptive_average},
    {0},
};
