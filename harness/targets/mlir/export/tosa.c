// Tensors in the TOSA dialect, for the ops and element types that its specification has.
#include "harness/targets/mlir/export/parts.h"

#include "harness/targets/mlir_text.h"

enum { MOST_RANK = 6 };

// On integers, on floats, and on truth values.
// clang-format off
static const char *const names[OP_KIND_COUNT][3] = {
    [OP_ADD] = {"add", "add"}, [OP_SUB] = {"sub", "sub"}, [OP_MUL] = {"mul", "mul"},
    [OP_DIV] = {"intdiv", "reciprocal"}, [OP_NEG] = {"negate", "negate"}, [OP_ABS] = {"abs", "abs"},
    [OP_MIN] = {"minimum", "minimum"}, [OP_MAX] = {"maximum", "maximum"}, [OP_RELU] = {"clamp"},
    [OP_AND] = {"bitwise_and", NULL, "logical_and"}, [OP_OR] = {"bitwise_or", NULL, "logical_or"},
    [OP_XOR] = {"bitwise_xor", NULL, "logical_xor"}, [OP_NOT] = {"bitwise_not", NULL, "logical_not"},
    [OP_SHL] = {"logical_left_shift"}, [OP_USHR] = {"logical_right_shift"},
    [OP_SHR] = {"arithmetic_right_shift"}, [OP_CLZ] = {"clz"},
    [OP_EQ] = {"equal", "equal"}, [OP_NE] = {"equal", "equal"},
    [OP_GT] = {"greater", "greater"}, [OP_GE] = {"greater_equal", "greater_equal"},
    [OP_LT] = {"greater", "greater"}, [OP_LE] = {"greater_equal", "greater_equal"},
    [OP_SELECT] = {"select", "select", "select"}, [OP_CONVERT] = {"cast", "cast", "cast"},
    [OP_CEIL] = {NULL, "ceil"}, [OP_FLOOR] = {NULL, "floor"}, [OP_EXP] = {NULL, "exp"},
    [OP_LOG] = {NULL, "log"}, [OP_SIN] = {NULL, "sin"}, [OP_COS] = {NULL, "cos"},
    [OP_ERF] = {NULL, "erf"}, [OP_TANH] = {NULL, "tanh"}, [OP_RSQRT] = {NULL, "rsqrt"},
    [OP_SIGMOID] = {NULL, "sigmoid"},
};
// An extreme of floats would have to be finite.
static const char *const fold_names[OP_KIND_COUNT][3] = {
    [OP_ADD] = {"reduce_sum", "reduce_sum"}, [OP_MUL] = {NULL, "reduce_product"},
    [OP_MIN] = {"reduce_min"}, [OP_MAX] = {"reduce_max"},
    [OP_AND] = {NULL, NULL, "reduce_all"}, [OP_OR] = {NULL, NULL, "reduce_any"},
};
// clang-format on

static uint32_t column_of(Elem elem) {
  return elem == ELEM_BOOL ? 2 : elem_is_float(elem);
}

static bool has_type(const Type *type) {
  Elem elem = type->elem;
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    if (!type->shape.dims[axis])
      return false;
  return type->kind <= TYPE_TENSOR && type->shape.rank <= MOST_RANK &&
         (elem == ELEM_BOOL || elem == ELEM_I8 || elem == ELEM_I16 || elem == ELEM_I32 ||
          elem == ELEM_F16 || elem == ELEM_BF16 || elem == ELEM_F32);
}

static const Op *scalar_constant(const Module *m, ValueId value) {
  return value_type(m, value)->kind == TYPE_SCALAR ? value_op_if(m, value, OP_CONST) : NULL;
}

static bool has_elementwise_op(const Module *m, const Op *op, Elem from, Elem to) {
  const Op *first = scalar_constant(m, op->operands[0]);
  if (op->kind == OP_DIV && elem_is_float(from))
    return first && first->attrs.cell == cell_from_double(from, 1);
  if (op->kind == OP_CONVERT) // it would round a float to the nearest integer
    return !elem_is_float(from) ? from != ELEM_BOOL || !elem_is_float(to)
                                : elem_is_float(to) && elem_bits(from) != elem_bits(to);
  bool needs_32_bits = op->kind == OP_MUL || op->kind == OP_DIV || op->kind == OP_NEG ||
                       op->kind == OP_CLZ || op->kind == OP_ABS;
  return names[op->kind][column_of(from)] &&
         (!needs_32_bits || from == ELEM_I32 || elem_is_float(from));
}

