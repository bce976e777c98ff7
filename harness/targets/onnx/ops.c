// Writes the ops on tensors, in the spellings that exporters of models give them.
#include "harness/targets/onnx/onnx.h"

// clang-format off
static const char *const op_names[OP_KIND_COUNT] = {
    [OP_ADD] = "Add", [OP_SUB] = "Sub", [OP_MUL] = "Mul", [OP_DIV] = "Div", [OP_REM] = "Mod<fmod = 1>",
    [OP_MIN] = "Min", [OP_MAX] = "Max", [OP_POW] = "Pow", [OP_NEG] = "Neg", [OP_ABS] = "Abs",
    [OP_AND] = "BitwiseAnd", [OP_OR] = "BitwiseOr", [OP_XOR] = "BitwiseXor", [OP_NOT] = "BitwiseNot",
    [OP_EQ] = "Equal", [OP_LT] = "Less", [OP_LE] = "LessOrEqual", [OP_GT] = "Greater", [OP_GE] = "GreaterOrEqual",
    [OP_SELECT] = "Where", [OP_SQRT] = "Sqrt", [OP_EXP] = "Exp", [OP_LOG] = "Log", [OP_ERF] = "Erf",
    [OP_SIN] = "Sin", [OP_COS] = "Cos", [OP_TAN] = "Tan", [OP_ASIN] = "Asin", [OP_ACOS] = "Acos", [OP_ATAN] = "Atan",
    [OP_SINH] = "Sinh", [OP_COSH] = "Cosh", [OP_TANH] = "Tanh", [OP_ASINH] = "Asinh", [OP_ACOSH] = "Acosh",
    [OP_ATANH] = "Atanh", [OP_FLOOR] = "Floor", [OP_CEIL] = "Ceil", [OP_ROUND_EVEN] = "Round", [OP_RELU] = "Relu",
    [OP_SIGMOID] = "Sigmoid", [OP_SOFTPLUS] = "Softplus", [OP_GELU] = "Gelu",
    [OP_GELU_TANH] = "Gelu<approximate = \"tanh\">", [OP_BATCH_MATMUL] = "MatMul", [OP_MATMUL] = "MatMul",
    [OP_COPY] = "Identity"};
static const char *const fold_names[OP_KIND_COUNT] = {[OP_ADD] = "Sum", [OP_MUL] = "Prod", [OP_MIN] = "Min", [OP_MAX] = "Max"};
// clang-format on

const char *onnx_op_name(OpKind kind, Elem elem) {
  bool is_logic = elem == ELEM_BOOL && op_table[kind].elems == ELEMS_BITS;
  return is_logic ? op_names[kind] + strlen("Bitwise") : op_names[kind];
}

// The types for which the CPU provider has no kernel, though it has one for i32 or f32. It widens
// an f16 by itself.
static ElemSet narrow_types(const Op *op) {
  const ElemSet shorts = ELEM_SET(ELEM_I16), narrow = shorts | ELEM_SET(ELEM_I8);
  OpKind combine = op->attrs.combine;
  switch (op->kind) {
  case OP_SELECT:
    return shorts | ELEMS_BOOL;
  case OP_MIN:
  case OP_MAX:
  case OP_RELU:
  case OP_PAD:
  case OP_ARGMAX:
  case OP_ARGMIN:
    return shorts;
  case OP_MATMUL:
  case OP_BATCH_MATMUL:
    return narrow;
  case OP_REDUCE:
  case OP_SCAN:
    return fold_names[combine] ? narrow : 0;
  default:
    return 0;
  }
}

static bool counts_trips(const Module *m, const Op *op) {
  int64_t first, step;
  return op_elem(m, op) == ELEM_I64 && index_constant(m, op->operands[0], &first) && !first &&
         index_constant(m, op->operands[2], &step) && step == 1;
}

