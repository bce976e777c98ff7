// Writes the ops on tensors as Relax's operators.
#include "harness/targets/tvm/tvm.h"
#include "harness/targets/worker/python.h"

// clang-format off
static const char *const op_names[OP_KIND_COUNT] = {
    [OP_ADD] = "add", [OP_SUB] = "subtract", [OP_MUL] = "multiply", [OP_DIV] = "divide", [OP_REM] = "mod",
    [OP_MIN] = "minimum", [OP_MAX] = "maximum", [OP_POW] = "power", [OP_NEG] = "negative", [OP_ABS] = "abs",
    [OP_AND] = "bitwise_and", [OP_OR] = "bitwise_or", [OP_XOR] = "bitwise_xor", [OP_NOT] = "bitwise_not",
    [OP_SHL] = "left_shift", [OP_SHR] = "right_shift", [OP_EQ] = "equal", [OP_NE] = "not_equal", [OP_LT] = "less",
    [OP_LE] = "less_equal", [OP_GT] = "greater", [OP_GE] = "greater_equal", [OP_SELECT] = "where",
    [OP_SQRT] = "sqrt", [OP_RSQRT] = "rsqrt", [OP_EXP] = "exp", [OP_LOG] = "log", [OP_ERF] = "erf",
    [OP_SIN] = "sin", [OP_COS] = "cos", [OP_TAN] = "tan", [OP_ATAN] = "atan", [OP_ATAN2] = "atan2",
    [OP_TANH] = "tanh", [OP_FLOOR] = "floor", [OP_CEIL] = "ceil", [OP_TRUNC] = "trunc",
    [OP_RELU] = "nn.relu", [OP_SIGMOID] = "sigmoid", [OP_SILU] = "nn.silu", [OP_GELU] = "nn.gelu",
    [OP_GELU_TANH] = "nn.gelu_tanh", [OP_MATMUL] = "matmul", [OP_BATCH_MATMUL] = "matmul"};
static const char *const logic_names[OP_KIND_COUNT] = {
    [OP_AND] = "logical_and", [OP_OR] = "logical_or", [OP_XOR] = "logical_xor", [OP_NOT] = "logical_not"};
static const char *const axis_names[OP_KIND_COUNT] = {
    [OP_SOFTMAX] = "nn.softmax", [OP_LOG_SOFTMAX] = "nn.log_softmax", [OP_FLIP] = "flip", [OP_SORT] = "sort",
    [OP_ARGMAX] = "argmax", [OP_ARGMIN] = "argmin", [OP_GATHER] = "take", [OP_MEAN] = "mean"};
static const char *const fold_names[OP_KIND_COUNT] = {[OP_ADD] = "sum", [OP_MUL] = "prod", [OP_MIN] = "min", [OP_MAX] = "max"};
// clang-format on

const char *relax_op_name(OpKind kind, Elem elem) {
  return elem == ELEM_BOOL && logic_names[kind] ? logic_names[kind] : op_names[kind];
}

static bool has_constant_offsets(const Module *m, const Op *op) {
  int64_t offset;
  for (uint32_t i = 1; i < op->operand_count; i++)
    if (!index_constant(m, op->operands[i], &offset) || offset < 0 ||
        offset > (int64_t)operand_type(m, op, 0)->shape.dims[i - 1] -
                     value_type(m, op->results[0])->shape.dims[i - 1])
      return false;
  return op->operand_count > 1 && op->operand_count == 1 + operand_type(m, op, 0)->shape.rank;
}