// The window must end where the padded axis ends.
static bool slides_evenly(const Window *window, uint32_t axis, uint32_t dim, int32_t size) {
  int32_t rest = (int32_t)dim - 1 + window->low[axis] + window->high[axis] -
                 (size - 1) * window->dilation[axis];
  return rest % window->stride[axis] == 0;
}

static bool has_conv(const Window *window, const Shape *input, const Shape *weights) {
  for (uint32_t axis = 2; axis < input->rank; axis++)
    if (window->low[axis] < 0 || window->high[axis] < 0 ||
        !slides_evenly(window, axis, input->dims[axis], (int32_t)weights->dims[axis]))
      return false;
  return input->rank <= 5 &&
         (input->dims[1] == weights->dims[1] || (weights->dims[1] == 1 && input->rank <= 4));
}

static bool has_pool(const Window *window, const Shape *shape) {
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if ((axis + 2 < shape->rank && (window->size[axis] > 1 || window->stride[axis] > 1)) ||
        (uint32_t)window->low[axis] >= (uint32_t)window->size[axis] ||
        (uint32_t)window->high[axis] >= (uint32_t)window->size[axis] ||
        window->dilation[axis] > 1 ||
        !slides_evenly(window, axis, shape->dims[axis], window->size[axis]))
      return false;
  return shape->rank > 0;
}

static bool has_static_op(const Module *m, const Op *op, const Type *first, const Type *result) {
  const Type *second = value_type(m, op->operands[1]);
  uint32_t rank = first->shape.rank;
  bool has_sums = (first->elem == ELEM_F32 || first->elem == ELEM_I8) &&
                  second->elem == first->elem &&
                  result->elem == (first->elem == ELEM_I8 ? ELEM_I32 : ELEM_F32);
  bool fits = rank > 0;
  switch (op->kind) {
  case OP_REDUCE:
    return fold_names[op->attrs.combine][column_of(first->elem)];
  case OP_ARGMAX:
    return elem_is_int(first->elem) && first->elem != ELEM_BOOL;
  case OP_MATMUL:
  case OP_BATCH_MATMUL:
    return has_sums && rank == second->shape.rank &&
           memcmp(first->shape.dims, second->shape.dims, (rank - 2) * sizeof(uint32_t)) == 0;
  case OP_CONV:
    return has_sums && has_conv(op->attrs.window, &first->shape, &second->shape);
  case OP_POOL:
    return op->attrs.combine == OP_MAX && (first->elem == ELEM_I8 || first->elem == ELEM_I16) &&
           has_pool(op->attrs.window, &first->shape);
  case OP_GATHER:
    return !op->attrs.axis && second->elem == ELEM_I32 && first->elem != ELEM_BOOL;
  case OP_PAD:
    for (uint32_t axis = 0; axis < rank; axis++)
      fits &= op->attrs.window->low[axis] >= 0 && op->attrs.window->high[axis] >= 0 &&
              op->attrs.window->stride[axis] == 1;
    return fits;
  case OP_EXTRACT_SLICE:
    for (uint32_t axis = 0; axis < rank; axis++)
      fits = fits && scalar_constant(m, op->operands[1 + axis]) &&
             (uint64_t)const_number(m, op->operands[1 + axis]) <=
                 first->shape.dims[axis] - result->shape.dims[axis];
    return fits;
  case OP_BROADCAST:
    return result->shape.rank > 0;
  case OP_TRANSPOSE:
  case OP_CONCAT:
  case OP_FLIP:
    return fits;
  default:
    return op->kind == OP_CONST || op->kind == OP_COPY || op->kind == OP_RESHAPE;
  }
}

static bool is_elementwise(const Op *op) {
  return op->kind != OP_CONST && (op_table[op->kind].family == FAMILY_ELEMENTWISE ||
                                  op_table[op->kind].rule == RULE_ACTIVATION);
}

