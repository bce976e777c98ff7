// For the style `library-ops`: the nodes that stand for several of our ops.
#include "harness/gen/models/library.h"
#include "harness/targets/onnx/onnx.h"

#include <math.h>

#define SHORT_FLOATS (ELEM_SET(ELEM_F16) | ELEM_SET(ELEM_F32))

typedef struct Layer {
  const char *pattern; // NULL for the function of the library
  LibraryId function;
  ElemSet elems; // that the CPU provider takes
  // `$` and a letter of the pattern is its name, `#k` its number, and `@` the lists of a window.
  const char *node;
  bool (*fits)(const Module *m, const PatternMatch *match); // may be NULL
} Layer;

static const Shape *shape_of(const Module *m, ValueId value) {
  return &value_type(m, value)->shape;
}

static const Op *innermost(const PatternMatch *match, OpKind kind) {
  uint32_t i = match->op_count - 1;
  while (i && match->ops[i]->kind != kind)
    i--;
  return match->ops[i];
}

static bool is_gemm(const Module *m, const PatternMatch *match) {
  TypeId product = value_type_id(m, innermost(match, OP_MATMUL)->results[0]);
  const Op *turn = innermost(match, OP_TRANSPOSE);
  return product == value_type_id(m, match->ops[0]->results[0]) &&
         !ir_type(m, product)->dynamic_count && (turn->kind != OP_TRANSPOSE || turn->attrs.perm[0]);
}

static bool has_channel_bias(const Module *m, const PatternMatch *match) {
  const Shape *all = shape_of(m, match->ops[1]->results[0]), *bias = shape_of(m, match->at.y);
  const Shape *column = shape_of(m, match->ops[2]->results[0]);
  return bias->rank == 1 && bias->dims[0] == all->dims[1] && column->rank + 1 == all->rank &&
         column->dims[0] == all->dims[1] && !fold_with_kept_axis(m, match->ops[2]);
}

// Opset 17 has no dilations.
static bool is_average(const Module *m, const PatternMatch *match) {
  const Op *pool = match->ops[1];
  double count = 1, divisor = 0;
  for (uint32_t axis = 0; axis < shape_of(m, match->at.x)->rank; axis++)
    count *= pool->attrs.window->dilation[axis] == 1 ? pool->attrs.window->size[axis] : NAN;
  scalar_constant(m, match->at.k, &divisor);
  return pool->attrs.combine == OP_ADD && pool_is_plain(m, pool) && divisor == count;
}

// clang-format off
static const Layer layers[] = {
    {NULL, LIBRARY_LEAKY_RELU, SHORT_FLOATS, "LeakyRelu<alpha = #k>($x)", NULL},
    {NULL, LIBRARY_HARD_SWISH, SHORT_FLOATS, "HardSwish($x)", NULL},
    {NULL, LIBRARY_HARD_SIGMOID, SHORT_FLOATS, "HardSigmoid<alpha = 0.16666667>($x)", NULL},
    {NULL, LIBRARY_SIGN, ELEMS_NUMBER, "Sign($x)", NULL},
    {NULL, LIBRARY_HARD_TANH, ELEMS_NUMBER, "Clip($x, $j, $k)", NULL},
    {NULL, LIBRARY_CLAMP, ELEMS_NUMBER, "Clip($x, $j, $k)", NULL},
    {"(add (matmul x (transpose w)) y)", 0, SHORT_FLOATS, "Gemm<transB = 1>($x, $w, $y)", is_gemm},
    {"(add (mul (matmul x w) k) y)", 0, SHORT_FLOATS, "Gemm<alpha = #k>($x, $w, $y)", is_gemm},
    {"(add (matmul x w) y)", 0, SHORT_FLOATS, "Gemm($x, $w, $y)", is_gemm},
    {"(add (conv x w) (reshape y))", 0, SHORT_FLOATS, "Conv<@>($x, $w, $y)", has_channel_bias},
    {"(div (pool x 0) k)", 0, SHORT_FLOATS, "AveragePool<@, count_include_pad = 1>($x)", is_average},
};
// clang-format on

static const Layer *find_layer(const Module *m, const Op *op, ItemSet styles, PatternMatch *match) {
  if (!(styles & ONNX_LIBRARY_OPS) || op_table[op->kind].family != FAMILY_ELEMENTWISE)
    return NULL;
  Elem elem = value_type(m, op->results[0])->elem;
  LibraryId function = library_find(m, op->results[0], match);
  for (const Layer *layer = layers; layer < layers + COUNT_OF(layers); layer++) {
    if (elem_in(elem, layer->elems) &&
        (layer->pattern ? pattern_match(m, layer->pattern, op->results[0], match)
                        : layer->function == function) &&
        value_type(m, match->at.x)->elem == elem && (!layer->fits || layer->fits(m, match)))
      return layer;
  }
  return NULL;
}

