// Gated MLPs, attention, rotary embeddings and convolution with batch norm.
#include "harness/gen/models/model.h"

#include <math.h>

enum { MOST_BLOCKS = 3, NEAR_MISS_PERCENT = 60, MOST_DETAILS = 10 };

static uint32_t width_of(const Model *model, ValueId x) {
  return model_shape(model, x)->dims[model_shape(model, x)->rank - 1];
}

static ValueId mlp(Model *model, ValueId x) {
  Gen *g = model->g;
  uint32_t width = width_of(model, x), inner = width + 2 * gen_below(g, 3);
  ValueId y = model_activation(model, model_linear(model, x, inner));
  if (!gen_one_in(g, 3)) {
    ValueId gate = model_linear(model, model_disturb(model, x), inner);
    y = model_binary(model, model_misses(model) ? OP_ADD : OP_MUL, y, gate);
  }
  return model_linear(model, y, width);
}

static ValueId half_of(Model *model, ValueId x, bool is_second) {
  Gen *g = model->g;
  if (!gen_allows_on(g, OP_EXTRACT_SLICE, x) || !gen_can_make(g, TYPE_SCALAR, g->index))
    return 0;
  Shape shape = *model_shape(model, x);
  uint32_t half = shape.dims[shape.rank - 1] /= 2;
  Values operands = {1, {x}};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    values_add(&operands,
               gen_small(g, g->index, is_second && axis + 1 == shape.rank ? (int32_t)half : 0));
  return gen_rearrange(g, OP_EXTRACT_SLICE, gen_reshaped(g, value_type_id(g->m, x), shape),
                       operands.at, operands.count, NULL);
}

// x * cos + (-second half, first half) * sin.
static ValueId rotate(Model *model, ValueId x) {
  if (!x)
    return 0;
  const Shape *shape = model_shape(model, x);
  Shape table = {2, {shape->dims[shape->rank - 2], width_of(model, x)}};
  ValueId angles = model_weights(model, gen_type_of(model->g, x)->elem, table);
  ValueId first = half_of(model, x, false), second = half_of(model, x, true);
  if (model_misses(model))
    first = model_unary(model, OP_NEG, first);
  else
    second = model_unary(model, OP_NEG, second);
  Values halves = model_misses(model) ? (Values){2, {first, second}} : (Values){2, {second, first}};
  ValueId turned = model_op(model, OP_CONCAT, halves, (Attrs){.axis = shape->rank - 1});
  x = model_disturb(model, x);
  ValueId along = model_binary(model, OP_MUL, x, model_unary(model, OP_COS, angles));
  ValueId across = model_binary(model, OP_MUL, turned, model_unary(model, OP_SIN, angles));
  return model_binary(model, model_misses(model) ? OP_SUB : OP_ADD, along, across);
}

// Hides from each position those after it; as a near miss, all but the next.
static ValueId mask(Model *model, ValueId scores) {
  Gen *g = model->g;
  if (!scores || gen_one_in(g, 2))
    return scores;
  uint32_t length = width_of(model, scores), reach = model_misses(model);
  bool selects = gen_allows_on(g, OP_SELECT, scores) && gen_can_make(g, TYPE_TENSOR, ELEM_BOOL) &&
                 gen_has(g, FEATURE_BROADCASTING) && gen_one_in(g, 2);
  Elem elem = selects ? ELEM_BOOL : gen_type_of(g, scores)->elem;
  // Far enough for a weight that no result shows, and too near for one that underflows.
  const double hidden = -30;
  uint64_t *cells = ARENA_ARRAY(g->m->arena, uint64_t, length * length);
  for (uint32_t i = 0; i < length * length; i++) {
    bool is_seen = i % length <= i / length + reach;
    cells[i] = selects ? is_seen : cell_from_double(elem, is_seen ? 0 : hidden);
  }
  TypeId type = type_shaped(&g->m->types, TYPE_TENSOR, elem, (Shape){2, {length, length}});
  ValueId table = gen_hidden(g, OP_CONST, type, NULL, 0, &(Attrs){.cells = cells}, RANGE_ANY);
  if (!selects)
    return model_binary(model, OP_ADD, scores, table);
  return model_op(model, OP_SELECT,
                  (Values){3, {table, scores, model_number(model, scores, hidden)}}, (Attrs){0});
}