bool mlir_tosa_has_op(const Module *m, const Op *op) {
  if (!kind_is_plain(op->kind) || op->result_count != 1)
    return false;
  const Type *result = value_type(m, op->results[0]), *first = value_type(m, op->operands[0]);
  bool is_static = !result->dynamic_count;
  for (uint32_t i = 0; i < (op->kind == OP_EXTRACT_SLICE ? 1 : op->operand_count); i++) {
    const Type *type = value_type(m, op->operands[i]);
    if (!has_type(type) || (type->dynamic_count && type->shape.rank != result->shape.rank))
      return false;
    is_static &= !type->dynamic_count;
  }
  if ((!has_type(result) && op->kind != OP_ARGMAX) ||
      (result->kind != TYPE_TENSOR && op->kind != OP_REDUCE && op->kind != OP_ARGMAX))
    return false;
  if (is_elementwise(op))
    return has_elementwise_op(m, op, value_type(m, op->operands[op->kind == OP_SELECT])->elem,
                              result->elem);
  return is_static && has_static_op(m, op, first, result);
}

Flags mlir_tosa_flags(const Module *m, const Op *op) {
  Elem elem = value_type(m, op->results[0])->elem;
  OpKind kind = op->kind == OP_REDUCE ? op->attrs.combine : op->kind;
  bool sums =
      op->kind == OP_REDUCE || kind == OP_MATMUL || kind == OP_BATCH_MATMUL || kind == OP_CONV;
  bool may_wrap = kind == OP_ADD || kind == OP_SUB || kind == OP_NEG || kind == OP_ABS;
  // An accuracy is stated as a distance from the true result, which gives a zero no sign.
  Flags flags = !elem_is_float(elem)                 ? (may_wrap ? FLAG_NSW : 0)
                : sums                               ? FLAG_REASSOC | FLAG_CONTRACT | FLAG_NSZ
                : op_table[kind].rule == RULE_BINARY ? FLAG_NSZ
                                                     : 0;
  return flags & kind_flags(op->kind, elem);
}

static bool is_old(const Writer *w) {
  return w->release && w->release < 20;
}

static Term tensor_of(Elem elem, Shape shape) {
  return term_array(TYPE_TENSOR, elem, shape);
}

static const Term *tosa(Writer *w, Term type, const char *name, const char *attributes, Terms x) {
  return mlir_define(w, type, "\"tosa.$s\"($V) {$s} : ($T) -> $r", name, x, attributes, x);
}

static const Term *constant(Writer *w, Term type, const uint64_t *cells, bool is_splat) {
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = \"tosa.const\"() {$s = ", result, is_old(w) ? "value" : "values");
  mlir_text_dense(w->out, type.elem, is_splat ? &(Shape){0} : &type.shape, cells);
  mlir_put(w, " : $t} : () -> $t\n", result, result);
  return result;
}

static const Term *zero(Writer *w, Elem elem) {
  return constant(w, tensor_of(elem, (Shape){1, {1}}), &(uint64_t){0}, true);
}

typedef struct List {
  const char *name;
  uint32_t count;
  int64_t at[2 * MAX_RANK];
} List;

static List list_of(const char *name, const Shape *shape) {
  List list = {.name = name, .count = shape->rank};
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    list.at[axis] = shape->dims[axis];
  return list;
}

static const char *numbers_of(Writer *w, const List *list) {
  Text text = {.arena = w->arena};
  for (uint32_t i = 0; i < list->count; i++)
    text_printf(&text, i ? ", %lld" : "%lld", (long long)list->at[i]);
  return text_string(&text);
}

static const char *as_attributes(Writer *w, const List *lists, uint32_t count) {
  Text text = {.arena = w->arena};
  for (uint32_t i = 0; i < count; i++)
    text_printf(&text, "%s%s = array<i64%s%s>", i ? ", " : "", lists[i].name,
                lists[i].count ? ": " : "", numbers_of(w, &lists[i]));
  return text_string(&text);
}

// Older releases take the lists as attributes. `last` may be NULL.
static const Term *with_lists(Writer *w, Term type, const char *name, const Term *x,
                              const List *lists, uint32_t count, const Term *last) {
  if (is_old(w))
    return tosa(w, type, name, as_attributes(w, lists, count), TERMS(x));
  Terms operands = mlir_name_indices(w, count);
  Text types = {.arena = w->arena};
  for (uint32_t i = 0; i < count; i++) {
    int64_t length = lists[i].count;
    mlir_line(
        w,
        "$v = tosa.const_shape {values = dense<$s$s$s> : tensor<$dxindex>} : () -> !tosa.shape<$d>",
        operands.at[i], length ? "[" : "", numbers_of(w, &lists[i]), length ? "]" : "", length,
        length);
    text_printf(&types, ", !tosa.shape<%u>", lists[i].count);
  }
  Terms more = {&last, last != NULL};
  return mlir_define(w, type, "tosa.$s $v, $V$s$V : ($t$s$s$T) -> $r", name, x, operands,
                     last ? ", " : "", more, x, text_string(&types), last ? ", " : "", more);
}