static bool has_spelling(const Module *m, const Op *op, ItemSet styles) {
  const Type *first = operand_type(m, op, 0), *second = operand_type(m, op, 1);
  Elem elem = op_elem(m, op);
  OpKind combine = op->attrs.combine;
  // A Scan needs something to scan.
  bool is_filled = first->cell_count > 0;
  bool is_library = styles & ONNX_LIBRARY_OPS && elem != ELEM_F64;
  switch (op->kind) {
  case OP_NE:
  case OP_RSQRT:
  case OP_SILU:
  case OP_RMS_NORM:
  case OP_FROM_ELEMENTS:
  case OP_EXTRACT:
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return false;
  case OP_REM: // opset 21 defines fmod for floats alone
    return elem_is_float(elem);
  case OP_RELU:
    return elem != ELEM_I64;
  case OP_GELU:
  case OP_GELU_TANH:
    return is_library && !(styles & ONNX_OPSET_17);
  case OP_SOFTPLUS:
    return elem != ELEM_F64;
  case OP_LAYER_NORM:
    return is_library && norm_is_plain(m, op);
  case OP_BATCH_NORM:
    return op->attrs.axis == 1 && norm_is_plain(m, op);
  case OP_REDUCE:
    return fold_names[combine] || is_filled;
  case OP_SCAN:
    return combine == OP_ADD || is_filled;
  case OP_IOTA:
    return elem == ELEM_I64 && value_type(m, op->results[0])->shape.rank == 1;
  case OP_GATHER:
    return second->elem == ELEM_I64 || second->elem == ELEM_I32;
  case OP_SCATTER:
  case OP_SCATTER_REDUCE:
    return second->elem == ELEM_I64 &&
           (!op->attrs.axis || (is_library && second->shape.rank == 1)) &&
           (op->kind == OP_SCATTER || (fold_names[combine] && elem != ELEM_F16));
  case OP_PAD:
    return pad_is_plain(m, op);
  case OP_CONV:
    return window_is_usual(m, op);
  case OP_POOL:
    return (combine == OP_MAX && elem_is_float(elem) && pool_is_plain(m, op)) ||
           onnx_is_in_layer(m, op, styles);
  case OP_FOR:
    return counts_trips(m, op);
  case OP_CALL:
    return styles & ONNX_FUNCTIONS;
  default:
    return true;
  }
}

Spelling onnx_spelling(const Module *m, const Op *op, ItemSet styles) {
  return !has_spelling(m, op, styles)                ? SPELLING_OTHER_OPS
         : elem_in(op_elem(m, op), narrow_types(op)) ? SPELLING_WIDER
                                                     : SPELLING_OWN;
}

// An op on its way out.
typedef struct Site {
  OnnxWriter *w;
  const Op *op;
  const Type *from, *to; // of the first operand, and of the result
  Names x, y;            // the first two operands
  int axis;              // counted from the end in one style
  bool is_library;
} Site;

static Site site_of(OnnxWriter *w, const Op *op) {
  Site s = {w,
            op,
            operand_type(w->m, op, 0),
            value_type(w->m, op->results[0]),
            w->values[op->operands[0]],
            w->values[op->operands[1]],
            (int)op->attrs.axis,
            w->styles & ONNX_LIBRARY_OPS};
  s.axis -= s.is_library ? (int)s.from->shape.rank : 0;
  return s;
}

static Names operands(const Site *s) {
  return onnx_names(s->w, s->op->operands, s->op->operand_count);
}

static const char *entries(const Site *s, const int32_t *list, uint32_t first) {
  return entries_text(s->w->arena, list, first, s->from->shape.rank);
}

static Names as_row(OnnxWriter *w, Names scalar) {
  return onnx_node(w, "Unsqueeze(%s, %s)", scalar, onnx_indices(w, "0"));
}

static Names size_of(const Site *s, int axis) {
  Names shape = onnx_node(s->w, "Shape(%s)", s->x);
  return onnx_node(s->w, "Gather<axis = 0>(%s, %s)", shape, onnx_index(s->w, axis));
}

