// The nodes that compute: element-wise ops, folds, products, windows and norms.
#include "harness/targets/onnx/read/reader.h"
#include "oracle/arithmetic.h"

ValueId rd_elementwise(OnnxReader *r) {
  IdVec x = rd_inputs(r, 0);
  for (OpKind kind = 0; kind < OP_KIND_COUNT && x.count; kind++) {
    const char *name = onnx_op_name(kind, value_type(r->m, VEC_LAST(&x))->elem);
    if (name && rd_op_is(r, name))
      return rd_make(r, kind, 0, x.at, x.count, NULL);
  }
  return 0;
}

// An attribute or input in the element type of the first input.
static ValueId like_first(OnnxReader *r, ValueId x) {
  return rd_convert(r, x, rd_elem(r, rd_input(r, 0)));
}

static ValueId number(OnnxReader *r, double value) {
  return rd_number(r, rd_elem(r, rd_input(r, 0)), value);
}

static OpKind combiner(const OnnxReader *r) {
  const char *op = worker_text(r->node, "op");
  return strstr(op, "Max")    ? OP_MAX
         : strstr(op, "Min")  ? OP_MIN
         : strstr(op, "Prod") ? OP_MUL
                              : OP_ADD;
}

static ValueId variadic(OnnxReader *r) {
  IdVec x = rd_inputs(r, 0);
  ValueId all = rd_input(r, 0);
  for (uint32_t i = 1; i < x.count; i++)
    all = RD_OP(r, combiner(r), NULL, all, x.at[i]);
  return rd_op_is(r, "Mean") ? RD_OP(r, OP_DIV, NULL, all, number(r, x.count)) : all;
}

static ValueId formula(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  if (rd_op_is(r, "Pow"))
    return RD_OP(r, OP_POW, NULL, x, like_first(r, rd_input(r, 1)));
  if (rd_op_is(r, "Gelu"))
    return RD_OP(r, rd_is(r, "approximate", "tanh") ? OP_GELU_TANH : OP_GELU, NULL, x);
  if (rd_op_is(r, "Reciprocal"))
    return RD_OP(r, OP_DIV, NULL, number(r, 1), x);
  if (rd_op_is(r, "IsNaN"))
    return RD_OP(r, OP_NE, NULL, x, x);
  ValueId below = RD_OP(r, OP_SELECT, NULL, RD_OP(r, OP_LT, NULL, x, number(r, 0)), number(r, -1),
                        number(r, 0));
  return RD_OP(r, OP_SELECT, NULL, RD_OP(r, OP_GT, NULL, x, number(r, 0)), number(r, 1), below);
}

// Without `fmod`, the result has the sign of the divisor.
static ValueId modulo(OnnxReader *r) {
  ValueId y = rd_input(r, 1), rest = RD_OP(r, OP_REM, NULL, rd_input(r, 0), y), zero = number(r, 0);
  if (rd_integer(r, "fmod", 0))
    return rest;
  ValueId differs =
      RD_OP(r, OP_XOR, NULL, RD_OP(r, OP_LT, NULL, rest, zero), RD_OP(r, OP_LT, NULL, y, zero));
  differs = RD_OP(r, OP_AND, NULL, differs, RD_OP(r, OP_NE, NULL, rest, zero));
  return RD_OP(r, OP_ADD, NULL, rest, RD_OP(r, OP_SELECT, NULL, differs, y, zero));
}

static ValueId clip(OnnxReader *r) {
  ValueId x = rd_input(r, 0), least = rd_named(r, "min"), most = rd_named(r, "max");
  x = least ? RD_OP(r, OP_MAX, NULL, x, like_first(r, least)) : x;
  return most ? RD_OP(r, OP_MIN, NULL, x, like_first(r, most)) : x;
}

static ValueId cast(OnnxReader *r) {
  if (rd_op_is(r, "CastLike"))
    return rd_convert(r, rd_input(r, 0), rd_elem(r, rd_input(r, 1)));
  int64_t code = rd_integer(r, "to", 0);
  for (Elem elem = 1; code && elem < ELEM_END; elem++)
    if (onnx_type_code(elem) == code)
      return rd_convert(r, rd_input(r, 0), elem);
  rd_refuse(r, "passfuzz does not know the type number %lld", (long long)code);
}