static const Term *reshape(Writer *w, const Term *x, Shape shape) {
  List list = list_of("new_shape", &shape);
  return shapes_equal(&x->shape, &shape)
             ? x
             : with_lists(w, tensor_of(x->elem, shape), "reshape", x, &list, 1, NULL);
}

static const Term *transpose(Writer *w, const Term *x, const uint8_t *perm) {
  Term type = tensor_of(x->elem, x->shape);
  List order = {.count = x->shape.rank};
  for (uint32_t axis = 0; axis < order.count; axis++) {
    type.shape.dims[axis] = x->shape.dims[perm[axis]];
    order.at[axis] = perm[axis];
  }
  if (!is_old(w))
    return tosa(w, type, "transpose",
                arena_printf(w->arena, "perms = array<i32: %s>", numbers_of(w, &order)), TERMS(x));
  const Term *perms =
      constant(w, tensor_of(ELEM_I32, (Shape){1, {order.count}}), (uint64_t *)order.at, false);
  return tosa(w, type, "transpose", "", TERMS(x, perms));
}

// With first axes of size 1.
static const Term *of_rank(Writer *w, ValueId value, uint32_t rank) {
  const Term *x = mlir_plain(w, value);
  const Op *number = scalar_constant(w->m, value);
  Shape shape = {.rank = rank};
  for (uint32_t axis = 0; axis < rank; axis++)
    shape.dims[axis] = axis + x->shape.rank < rank ? 1 : x->shape.dims[axis + x->shape.rank - rank];
  if (number)
    return constant(w, tensor_of(x->elem, shape), &number->attrs.cell, true);
  if (x->kind == TYPE_SCALAR)
    return mlir_define(w, tensor_of(x->elem, shape), "tensor.from_elements $v : $r", x);
  return reshape(w, x, shape);
}

static const Term *clamp(Writer *w, const Term *x, long long least, long long greatest) {
  const char *elem = mlir_text_elem(x->elem);
  return tosa(w, *x, "clamp",
              is_old(w) ? arena_printf(w->arena,
                                       "min_int = %lld : i64, max_int = %lld : i64, "
                                       "min_fp = 0.0 : f32, max_fp = 0.0 : f32",
                                       least, greatest)
                        : arena_printf(w->arena, "min_val = %lld : %s, max_val = %lld : %s", least,
                                       elem, greatest, elem),
              TERMS(x));
}

static const Term *export_elementwise(Writer *w, const Op *op, Term type) {
  OpKind kind = op->kind;
  const Op *limit =
      kind == OP_MIN || kind == OP_MAX ? scalar_constant(w->m, op->operands[1]) : NULL;
  if (kind == OP_RELU || (limit && !elem_is_float(type.elem))) {
    int64_t least = INT64_MIN >> (64 - elem_bits(type.elem));
    int64_t number = limit ? (int64_t)limit->attrs.cell : 0;
    return clamp(w, mlir_plain(w, op->operands[0]), kind == OP_MIN ? least : number,
                 kind == OP_MIN ? number : ~least);
  }
  const Term *operands[3] = {0};
  Terms x = {operands, 0};
  Elem from = value_type(w->m, op->operands[kind == OP_SELECT])->elem;
  for (uint32_t i = kind == OP_DIV && elem_is_float(from); i < op->operand_count; i++)
    operands[x.count++] =
        of_rank(w, op->operands[kind == OP_LT || kind == OP_LE ? 1 - i : i], type.shape.rank);
  while (!is_old(w) && (kind == OP_MUL || kind == OP_NEG) && x.count < 3)
    operands[x.count++] = zero(w, kind == OP_MUL ? ELEM_I8 : from);
  const char *name = names[kind][column_of(from)];
  const Term *result = tosa(w, type, is_old(w) && strcmp(name, "intdiv") == 0 ? "int_div" : name,
                            kind == OP_SHR                ? "round = false"
                            : kind == OP_MUL && is_old(w) ? "shift = 0 : i8"
                                                          : "",
                            x);
  return kind == OP_NE ? tosa(w, type, "logical_not", "", TERMS(result)) : result;
}

// Newer releases take the zero points of the first two operands.
static const Term *sum_of_products(Writer *w, Term type, const char *name, const char *attributes,
                                   Terms x) {
  Terms all = mlir_terms(w, x.count + (is_old(w) ? 0 : 2));
  for (uint32_t i = 0; i < all.count; i++)
    all.at[i] = i < x.count ? x.at[i] : zero(w, x.at[0]->elem);
  return tosa(w, type, name, attributes, all);
}