static bool has_spelling(const Module *m, const Op *op) {
  Elem elem = op_elem(m, op);
  OpKind combine = op->attrs.combine;
  double number;
  switch (op->kind) {
  case OP_FOR:
  case OP_SOFTPLUS:
  case OP_FROM_ELEMENTS:
  case OP_EXTRACT:
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return false;
  case OP_EXTRACT_SLICE:
    return !value_type(m, op->results[0])->dynamic_count && has_constant_offsets(m, op);
  case OP_LAYER_NORM:
  case OP_RMS_NORM:
  case OP_BATCH_NORM:
    return elem == ELEM_F32 && norm_is_plain(m, op);
  case OP_REDUCE:
    return fold_names[combine] && operand_type(m, op, 0)->shape.dims[op->attrs.axis];
  case OP_SCAN:
    return combine == OP_ADD || combine == OP_MUL;
  case OP_IOTA:
    return value_type(m, op->results[0])->shape.rank == 1 && elem == ELEM_I64;
  case OP_SCATTER:
  case OP_SCATTER_REDUCE:
    return operand_type(m, op, 1)->elem == ELEM_I64 && !op->attrs.axis &&
           (op->kind == OP_SCATTER || fold_names[combine]);
  case OP_PAD: // its filler is an attribute of type f64
    return pad_is_plain(m, op) && scalar_constant(m, op->operands[1], &number) && number > -1e9 &&
           number < 1e9;
  case OP_CONV:
    return window_is_usual(m, op);
  case OP_POOL:
    return combine == OP_MAX && pool_is_plain(m, op);
  default:
    return true;
  }
}

Spelling relax_spelling(const Module *m, const Op *op, ItemSet styles) {
  if (styles & RELAX_WORK_AROUNDS && op->kind == OP_RMS_NORM && !op->attrs.axis)
    return SPELLING_OTHER_OPS;
  if (styles & RELAX_WORK_AROUNDS && (op->kind == OP_EQ || op->kind == OP_NE) &&
      op_elem(m, op) == ELEM_BOOL)
    return SPELLING_WIDER;
  if (op->kind == OP_SORT && elem_bits(op_elem(m, op)) < 32) // the run-time has no such sort
    return SPELLING_WIDER;
  return has_spelling(m, op) ? SPELLING_OWN : SPELLING_OTHER_OPS;
}

const char *relax_constant(RelaxWriter *w, const Op *op) {
  const Type *type = value_type(w->m, op->results[0]);
  const char *dtype = python_dtype(type->elem);
  if (!type->cell_count)
    return arena_printf(w->arena, "R.zeros(%s, \"%s\")", relax_shape(w, &type->shape, true), dtype);
  Datum *datum = datum_array(w->arena, TYPE_TENSOR, type->elem, &type->shape);
  memcpy(datum->cells, const_cells(op), type->cell_count * sizeof *datum->cells);
  Text text = {.arena = w->arena};
  python_datum(&text, datum);
  return arena_printf(w->arena, "R.const(%s, \"%s\")", text_string(&text), dtype);
}

// An op on its way out.
typedef struct Site {
  RelaxWriter *w;
  const Op *op;
  const Type *from, *to;
  const char *x[FIXED_OPERANDS], *all;
  const char *dtype;
  uint32_t axis;
} Site;

#define SAY(s, ...) arena_printf((s)->w->arena, __VA_ARGS__)

static bool needs_static_sizes(OpKind kind) {
  return kind == OP_CONV || kind == OP_POOL || kind == OP_EXTRACT_SLICE ||
         op_table[kind].rule == RULE_NORM || kind == OP_BATCH_NORM;
}

// The value under a type that has symbols for its sizes, or else numbers.
static const char *retyped(RelaxWriter *w, const char *value, const Type *type, bool is_static) {
  bool matches = w->styles & RELAX_MATCH_CAST || !type->cell_count;
  return arena_printf(
      w->arena, matches ? "R.match_cast(%s, %s)" : "R.reshape(%s, R.shape(%s))", value,
      matches ? relax_tensor(w, type, is_static) : relax_shape(w, &type->shape, is_static));
}

static bool has_symbols(RelaxWriter *w, const Type *type) {
  return strchr(relax_shape(w, &type->shape, false), 'n') != NULL;
}

