// Gated MLPs, attention and rotary embeddings.
#include "harness/gen/models/model.h"

#include <math.h>

enum { MOST_BLOCKS = 3, MOST_PROJECTED_WIDTH = 64 };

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
  uint32_t half = width_of(model, x) / 2;
  return model_slice(model, x, model_shape(model, x)->rank - 1, is_second ? half : 0, half);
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

static ValueId linear(Model *model, ValueId x) {
  return model_linear(model, x, width_of(model, x));
}

ValueId model_block(Model *model, ValueId x) {
  enum { WITHOUT_WEIGHTS = 7 };
  static ValueId (*const blocks[])(Model *, ValueId) = {
      model_norm, model_norm, model_norm, model_activation, model_activation, model_softmax, rotate,
      linear,     mlp,        mlp,        attention,        attention,        attention};
  Gen *g = model->g;
  if (!x)
    return 0;
  uint32_t count = width_of(model, x) > MOST_PROJECTED_WIDTH ? WITHOUT_WEIGHTS : COUNT_OF(blocks);
  ValueId (*block)(Model *, ValueId) = blocks[gen_below(g, count)];
  bool is_residual = (block == mlp || block == attention) && gen_one_in(g, 2);
  ValueId y = is_residual && gen_one_in(g, 2) ? model_norm(model, x) : x;
  y = y ? block(model, y) : 0;
  return is_residual ? model_binary(model, OP_ADD, x, y) : y;
}

void gen_model_rule(Gen *g, OpKind kind) {
  (void)kind;
  // Its weights are arguments of @main. Bounds grow too wide in a deeper stack.
  Elem elem = gen_elem(g, TYPE_TENSOR, ELEMS_FLOAT & ~g->bounds.cramped);
  if (g->at.region != g->main_body || g->model_count == MOST_BLOCKS || !elem ||
      gen_has(g, FEATURE_NETWORKS))
    return;
  g->model_count++;
  Model model = model_start(g);
  if (gen_allows(g, OP_CONV, TYPE_TENSOR, elem) && gen_one_in(g, 6)) {
    model_convolution(&model, model_image(&model, elem, 2));
  } else {
    g->model_stream = model_block(&model, draw_stream(&model, elem));
    gen_fact(g, g->model_stream)->watched = true;
  }
}