static Names filled(const Site *s, Shape shape, int32_t number) {
  uint64_t *cells = ARENA_ARRAY(s->w->arena, uint64_t, shape_cells(&shape));
  for (uint32_t i = 0; i < shape_cells(&shape); i++)
    cells[i] = cell_from_small(s->to->elem, number);
  return onnx_constant(s->w, s->to->elem, &shape, cells);
}

// The result's shape as a tensor. A symbolic size is read from the operand where that has it.
static Names result_sizes(const Site *s) {
  OnnxWriter *w = s->w;
  const Shape *shape = &s->to->shape, *from = &s->from->shape;
  if (!s->to->dynamic_count && !(w->styles & ONNX_SYMBOLIC && shape->rank))
    return onnx_indices(w, "%s",
                        entries_text(w->arena, (const int32_t *)shape->dims, 0, shape->rank));
  Text parts = {.arena = w->arena};
  uint32_t next = s->op->operand_count - s->to->dynamic_count;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    uint32_t dim = shape->dims[axis], same = 0;
    while (same < from->rank && from->dims[same] != dim)
      same++;
    text_printf(&parts, "%s%s", axis ? ", " : "",
                dim == DIM_DYNAMIC             ? as_row(w, w->values[s->op->operands[next++]])
                : dim > 1 && same < from->rank ? as_row(w, size_of(s, (int)same))
                                               : onnx_indices(w, "%u", dim));
  }
  return onnx_node(w, "Concat<axis = 0>(%s)", text_string(&parts));
}

static Names fold(const Site *s, bool keeps_axis) {
  OnnxWriter *w = s->w;
  const char *name = s->op->kind == OP_MEAN ? "Mean" : fold_names[s->op->attrs.combine];
  if (!name) {
    Names folded = onnx_scan(w, s->op);
    return keeps_axis ? onnx_node(w, "Unsqueeze(%s, %s)", folded, onnx_indices(w, "%d", s->axis))
                      : folded;
  }
  w->needs_opset_21 |= !s->from->cell_count; // earlier ones do not say what an empty fold gives
  if (w->styles & ONNX_OPSET_17 && s->op->attrs.combine != OP_ADD)
    return onnx_node(w, "Reduce%s<axes = [%d], keepdims = %d>(%s)", name, s->axis, keeps_axis,
                     s->x);
  return onnx_node(w, "Reduce%s<keepdims = %d>(%s, %s)", name, keeps_axis, s->x,
                   onnx_indices(w, "%d", s->axis));
}

// The axis of size 1 that only the longer shape has, or -1.
static int extra_axis(const Shape *longer, const Shape *shorter) {
  for (uint32_t axis = 0; axis < longer->rank; axis++) {
    Shape rest = shape_without_axis(longer, axis);
    if (longer->dims[axis] == 1 && shapes_equal(&rest, shorter))
      return (int)axis;
  }
  return -1;
}

static Names reshape(const Site *s) {
  OnnxWriter *w = s->w;
  const Shape *from = &s->from->shape, *to = &s->to->shape;
  bool is_plain = s->from->cell_count && s->to->cell_count;
  int added = extra_axis(to, from), removed = extra_axis(from, to);
  if (is_plain && (added >= 0 || removed >= 0) && (s->is_library || !from->rank))
    return onnx_node(w, "%s(%s, %s)", added >= 0 ? "Unsqueeze" : "Squeeze", s->x,
                     onnx_indices(w, "%d", added >= 0 ? added : removed));
  if (is_plain && s->is_library && from->rank && to->rank == 2 && to->dims[0] == from->dims[0])
    return onnx_node(w, "Flatten(%s)", s->x);
  if (is_plain && s->is_library && to->rank) {
    int32_t sizes[MAX_RANK] = {0};
    for (uint32_t axis = 0; axis < to->rank; axis++)
      sizes[axis] = axis + 1 == to->rank                 ? -1
                    : to->dims[axis] == from->dims[axis] ? 0
                                                         : (int32_t)to->dims[axis];
    return onnx_node(w, "Reshape(%s, %s)", s->x,
                     onnx_indices(w, "%s", entries_text(w->arena, sizes, 0, to->rank)));
  }
  return onnx_node(w, "Reshape%s(%s, %s)", is_plain ? "" : "<allowzero = 1>", s->x,
                   result_sizes(s));
}

