// The nodes that make tensors, or move their elements.
#include "harness/targets/onnx/read/reader.h"

static int64_t clamped(int64_t number, int64_t least, int64_t most) {
  return number > most ? most : number < least ? least : number;
}

static int64_t from_start(int64_t index, int64_t size) {
  return index < 0 ? index + size : index;
}

static Shape shape_in(OnnxReader *r, ValueId sizes) {
  Numbers numbers = rd_numbers(r, sizes);
  Shape shape = {0};
  for (uint32_t i = 0; i < numbers.count; i++)
    rd_add_axis(r, &shape, numbers.at[i]);
  return shape;
}

static ValueId identity(OnnxReader *r) {
  if (rd_integer(r, "training_mode", 0))
    rd_refuse(r, "it draws random numbers");
  return rd_input(r, 0);
}

static ValueId constant(OnnxReader *r) {
  static const char *const names[] = {"value", "value_int", "value_ints", "value_float",
                                      "value_floats"};
  ValueId x = 0;
  for (size_t i = 0; !x && i < COUNT_OF(names); i++)
    x = rd_named(r, names[i]);
  if (rd_op_is(r, "ConstantOfShape"))
    return rd_resize(r, OP_BROADCAST,
                     x ? rd_resize(r, OP_RESHAPE, x, (Shape){0}) : rd_number(r, ELEM_F32, 0),
                     shape_in(r, rd_input(r, 0)));
  if (!x)
    rd_refuse(r, "its value is sparse, or has strings");
  return x;
}

static ValueId shape(OnnxReader *r) {
  Shape of = rd_shape(r, rd_input(r, 0));
  if (rd_op_is(r, "Size"))
    return rd_number(r, ELEM_I64, shape_cells(&of));
  int64_t end = clamped(from_start(rd_integer(r, "end", of.rank), of.rank), 0, of.rank);
  Numbers sizes = {0};
  for (int64_t i = clamped(from_start(rd_integer(r, "start", 0), of.rank), 0, of.rank); i < end;
       i++)
    VEC_PUSH(r->scratch, &sizes, of.dims[i]);
  return rd_row(r, sizes);
}

static ValueId range(OnnxReader *r) {
  int64_t bounds[3];
  for (size_t i = 0; i < COUNT_OF(bounds); i++) {
    Numbers one = rd_numbers(r, rd_resize(r, OP_RESHAPE, rd_input(r, i), (Shape){0}));
    bounds[i] = one.at[0];
    if (bounds[i] != clamped(bounds[i], INT32_MIN, INT32_MAX))
      rd_refuse(r, "its bounds need more than 32 bits");
  }
  int64_t step = bounds[2];
  if (!step || (bounds[1] - bounds[0]) / step > MAX_ARRAY_CELLS)
    rd_refuse(r, "it has more than %d elements", MAX_ARRAY_CELLS);
  Numbers all = {0};
  for (int64_t next = bounds[0]; step > 0 ? next < bounds[1] : next > bounds[1]; next += step)
    VEC_PUSH(r->scratch, &all, next);
  return rd_convert(r, rd_row(r, all), rd_elem(r, rd_input(r, 0)));
}

static ValueId reshape(OnnxReader *r) {
  Numbers sizes = rd_numbers(r, rd_named(r, "shape"));
  Shape from = rd_shape(r, rd_input(r, 0)), to = {0};
  uint32_t open = MAX_RANK;
  for (uint32_t i = 0; i < sizes.count; i++) {
    bool copies = !sizes.at[i] && !rd_integer(r, "allowzero", 0);
    open = sizes.at[i] == -1 ? i : open;
    rd_add_axis(r, &to, i == open ? 1 : copies ? from.dims[rd_axis(r, i, from.rank)] : sizes.at[i]);
  }
  if (open < MAX_RANK && !shape_cells(&to))
    rd_refuse(r, "any size would do for its -1");
  if (open < MAX_RANK)
    to.dims[open] = shape_cells(&from) / shape_cells(&to);
  return rd_resize(r, OP_RESHAPE, rd_input(r, 0), to);
}

