// A few steps on an array with one very long axis. Compilers split such an axis into tiles, trees
// and threads, or hand it to a kernel library, and the last piece is where they go wrong.
#include "harness/gen/models/model.h"

enum { LEAST_POWER = 10, MOST_POWER = 16, MOST_CELLS = 140000, MOST_STEPS = 5 };

// Just around a power of two, or anywhere.
static uint32_t draw_length(Gen *g) {
  uint32_t power = 1U << gen_between(g, LEAST_POWER, MOST_POWER);
  return power + (gen_one_in(g, 3) ? gen_below(g, power) : (uint32_t)gen_between(g, -1, 3));
}

static uint32_t draw_width(Gen *g, uint32_t length) {
  return (uint32_t)min_u64(gen_between(g, 1, gen_one_in(g, 4) ? 17 : 4), MOST_CELLS / length);
}

static Shape matrix(uint32_t long_axis, uint32_t length, uint32_t width) {
  return long_axis ? (Shape){2, {width, length}} : (Shape){2, {length, width}};
}

static uint32_t long_axis(const Model *model, ValueId x) {
  const Shape *shape = model_shape(model, x);
  return shape->dims[1] > shape->dims[0];
}

static ValueId transposed(Model *model, ValueId x) {
  return model_swap_axes(model, x, 0, 1);
}

// A product over the short axis, with either side as it is stored or transposed.
static ValueId projected(Model *model, ValueId x) {
  x = gen_one_in(model->g, 2) ? transposed(model, x) : x;
  if (!x)
    return 0;
  uint32_t axis = long_axis(model, x);
  Shape shape = *model_shape(model, x);
  uint32_t width = draw_width(model->g, shape.dims[axis]);
  ValueId weights =
      model_weights(model, gen_type_of(model->g, x)->elem, matrix(axis, shape.dims[!axis], width));
  return axis ? model_product(model, weights, x) : model_product(model, x, weights);
}

static ValueId squared(Model *model, ValueId x) {
  return model_binary(model, OP_MUL, x, x);
}

static ValueId scaled(Model *model, ValueId x) {
  Shape shape = *model_shape(model, x);
  shape.dims[long_axis(model, x)] = 1;
  ValueId weights = model_weights(model, gen_type_of(model->g, x)->elem, shape);
  return model_binary(model, gen_one_in(model->g, 2) ? OP_ADD : OP_MUL, x, weights);
}

static ValueId activated(Model *model, ValueId x) {
  static const OpKind kinds[] = {OP_RELU, OP_ABS, OP_NEG, OP_TANH};
  return model_unary(model, kinds[gen_below(model->g, COUNT_OF(kinds))], x);
}

static ValueId trimmed(Model *model, ValueId x) {
  uint32_t axis = long_axis(model, x), cut = gen_between(model->g, 1, 5);
  return model_slice(model, x, axis, gen_below(model->g, cut + 1),
                     model_shape(model, x)->dims[axis] - cut);
}

static ValueId flipped(Model *model, ValueId x) {
  return model_op(model, OP_FLIP, (Values){1, {x}}, (Attrs){.axis = long_axis(model, x)});
}

static ValueId folded(Model *model, ValueId x) {
  Gen *g = model->g;
  Attrs attrs = {.axis = gen_below(g, 2)};
  switch (gen_below(g, 8)) {
  case 0:
    return x;
  case 1:
    return model_op(model, gen_one_in(g, 2) ? OP_ARGMAX : OP_MEAN, (Values){1, {x}}, attrs);
  case 2: // a product over the long axis
    return long_axis(model, x) ? model_product(model, x, transposed(model, x))
                               : model_product(model, transposed(model, x), x);
  default:
    attrs.combine = gen_one_in(g, 4) ? OP_MAX : OP_ADD;
    return model_op(model, OP_REDUCE, (Values){1, {x}}, attrs);
  }
}

ValueId model_long_axis(Model *model, Elem elem) {
  static ValueId (*const steps[])(Model *, ValueId) = {projected, projected,  squared, scaled,
                                                       activated, transposed, trimmed, flipped};
  Gen *g = model->g;
  uint32_t length = draw_length(g);
  uint32_t width = draw_width(g, length);
  ValueId x = model_input(model, elem, matrix(gen_below(g, 2), length, width));
  for (uint32_t left = gen_between(g, 1, MOST_STEPS); left; left--) {
    ValueId next = steps[gen_below(g, COUNT_OF(steps))](model, x);
    x = next ? next : x;
  }
  ValueId last = folded(model, x);
  return last ? last : x;
}