static Names slice(const Site *s) {
  OnnxWriter *w = s->w;
  Names x = s->x;
  for (uint32_t axis = 0, next = 1 + s->to->shape.rank; axis < s->to->shape.rank; axis++) {
    uint32_t size = s->to->shape.dims[axis];
    Names start = w->values[s->op->operands[1 + axis]], end;
    int64_t first;
    if (size != DIM_DYNAMIC && size == s->from->shape.dims[axis] && (axis || !s->is_library))
      continue;
    if (size != DIM_DYNAMIC && index_constant(w->m, s->op->operands[1 + axis], &first)) {
      bool is_to_end = s->is_library && first + size == s->from->shape.dims[axis];
      start = onnx_indices(w, "%lld", (long long)first);
      end = onnx_indices(w, "%lld",
                         is_to_end ? (long long)INT64_MAX : (long long)((uint64_t)first + size));
    } else {
      start = as_row(w, start);
      end =
          onnx_node(w, "Add(%s, %s)", start,
                    size == DIM_DYNAMIC ? w->values[s->op->operands[next++]] : onnx_index(w, size));
    }
    Names axes = onnx_indices(w, "%u", axis);
    x = onnx_node(w, "Slice(%s, %s, %s, %s, %s)", x, start, end, axes, onnx_indices(w, "1"));
  }
  return x;
}

static Names concat(const Site *s) {
  OnnxWriter *w = s->w;
  if (!(w->styles & ONNX_SEQUENCES))
    return onnx_node(w, "Concat<axis = %d>(%s)", s->axis, operands(s));
  Names sequence = onnx_node(w, "SequenceConstruct(%s)", s->x);
  for (uint32_t i = 1; i < s->op->operand_count; i++)
    sequence = onnx_node(w, "SequenceInsert(%s, %s)", sequence, w->values[s->op->operands[i]]);
  return onnx_node(w, "ConcatFromSequence<axis = %d>(%s)", s->axis, sequence);
}

static Names gather(const Site *s) {
  const ElemSet split =
      ELEM_SET(ELEM_F32) | ELEM_SET(ELEM_F64) | ELEM_SET(ELEM_I32) | ELEM_SET(ELEM_I64);
  if (!(s->w->styles & ONNX_SEQUENCES) || operand_type(s->w->m, s->op, 1)->shape.rank ||
      !elem_in(s->from->elem, split) || !s->from->cell_count)
    return onnx_node(s->w, "Gather<axis = %d>(%s, %s)", s->axis, s->x, s->y);
  Names slices = onnx_node(s->w, "SplitToSequence<axis = %d, keepdims = 0>(%s)", s->axis, s->x);
  return onnx_node(s->w, "SequenceAt(%s, %s)", slices, s->y);
}

static Names scatter(const Site *s) {
  OnnxWriter *w = s->w;
  OpKind combine = s->op->attrs.combine;
  const char *reduction = s->op->kind == OP_SCATTER ? "none" : op_table[combine].name;
  w->needs_opset_21 |= combine == OP_MIN || combine == OP_MAX;
  Names updates = w->values[s->op->operands[2]];
  if (!s->op->attrs.axis)
    return onnx_node(w, "ScatterND<reduction = \"%s\">(%s, %s, %s)", reduction, s->x,
                     onnx_node(w, "Unsqueeze(%s, %s)", s->y, onnx_indices(w, "-1")), updates);
  Names places = s->y;
  for (uint64_t axis = s->op->attrs.axis + 1; axis < s->from->shape.rank; axis++)
    places = onnx_node(w, "Unsqueeze(%s, %s)", places, onnx_indices(w, "-1"));
  places = onnx_node(w, "Expand(%s, %s)", places, onnx_node(w, "Shape(%s)", updates));
  return onnx_node(w, "ScatterElements<axis = %d, reduction = \"%s\">(%s, %s, %s)", s->axis,
                   reduction, s->x, places, updates);
}