static ValueId flatten(OnnxReader *r) {
  Shape from = rd_shape(r, rd_input(r, 0)), to = {2, {1, 1}};
  int64_t split = from_start(rd_integer(r, "axis", 1), from.rank);
  for (uint32_t axis = 0; axis < from.rank; axis++)
    to.dims[axis >= split] *= from.dims[axis];
  return rd_resize(r, OP_RESHAPE, rd_input(r, 0), to);
}

static ValueId squeeze(OnnxReader *r) {
  ValueId x = rd_input(r, 0), given = rd_named(r, "axes");
  Numbers listed = rd_numbers(r, given);
  bool adds = rd_op_is(r, "Unsqueeze");
  Shape from = rd_shape(r, x), to = {0};
  uint32_t rank = from.rank + (adds ? listed.count : 0), axes = 0;
  if (rank > MAX_RANK || (given && !listed.count && !adds))
    rd_refuse(r, "its list of axes is empty, or gives more than %d", MAX_RANK);
  for (uint32_t i = 0; i < listed.count; i++)
    axes |= 1U << rd_axis(r, listed.at[i], rank);
  for (uint32_t axis = 0, next = 0; axis < rank; axis++) {
    bool is_named = given ? axes >> axis & 1 : from.dims[axis] == 1;
    if (adds || !is_named)
      rd_add_axis(r, &to, is_named ? 1 : from.dims[adds ? next++ : axis]);
  }
  return rd_resize(r, OP_RESHAPE, x, to);
}

static ValueId expand(OnnxReader *r) {
  Shape from = rd_shape(r, rd_input(r, 0)), to = shape_in(r, rd_input(r, 1));
  if (!shape_broadcast(&from, &to, &to))
    rd_refuse(r, "its shapes do not broadcast");
  return rd_resize(r, OP_BROADCAST, rd_input(r, 0), to);
}

static ValueId transpose(OnnxReader *r) {
  Numbers order = rd_numbers(r, rd_named(r, "perm"));
  uint32_t rank = rd_shape(r, rd_input(r, 0)).rank;
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < rank; axis++)
    attrs.perm[axis] =
        (uint8_t)(axis < order.count ? rd_axis(r, order.at[axis], rank) : rank - 1 - axis);
  return RD_OP(r, OP_TRANSPOSE, &attrs, rd_input(r, 0));
}

static ValueId concat(OnnxReader *r) {
  IdVec parts = rd_inputs(r, 0);
  return rd_make(r, OP_CONCAT, 0, parts.at, parts.count, RD_AXIS(rd_own_axis(r)));
}

// Without a list of sizes, all parts are equal but for a smaller last one.
static ValueId split(OnnxReader *r) {
  uint32_t axis = rd_own_axis(r);
  ValueId x = rd_input(r, 0), given = rd_named(r, "split");
  Numbers sizes = rd_numbers(r, given);
  int64_t dim = rd_shape(r, x).dims[axis], count = (int64_t)rd_output_count(r);
  bool to_sequence = rd_op_is(r, "SplitToSequence"), is_list = given && rd_shape(r, given).rank;
  int64_t equal = !to_sequence ? (dim + count - 1) / count : sizes.count ? sizes.at[0] : 1;
  if (!is_list && equal < 1)
    rd_refuse(r, "its parts are empty");
  int64_t first = 0;
  for (uint32_t i = 0; is_list ? i < sizes.count : first < dim; i++) {
    int64_t size = is_list ? sizes.at[i] : clamped(equal, 0, dim - first);
    ValueId part = !given && !rd_integer(r, "keepdims", 1) ? rd_pick(r, x, axis, first)
                                                           : rd_slice(r, x, axis, first, size, 1);
    VEC_PUSH(r->scratch, &r->results, part);
    first += size;
  }
  if (first != dim || (!to_sequence && r->results.count != count))
    rd_refuse(r, "its parts do not fit its input");
  return to_sequence ? rd_make(r, OP_TUPLE, 0, r->results.at, r->results.count, NULL) : 0;
}

