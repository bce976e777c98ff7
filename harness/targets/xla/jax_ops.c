// The ops on scalars and tensors, as calls of jax.lax and jax.numpy.
#include "harness/targets/worker/python.h"
#include "harness/targets/xla/emit.h"
#include "harness/targets/xla/jax.h"
#include "oracle/arithmetic.h"

// clang-format off
static const char *const lax_names[OP_KIND_COUNT] = {
    [OP_ADD] = "add", [OP_SUB] = "sub", [OP_MUL] = "mul", [OP_DIV] = "div", [OP_REM] = "rem",
    [OP_MIN] = "min", [OP_MAX] = "max", [OP_UDIV] = "div", [OP_UREM] = "rem", [OP_UMIN] = "min",
    [OP_UMAX] = "max", [OP_AND] = "bitwise_and", [OP_OR] = "bitwise_or", [OP_XOR] = "bitwise_xor",
    [OP_SHL] = "shift_left", [OP_SHR] = "shift_right_arithmetic", [OP_USHR] = "shift_right_logical",
    [OP_NEG] = "neg", [OP_ABS] = "abs", [OP_NOT] = "bitwise_not", [OP_SQRT] = "sqrt", [OP_EQ] = "eq",
    [OP_NE] = "ne", [OP_LT] = "lt", [OP_LE] = "le", [OP_GT] = "gt", [OP_GE] = "ge", [OP_ULT] = "lt",
    [OP_ULE] = "le", [OP_UGT] = "gt", [OP_UGE] = "ge", [OP_POW] = "pow", [OP_RSQRT] = "rsqrt",
    [OP_EXP] = "exp", [OP_EXPM1] = "expm1", [OP_LOG] = "log", [OP_LOG1P] = "log1p",
    [OP_CBRT] = "cbrt", [OP_SIN] = "sin", [OP_COS] = "cos", [OP_TAN] = "tan", [OP_TANH] = "tanh",
    [OP_ATAN2] = "atan2", [OP_FLOOR] = "floor", [OP_CEIL] = "ceil", [OP_ROUND] = "round",
    [OP_POPCOUNT] = "population_count", [OP_CLZ] = "clz", [OP_SIGMOID] = "logistic",
    [OP_ASIN] = "asin", [OP_ACOS] = "acos", [OP_ATAN] = "atan", [OP_SINH] = "sinh",
    [OP_COSH] = "cosh", [OP_ASINH] = "asinh", [OP_ACOSH] = "acosh", [OP_ATANH] = "atanh",
    [OP_ERF] = "erf", [OP_ERFC] = "erfc"};
// clang-format on

typedef struct Writer {
  Arena *arena;
  const Module *m;
  const Op *op;
  const Type *to;
  uint32_t axis;
} Writer;

#define TEXT(...) arena_printf(w->arena, __VA_ARGS__)

static const Type *operand_type(const Writer *w, uint32_t i) {
  return value_type(w->m, w->op->operands[i]);
}

static const char *operand(const Writer *w, uint32_t i) {
  return TEXT("v%u", w->op->operands[i]);
}

static const char *dtype(const Writer *w, Elem elem) {
  return TEXT("jnp.%s", python_dtype(elem));
}

static const char *list(const Writer *w, const void *numbers, uint32_t first, uint32_t end) {
  return TEXT("[%s]", hlo_entries(&(HloEmitter){.arena = w->arena}, numbers, first, end, 0));
}

static const char *sizes(const Writer *w, const Shape *shape) {
  return list(w, shape->dims, 0, shape->rank);
}

static const char *operand_list(const Writer *w, uint32_t first, const char *wrapper) {
  Text text = {.arena = w->arena};
  for (uint32_t i = first; i < w->op->operand_count; i++)
    text_printf(&text, "%s%s(%s)", i > first ? ", " : "", wrapper, operand(w, i));
  return TEXT("[%s]", text_string(&text));
}

static const char *number(const Writer *w, uint64_t cell) {
  Text text = {.arena = w->arena};
  python_cell(&text, w->to->elem, cell);
  return TEXT("np.array(%s, %s)", text_string(&text), dtype(w, w->to->elem));
}

static const char *constant(const Writer *w) {
  Text cells = {.arena = w->arena};
  python_cells(&cells, w->to->elem, const_cells(w->op), w->to->cell_count);
  return TEXT("jnp.array(np.array(%s, %s).reshape(%s))", text_string(&cells), dtype(w, w->to->elem),
              sizes(w, &w->to->shape));
}

