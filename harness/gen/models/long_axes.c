// A few steps on an array with one very long axis. Compilers split such an axis into tiles, trees
// and threads, or hand it to a kernel library, and the last piece is where they go wrong.
#include "harness/gen/models/model.h"

enum { LEAST_POWER = 10, MOST_POWER = 16, MOST_CELLS = 140000, MOST_HEADS = 3 };

static uint32_t draw_width(Gen *g) {
  return gen_one_in(g, 4) ? gen_between(g, 1, 17) : gen_between(g, 2, 4);
}

// Just around a power of two, or anywhere. Splitting starts at some size, so half of the lengths
// are about the greatest that the oracle can afford.
static uint32_t draw_length(Gen *g, uint32_t width) {
  uint32_t power = 1U << (gen_one_in(g, 2) ? MOST_POWER : gen_between(g, LEAST_POWER, MOST_POWER));
  while (power * width > MOST_CELLS)
    power /= 2;
  uint32_t rest = gen_one_in(g, 3) ? gen_below(g, power) : (uint32_t)gen_between(g, -1, 3);
  return (uint32_t)min_u64(power + rest, MOST_CELLS / width);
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
  uint32_t width = (uint32_t)min_u64(draw_width(model->g), MOST_CELLS / shape.dims[axis]);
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

static ValueId few_steps(Model *model, ValueId x) {
  static ValueId (*const steps[])(Model *, ValueId) = {squared,    scaled,  activated, activated,
                                                       transposed, trimmed, flipped};
  for (uint32_t left = gen_below(model->g, 4); left && gen_one_in(model->g, 2); left--) {
    ValueId next = steps[gen_below(model->g, COUNT_OF(steps))](model, x);
    x = next ? next : x;
  }
  return x;
}

// What a kernel library takes as one piece: a product, some steps, and a fold.
static ValueId head(Model *model, ValueId x) {
  ValueId product = gen_one_in(model->g, 4) ? 0 : projected(model, x);
  x = few_steps(model, product ? product : x);
  ValueId last = folded(model, x);
  return last ? last : x;
}

ValueId model_long_axis(Model *model, Elem elem) {
  Gen *g = model->g;
  uint32_t width = draw_width(g), length = draw_length(g, width);
  ValueId x = few_steps(model, model_input(model, elem, matrix(gen_below(g, 2), length, width)));
  for (uint32_t left = gen_below(g, MOST_HEADS); left; left--)
    head(model, x);
  return head(model, x);
}