// From [..., positions, width] to [..., heads, positions, width / heads].
static ValueId split_heads(Model *model, ValueId x, uint32_t heads) {
  if (!x || !heads)
    return x;
  Shape shape = *model_shape(model, x);
  shape.dims[shape.rank] = shape.dims[shape.rank - 1] / heads;
  shape.dims[shape.rank++ - 1] = heads;
  return model_swap_axes(model, model_reshape(model, x, shape), shape.rank - 3, shape.rank - 2);
}

static ValueId attention(Model *model, ValueId x) {
  Gen *g = model->g;
  uint32_t width = width_of(model, x);
  uint32_t heads =
      gen_allows_on(g, OP_BATCH_MATMUL, x) && !gen_one_in(g, 4) ? 1 + (width % 4 == 0) : 0;
  bool projects = gen_one_in(g, 2), rotates = gen_one_in(g, 4);
  ValueId parts[3];
  for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
    parts[i] = projects ? model_linear(model, x, width)
               : i      ? model_weights(model, gen_type_of(g, x)->elem, *model_shape(model, x))
                        : x;
    parts[i] = split_heads(model, parts[i], heads);
    parts[i] = rotates && i < 2 ? rotate(model, parts[i]) : parts[i];
    if (!parts[i])
      return 0;
  }
  uint32_t rank = model_shape(model, parts[0])->rank, way = gen_below(g, 3);
  double root = model_constant(model, sqrt(width_of(model, parts[0])));
  ValueId queries = way == 0 ? model_with_number(model, OP_MUL, parts[0], 1 / root) : parts[0];
  ValueId scores =
      model_product(model, queries, model_swap_axes(model, parts[1], rank - 2, rank - 1));
  if (way)
    scores =
        model_with_number(model, way == 1 ? OP_DIV : OP_MUL, scores, way == 1 ? root : 1 / root);
  ValueId weights = model_softmax(model, mask(model, model_disturb(model, scores)));
  ValueId y = model_product(model, model_disturb(model, weights), parts[2]);
  if (heads && y)
    y = model_reshape(model, model_swap_axes(model, y, rank - 3, rank - 2), *model_shape(model, x));
  return y;
}

static ValueId batch_norm(Model *model, ValueId x) {
  Gen *g = model->g;
  const Shape *shape = model_shape(model, x);
  Elem elem = gen_type_of(g, x)->elem;
  uint32_t axis = model_misses(model) ? shape->rank - 1 : 1;
  Shape row = {1, {shape->dims[axis]}}, column = axis == 1 ? (Shape){3, {row.dims[0], 1, 1}} : row;
  ValueId mean = model_weights(model, elem, row);
  ValueId variance = model_unary(model, OP_ABS, model_weights(model, elem, row));
  variance = model_with_number(model, OP_ADD, variance, 0.5);
  double epsilon = model_misses(model) ? 0.25 : 1e-5;
  ValueId y;
  if (gen_allows_on(g, OP_BATCH_NORM, x) && !gen_one_in(g, 3)) {
    y = model_op(model, OP_BATCH_NORM,
                 (Values){4, {x, mean, variance, model_number(model, x, epsilon)}},
                 (Attrs){.axis = axis});
  } else {
    ValueId root = model_unary(model, OP_SQRT, model_with_number(model, OP_ADD, variance, epsilon));
    y = model_binary(model, OP_SUB, x, model_reshape(model, mean, column));
    y = model_binary(model, OP_DIV, y, model_reshape(model, root, column));
  }
  y = model_binary(model, OP_MUL, y, model_weights(model, elem, column));
  return model_binary(model, OP_ADD, y, model_weights(model, elem, column));
}

