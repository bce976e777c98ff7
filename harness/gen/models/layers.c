// Norms, activations, softmax and linear layers: as one op, or spelled out.
#include "harness/gen/models/model.h"

#include <math.h>

static Elem elem_of(const Model *model, ValueId x) {
  return gen_type_of(model->g, x)->elem;
}

static bool takes_one_op(Model *model, OpKind kind, ValueId x) {
  return gen_allows_on(model->g, kind, x) && gen_one_in(model->g, 3);
}

static ValueId square(Model *model, ValueId x) {
  if (gen_allows_on(model->g, OP_POW, x) && gen_one_in(model->g, 3))
    return model_with_number(model, OP_POW, x, 2);
  return model_binary(model, OP_MUL, x, x);
}

static ValueId divide_by_root(Model *model, ValueId x, ValueId variance, double epsilon) {
  // Some models add epsilon outside the root.
  if (model_misses(model))
    return model_binary(
        model, OP_DIV, x,
        model_with_number(model, OP_ADD, model_unary(model, OP_SQRT, variance), epsilon));
  variance = model_disturb(model, model_with_number(model, OP_ADD, variance, epsilon));
  if (gen_allows_on(model->g, OP_RSQRT, variance) && !gen_one_in(model->g, 3))
    return model_binary(model, OP_MUL, x, model_unary(model, OP_RSQRT, variance));
  return model_binary(model, OP_DIV, x, model_unary(model, OP_SQRT, variance));
}

static ValueId normalize(Model *model, ValueId x) {
  Gen *g = model->g;
  bool centres = gen_one_in(g, 2);
  // A wrong epsilon shows only if one of the two is large.
  double epsilon = model_misses(model) ? 0.25 : gen_one_in(g, 2) ? 1e-5 : 1e-3;
  uint32_t axis = model_axis(model, x);
  OpKind kind = centres ? OP_LAYER_NORM : OP_RMS_NORM;
  if (takes_one_op(model, kind, x))
    return model_op(model, kind, (Values){2, {x, model_number(model, x, epsilon)}},
                    (Attrs){.axis = axis});
  ValueId centred = x;
  if (centres)
    centred = model_binary(model, OP_SUB, x, model_disturb(model, model_mean(model, x, axis)));
  ValueId squares = square(model, centres && model_misses(model) ? x : centred);
  ValueId variance =
      model_mean(model, squares, squares && model_misses(model) && axis ? axis - 1 : axis);
  return divide_by_root(model, model_disturb(model, centred), variance, epsilon);
}

ValueId model_norm(Model *model, ValueId x) {
  if (!x)
    return 0;
  Gen *g = model->g;
  Elem elem = elem_of(model, x);
  Shape row = {1, {model_shape(model, x)->dims[model_shape(model, x)->rank - 1]}};
  // Short floats are normalized in a longer type.
  ValueId y = model_convert(model, x, elem_bits(elem) < 32 ? ELEM_F32 : elem);
  y = model_convert(model, y ? normalize(model, y) : 0, elem);
  if (gen_one_in(g, 4))
    return y;
  ValueId scale = model_weights(model, elem, row);
  if (gen_one_in(g, 5))
    scale = model_with_number(model, OP_ADD, scale, 1);
  y = model_binary(model, OP_MUL, model_disturb(model, y), scale);
  return gen_one_in(g, 2) ? model_binary(model, OP_ADD, y, model_weights(model, elem, row)) : y;
}

static ValueId one_plus(Model *model, ValueId x) {
  return model_with_number(model, OP_ADD, x, model_misses(model) ? 1.25 : 1);
}

static ValueId sigmoid(Model *model, ValueId x) {
  if (gen_allows_on(model->g, OP_SIGMOID, x) && !gen_one_in(model->g, 3))
    return model_unary(model, OP_SIGMOID, x);
  ValueId power =
      model_unary(model, OP_EXP, model_misses(model) ? x : model_unary(model, OP_NEG, x));
  ValueId one = model_number(model, x, 1);
  return model_binary(model, OP_DIV, one, one_plus(model, power));
}

static ValueId gelu(Model *model, ValueId x, ValueId inner, bool by_tanh) {
  ValueId curve;
  if (by_tanh) {
    ValueId cube = model_binary(model, OP_MUL, square(model, inner), inner);
    cube = model_with_number(model, OP_MUL, cube, model_constant(model, 0.044715));
    ValueId sum = model_binary(model, OP_ADD, inner, cube);
    curve =
        model_unary(model, OP_TANH,
                    model_with_number(model, OP_MUL, sum, model_constant(model, sqrt(2 / M_PI))));
  } else {
    double root = model_constant(model, M_SQRT2);
    curve =
        model_unary(model, OP_ERF,
                    gen_one_in(model->g, 2) ? model_with_number(model, OP_DIV, inner, root)
                                            : model_with_number(model, OP_MUL, inner, 1 / root));
  }
  curve = one_plus(model, model_disturb(model, curve));
  double half = model_constant(model, 0.5);
  if (gen_one_in(model->g, 2))
    return model_binary(model, OP_MUL, model_with_number(model, OP_MUL, x, half), curve);
  return model_with_number(model, OP_MUL, model_binary(model, OP_MUL, x, curve), half);
}