static const char *function(const Writer *w, OpKind kind) {
  return TEXT(hlo_spellings[kind].is_unsigned ? "on_unsigned(lax.%s)" : "lax.%s", lax_names[kind]);
}

// lax stretches scalars and axes of size 1, but adds no axes.
static const char *elementwise(const Writer *w) {
  Text call = {.arena = w->arena};
  for (uint32_t i = 0; i < w->op->operand_count; i++) {
    uint32_t rank = operand_type(w, i)->shape.rank;
    text_printf(&call, "%s%s", i ? ", " : "",
                rank && rank < w->to->shape.rank
                    ? TEXT("lax.broadcast_to_rank(%s, %u)", operand(w, i), w->to->shape.rank)
                    : operand(w, i));
  }
  return TEXT("%s(%s)", function(w, w->op->kind), text_string(&call));
}

static const char *converted(const Writer *w, const char *x) {
  return TEXT("lax.convert_element_type(%s, %s)", x, dtype(w, w->to->elem));
}

static const char *unsigned_convert(const Writer *w) {
  const char *x =
      TEXT(elem_is_int(operand_type(w, 0)->elem) ? "unsigned(%s)" : "%s", operand(w, 0));
  if (!elem_is_int(w->to->elem))
    return converted(w, x);
  return TEXT("signed(lax.convert_element_type(%s, jnp.u%s))", x, python_dtype(w->to->elem));
}

static const char *padding(const Writer *w, uint32_t first, uint32_t rank, bool with_gaps) {
  const Window *window = w->op->attrs.window;
  Text text = {.arena = w->arena};
  for (uint32_t axis = first; axis < rank; axis++)
    text_printf(&text, "(%d, %d%s), ", window->low[axis], window->high[axis],
                with_gaps ? TEXT(", %d", window->stride[axis] - 1) : "");
  return TEXT("[%s]", text_string(&text));
}

static const char *neutral(const Writer *w) {
  return number(w, oracle_neutral(w->op->attrs.combine, w->to->elem));
}

static const char *pool(const Writer *w) {
  const Window *window = w->op->attrs.window;
  uint32_t rank = w->to->shape.rank;
  const char *combine = function(w, w->op->attrs.combine);
  return TEXT("%s(lax.reduce_window(%s, %s, %s, %s, %s, %s, window_dilation=%s), %s)", combine,
              operand(w, 0), neutral(w), combine, list(w, window->size, 0, rank),
              list(w, window->stride, 0, rank), padding(w, 0, rank, false),
              list(w, window->dilation, 0, rank), operand(w, 1));
}

static const char *convolution(const Writer *w) {
  const Window *window = w->op->attrs.window;
  uint32_t rank = w->to->shape.rank;
  return TEXT("lax.conv_general_dilated(%s, %s, %s, %s, rhs_dilation=%s, feature_group_count=%u)",
              converted(w, operand(w, 0)), converted(w, operand(w, 1)),
              list(w, window->stride, 2, rank), padding(w, 2, rank, false),
              list(w, window->dilation, 2, rank),
              operand_type(w, 0)->shape.dims[1] / operand_type(w, 1)->shape.dims[1]);
}

static const char *scatter(const Writer *w) {
  OpKind combine = w->op->attrs.combine;
  const char *method = w->op->kind == OP_SCATTER ? "set"
                       : combine == OP_MUL       ? "multiply"
                       : combine == OP_ADD || combine == OP_MIN || combine == OP_MAX
                           ? lax_names[combine]
                           : NULL;
  if (!method)
    return NULL;
  return TEXT("%s.at[(slice(None),) * %u + (offset(%s),)].%s(%s, mode=\"clip\")", operand(w, 0),
              w->axis, operand(w, 1), method, operand(w, 2));
}

static const char *extract(const Writer *w) {
  Shape block = operand_type(w, 0)->shape;
  if (!block.rank)
    return operand(w, 0);
  for (uint32_t axis = 0; axis < block.rank; axis++)
    block.dims[axis] = w->op->kind == OP_EXTRACT ? 1 : w->to->shape.dims[axis];
  return TEXT("lax.dynamic_slice(%s, %s, %s).reshape(%s)", operand(w, 0),
              operand_list(w, 1, "offset"), sizes(w, &block), sizes(w, &w->to->shape));
}