// `fold` is `mean` or a combiner, and `axes` has a bit for each. A mean of integers is refused, as
// ONNX does not say how it rounds.
static ValueId fold_axes(OnnxReader *r, ValueId x, OpKind fold, uint32_t axes, bool keeps) {
  Shape kept = rd_shape(r, x);
  for (uint32_t axis = kept.rank; axis--;)
    if (axes >> axis & 1) {
      x = fold == OP_MEAN ? RD_OP(r, OP_MEAN, RD_AXIS(axis), x)
                          : RD_OP(r, OP_REDUCE, (&(Attrs){.combine = fold, .axis = axis}), x);
      kept.dims[axis] = 1;
    }
  return keeps ? rd_resize(r, OP_RESHAPE, x, kept) : x;
}

static ValueId reduce(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Numbers listed = rd_numbers(r, rd_named(r, "axes"));
  uint32_t axes = listed.count || rd_integer(r, "noop_with_empty_axes", 0) ? 0 : ~0U;
  for (uint32_t i = 0; i < listed.count; i++)
    axes |= 1U << rd_axis(r, listed.at[i], rd_shape(r, x).rank);
  bool keeps = rd_integer(r, "keepdims", 1);
  if (!rd_op_is(r, "ReduceLogSumExp"))
    return fold_axes(r, x, rd_op_is(r, "ReduceMean") ? OP_MEAN : combiner(r), axes, keeps);
  // ONNX's function for it computes in doubles, which no kernel need do.
  ValueId most = fold_axes(r, x, OP_MAX, axes, true);
  ValueId sum =
      fold_axes(r, RD_OP(r, OP_EXP, NULL, RD_OP(r, OP_SUB, NULL, x, most)), OP_ADD, axes, keeps);
  return RD_OP(r, OP_ADD, NULL, RD_OP(r, OP_LOG, NULL, sum),
               rd_resize(r, OP_RESHAPE, most, rd_shape(r, sum)));
}

static ValueId global_pool(OnnxReader *r) {
  return fold_axes(r, rd_input(r, 0), rd_op_is(r, "GlobalMaxPool") ? OP_MAX : OP_MEAN, ~3U, true);
}

static ValueId flipped_if(OnnxReader *r, bool flips, ValueId x, uint32_t axis) {
  return flips ? RD_OP(r, OP_FLIP, RD_AXIS(axis), x) : x;
}

static ValueId arg_extreme(OnnxReader *r) {
  uint32_t axis = rd_own_axis(r);
  bool last = rd_integer(r, "select_last_index", 0);
  ValueId x = flipped_if(r, last, rd_input(r, 0), axis);
  ValueId at = RD_OP(r, combiner(r) == OP_MAX ? OP_ARGMAX : OP_ARGMIN, RD_AXIS(axis), x);
  at =
      last ? RD_OP(r, OP_SUB, NULL, rd_number(r, ELEM_I64, rd_shape(r, x).dims[axis] - 1), at) : at;
  return rd_integer(r, "keepdims", 1) ? rd_unsqueeze(r, at, axis) : at;
}

static ValueId running_sum(OnnxReader *r) {
  uint32_t axis = rd_own_axis(r);
  bool backward = rd_integer(r, "reverse", 0);
  ValueId x = flipped_if(r, backward, rd_input(r, 0), axis);
  if (rd_integer(r, "exclusive", 0)) {
    Window shift = window_default();
    shift.low[axis] = 1;
    shift.high[axis] = -1;
    x = RD_OP(r, OP_PAD, &(Attrs){.window = arena_copy(r->m->arena, &shift, sizeof shift)}, x,
              rd_scalar(r, number(r, 0)));
  }
  return flipped_if(r, backward, RD_OP(r, OP_SCAN, (&(Attrs){.combine = OP_ADD, .axis = axis}), x),
                    axis);
}

// It gives the values, and not their indices.
static ValueId top_k(OnnxReader *r) {
  uint32_t axis = rd_own_axis(r);
  if (!rd_integer(r, "sorted", 1))
    rd_refuse(r, "the order of its result is open");
  ValueId sorted = flipped_if(r, rd_integer(r, "largest", 1),
                              RD_OP(r, OP_SORT, RD_AXIS(axis), rd_input(r, 0)), axis);
  return rd_slice(r, sorted, axis, 0, rd_integer(r, "k", rd_integer(r, "K", 0)), 1);
}

// Before opset 13 it covers all the axes from its own on.
static ValueId softmax(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Shape shape = rd_shape(r, x), rows = shape;
  uint32_t axis = rd_own_axis(r);
  for (; rd_version(r) < 13 && rows.rank > axis + 1; rows = shape_without_axis(&rows, axis + 1))
    rows.dims[axis] *= rows.dims[axis + 1];
  x = RD_OP(r, rd_op_is(r, "Softmax") ? OP_SOFTMAX : OP_LOG_SOFTMAX, RD_AXIS(axis),
            rd_resize(r, OP_RESHAPE, x, rows));
  return rd_resize(r, OP_RESHAPE, x, shape);
}