static ValueId slice(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Numbers starts = rd_numbers(r, rd_named(r, "starts")), ends = rd_numbers(r, rd_named(r, "ends"));
  Numbers axes = rd_numbers(r, rd_named(r, "axes")), steps = rd_numbers(r, rd_named(r, "steps"));
  for (uint32_t i = 0; i < starts.count; i++) {
    uint32_t axis = rd_axis(r, i < axes.count ? axes.at[i] : i, rd_shape(r, x).rank);
    int64_t dim = rd_shape(r, x).dims[axis],
            step = clamped(i < steps.count ? steps.at[i] : 1, -dim - 1, dim + 1);
    if (!step || i >= ends.count)
      rd_refuse(r, "it has a step of 0, or lacks an end");
    int64_t back = step < 0, first = clamped(from_start(starts.at[i], dim), 0, dim - back);
    int64_t span = clamped(from_start(ends.at[i], dim), -back, dim - back) - first;
    x = rd_slice(r, x, axis, first, clamped((span + step + (back ? 1 : -1)) / step, 0, dim), step);
  }
  return x;
}

// The axis with `low` more places before it and `high` behind, which repeat it as `Pad` or `Tile`
// do.
static ValueId repeated(OnnxReader *r, ValueId x, uint32_t axis, int64_t low, int64_t high) {
  int64_t dim = rd_shape(r, x).dims[axis];
  bool reflects = rd_is(r, "mode", "reflect");
  if (!dim || low < 0 || high < 0 || low + high > MAX_ARRAY_CELLS ||
      (reflects && (low >= dim || high >= dim)))
    rd_refuse(r, "it repeats an empty axis, or its counts are out of range");
  Numbers places = {0};
  for (int64_t i = -low; i < dim + high; i++)
    VEC_PUSH(r->scratch, &places,
             reflects                   ? (i < 0     ? -i
                                           : i < dim ? i
                                                     : 2 * dim - 2 - i)
             : rd_is(r, "mode", "edge") ? clamped(i, 0, dim - 1)
                                        : from_start(i % dim, dim));
  return RD_OP(r, OP_GATHER, RD_AXIS(axis), x, rd_row(r, places));
}

static ValueId tile(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Shape from = rd_shape(r, x), counts = shape_in(r, rd_input(r, 1));
  for (uint32_t axis = 0; axis < from.rank; axis++)
    x = counts.dims[axis] == 1
            ? x
            : repeated(r, x, axis, 0, ((int64_t)counts.dims[axis] - 1) * from.dims[axis]);
  return x;
}

static ValueId pad(OnnxReader *r) {
  ValueId x = rd_input(r, 0);
  Numbers pads = rd_numbers(r, rd_named(r, "pads")), axes = rd_numbers(r, rd_named(r, "axes"));
  Window w = window_default();
  bool fills = rd_is(r, "mode", "constant");
  for (uint32_t i = 0; i < pads.count / 2; i++) {
    uint32_t axis = rd_axis(r, i < axes.count ? axes.at[i] : i, rd_shape(r, x).rank);
    w.low[axis] = (int32_t)clamped(pads.at[i], INT32_MIN, INT32_MAX);
    w.high[axis] = (int32_t)clamped(pads.at[pads.count / 2 + i], INT32_MIN, INT32_MAX);
    if (!fills && (w.low[axis] || w.high[axis]))
      x = repeated(r, x, axis, w.low[axis], w.high[axis]);
  }
  if (!fills)
    return x;
  ValueId filler = rd_named(r, rd_version(r) < 11 ? "value" : "constant_value");
  filler = filler ? rd_convert(r, filler, rd_elem(r, x)) : rd_number(r, rd_elem(r, x), 0);
  return RD_OP(r, OP_PAD, &(Attrs){.window = arena_copy(r->m->arena, &w, sizeof w)}, x,
               rd_scalar(r, filler));
}

static ValueId counting(OnnxReader *r, Shape shape, uint32_t axis) {
  return rd_make(r, OP_IOTA, rd_tensor_type(r, ELEM_I64, shape), NULL, 0, RD_AXIS(axis));
}