static Shape as_matrices(const Shape *shape) {
  uint32_t rows = shape->dims[shape->rank - 2], columns = shape->dims[shape->rank - 1];
  return (Shape){3, {shape_cells(shape) / (rows * columns), rows, columns}};
}

// The padding, strides, and sizes or dilations of the last `count` axes, which need not all exist.
static const char *window_lists(Writer *w, const Window *window, uint32_t rank, uint32_t count,
                                uint32_t existing, bool is_pool) {
  List lists[] = {{"pad", 2 * count, {0}},
                  {"stride", count, {1}},
                  {is_pool ? "kernel" : "dilation", count, {1}}};
  for (size_t i = count - existing; i < count; i++) {
    size_t axis = rank + i - count;
    lists[0].at[2 * i] = window->low[axis];
    lists[0].at[2 * i + 1] = window->high[axis];
    lists[1].at[i] = window->stride[axis];
    lists[2].at[i] = (is_pool ? window->size : window->dilation)[axis];
  }
  return as_attributes(w, lists, COUNT_OF(lists));
}

static Shape as_image(Shape shape) {
  return shape.rank > 3 ? shape : (Shape){4, {shape.dims[0], shape.dims[1], 1, shape.dims[2]}};
}

static const Term *export_conv(Writer *w, const Op *op, Terms x, Term type) {
  static const uint8_t to_last[2][MAX_RANK] = {{0, 2, 3, 1}, {0, 2, 3, 4, 1}};
  static const uint8_t to_second[2][MAX_RANK] = {{0, 3, 1, 2}, {0, 4, 1, 2, 3}};
  uint32_t rank = type.shape.rank, has_depth = rank == 5, channels = x.at[0]->shape.dims[1];
  Shape kernel = as_image(x.at[1]->shape), image = as_image(type.shape), output = image;
  bool is_depthwise = channels != kernel.dims[1];
  if (is_depthwise)
    kernel = (Shape){4, {channels, kernel.dims[0] / channels, kernel.dims[2], kernel.dims[3]}};
  const Term *input =
      transpose(w, reshape(w, x.at[0], as_image(x.at[0]->shape)), to_last[has_depth]);
  const Term *weights =
      transpose(w, reshape(w, x.at[1], kernel),
                is_depthwise ? (uint8_t[MAX_RANK]){2, 3, 0, 1} : to_last[has_depth]);
  for (uint32_t axis = 0; axis < image.rank; axis++)
    output.dims[axis] = image.dims[to_last[has_depth][axis]];
  const Term *bias =
      constant(w, tensor_of(type.elem, (Shape){1, {image.dims[1]}}), &(uint64_t){0}, true);
  const char *lists = window_lists(w, op->attrs.window, rank, image.rank - 2, rank - 2, false);
  const Term *sums = sum_of_products(
      w, tensor_of(type.elem, output),
      is_depthwise ? "depthwise_conv2d"
      : has_depth  ? "conv3d"
                   : "conv2d",
      !is_old(w) ? arena_printf(w->arena, "%s, acc_type = %s", lists, mlir_text_elem(type.elem))
      : elem_is_float(type.elem)
          ? lists
          : arena_printf(w->arena,
                         "%s, quantization_info = #tosa.conv_quant<input_zp = 0, weight_zp = 0>",
                         lists),
      TERMS(input, weights, bias));
  return transpose(w, sums, to_second[has_depth]);
}

static Shape as_planes(const Shape *shape) {
  Shape planes = shape->rank > 1 ? as_matrices(shape) : (Shape){3, {1, 1, shape->dims[0]}};
  planes.dims[planes.rank++] = 1;
  return planes;
}

static const Term *export_pool(Writer *w, const Op *op, const Term *x, Term type) {
  uint32_t rank = type.shape.rank;
  Term planes = tensor_of(type.elem, as_planes(&type.shape));
  x = reshape(w, x, as_planes(&x->shape));
  x = tosa(w, planes, "max_pool2d",
           window_lists(w, op->attrs.window, rank, 2, rank > 1 ? 2 : 1, true), TERMS(x));
  const Term *start = of_rank(w, op->operands[1], planes.shape.rank);
  return tosa(w, planes, "maximum", "", TERMS(x, start));
}