// A vector is a matrix of one row on the left, and of one column on the right.
static ValueId matmul(OnnxReader *r) {
  ValueId a = rd_input(r, 0), b = rd_input(r, 1);
  bool is_row = rd_shape(r, a).rank == 1, is_column = rd_shape(r, b).rank == 1;
  a = is_row ? rd_unsqueeze(r, a, 0) : a;
  b = is_column ? rd_unsqueeze(r, b, 1) : b;
  ValueId c = RD_OP(r, rd_shape(r, a).rank + rd_shape(r, b).rank == 4 ? OP_MATMUL : OP_BATCH_MATMUL,
                    NULL, a, b);
  c = is_row ? rd_pick(r, c, rd_shape(r, c).rank - 2, 0) : c;
  return is_column ? rd_pick(r, c, rd_shape(r, c).rank - 1, 0) : c;
}

static ValueId gemm(OnnxReader *r) {
  const Attrs swap = {.perm = {1, 0}};
  ValueId a = rd_input(r, 0), b = rd_input(r, 1), c = rd_input(r, 2);
  a = rd_integer(r, "transA", 0) ? RD_OP(r, OP_TRANSPOSE, &swap, a) : a;
  b = rd_integer(r, "transB", 0) ? RD_OP(r, OP_TRANSPOSE, &swap, b) : b;
  if (!elem_is_float(rd_elem(r, a)))
    rd_refuse(r, "ONNX does not say how it scales integers");
  ValueId y =
      RD_OP(r, OP_MUL, NULL, RD_OP(r, OP_MATMUL, NULL, a, b), like_first(r, rd_named(r, "alpha")));
  return c ? RD_OP(r, OP_ADD, NULL, y,
                   RD_OP(r, OP_MUL, NULL, c, like_first(r, rd_named(r, "beta"))))
           : y;
}

static int32_t window_entry(OnnxReader *r, const char *name, uint32_t index, int32_t least) {
  Numbers list = rd_numbers(r, rd_named(r, name));
  int64_t entry = index < list.count ? list.at[index] : least;
  if (entry < least || entry > MAX_ARRAY_CELLS)
    rd_refuse(r, "its %s are out of range", name);
  return (int32_t)entry;
}

// `weights` is 0 for a pool.
static Window *read_window(OnnxReader *r, ValueId weights) {
  Window *w = arena_copy(r->m->arena, (Window[]){window_default()}, sizeof *w);
  Shape shape = rd_shape(r, rd_input(r, 0));
  bool is_lower = rd_is(r, "auto_pad", "SAME_LOWER");
  for (uint32_t axis = 2; axis < shape.rank; axis++) {
    w->size[axis] = weights ? 1 : window_entry(r, "kernel_shape", axis - 2, 1);
    w->stride[axis] = window_entry(r, "strides", axis - 2, 1);
    w->dilation[axis] = window_entry(r, "dilations", axis - 2, 1);
    w->low[axis] = window_entry(r, "pads", axis - 2, 0);
    w->high[axis] = window_entry(r, "pads", axis + shape.rank - 4, 0);
    int64_t size = weights ? (int64_t)rd_shape(r, weights).dims[axis] : w->size[axis];
    int64_t reach = (size - 1) * w->dilation[axis] + 1, dim = shape.dims[axis];
    int64_t lacking = reach - 1 - (dim - 1) % w->stride[axis];
    if ((is_lower || rd_is(r, "auto_pad", "SAME_UPPER")) && lacking > 0 &&
        lacking < MAX_ARRAY_CELLS) {
      w->low[axis] = (int32_t)(lacking + is_lower) / 2;
      w->high[axis] = (int32_t)lacking - w->low[axis];
    }
    if (dim + w->low[axis] + w->high[axis] < reach)
      rd_refuse(r, "its window is larger than its input");
  }
  return w;
}

// One number for each channel, which is axis 1.
static ValueId by_channel(OnnxReader *r, size_t input) {
  ValueId x = like_first(r, rd_input(r, input));
  for (uint32_t axis = 2; axis < rd_shape(r, rd_input(r, 0)).rank; axis++)
    x = rd_unsqueeze(r, x, 1);
  return x;
}