static void convolve(Model *model, Elem elem) {
  Gen *g = model->g;
  uint32_t channels = gen_between(g, 1, 3), side = gen_between(g, 3, 4);
  uint32_t groups = gen_one_in(g, 4) ? channels : 1,
           outputs = groups > 1 ? groups : (uint32_t)gen_between(g, 2, 3);
  uint32_t size = gen_between(g, 1, 3);
  ValueId x = model_weights(model, elem, (Shape){4, {1, channels, side, side}});
  ValueId weights =
      model_weights(model, elem, (Shape){4, {outputs, channels / groups, size, size}});
  Window window = window_default();
  for (uint32_t axis = 2; axis < 4; axis++)
    gen_draw_sliding(g, &window, axis, side, size);
  gen_charge(g, (uint64_t)outputs * channels * side * side * size * size);
  ValueId y = model_op(model, OP_CONV, (Values){2, {x, weights}}, gen_window_attrs(g, &window));
  if (gen_one_in(g, 2))
    y = model_binary(model, OP_ADD, y, model_weights(model, elem, (Shape){3, {outputs, 1, 1}}));
  y = y ? batch_norm(model, model_disturb(model, y)) : 0;
  g->focus = gen_one_in(g, 3) ? y : model_activation(model, y);
  if (g->focus && gen_one_in(g, 3))
    gen_rule(g, OP_POOL);
  g->focus = 0;
}

// The last block's result, so that blocks stack, or a new [batch,] positions, width.
static ValueId draw_stream(Model *model, Elem elem) {
  Gen *g = model->g;
  if (gen_in_scope(g, g->model_stream) && !gen_one_in(g, 4))
    return g->model_stream;
  uint32_t width = 2 * gen_between(g, 2, g->profile.favours_arrays && gen_one_in(g, 3) ? 8 : 4);
  // A square hides a wrong axis from a pass's checks of shape.
  uint32_t positions = width == 4 && gen_one_in(g, 2) ? 4 : gen_between(g, 2, width > 8 ? 3 : 4);
  uint32_t batch = width > 8 ? 1 : gen_between(g, 1, 2);
  bool has_batch = gen_allows(g, OP_BATCH_MATMUL, TYPE_TENSOR, elem) && gen_one_in(g, 2);
  return model_weights(model, elem,
                       has_batch ? (Shape){3, {batch, positions, width}}
                                 : (Shape){2, {positions, width}});
}

void gen_model_rule(Gen *g, OpKind kind) {
  static ValueId (*const blocks[])(Model *, ValueId) = {
      model_norm,       model_norm,    model_norm, model_activation,
      model_activation, model_softmax, mlp,        mlp,
      attention,        attention,     rotate};
  (void)kind;
  // Its weights are arguments of @main. Bounds grow too wide in a deeper stack.
  Elem elem = gen_elem(g, TYPE_TENSOR, ELEMS_FLOAT & ~g->bounds.cramped);
  if (g->at.region != g->main_body || g->model_count == MOST_BLOCKS || !elem)
    return;
  g->model_count++;
  Model model = {g, rng_percent(&g->rng, NEAR_MISS_PERCENT) ? 1 + gen_below(g, MOST_DETAILS) : 0};
  if (gen_allows(g, OP_CONV, TYPE_TENSOR, elem) && gen_one_in(g, 6)) {
    convolve(&model, elem);
  } else {
    ValueId x = draw_stream(&model, elem);
    ValueId (*block)(Model *, ValueId) = blocks[gen_below(g, COUNT_OF(blocks))];
    bool is_residual = (block == mlp || block == attention) && gen_one_in(g, 2);
    ValueId y = is_residual && gen_one_in(g, 2) ? model_norm(&model, x) : x;
    y = y ? block(&model, y) : 0;
    g->model_stream = is_residual ? model_binary(&model, OP_ADD, x, y) : y;
    gen_fact(g, g->model_stream)->watched = true;
  }
}