static const Term *export_gather(Writer *w, const Term *x, const Term *indices) {
  uint32_t rows = x->shape.dims[0], width = shape_cells(&x->shape) / rows;
  uint32_t count = shape_cells(&indices->shape);
  x = reshape(w, x, (Shape){3, {1, rows, width}});
  indices = reshape(w, clamp(w, indices, 0, rows - 1), (Shape){2, {1, count}});
  return tosa(w, tensor_of(x->elem, (Shape){3, {1, count, width}}), "gather", "",
              TERMS(x, indices));
}

static const Term *export_pad(Writer *w, const Op *op, const Term *x, Term type) {
  List amounts = {.count = 2 * x->shape.rank};
  for (uint32_t i = 0; i < amounts.count; i++)
    amounts.at[i] = (i % 2 ? op->attrs.window->high : op->attrs.window->low)[i / 2];
  const Term *filler = of_rank(w, op->operands[1], !is_old(w));
  if (!is_old(w))
    return with_lists(w, type, "pad", x, &amounts, 1, filler);
  const Term *padding = constant(w, tensor_of(ELEM_I32, (Shape){2, {x->shape.rank, 2}}),
                                 (uint64_t *)amounts.at, false);
  return tosa(w, type, "pad", "", TERMS(x, padding, filler));
}

// The result has the right elements, and perhaps not yet the right shape.
static const Term *export_static(Writer *w, const Op *op, Terms x, Term type) {
  const char *axis = arena_printf(w->arena, "axis = %u : i32", (uint32_t)op->attrs.axis);
  const Term *a = x.at[0];
  List lists[2] = {list_of("start", &type.shape), list_of("size", &type.shape)};
  switch (op->kind) {
  case OP_REDUCE: {
    const char *name = fold_names[op->attrs.combine][column_of(a->elem)];
    type = tensor_of(a->elem, a->shape);
    type.shape.dims[op->attrs.axis] = 1;
    return tosa(w, type, op->attrs.combine == OP_MUL && is_old(w) ? "reduce_prod" : name, axis, x);
  }
  case OP_ARGMAX:
    a = tosa(w, tensor_of(ELEM_I32, type.shape), "argmax", axis, x);
    return mlir_elementwise(w, (Computation){OP_CONVERT, 0}, TERMS(a), TYPE_TENSOR, type.elem);
  case OP_MATMUL:
  case OP_BATCH_MATMUL:
    for (uint32_t i = 0; i < x.count; i++)
      x.at[i] = reshape(w, x.at[i], as_matrices(&x.at[i]->shape));
    return sum_of_products(w, tensor_of(type.elem, as_matrices(&type.shape)), "matmul", "", x);
  case OP_CONV:
    return export_conv(w, op, x, type);
  case OP_POOL:
    return export_pool(w, op, a, type);
  case OP_GATHER:
    return export_gather(w, a, x.at[1]);
  case OP_PAD:
    return export_pad(w, op, a, type);
  case OP_EXTRACT_SLICE:
    for (uint32_t i = 0; i < type.shape.rank; i++)
      lists[0].at[i] = const_number(w->m, op->operands[1 + i]);
    return with_lists(w, type, "slice", a, lists, 2, NULL);
  case OP_BROADCAST:
    a = of_rank(w, op->operands[0], type.shape.rank);
    lists[0].name = "multiples";
    for (uint32_t i = 0; i < type.shape.rank; i++)
      lists[0].at[i] /= a->shape.dims[i];
    return with_lists(w, type, "tile", a, lists, 1, NULL);
  case OP_TRANSPOSE:
    return transpose(w, a, op->attrs.perm);
  case OP_CONCAT:
  case OP_FLIP:
    return tosa(w, type, op->kind == OP_FLIP ? "reverse" : "concat", axis, x);
  default:
    return op->kind == OP_COPY ? tosa(w, type, "identity", "", x) : a;
  }
}

const Term *mlir_export_tosa_op(Writer *w, const Op *op) {
  const Type *result = value_type(w->m, op->results[0]);
  Term type = tensor_of(result->elem, result->shape);
  if (op->kind == OP_CONST)
    return constant(w, type, const_cells(op), false);
  if (is_elementwise(op))
    return export_elementwise(w, op, type);
  const Term *x = reshape(w, export_static(w, op, mlir_plain_operands(w, op), type), type.shape);
  return result->kind == TYPE_SCALAR ? mlir_element(w, x, (Terms){0}) : x;
}
