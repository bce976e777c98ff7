#include "harness/targets/graph/indexing.h"

#include "harness/targets/graph/dataflow.h"
#include "oracle/arithmetic.h"

static const Shape *shape_of(const Expander *e, ValueId x) {
  return &value_type(e->m, x)->shape;
}

static ValueId size_of(Expander *e, ValueId x, uint32_t axis) {
  uint32_t dim = shape_of(e, x)->dims[axis];
  return dim == DIM_DYNAMIC ? build_value(&e->b, OP_DIM, 0, &x, 1, &(Attrs){.axis = axis})
                            : ex_index(e, dim);
}

// The sizes of the result of an op that takes them as its last operands.
static Axes given_sizes(Expander *e) {
  Axes sizes = {e->result->shape.rank, {0}};
  uint32_t next = e->op->operand_count - e->result->dynamic_count;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    uint32_t dim = e->result->shape.dims[axis];
    sizes.at[axis] = dim == DIM_DYNAMIC ? ex_operand(e, next++) : ex_index(e, dim);
  }
  return sizes;
}

// first, first + step, ...
static ValueId counting(Expander *e, ValueId count, ValueId first, int64_t step) {
  int64_t known, start;
  bool is_static = index_constant(e->m, count, &known) && known >= 0 && known <= MAX_ARRAY_CELLS;
  Shape shape = {1, {is_static ? (uint32_t)known : DIM_DYNAMIC}};
  TypeId type = type_shaped(&e->m->types, TYPE_TENSOR, ELEM_I64, shape);
  bool has_start = index_constant(e->m, first, &start);
  if (is_static && has_start) {
    uint64_t *cells = ARENA_ARRAY(e->m->arena, uint64_t, known + 1);
    for (int64_t i = 0; i <= known; i++)
      cells[i] = (uint64_t)start + (uint64_t)(i * step);
    return build_const_cells(&e->b, type, cells);
  }
  ValueId x = ex_affine(e, build_value(&e->b, OP_IOTA, type, &count, !is_static, NULL), step, 0);
  return has_start && !start ? x : ex_binary(e, OP_ADD, x, first);
}

static ValueId as_tensor(Expander *e, ValueId x) {
  return value_type(e->m, x)->kind == TYPE_SCALAR ? ex_sized(e, OP_BROADCAST, x, &(Axes){0}) : x;
}

static ValueId gather(Expander *e, ValueId a, ValueId indices, uint32_t axis) {
  return build_value(&e->b, OP_GATHER, 0, (ValueId[]){a, as_tensor(e, indices)}, 2,
                     &(Attrs){.axis = axis});
}

static ValueId scatter(Expander *e, ValueId a, ValueId indices, ValueId updates, uint32_t axis) {
  ValueId operands[] = {a, as_tensor(e, indices), as_tensor(e, updates)};
  return build_value(&e->b, OP_SCATTER, value_type_id(e->m, a), operands, 3,
                     &(Attrs){.axis = axis});
}

static ValueId from_elements(Expander *e) {
  uint32_t count = e->op->operand_count;
  Axes sizes = given_sizes(e), one = {1, {ex_index(e, 1)}};
  if (count <= 1)
    return ex_sized(e, OP_BROADCAST, count ? ex_operand(e, 0) : ex_number(e, 0), &sizes);
  ValueId *parts = ARENA_ARRAY(e->m->arena, ValueId, count);
  for (uint32_t i = 0; i < count; i++)
    parts[i] = ex_sized(e, OP_RESHAPE, ex_operand(e, i), &one);
  ValueId row = build_value(&e->b, OP_CONCAT, 0, parts, count, NULL);
  return sizes.rank == 1 ? row : ex_sized(e, OP_RESHAPE, row, &sizes);
}

static ValueId extract(Expander *e) {
  ValueId a = ex_operand(e, 0);
  for (uint32_t i = 1; i < e->op->operand_count; i++)
    a = gather(e, a, ex_operand(e, i), 0);
  return a;
}

