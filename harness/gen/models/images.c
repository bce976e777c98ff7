// The layers of convolutional nets, on [batch, channels, sides...].
#include "harness/gen/models/model.h"

enum { FIRST_SIDE = 2, STEPS_PER_TERM = 12 };

// A row with an element for each place along the axis, in a shape that broadcasts along it.
static ValueId along(Model *model, ValueId row, ValueId x, uint32_t axis) {
  Shape column = {model_shape(model, x)->rank - axis, {model_shape(model, x)->dims[axis]}};
  for (uint32_t i = 1; i < column.rank; i++)
    column.dims[i] = 1;
  return model_reshape(model, row, column);
}

static ValueId row_for(Model *model, ValueId x, uint32_t axis) {
  return model_weights(model, gen_type_of(model->g, x)->elem,
                       (Shape){1, {model_shape(model, x)->dims[axis]}});
}

static ValueId with_row(Model *model, OpKind kind, ValueId x, uint32_t axis) {
  return x ? model_binary(model, kind, x, along(model, row_for(model, x, axis), x, axis)) : 0;
}

static ValueId batch_norm(Model *model, ValueId x) {
  Gen *g = model->g;
  uint32_t axis = model_misses(model) ? model_shape(model, x)->rank - 1 : 1;
  ValueId mean = row_for(model, x, axis);
  ValueId variance = model_unary(model, OP_ABS, row_for(model, x, axis));
  variance = model_with_number(model, OP_ADD, variance, 0.5);
  double epsilon = model_misses(model) ? 0.25 : 1e-5;
  ValueId y;
  if (gen_allows_on(g, OP_BATCH_NORM, x) && !gen_one_in(g, 3)) {
    y = model_op(model, OP_BATCH_NORM,
                 (Values){4, {x, mean, variance, model_number(model, x, epsilon)}},
                 (Attrs){.axis = axis});
  } else {
    ValueId root = model_unary(model, OP_SQRT, model_with_number(model, OP_ADD, variance, epsilon));
    y = model_binary(model, OP_SUB, x, along(model, mean, x, axis));
    y = model_binary(model, OP_DIV, y, along(model, root, x, axis));
  }
  return with_row(model, OP_ADD, with_row(model, OP_MUL, y, axis), axis);
}

static ValueId group_norm(Model *model, ValueId x) {
  Shape shape = *model_shape(model, x);
  uint32_t groups = 1 + gen_below(model->g, shape.dims[1]);
  while (shape.dims[1] % groups)
    groups++;
  Shape grouped = {3, {shape.dims[0], groups, shape_cells(&shape) / shape.dims[0] / groups}};
  Values operands = {2, {model_reshape(model, x, grouped), model_number(model, x, 1e-3)}};
  return model_reshape(model, model_op(model, OP_LAYER_NORM, operands, (Attrs){.axis = 2}), shape);
}

// With the statistics of the batch itself.
static ValueId training_norm(Model *model, ValueId x) {
  Values operands = {2, {model_swap_axes(model, x, 0, 1), model_number(model, x, 1e-3)}};
  ValueId y = model_op(model, OP_LAYER_NORM, operands, (Attrs){.axis = 1});
  return y ? model_swap_axes(model, y, 0, 1) : 0;
}

static uint32_t shortest_side(const Shape *shape) {
  uint32_t side = UINT32_MAX;
  for (uint32_t axis = FIRST_SIDE; axis < shape->rank; axis++)
    side = min_u64(side, shape->dims[axis]);
  return side;
}

static ValueId convolve(Model *model, ValueId x) {
  Gen *g = model->g;
  Shape shape = *model_shape(model, x), kernel = shape;
  uint32_t groups = gen_one_in(g, 4) ? shape.dims[1] : 1, most = shape.rank > 4 ? 2 : 3;
  uint32_t size = 1 + gen_below(g, min_u64(shortest_side(&shape), most));
  kernel.dims[0] = groups > 1 ? groups : (uint32_t)gen_between(g, 2, 4);
  kernel.dims[1] /= groups;
  Window window = window_default();
  for (uint32_t axis = FIRST_SIDE; axis < shape.rank; axis++) {
    kernel.dims[axis] = size;
    gen_draw_sliding(g, &window, axis, shape.dims[axis], size);
    window.low[axis] = window.high[axis] = (int32_t)max_u64(window.low[axis], window.high[axis]);
  }
  uint64_t terms = (uint64_t)shape_cells(&shape) / shape.dims[1] * shape_cells(&kernel);
  if (gen_has(g, FEATURE_NETWORKS) && !gen_affords(g, STEPS_PER_TERM * terms))
    return 0;
  gen_charge(g, (gen_has(g, FEATURE_NETWORKS) ? STEPS_PER_TERM : 1) * terms);
  ValueId weights = model_weights(model, gen_type_of(g, x)->elem, kernel);
  ValueId y = model_op(model, OP_CONV, (Values){2, {x, weights}}, gen_window_attrs(g, &window));
  return gen_one_in(g, 2) ? with_row(model, OP_ADD, y, 1) : y;
}