bool onnx_is_in_layer(const Module *m, const Op *op, ItemSet styles) {
  const Op *user = op;
  for (uint32_t depth = 1; depth < PATTERN_MOST_OPS && styles & ONNX_LIBRARY_OPS; depth++) {
    if (user->result_count != 1 || value_use_count(m, user->results[0]) != 1)
      return false;
    ValueId value = user->results[0];
    FOR_USES(use, m, value)
      user = ir_op(m, use_op(m, use));
    PatternMatch match;
    bool is_root = find_layer(m, user, styles, &match);
    for (uint32_t i = 1; is_root && i < match.op_count; i++)
      if (match.ops[i] == op && !onnx_is_in_layer(m, user, styles))
        return true;
  }
  return false;
}

// A list with `number` at one place.
static const char *list_with(OnnxWriter *w, uint32_t length, uint32_t place, int32_t number,
                             int32_t others) {
  int32_t list[MAX_RANK];
  for (uint32_t i = 0; i < length; i++)
    list[i] = i == place ? number : others;
  return entries_text(w->arena, list, 0, length);
}

static Names resampled(OnnxWriter *w, const Op *op) {
  Resampling r;
  if (!resampling_find(w->m, op, &r))
    return NULL;
  Names x = w->values[op->operands[0]];
  uint32_t rank = r.type->shape.rank, from = r.type->shape.dims[r.axis];
  if (r.kind == RESAMPLE_TILE)
    return onnx_node(w, "Tile(%s, %s)", x,
                     onnx_indices(w, "%s", list_with(w, rank, r.axis, (int)(r.length / from), 1)));
  if (r.kind == RESAMPLE_STRIDE) {
    Names first = onnx_indices(w, "0"), end = onnx_indices(w, "%u", from);
    Names axes = onnx_indices(w, "%u", r.axis);
    return onnx_node(w, "Slice(%s, %s, %s, %s, %s)", x, first, end, axes,
                     onnx_indices(w, "%u", r.amount));
  }
  if (r.kind == RESAMPLE_REFLECT || r.kind == RESAMPLE_REPLICATE)
    return onnx_node(
        w, "Pad<mode = \"%s\">(%s, %s)", r.kind == RESAMPLE_REFLECT ? "reflect" : "edge", x,
        onnx_indices(w, "%s, %s", list_with(w, rank, r.axis, (int)r.amount, 0),
                     list_with(w, rank, r.axis, (int)(r.length - from - r.amount), 0)));
  if (r.kind == RESAMPLE_ROLL || !elem_in(r.type->elem, SHORT_FLOATS))
    return NULL;
  uint64_t scales[MAX_RANK];
  double scale = r.length % from ? r.amount / 4.0 : (double)r.length / from;
  for (uint32_t place = 0; place < r.length; place++)
    if (resampling_source(&r, place) != (uint32_t)(place / scale))
      return NULL;
  for (uint32_t axis = 0; axis < rank; axis++)
    scales[axis] = cell_from_double(ELEM_F32, axis == r.axis ? scale : 1);
  return onnx_node(w,
                   "Resize<coordinate_transformation_mode = \"asymmetric\", nearest_mode = "
                   "\"floor\">(%s, \"\", %s)",
                   x, onnx_constant(w, ELEM_F32, &(Shape){1, {rank}}, scales));
}

Names onnx_layer(OnnxWriter *w, const Op *op) {
  if (op->kind == OP_GATHER && w->styles & ONNX_LIBRARY_OPS)
    return resampled(w, op);
  PatternMatch match;
  const Layer *layer = find_layer(w->m, op, w->styles, &match);
  if (!layer)
    return NULL;
  Text node = {.arena = w->arena};
  double number = 0;
  for (const char *at = layer->node; *at; at++)
    if (*at == '$')
      text_add(&node, w->values[*pattern_letter(&match.at, *++at)]);
    else if (*at == '#' && scalar_constant(w->m, *pattern_letter(&match.at, *++at), &number))
      text_printf(&node, "%.9e", number);
    else if (*at == '@')
      text_add(&node, onnx_window(w, match.ops[1]));
    else
      text_add_char(&node, *at);
  return onnx_node(w, "%s", text_string(&node));
}