static ValueId triangle(OnnxReader *r) {
  ValueId x = rd_input(r, 0), k = rd_input(r, 1);
  Shape shape = rd_shape(r, x);
  ValueId diagonal = RD_OP(r, OP_SUB, NULL, counting(r, shape, rd_axis(r, -1, shape.rank)),
                           counting(r, shape, rd_axis(r, -2, shape.rank)));
  ValueId keeps = RD_OP(r, rd_integer(r, "upper", 1) ? OP_GE : OP_LE, NULL, diagonal,
                        k ? k : rd_number(r, ELEM_I64, 0));
  return RD_OP(r, OP_SELECT, NULL, keeps, x, rd_number(r, rd_elem(r, x), 0));
}

static ValueId gather(OnnxReader *r) {
  uint32_t axis = rd_own_axis(r);
  ValueId x = rd_input(r, 0), size = rd_number(r, ELEM_I64, rd_shape(r, x).dims[axis]);
  return RD_OP(r, OP_GATHER, RD_AXIS(axis), x, rd_indices(r, rd_input(r, 1), size));
}

// Indexes by several axes at once, through the place in those axes taken as one. An index out of
// its own axis is undefined, though that place may exist.
static ValueId by_elements(OnnxReader *r) {
  const char *op = worker_text(r->node, "op");
  ValueId x = rd_input(r, 0), indices = rd_input(r, 1), place = rd_number(r, ELEM_I64, 0);
  Shape whole = rd_shape(r, x), listed = rd_shape(r, indices), flat = {1, {1}};
  bool has_tuples = strstr(op, "ND");
  uint32_t last = rd_axis(r, -1, listed.rank), count = has_tuples ? listed.dims[last] : whole.rank;
  if (count > whole.rank || !count || rd_integer(r, "batch_dims", 0))
    rd_refuse(r, "passfuzz knows it only for 1 to %u indices, and with no batch_dims", whole.rank);
  for (uint32_t axis = 0; axis < count; axis++) {
    ValueId size = rd_number(r, ELEM_I64, whole.dims[axis]);
    ValueId index = has_tuples               ? rd_pick(r, indices, last, axis)
                    : axis == rd_own_axis(r) ? indices
                                             : counting(r, listed, axis);
    ValueId own_places =
        counting(r, (Shape){1, {whole.dims[axis]}}, 0); // its gather checks the range
    index = RD_OP(r, OP_GATHER, NULL, own_places, rd_indices(r, index, size));
    place = RD_OP(r, OP_ADD, NULL, RD_OP(r, OP_MUL, NULL, place, size), index);
    flat.dims[0] *= whole.dims[axis];
  }
  for (uint32_t axis = count; axis < whole.rank; axis++)
    rd_add_axis(r, &flat, whole.dims[axis]);
  x = rd_resize(r, OP_RESHAPE, x, flat);
  if (strstr(op, "Gather"))
    return RD_OP(r, OP_GATHER, NULL, x, place);
  static const OpKind reductions[] = {OP_ADD, OP_MUL, OP_MIN, OP_MAX};
  Attrs attrs = {0};
  for (size_t i = 0; i < COUNT_OF(reductions); i++)
    attrs.combine =
        rd_is(r, "reduction", op_table[reductions[i]].name) ? reductions[i] : attrs.combine;
  return rd_resize(
      r, OP_RESHAPE,
      RD_OP(r, attrs.combine ? OP_SCATTER_REDUCE : OP_SCATTER, &attrs, x, place, rd_input(r, 2)),
      whole);
}

const NodeRule rd_layout_rules[] = {
    {" Identity Dropout ", identity},
    {" Constant ConstantOfShape ", constant},
    {" Shape Size ", shape},
    {" Range ", range},
    {" Reshape ", reshape},
    {" Flatten ", flatten},
    {" Squeeze Unsqueeze ", squeeze},
    {" Expand ", expand},
    {" Transpose ", transpose},
    {" Concat ", concat},
    {" Split SplitToSequence ", split},
    {" Slice ", slice},
    {" Tile ", tile},
    {" Pad ", pad},
    {" Trilu ", triangle},
    {" Gather ", gather},
    {" GatherElements GatherND ScatterElements ScatterND ", by_elements},
    {0},
};