static ValueId conv(OnnxReader *r) {
  ValueId weights = rd_input(r, 1);
  ValueId y =
      RD_OP(r, OP_CONV, &(Attrs){.window = read_window(r, weights)}, rd_input(r, 0), weights);
  return rd_input(r, 2) ? RD_OP(r, OP_ADD, NULL, y, by_channel(r, 2)) : y;
}

// With `ceil_mode`, a last window may stand out, but it must not start in the padding.
static Window *extended(OnnxReader *r, const Window *plain) {
  Window *w = arena_copy(r->m->arena, plain, sizeof *w);
  Shape shape = rd_shape(r, rd_input(r, 0));
  for (uint32_t axis = 2; axis < shape.rank && rd_integer(r, "ceil_mode", 0); axis++) {
    int64_t before_padding = (int64_t)shape.dims[axis] + w->low[axis];
    int64_t room =
        before_padding + w->high[axis] - (int64_t)(w->size[axis] - 1) * w->dilation[axis] - 1;
    int32_t more = (int32_t)(w->stride[axis] - room % w->stride[axis]) % w->stride[axis];
    if (room + more >= before_padding || !rd_is(r, "auto_pad", "NOTSET"))
      rd_refuse(r, "opsets differ in how many windows it has");
    w->high[axis] += more;
  }
  return w;
}

static ValueId pool(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Window *plain = read_window(r, 0), *w = extended(r, plain);
  Attrs attrs = {.combine = combiner(r), .window = w};
  ValueId start = build_const(&r->b, rd_elem(r, x), oracle_neutral(attrs.combine, rd_elem(r, x)));
  ValueId y = RD_OP(r, OP_POOL, &attrs, x, start);
  if (attrs.combine == OP_MAX)
    return y;
  Shape counted = rd_shape(r, x);
  attrs.window = w = arena_copy(r->m->arena, w, sizeof *w);
  for (uint32_t axis = 0; axis < counted.rank; axis++) {
    counted.dims[axis] = axis < 2 ? 1 : counted.dims[axis];
    if (rd_integer(r, "count_include_pad", 0)) {
      counted.dims[axis] += (uint32_t)(plain->low[axis] + plain->high[axis]);
      w->low[axis] = 0;
      w->high[axis] -= plain->high[axis];
    }
  }
  ValueId ones = rd_resize(r, OP_BROADCAST, number(r, 1), counted);
  return RD_OP(r, OP_DIV, NULL, y, RD_OP(r, OP_POOL, &attrs, ones, start));
}

static ValueId norm(OnnxReader *r) {
  ValueId x = rd_input(r, 0), epsilon = rd_scalar(r, like_first(r, rd_named(r, "epsilon")));
  if (rd_op_is(r, "LayerNormalization")) {
    x = RD_OP(r, OP_MUL, NULL, RD_OP(r, OP_LAYER_NORM, RD_AXIS(rd_own_axis(r)), x, epsilon),
              rd_input(r, 1));
    return rd_input(r, 2) ? RD_OP(r, OP_ADD, NULL, x, rd_input(r, 2)) : x;
  }
  if (rd_integer(r, "training_mode", 0) || rd_output_count(r) > 1 || !rd_integer(r, "spatial", 1))
    rd_refuse(r, "passfuzz knows it only for inference, with one mean for each channel");
  x = rd_op_is(r, "InstanceNormalization")
          ? RD_OP(r, OP_LAYER_NORM, RD_AXIS(2), x, epsilon)
          : RD_OP(r, OP_BATCH_NORM, RD_AXIS(1), x, like_first(r, rd_input(r, 3)),
                  like_first(r, rd_input(r, 4)), epsilon);
  return RD_OP(r, OP_ADD, NULL, RD_OP(r, OP_MUL, NULL, x, by_channel(r, 1)), by_channel(r, 2));
}

const NodeRule rd_math_rules[] = {
    {" Min Max Sum Mean ", variadic},
    {" Pow Gelu Reciprocal IsNaN Sign ", formula},
    {" Mod ", modulo},
    {" Clip ", clip},
    {" Cast CastLike ", cast},
    {" ReduceSum ReduceProd ReduceMin ReduceMax ReduceMean ReduceLogSumExp ", reduce},
    {" GlobalAveragePool GlobalMaxPool ", global_pool},
    {" ArgMax ArgMin ", arg_extreme},
    {" CumSum ", running_sum},
    {" TopK ", top_k},
    {" Softmax LogSoftmax ", softmax},
    {" MatMul ", matmul},
    {" Gemm ", gemm},
    {" Conv ", conv},
    {" MaxPool AveragePool ", pool},
    {" LayerNormalization BatchNormalization InstanceNormalization ", norm},
    {0},
};