static bool is_whole_axis(const Shape *part, const Shape *whole, uint32_t axis) {
  return part->dims[axis] == whole->dims[axis] && part->dims[axis] != DIM_DYNAMIC;
}

static ValueId extract_slice(Expander *e) {
  ValueId a = ex_operand(e, 0);
  Axes sizes = given_sizes(e);
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (!is_whole_axis(&e->result->shape, shape_of(e, a), axis))
      a = gather(e, a, counting(e, sizes.at[axis], ex_operand(e, 1 + axis), 1), axis);
  return a;
}

// `a` with the block in it. They have the same sizes before `axis`.
static ValueId place_block(Expander *e, ValueId a, ValueId block, uint32_t axis) {
  const Shape *shape = shape_of(e, block);
  while (axis < shape->rank && is_whole_axis(shape, shape_of(e, a), axis))
    axis++;
  if (axis == shape->rank)
    return block;
  ValueId places = counting(e, size_of(e, block, axis), ex_operand(e, 2 + axis), 1);
  return scatter(e, a, places, place_block(e, gather(e, a, places, axis), block, axis + 1), axis);
}

static ValueId insert(Expander *e) {
  Axes ones = {e->result->shape.rank, {0}};
  for (uint32_t axis = 0; axis < ones.rank; axis++)
    ones.at[axis] = ex_index(e, 1);
  return place_block(e, ex_operand(e, 0), ex_sized(e, OP_RESHAPE, ex_operand(e, 1), &ones), 0);
}

// Swaps the first `front` axes with the `back` axes that follow them.
static ValueId swap_runs(Expander *e, ValueId x, uint32_t front, uint32_t back) {
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < shape_of(e, x)->rank; axis++)
    attrs.perm[axis] = axis < back ? front + axis : axis < front + back ? axis - back : axis;
  return front && back ? build_value(&e->b, OP_TRANSPOSE, 0, &x, 1, &attrs) : x;
}

static ValueId scatter_in_order(Expander *e, ValueId a, ValueId indices, ValueId updates) {
  Axes sizes = ex_sizes(e, indices);
  Nest nest = ex_open(e, &sizes, a);
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    indices = gather(e, indices, nest.index.at[axis], 0);
    updates = gather(e, updates, nest.index.at[axis], 0);
  }
  updates = ex_binary(e, e->op->attrs.combine, gather(e, nest.carried, indices, 0), updates);
  return ex_close(e, &nest, scatter(e, nest.carried, indices, updates, 0));
}

static ValueId scatter_along_first(Expander *e) {
  uint32_t axis = ex_axis(e);
  ValueId x[] = {swap_runs(e, ex_operand(e, 0), axis, 1), ex_convert(e, ex_operand(e, 1), ELEM_I64),
                 swap_runs(e, ex_operand(e, 2), axis, shape_of(e, ex_operand(e, 1))->rank)};
  if (!axis && x[1] == ex_operand(e, 1))
    return e->op->kind == OP_SCATTER ? 0 : scatter_in_order(e, x[0], x[1], x[2]);
  ValueId done = build_value(&e->b, e->op->kind, value_type_id(e->m, x[0]), x, 3,
                             &(Attrs){.combine = e->op->attrs.combine});
  return swap_runs(e, done, 1, axis);
}

static ValueId neutral(Expander *e) {
  return build_const(&e->b, e->result->elem, oracle_neutral(e->op->attrs.combine, e->result->elem));
}

static ValueId reduce(Expander *e) {
  ValueId a = ex_operand(e, 0);
  Axes sizes = ex_sizes(e, a), others = {0};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (axis != ex_axis(e))
      others.at[others.rank++] = sizes.at[axis];
  ValueId start = ex_sized(e, OP_BROADCAST, neutral(e), &others);
  if (!shape_of(e, a)->dims[ex_axis(e)])
    return start;
  Nest nest = ex_open(e, &(Axes){1, {sizes.at[ex_axis(e)]}}, start);
  ValueId slice = gather(e, a, nest.index.at[0], ex_axis(e));
  return ex_close(e, &nest, ex_binary(e, e->op->attrs.combine, nest.carried, slice));
}