const char *onnx_window(OnnxWriter *writer, const Op *op) {
  Site s = site_of(writer, op);
  const Window *w = op->attrs.window;
  const Shape *weights = &operand_type(writer->m, op, 1)->shape;
  bool pools = op->kind == OP_POOL, dilates = !pools || op->attrs.combine == OP_MAX;
  Text text = {.arena = writer->arena};
  text_printf(&text, "kernel_shape = [%s], strides = [%s], pads = [%s, %s]",
              entries(&s, pools ? w->size : (const int32_t *)weights->dims, 2),
              entries(&s, w->stride, 2), entries(&s, w->low, 2), entries(&s, w->high, 2));
  if (dilates)
    text_printf(&text, ", dilations = [%s]", entries(&s, w->dilation, 2));
  if (!pools)
    text_printf(&text, ", group = %u", s.from->shape.dims[1] / weights->dims[1]);
  return text_string(&text);
}

static Names norm(const Site *s) {
  double epsilon = 0;
  scalar_constant(s->w->m, s->op->operands[s->op->operand_count - 1], &epsilon);
  Shape row = s->from->shape;
  for (uint32_t axis = 0; axis < s->op->attrs.axis; axis++)
    row = shape_without_axis(&row, 0);
  if (s->op->kind == OP_LAYER_NORM)
    return onnx_node(s->w, "LayerNormalization<axis = %d, epsilon = %.9e>(%s, %s)", s->axis,
                     epsilon, s->x, filled(s, row, 1));
  Names scale = filled(s, (Shape){1, {row.dims[0]}}, 1),
        bias = filled(s, (Shape){1, {row.dims[0]}}, 0);
  return onnx_node(s->w, "BatchNormalization<epsilon = %.9e>(%s, %s, %s, %s, %s)", epsilon, s->x,
                   scale, bias, s->y, s->w->values[s->op->operands[2]]);
}

static Names sort(const Site *s) {
  Names length = as_row(s->w, size_of(s, s->axis)), sorted = onnx_fresh(s->w);
  text_indent(&s->w->graph->nodes, s->w->depth);
  text_printf(&s->w->graph->nodes, "%s, %s = TopK<axis = %d, largest = 0>(%s, %s)\n", sorted,
              onnx_fresh(s->w), s->axis, s->x, length);
  return sorted;
}

// Clip, Relu, Reciprocal, Sum or Gemm, where one fits; else NULL.
static Names library_op(const Site *s) {
  OnnxWriter *w = s->w;
  OpKind kind = s->op->kind;
  double number;
  if (kind == OP_MATMUL && elem_is_float(s->to->elem))
    return onnx_node(w, "Gemm(%s, %s)", s->x, s->y);
  if (kind == OP_ADD && s->to->elem == ELEM_F32 && value_op_if(w->m, s->op->operands[0], OP_MATMUL))
    return onnx_node(w, "Sum(%s, %s)", s->x, s->y);
  if (kind == OP_DIV && elem_is_float(s->to->elem) &&
      scalar_constant(w->m, s->op->operands[0], &number) && number == 1)
    return onnx_node(w, "Reciprocal(%s)", s->y);
  if (kind == OP_COPY && elem_is_float(s->to->elem))
    return onnx_node(w, "Dropout(%s)", s->x);
  if ((kind != OP_MAX && kind != OP_MIN) || !scalar_constant(w->m, s->op->operands[1], &number))
    return NULL;
  if (kind == OP_MAX && number == 0 && s->to->elem != ELEM_I64)
    return onnx_node(w, "Relu(%s)", s->x);
  return onnx_node(w, "Clip(%s, %s%s)", s->x, kind == OP_MIN ? "\"\", " : "", s->y);
}