static Site site_of(RelaxWriter *w, const Op *op) {
  Site s = {w,
            op,
            operand_type(w->m, op, 0),
            value_type(w->m, op->results[0]),
            .all = "",
            .axis = (uint32_t)op->attrs.axis};
  s.dtype = python_dtype(s.to->elem);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const char *x = relax_value(w, op->operands[i]);
    const Type *type = operand_type(w->m, op, i);
    bool is_retyped = needs_static_sizes(op->kind) && has_symbols(w, type);
    // DataflowUseInplaceCalls miscounts the operands behind a literal.
    bool is_named = w->styles & RELAX_WORK_AROUNDS && !i && op->operand_count == 2 && *x == 'R';
    if (is_retyped || is_named) {
      text_printf(relax_line(w), "s%u_%u = %s\n", op->results[0], i,
                  is_retyped ? retyped(w, x, type, true) : x);
      x = SAY(&s, "s%u_%u", op->results[0], i);
    }
    if (i < FIXED_OPERANDS)
      s.x[i] = x;
    s.all = SAY(&s, "%s%s%s", s.all, i ? ", " : "", x);
  }
  return s;
}

static const char *entries(const Site *s, const int32_t *list, uint32_t first) {
  return entries_text(s->w->arena, list, first, s->from->shape.rank);
}

static const char *slice(const Site *s) {
  int32_t axes[MAX_RANK] = {0}, starts[MAX_RANK] = {0}, ends[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < s->to->shape.rank; axis++) {
    int64_t start;
    index_constant(s->w->m, s->op->operands[1 + axis], &start);
    axes[axis] = (int32_t)axis;
    starts[axis] = (int32_t)start;
    ends[axis] = (int32_t)(start + s->to->shape.dims[axis]);
  }
  return SAY(s, "R.strided_slice(%s, [%s], [%s], [%s])", s->x[0], entries(s, axes, 0),
             entries(s, starts, 0), entries(s, ends, 0));
}

static const char *pad(const Site *s) {
  const Window *w = s->op->attrs.window;
  int32_t widths[2 * MAX_RANK] = {0};
  uint32_t count = 0;
  for (uint32_t axis = 0; axis < s->from->shape.rank; axis++) {
    widths[count++] = w->low[axis];
    widths[count++] = w->high[axis];
  }
  double filler = 0;
  scalar_constant(s->w->m, s->op->operands[1], &filler);
  return SAY(s, "R.nn.pad(%s, [%s], pad_value=%.17e)", s->x[0],
             entries_text(s->w->arena, widths, 0, count), filler);
}

static const char *slide(const Site *s) {
  const Window *w = s->op->attrs.window;
  uint32_t rank = s->from->shape.rank - 2;
  const char *lists =
      SAY(s, "strides=[%s], padding=[%s, %s], dilation=[%s]", entries(s, w->stride, 2),
          entries(s, w->low, 2), entries(s, w->high, 2), entries(s, w->dilation, 2));
  if (s->op->kind == OP_POOL)
    return SAY(s, "R.nn.max_pool%ud(%s, [%s], %s)", rank, s->x[0], entries(s, w->size, 2), lists);
  return SAY(s, "R.nn.conv%ud(%s, %s, groups=%u)", rank, s->all, lists,
             s->from->shape.dims[1] / operand_type(s->w->m, s->op, 1)->shape.dims[1]);
}