static ValueId pool(Model *model, ValueId x) {
  Gen *g = model->g;
  const Shape *shape = model_shape(model, x);
  if (shortest_side(shape) < 2)
    return x;
  Window window = window_default();
  bool overlaps = gen_one_in(g, 3);
  double count = 1;
  for (uint32_t axis = FIRST_SIDE; axis < shape->rank; axis++) {
    count *= window.size[axis] = 2;
    window.stride[axis] = overlaps ? 1 : 2;
    window.low[axis] = window.high[axis] = overlaps && gen_one_in(g, 2);
  }
  Attrs attrs = gen_window_attrs(g, &window);
  attrs.combine = gen_one_in(g, 3) ? OP_MAX : OP_ADD;
  ValueId start = model_number(model, x, attrs.combine == OP_MAX ? -__builtin_inf() : 0);
  ValueId y = model_op(model, OP_POOL, (Values){2, {x, start}}, attrs);
  if (attrs.combine == OP_MAX)
    return y;
  return gen_one_in(g, 2) ? model_with_number(model, OP_DIV, y, count)
                          : model_with_number(model, OP_MUL, y, 1 / count);
}

ValueId model_image(Model *model, Elem elem, uint32_t side_count) {
  Gen *g = model->g;
  Shape shape = {FIRST_SIDE + side_count, {1 + (side_count == 1), gen_between(g, 1, 3)}};
  for (uint32_t axis = FIRST_SIDE; axis < shape.rank; axis++)
    shape.dims[axis] = side_count == 1 ? gen_between(g, 3, 12) : gen_between(g, 3, 4);
  return model_weights(model, elem, shape);
}

ValueId model_convolution(Model *model, ValueId x) {
  Gen *g = model->g;
  if (x && gen_one_in(g, 4))
    x = gen_one_in(g, 2) ? model_pad(model, x, FIRST_SIDE, model_shape(model, x)->rank)
                         : model_resample(model, x);
  ValueId y = x ? convolve(model, x) : 0;
  y = y ? y : x;
  if (y && gen_one_in(g, 4))
    gen_fact(g, y)->watched = true; // as for a skip connection
  if (y && gen_has(g, FEATURE_NETWORKS) && gen_one_in(g, 8))
    y = training_norm(model, y);
  else if (y && !gen_one_in(g, 5))
    y = gen_one_in(g, 4) ? group_norm(model, y) : batch_norm(model, model_disturb(model, y));
  y = gen_one_in(g, 2) ? y : model_activation(model, y);
  return y && gen_one_in(g, 2) ? pool(model, y) : y;
}

// Rows and columns that only the run knows.
static ValueId sample(Model *model, ValueId image) {
  for (uint32_t axis = FIRST_SIDE; image && axis < model_shape(model, image)->rank; axis++) {
    Shape row = {1, {gen_between(model->g, 2, 4)}};
    ValueId places = model_tokens(model, row, model_shape(model, image)->dims[axis]);
    image = model_op(model, OP_GATHER, (Values){2, {image, places}}, (Attrs){.axis = axis});
  }
  return image;
}

static ValueId resample_side(Model *model, ValueId image) {
  static const ResamplingKind kinds[] = {RESAMPLE_NEAREST, RESAMPLE_NEAREST, RESAMPLE_REFLECT,
                                         RESAMPLE_REPLICATE};
  uint32_t axis = gen_between(model->g, FIRST_SIDE, model_shape(model, image)->rank - 1);
  return model_resample_as(model, image, kinds[gen_below(model->g, COUNT_OF(kinds))], axis);
}

ValueId model_resize(Model *model, ValueId image) {
  static ValueId (*const steps[])(Model *, ValueId) = {
      resample_side, resample_side, resample_side, resample_side,
      pool,          sample,        model_unpool,  model_transposed_convolution};
  return image ? steps[gen_below(model->g, COUNT_OF(steps))](model, image) : 0;
}