static Names by_name(const Site *s) {
  Names own = s->is_library ? library_op(s) : NULL;
  return own ? own
             : onnx_node(s->w, "%s(%s)", onnx_op_name(s->op->kind, s->from->elem), operands(s));
}

Names onnx_math(OnnxWriter *w, const Op *op) {
  Names layer = onnx_layer(w, op);
  if (layer)
    return layer;
  const Op *folded = fold_with_kept_axis(w->m, op);
  Site s = site_of(w, folded ? folded : op);
  OpKind named = op_table[s.op->kind].attrs & ATTR_COMBINE ? s.op->attrs.combine : op->kind;
  w->needs_opset_21 |= op_table[named].elems == ELEMS_BITS && s.from->elem != ELEM_BOOL;
  switch (s.op->kind) {
  case OP_CONST:
    return onnx_constant(w, s.to->elem, &s.to->shape, const_cells(op));
  case OP_CAST:
    return s.x;
  case OP_CONVERT:
    return onnx_node(w, "Cast<to = %d>(%s)", onnx_type_code(s.to->elem), s.x);
  case OP_DIM:
    return size_of(&s, s.axis);
  case OP_REDUCE:
  case OP_MEAN:
    return fold(&s, folded != NULL);
  case OP_RESHAPE:
    return reshape(&s);
  case OP_BROADCAST:
    return s.to->shape.rank ? onnx_node(w, "Expand(%s, %s)", s.x, result_sizes(&s)) : s.x;
  case OP_TRANSPOSE:
    return s.to->shape.rank ? onnx_node(w, "Transpose<perm = [%s]>(%s)",
                                        permutation_text(w->arena, op, s.to->shape.rank), s.x)
                            : s.x;
  case OP_CONCAT:
    return concat(&s);
  case OP_EXTRACT_SLICE:
    return slice(&s);
  case OP_GATHER:
    return gather(&s);
  case OP_SCATTER:
  case OP_SCATTER_REDUCE:
    return scatter(&s);
  case OP_CONV:
    return onnx_node(w, "Conv<%s>(%s, %s)", onnx_window(w, op), s.x, s.y);
  case OP_POOL:
    return onnx_node(w, "MaxPool<%s>(%s)", onnx_window(w, op), s.x);
  case OP_LAYER_NORM:
  case OP_BATCH_NORM:
    return norm(&s);
  case OP_SOFTMAX:
  case OP_LOG_SOFTMAX:
    return onnx_node(w, "%sSoftmax<axis = %d>(%s)", op->kind == OP_SOFTMAX ? "" : "Log", s.axis,
                     s.x);
  case OP_ARGMAX:
  case OP_ARGMIN:
    return onnx_node(w, "Arg%s<axis = %d, keepdims = 0>(%s)", op->kind == OP_ARGMAX ? "Max" : "Min",
                     s.axis, s.x);
  case OP_SORT:
    return s.from->shape.dims[op->attrs.axis] ? sort(&s) : s.x;
  case OP_SCAN:
    return op->attrs.combine == OP_ADD ? onnx_node(w, "CumSum(%s, %s)", s.x, onnx_index(w, s.axis))
                                       : onnx_scan(w, op);
  case OP_IOTA: {
    Names zero = onnx_index(w, 0), one = onnx_index(w, 1);
    return onnx_node(w, "Range(%s, %s, %s)", zero,
                     op->operand_count ? s.x : onnx_index(w, s.to->shape.dims[0]), one);
  }
  case OP_FLIP: {
    Names back = onnx_indices(w, "-1"), end = onnx_indices(w, "%lld", (long long)-INT64_MAX);
    return onnx_node(w, "Slice(%s, %s, %s, %s, %s)", s.x, back, end, onnx_indices(w, "%d", s.axis),
                     back);
  }
  case OP_PAD:
    return onnx_node(w, "Pad(%s, %s, %s)", s.x,
                     onnx_indices(w, "%s, %s", entries(&s, op->attrs.window->low, 0),
                                  entries(&s, op->attrs.window->high, 0)),
                     s.y);
  default:
    return by_name(&s);
  }
}