static const char *norm(const Site *s) {
  static const int32_t axes[MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  double epsilon = 0;
  scalar_constant(s->w->m, s->op->operands[s->op->operand_count - 1], &epsilon);
  Shape row = s->from->shape;
  for (uint32_t axis = 0; axis < s->axis; axis++)
    row = shape_without_axis(&row, 0);
  row = s->op->kind == OP_BATCH_NORM ? (Shape){1, {row.dims[0]}} : row;
  const char *like = SAY(s, "(%s, \"%s\")", relax_shape(s->w, &row, true), s->dtype);
  if (s->op->kind == OP_BATCH_NORM)
    return SAY(s,
               "R.nn.batch_norm(%s, R.ones%s, R.zeros%s, %s, %s, axis=%u, epsilon=%.17e, "
               "training=False)[0]",
               s->x[0], like, like, s->x[1], s->x[2], s->axis, epsilon);
  bool centres = s->op->kind == OP_LAYER_NORM;
  return SAY(s, "R.nn.%s_norm(%s, R.ones%s%s%s, axes=[%s], epsilon=%.17e)",
             centres ? "layer" : "rms", s->x[0], like, centres ? ", R.zeros" : "",
             centres ? like : "", entries(s, axes, s->axis), epsilon);
}

static const char *expression(const Site *s, bool keeps_axis) {
  const Op *op = s->op;
  const char *keeping = keeps_axis ? ", keepdims=True" : "";
  if (axis_names[op->kind])
    return SAY(s, "R.%s(%s, axis=%u%s)", axis_names[op->kind], s->all, s->axis, keeping);
  switch (op->kind) {
  case OP_CONST:
    return relax_constant(s->w, op);
  case OP_CAST:
  case OP_COPY:
    return s->x[0];
  case OP_CONVERT:
    return SAY(s, "R.astype(%s, \"%s\")", s->x[0], s->dtype);
  case OP_DIM:
    return SAY(s, "R.const(%u, \"int64\")", s->from->shape.dims[s->axis]);
  case OP_REDUCE:
    return SAY(s, "R.%s(%s, axis=%u%s)", fold_names[op->attrs.combine], s->x[0], s->axis, keeping);
  case OP_SCAN:
    return SAY(s, "R.cum%s(%s, axis=%u, dtype=\"%s\")", fold_names[op->attrs.combine], s->x[0],
               s->axis, s->dtype);
  case OP_RESHAPE:
  case OP_BROADCAST:
    if (op->kind == OP_RESHAPE && !s->to->cell_count) // to R.reshape, 0 means the old size
      return SAY(s, "R.zeros(%s, \"%s\")", relax_shape(s->w, &s->to->shape, false), s->dtype);
    return SAY(s, "R.%s(%s, R.shape(%s))", op->kind == OP_RESHAPE ? "reshape" : "broadcast_to",
               s->x[0], relax_shape(s->w, &s->to->shape, false));
  case OP_TRANSPOSE:
    return SAY(s, "R.permute_dims(%s, [%s])", s->x[0],
               permutation_text(s->w->arena, op, s->to->shape.rank));
  case OP_CONCAT:
    return SAY(s, "R.concat([%s], axis=%u)", s->all, s->axis);
  case OP_IOTA:
    return SAY(s, "R.arange(0, %u, 1, \"int64\")", s->to->shape.dims[0]);
  case OP_SCATTER:
  case OP_SCATTER_REDUCE:
    return SAY(s, "R.scatter_nd(%s, R.expand_dims(%s, -1), %s, \"%s\")", s->x[0], s->x[1], s->x[2],
               op->kind == OP_SCATTER ? "update" : op_table[op->attrs.combine].name);
  case OP_EXTRACT_SLICE:
    return slice(s);
  case OP_PAD:
    return pad(s);
  case OP_CONV:
  case OP_POOL:
    return slide(s);
  case OP_LAYER_NORM:
  case OP_RMS_NORM:
  case OP_BATCH_NORM:
    return norm(s);
  default:
    return SAY(s, "R.%s(%s)", relax_op_name(op->kind, s->from->elem), s->all);
  }
}

// Equal sizes have one symbol, so a result whose sizes TVM computes is given those.
void relax_math(RelaxWriter *w, const Op *op) {
  const Op *folded = fold_with_kept_axis(w->m, op);
  Site s = site_of(w, folded ? folded : op);
  const char *value = expression(&s, folded != NULL);
  bool gives_numbers = needs_static_sizes(op->kind) || op->kind == OP_CONST || op->kind == OP_IOTA;
  bool adds_sizes = (op->kind == OP_CONCAT || op->kind == OP_PAD) && w->sizes.count;
  if (adds_sizes || (gives_numbers && has_symbols(w, s.to)))
    value = retyped(w, value, s.to, false);
  text_printf(relax_line(w), "v%u = %s\n", op->results[0], value);
}