static const char *transpose(const Writer *w) {
  uint32_t axes[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < w->to->shape.rank; axis++)
    axes[axis] = w->op->attrs.perm[axis];
  return TEXT("lax.transpose(%s, %s)", operand(w, 0), list(w, axes, 0, w->to->shape.rank));
}

static const char *expression(const Writer *w) {
  const char *x = operand(w, 0), *shape = sizes(w, &w->to->shape), *type = dtype(w, w->to->elem);
  const Op *op = w->op;
  switch (op->kind) {
  case OP_CONST:
    return constant(w);
  case OP_POISON:
    return TEXT("jnp.zeros(%s, %s)", shape, type);
  case OP_COPY:
  case OP_CAST:
  case OP_FREEZE:
    return x;
  case OP_DIM:
    return TEXT("jnp.array(%s.shape[%u], %s)", x, w->axis, type);
  case OP_SELECT:
    return TEXT("jnp.where(*%s)", operand_list(w, 0, ""));
  case OP_CONVERT:
    return converted(w, x);
  case OP_UCONVERT:
    return unsigned_convert(w);
  case OP_BITCAST:
    return TEXT("lax.bitcast_convert_type(%s, %s)", x, type);
  case OP_ROUND_EVEN:
    return TEXT("jnp.round(%s)", x);
  case OP_MATMUL:
  case OP_BATCH_MATMUL:
    return TEXT("%s @ %s", converted(w, x), converted(w, operand(w, 1)));
  case OP_REDUCE:
    return TEXT("lax.reduce(%s, %s, %s, [%u])", x, neutral(w), function(w, op->attrs.combine),
                w->axis);
  case OP_SCAN:
    return op->attrs.combine == OP_ADD ? TEXT("lax.cumsum(%s, %u)", x, w->axis)
                                       : TEXT("lax.associative_scan(%s, %s, axis=%u)",
                                              function(w, op->attrs.combine), x, w->axis);
  case OP_RESHAPE:
    return TEXT("%s.reshape(%s)", x, shape);
  case OP_TRANSPOSE:
    return transpose(w);
  case OP_BROADCAST:
    return TEXT("jnp.broadcast_to(%s, %s)", x, shape);
  case OP_CONCAT:
    return TEXT("lax.concatenate(%s, %u)", operand_list(w, 0, ""), w->axis);
  case OP_FROM_ELEMENTS:
    return TEXT("jnp.array(%s, %s).reshape(%s)", operand_list(w, 0, ""), type, shape);
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    return extract(w);
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return TEXT("lax.dynamic_update_slice(%s, lax.broadcast_to_rank(%s, %u), %s)", x, operand(w, 1),
                w->to->shape.rank, operand_list(w, 2, "offset"));
  case OP_IOTA:
    return TEXT("lax.broadcasted_iota(%s, %s, %u)", type, shape, w->axis);
  case OP_FLIP:
    return TEXT("lax.rev(%s, [%u])", x, w->axis);
  case OP_PAD:
    return TEXT("lax.pad(%s, %s, %s)", x, operand(w, 1), padding(w, 0, w->to->shape.rank, true));
  case OP_GATHER:
    return TEXT("jnp.take(%s, offset(%s), %u, mode=\"clip\")", x, operand(w, 1), w->axis);
  case OP_SCATTER:
  case OP_SCATTER_REDUCE:
    return scatter(w);
  case OP_CONV:
    return convolution(w);
  case OP_POOL:
    return pool(w);
  case OP_SORT:
    return TEXT("jnp.sort(%s, %u)", x, w->axis);
  case OP_ARGMAX:
  case OP_ARGMIN:
    return TEXT("lax.%s(%s, %u, jnp.int64)", op_table[op->kind].name, x, w->axis);
  default:
    return lax_names[op->kind] ? elementwise(w) : NULL;
  }
}

const char *jax_expression(Arena *arena, const Module *m, const Op *op) {
  Writer w = {arena, m, op, value_type(m, op->results[0]), (uint32_t)op->attrs.axis};
  // JAX refuses many ops on empty arrays.
  for (uint32_t i = 0; i <= op->operand_count; i++) {
    const Type *type = i < op->operand_count ? operand_type(&w, i) : w.to;
    if (!elem_in(type->elem, JAX_ELEMS) || !type->cell_count)
      return NULL;
  }
  return expression(&w);
}
