// The ATen ops that make, move or pick elements.
#include "harness/targets/torch/model/reader.h"

static ValueId same_elements(AtenReader *r, ValueId x) {
  (void)r;
  return x;
}

static ValueId converted(AtenReader *r, ValueId x) {
  (void)x;
  return aten_operand(r, aten_arg(r, 0), r->result->elem);
}

static ValueId stretched(AtenReader *r, ValueId x) {
  return aten_shaped(r, OP_BROADCAST, &x, 1, r->result->shape, (Attrs){0});
}

// With the second argument, which is a number or a tensor.
static ValueId filled(AtenReader *r, ValueId x) {
  (void)x;
  return stretched(r, aten_operand(r, aten_arg(r, 1), r->result->elem));
}

// The arguments start with the end; with the start and the end; or with those and the step.
static ValueId arange(AtenReader *r, ValueId x) {
  Elem elem = r->result->elem;
  x = aten_shaped(r, OP_IOTA, NULL, 0, r->result->shape, (Attrs){0});
  bool has_start = !json_is_null(aten_arg(r, 1));
  if (has_start && !json_is_null(aten_arg(r, 2)) && aten_real(aten_arg(r, 2)) != 1)
    x = aten_binary(r, OP_MUL, x, aten_operand(r, aten_arg(r, 2), elem));
  if (has_start && aten_real(aten_arg(r, 0)) != 0)
    x = aten_binary(r, OP_ADD, x, aten_operand(r, aten_arg(r, 0), elem));
  return x;
}

static ValueId transposed_matrix(AtenReader *r, ValueId x) {
  return aten_swap_axes(r, x, 0, 1);
}

static ValueId transposed(AtenReader *r, ValueId x) {
  return aten_swap_axes(r, x, aten_axis(r, aten_arg(r, 1), x), aten_axis(r, aten_arg(r, 2), x));
}

static ValueId permuted(AtenReader *r, ValueId x) {
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < aten_shape(r, x)->rank; axis++)
    attrs.perm[axis] = (uint8_t)aten_axis(r, json_array_get(aten_arg(r, 1), axis), x);
  return aten_op(r, OP_TRANSPOSE, &x, 1, attrs);
}

static ValueId flipped(AtenReader *r, ValueId x) {
  for (size_t i = 0; i < json_array_size(aten_arg(r, 1)); i++)
    x = aten_op(r, OP_FLIP, &x, 1,
                (Attrs){.axis = aten_axis(r, json_array_get(aten_arg(r, 1), i), x)});
  return x;
}

// As Python counts and clamps the start of a slice.
static uint32_t start_of(const json_t *arg, uint32_t length) {
  int64_t start = json_integer_value(arg);
  start += start < 0 ? length : 0;
  return (uint32_t)(start < 0 ? 0 : min_u64((uint64_t)start, length));
}

// Takes a block out of x, or puts one into it.
static ValueId at_offset(AtenReader *r, ValueId x, ValueId block, Shape shape, uint32_t axis,
                         uint32_t start) {
  ValueId operands[2 + MAX_RANK] = {x, block};
  uint32_t count = block ? 2 : 1;
  for (uint32_t i = 0; i < shape.rank; i++)
    operands[count++] = build_const(&r->b, ELEM_I64, i == axis ? start : 0);
  return aten_shaped(r, block ? OP_INSERT_SLICE : OP_EXTRACT_SLICE, operands, count, shape,
                     (Attrs){0});
}

static ValueId gather(AtenReader *r, ValueId x, ValueId indices, uint32_t axis) {
  return aten_op(r, OP_GATHER, OPERANDS(x, indices), (Attrs){.axis = axis});
}

// As many as the result has along the axis, which go round at its end.
static ValueId at_places(AtenReader *r, ValueId x, uint32_t axis, uint32_t start, uint64_t step) {
  uint32_t length = r->result->shape.dims[axis];
  uint64_t *places = ARENA_ARRAY(r->arena, uint64_t, length);
  for (uint32_t i = 0; i < length; i++)
    places[i] = (start + i * step) % max_u64(aten_shape(r, x)->dims[axis], 1);
  TypeId row = type_shaped(&r->b.module->types, TYPE_TENSOR, ELEM_I64, (Shape){1, {length}});
  return gather(r, x, build_const_cells(&r->b, row, places), axis);
}

static ValueId sliced(AtenReader *r, ValueId x) {
  uint32_t axis = aten_axis(r, aten_arg(r, 1), x);
  uint32_t start = start_of(aten_arg(r, 2), aten_shape(r, x)->dims[axis]);
  uint64_t step = (uint64_t)json_integer_value(aten_arg(r, 4));
  if (shapes_equal(aten_shape(r, x), &r->result->shape))
    return x;
  return step == 1 ? at_offset(r, x, 0, r->result->shape, axis, start)
                   : at_places(r, x, axis, start, step);
}