static ValueId scan(Expander *e) {
  uint32_t axis = ex_axis(e);
  ValueId a = ex_operand(e, 0);
  if (shape_of(e, a)->dims[axis] < 2)
    return a;
  Nest nest = ex_open(e, &(Axes){1, {ex_affine(e, size_of(e, a, axis), 1, -1)}}, a);
  ValueId next = ex_affine(e, nest.index.at[0], 1, 1);
  ValueId so_far = gather(e, nest.carried, nest.index.at[0], axis);
  ValueId both = ex_binary(e, e->op->attrs.combine, so_far, gather(e, a, next, axis));
  return ex_close(e, &nest, scatter(e, nest.carried, next, both, axis));
}

static ValueId iota(Expander *e) {
  Axes sizes = given_sizes(e), column = {sizes.rank - ex_axis(e), {sizes.at[ex_axis(e)]}};
  for (uint32_t axis = 1; axis < column.rank; axis++)
    column.at[axis] = ex_index(e, 1);
  ValueId row = ex_convert(e, counting(e, column.at[0], ex_index(e, 0), 1), e->result->elem);
  return ex_sized(e, OP_BROADCAST, ex_sized(e, OP_RESHAPE, row, &column), &sizes);
}

static ValueId at_least_zero(Expander *e, ValueId x) {
  int64_t known;
  return index_constant(e->m, x, &known) ? ex_index(e, known > 0 ? known : 0)
                                         : ex_binary(e, OP_MAX, x, ex_index(e, 0));
}

// The filler is joined to the end of the axis, and each place then picks its slice.
static ValueId pad_axis(Expander *e, ValueId a, ValueId filler, uint32_t axis, int32_t stride) {
  const Window *w = e->op->attrs.window;
  if (stride == 1 && !w->low[axis] && !w->high[axis])
    return a;
  Axes sizes = ex_sizes(e, a);
  ValueId size = sizes.at[axis], spread = at_least_zero(e, ex_affine(e, size, stride, 1 - stride));
  sizes.at[axis] = ex_index(e, 1);
  ValueId parts[] = {a, ex_sized(e, OP_BROADCAST, filler, &sizes)};
  ValueId joined = build_value(&e->b, OP_CONCAT, 0, parts, 2, &(Attrs){.axis = axis});
  ValueId count = at_least_zero(e, ex_affine(e, spread, 1, w->low[axis] + w->high[axis]));
  ValueId places = counting(e, count, ex_index(e, -w->low[axis]), 1), from = places;
  ValueId is_own = ex_binary(e, OP_GE, places, ex_index(e, 0));
  is_own = ex_binary(e, OP_AND, is_own, ex_binary(e, OP_LT, places, spread));
  if (stride > 1) {
    from = ex_binary(e, OP_DIV, places, ex_index(e, stride));
    is_own =
        ex_binary(e, OP_AND, is_own, ex_binary(e, OP_EQ, ex_affine(e, from, stride, 0), places));
  }
  return gather(e, joined, ex_select(e, is_own, from, size), axis);
}

static ValueId pad(Expander *e) {
  ValueId a = ex_operand(e, 0);
  for (uint32_t axis = 0; axis < e->result->shape.rank; axis++)
    a = pad_axis(e, a, ex_operand(e, 1), axis, e->op->attrs.window->stride[axis]);
  return a;
}

