// The steps of backward passes and of decoders, which undo a layer's change of shape.
#include "harness/gen/models/model.h"

enum { STEPS_PER_TERM = 12 };

static ValueId zeros(Model *model, ValueId like, Shape shape) {
  return model_typed(model, OP_BROADCAST, (Values){1, {model_number(model, like, 0)}}, shape);
}

static ValueId added_at(Model *model, ValueId x, ValueId places, Shape shape, uint32_t axis) {
  return model_op(model, OP_SCATTER_REDUCE, (Values){3, {zeros(model, x, shape), places, x}},
                  (Attrs){.axis = axis, .combine = OP_ADD});
}

ValueId model_embedding_gradient(Model *model, ValueId x) {
  const Shape *shape = model_shape(model, x);
  if (shape->rank < 2)
    return 0;
  uint32_t words = gen_between(model->g, 2, 6);
  Shape table = {2, {words, shape->dims[shape->rank - 1]}};
  ValueId tokens = model_tokens(model, shape_without_axis(shape, shape->rank - 1), words);
  return added_at(model, x, tokens, table, 0);
}

ValueId model_overlap_add(Model *model, ValueId x) {
  const Shape *shape = model_shape(model, x);
  if (shape->rank != 3)
    return 0;
  uint32_t size = shape->dims[1], frames = shape->dims[2], hop = gen_between(model->g, 1, 2);
  uint64_t *cells = ARENA_ARRAY(model->g->scratch, uint64_t, size * frames);
  for (uint32_t i = 0; i < size * frames; i++)
    cells[i] = i / frames + i % frames * hop;
  Shape signal = {2, {shape->dims[0], (frames - 1) * hop + size}};
  return added_at(model, x, model_indices(model, cells, (Shape){2, {size, frames}}), signal, 1);
}

ValueId model_unpool(Model *model, ValueId image) {
  uint32_t axis = gen_between(model->g, 2, model_shape(model, image)->rank - 1);
  Resampling r = {RESAMPLE_INTERLEAVE, gen_type_of(model->g, image), axis,
                  .length = 2 * model_shape(model, image)->dims[axis]};
  ValueId spread = model_gather(model, image, &r);
  return gen_one_in(model->g, 2) ? model_with_number(model, OP_DIV, spread, 2)
                                 : model_with_number(model, OP_MUL, spread, 0.5);
}

ValueId model_transposed_convolution(Model *model, ValueId image) {
  Gen *g = model->g;
  Shape shape = *model_shape(model, image);
  uint32_t size = gen_between(g, 2, 3), stride = gen_between(g, 1, 2);
  Shape kernel = {4, {shape.dims[1], gen_between(g, 1, 2), size, size}};
  uint64_t terms = (uint64_t)shape_cells(&shape) * kernel.dims[1] * size * size * stride * stride;
  if (shape.rank != 4 || !gen_affords(g, STEPS_PER_TERM * terms))
    return 0;
  gen_charge(g, STEPS_PER_TERM * terms);
  Window spread = window_default(), window = window_default();
  for (uint32_t axis = 2; axis < shape.rank; axis++) {
    spread.stride[axis] = (int32_t)stride;
    window.low[axis] = window.high[axis] = (int32_t)size - gen_between(g, 1, 2);
  }
  if (stride > 1)
    image = model_op(model, OP_PAD, (Values){2, {image, model_number(model, image, 0)}},
                     gen_window_attrs(g, &spread));
  if (!image)
    return 0;
  ValueId weights = model_weights(model, gen_type_of(g, image)->elem, kernel);
  weights = model_swap_axes(model, weights, 0, 1);
  uint32_t first = gen_below(g, 2);
  for (uint32_t i = 0; i < 2; i++)
    weights = model_op(model, OP_FLIP, (Values){1, {weights}}, (Attrs){.axis = 2 + (first ^ i)});
  return model_op(model, OP_CONV, (Values){2, {image, weights}}, gen_window_attrs(g, &window));
}