static ValueId selected(AtenReader *r, ValueId x) {
  uint32_t axis = aten_axis(r, aten_arg(r, 1), x);
  Shape shape = *aten_shape(r, x);
  uint32_t start = start_of(aten_arg(r, 2), shape.dims[axis]);
  shape.dims[axis] = 1;
  return at_offset(r, x, 0, shape, axis, start);
}

static ValueId split_part(AtenReader *r, ValueId x) {
  uint32_t start = 0;
  for (uint32_t i = 0; i < r->item; i++)
    start += (uint32_t)json_integer_value(json_array_get(aten_arg(r, 1), i));
  return at_offset(r, x, 0, r->result->shape, aten_axis(r, aten_arg(r, 2), x), start);
}

static ValueId with_block(AtenReader *r, ValueId x) {
  ValueId block = aten_operand(r, aten_arg(r, 1), r->result->elem);
  uint32_t axis = aten_axis(r, aten_arg(r, 2), x);
  Shape shape = r->result->shape;
  shape.dims[axis] = 1;
  if (aten_is(r, "select_scatter"))
    block = aten_reshape(r, block, shape);
  else if (json_integer_value(aten_arg(r, 5)) != 1)
    return 0;
  return block ? at_offset(r, x, block, r->result->shape, axis,
                           start_of(aten_arg(r, 3), r->result->shape.dims[axis]))
               : 0;
}

static ValueId joined(AtenReader *r, ValueId x) {
  IdVec parts = {0};
  for (size_t i = 0; i < json_array_size(aten_arg(r, 0)); i++) {
    x = aten_operand(r, json_array_get(aten_arg(r, 0), i), r->result->elem);
    VEC_PUSH(r->arena, &parts, x);
  }
  return aten_op(r, OP_CONCAT, parts.at, parts.count,
                 (Attrs){.axis = aten_axis(r, aten_arg(r, 1), x)});
}

static ValueId repeated(AtenReader *r, ValueId x) {
  const Shape *to = &r->result->shape, *from = aten_shape(r, x);
  Shape shape = {.rank = to->rank};
  for (uint32_t axis = 0, added = to->rank - from->rank; axis < to->rank; axis++)
    shape.dims[axis] = axis < added ? 1 : from->dims[axis - added];
  x = r->result->cell_count ? aten_reshape(r, x, shape) : 0;
  for (uint32_t axis = 0; x && axis < to->rank; axis++)
    if (shape.dims[axis] < to->dims[axis])
      x = at_places(r, x, axis, 0, 1);
  return x;
}

// The widths come in pairs, from the last axis on.
static ValueId padded(AtenReader *r, ValueId x) {
  const json_t *widths = aten_arg(r, 1);
  Window window = window_default();
  for (size_t i = 0; i < json_array_size(widths); i++)
    (i % 2 ? window.high : window.low)[r->result->shape.rank - 1 - i / 2] =
        (int32_t)json_integer_value(json_array_get(widths, i));
  return aten_op(r, OP_PAD, OPERANDS(x, aten_operand(r, aten_arg(r, 2), r->result->elem)),
                 (Attrs){.window = arena_copy(r->arena, &window, sizeof window)});
}

static ValueId embedded(AtenReader *r, ValueId x) {
  return gather(r, x, aten_tensor(r, aten_arg(r, 1)), 0);
}

static ValueId picked(AtenReader *r, ValueId x) {
  return gather(r, x, aten_tensor(r, aten_arg(r, 2)), aten_axis(r, aten_arg(r, 1), x));
}

// Only with one tensor of indices, which is the last of the list.
static ValueId indexed(AtenReader *r, ValueId x) {
  const json_t *list = aten_arg(r, 1);
  uint32_t axis = 0;
  while (json_is_null(json_array_get(list, axis)))
    axis++;
  return axis + 1 == json_array_size(list)
             ? gather(r, x, aten_tensor(r, json_array_get(list, axis)), axis)
             : 0;
}

const AtenOp aten_moves[] = {
    {"view _unsafe_view squeeze unsqueeze clone alias detach lift_fresh_copy",
     .read = same_elements},
    {"_to_copy scalar_tensor", .read = converted},
    {"expand", .read = stretched},
    {"full full_like fill copy", .read = filled},
    {"arange", .read = arange},
    {"t", .read = transposed_matrix},
    {"transpose", .read = transposed},
    {"permute", .read = permuted},
    {"flip", .read = flipped},
    {"slice", .read = sliced},
    {"select", .read = selected},
    {"split_with_sizes", split_part, true},
    {"slice_scatter select_scatter", .read = with_block},
    {"cat", .read = joined},
    {"repeat", .read = repeated},
    {"constant_pad_nd", .read = padded},
    {"embedding", .read = embedded},
    {"index_select", .read = picked},
    {"index", .read = indexed},
    {0},
};