static ValueId relu(Model *model, ValueId x) {
  ValueId y = model_with_number(model, OP_MAX, x, model_misses(model) ? 0.125 : 0);
  uint32_t way = gen_below(model->g, 4);
  if (way == 0)
    return model_with_number(model, OP_MIN, y, model_constant(model, 6));
  if (way > 1)
    return y;
  ValueId leak = model_with_number(model, OP_MUL, model_with_number(model, OP_MIN, x, 0), 0.01);
  return model_binary(model, OP_ADD, y, leak);
}

static ValueId hard_swish(Model *model, ValueId x, ValueId inner) {
  ValueId gate = model_with_number(model, OP_ADD, inner, model_constant(model, 3));
  gate = model_with_number(model, OP_MIN, model_with_number(model, OP_MAX, gate, 0), 6);
  ValueId product = model_binary(model, OP_MUL, x, gate);
  return model_with_number(model, OP_DIV, product, model_constant(model, 6));
}

ValueId model_activation(Model *model, ValueId x) {
  static const OpKind kinds[] = {OP_SILU, OP_SILU,    OP_GELU, OP_GELU_TANH,
                                 OP_RELU, OP_SIGMOID, OP_MIN};
  OpKind kind = kinds[gen_below(model->g, COUNT_OF(kinds))];
  if (!x || (kind_is_composite(kind) && takes_one_op(model, kind, x)))
    return model_unary(model, kind, x);
  // What the gate sees is x itself, but for a near miss.
  ValueId inner = model_disturb(model, x);
  switch (kind) {
  case OP_SILU:
    return model_binary(model, OP_MUL, x, model_disturb(model, sigmoid(model, inner)));
  case OP_GELU:
  case OP_GELU_TANH:
    return gelu(model, x, inner, kind == OP_GELU_TANH);
  case OP_RELU:
    return relu(model, inner);
  case OP_SIGMOID:
    return sigmoid(model, inner);
  default:
    return hard_swish(model, x, inner);
  }
}

ValueId model_softmax(Model *model, ValueId x) {
  if (!x)
    return 0;
  uint32_t axis = model_axis(model, x);
  if (gen_allows_on(model->g, OP_SOFTMAX, x) && !gen_one_in(model->g, 3))
    return model_op(model, OP_SOFTMAX, (Values){1, {x}}, (Attrs){.axis = axis});
  ValueId shifted = model_binary(model, OP_SUB, x, model_fold(model, OP_MAX, x, axis));
  ValueId powers = model_unary(model, OP_EXP, shifted);
  ValueId sum = model_fold(model, OP_ADD, model_disturb(model, powers), axis);
  return model_binary(model, OP_DIV, powers, model_misses(model) ? one_plus(model, sum) : sum);
}

ValueId model_linear(Model *model, ValueId x, uint32_t width) {
  if (!x)
    return 0;
  Gen *g = model->g;
  Elem elem = elem_of(model, x);
  Shape shape = *model_shape(model, x);
  uint32_t terms = shape.dims[shape.rank - 1];
  bool is_turned = !gen_one_in(g, 2);
  ValueId weights = model_weights(
      model, elem, is_turned ? (Shape){2, {width, terms}} : (Shape){2, {terms, width}});
  // Sums of moderate numbers grow with the root of their length. A model makes up for that in its
  // weights, and has nothing between the product and the bias.
  bool scales_weights = gen_has(g, FEATURE_NETWORKS) && !gen_one_in(g, 4);
  if (scales_weights && terms > 4)
    weights = model_with_number(model, OP_MUL, weights, 1 / sqrt(terms));
  weights = is_turned ? model_swap_axes(model, weights, 0, 1) : weights;
  ValueId y = model_product(model, x, weights);
  if (!scales_weights && (terms > 4 || gen_one_in(g, 4)))
    y = model_with_number(model, OP_MUL, y, 1 / sqrt(terms));
  if (!y || gen_one_in(g, 2))
    return y;
  // As a near miss, the bias runs along the other axis.
  Shape bias =
      model_varies(model) ? (Shape){2, {shape.dims[shape.rank - 2], 1}} : (Shape){1, {width}};
  y = model_disturb(model, y);
  return model_binary(model, OP_ADD, y, model_weights(model, elem, bias));
}