static ValueId pool_axis(Expander *e, ValueId a, uint32_t axis) {
  const Window *w = e->op->attrs.window;
  a = pad_axis(e, a, neutral(e), axis, 1);
  if (w->size[axis] == 1 && w->stride[axis] == 1)
    return a;
  ValueId count = ex_index(e, e->result->shape.dims[axis]), folded = 0;
  if (e->result->shape.dims[axis] == DIM_DYNAMIC) {
    int64_t reach = (int64_t)(w->size[axis] - 1) * w->dilation[axis] + 1;
    count = at_least_zero(e, ex_affine(e, size_of(e, a, axis), 1, w->stride[axis] - reach));
    count = ex_binary(e, OP_DIV, count, ex_index(e, w->stride[axis]));
  }
  for (int64_t i = 0; i < w->size[axis]; i++) {
    ValueId places = counting(e, count, ex_index(e, i * w->dilation[axis]), w->stride[axis]);
    ValueId slices = gather(e, a, places, axis);
    folded = folded ? ex_binary(e, e->op->attrs.combine, folded, slices) : slices;
  }
  return folded;
}

// One axis after the other, or else as the compiler's own op from the neutral element.
static ValueId pool(Expander *e) {
  ValueId a = ex_operand(e, 0), start = ex_operand(e, 1);
  int64_t cell;
  if (!index_constant(e->m, start, &cell) ||
      (uint64_t)cell != oracle_neutral(e->op->attrs.combine, e->result->elem)) {
    a = build_value(&e->b, OP_POOL, 0, (ValueId[]){a, neutral(e)}, 2, &e->op->attrs);
    return ex_binary(e, e->op->attrs.combine, a, start);
  }
  for (uint32_t axis = 0; axis < e->result->shape.rank; axis++)
    a = pool_axis(e, a, axis);
  return a;
}

// With its padding as an op of its own.
static ValueId conv(Expander *e) {
  if (!e->result->dynamic_count && !e->result->cell_count) {
    Axes sizes = given_sizes(e);
    return ex_sized(e, OP_BROADCAST, ex_number(e, 0), &sizes);
  }
  Window *rest = arena_copy(e->m->arena, e->op->attrs.window, sizeof *rest);
  Window *padding = arena_copy(e->m->arena, (Window[]){window_default()}, sizeof *padding);
  if (memcmp(rest->low, padding->low, sizeof rest->low) == 0 &&
      memcmp(rest->high, padding->high, sizeof rest->high) == 0)
    return 0;
  memcpy(padding->low, rest->low, sizeof rest->low);
  memcpy(padding->high, rest->high, sizeof rest->high);
  memset(rest->low, 0, sizeof rest->low);
  memset(rest->high, 0, sizeof rest->high);
  ValueId a = build_value(&e->b, OP_PAD, 0, (ValueId[]){ex_operand(e, 0), ex_number(e, 0)}, 2,
                          &(Attrs){.window = padding});
  return build_value(&e->b, OP_CONV, value_type_id(e->m, e->op->results[0]),
                     (ValueId[]){a, ex_operand(e, 1)}, 2, &(Attrs){.window = rest});
}

static ValueId insert_slice(Expander *e) {
  return place_block(e, ex_operand(e, 0), ex_operand(e, 1), 0);
}

static ValueId gather_by_i64(Expander *e) {
  ValueId indices = ex_convert(e, ex_operand(e, 1), ELEM_I64);
  return indices == ex_operand(e, 1) ? 0 : gather(e, ex_operand(e, 0), indices, ex_axis(e));
}

ValueId indexing_rewrite(Expander *e) {
  static ValueId (*const rewrites[OP_KIND_COUNT])(Expander *
                                                  e) = {[OP_FROM_ELEMENTS] = from_elements,
                                                        [OP_EXTRACT] = extract,
                                                        [OP_EXTRACT_SLICE] = extract_slice,
                                                        [OP_INSERT] = insert,
                                                        [OP_INSERT_SLICE] = insert_slice,
                                                        [OP_GATHER] = gather_by_i64,
                                                        [OP_SCATTER] = scatter_along_first,
                                                        [OP_SCATTER_REDUCE] = scatter_along_first,
                                                        [OP_REDUCE] = reduce,
                                                        [OP_SCAN] = scan,
                                                        [OP_IOTA] = iota,
                                                        [OP_PAD] = pad,
                                                        [OP_POOL] = pool,
                                                        [OP_CONV] = conv};
  return rewrites[e->op->kind] ? rewrites[e->op->kind](e) : 0;
}
