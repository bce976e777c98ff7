// The expansions that place elements by their indices, or go along one axis.
#include "src/ir/expand/expander.h"

ValueId expand_IOTA(Expander *e) {
  Axes sizes = {e->result->shape.rank, {0}};
  for (uint32_t axis = 0, given = 0; axis < sizes.rank; axis++) {
    uint32_t dim = e->result->shape.dims[axis];
    sizes.at[axis] =
        dim == DIM_DYNAMIC ? ex_convert(e, ex_operand(e, given++), ELEM_I64) : ex_index(e, dim);
  }
  ValueId out = ex_buffer(e, &sizes);
  Nest nest = ex_open(e, &sizes, 0);
  ex_set(e, out, &nest.index, ex_convert(e, nest.index.at[ex_axis(e)], e->result->elem));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_FLIP(Expander *e) {
  Axes sizes = ex_sizes(e, ex_operand(e, 0));
  ValueId out = ex_buffer(e, &sizes), last = ex_affine(e, sizes.at[ex_axis(e)], 1, -1);
  Nest nest = ex_open(e, &sizes, 0);
  Axes from = nest.index;
  from.at[ex_axis(e)] = ex_binary(e, OP_SUB, last, from.at[ex_axis(e)]);
  ex_set(e, out, &nest.index, ex_get(e, ex_operand(e, 0), &from));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_PAD(Expander *e) {
  const Window *w = e->op->attrs.window;
  Axes sizes = ex_sizes(e, ex_operand(e, 0)), padded = sizes;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    uint32_t dim = e->result->shape.dims[axis];
    if (dim != DIM_DYNAMIC) {
      padded.at[axis] = ex_index(e, dim);
      continue;
    }
    ValueId spread = ex_affine(e, sizes.at[axis], w->stride[axis], 1 - w->stride[axis]);
    padded.at[axis] =
        ex_affine(e, ex_binary(e, OP_MAX, spread, ex_index(e, 0)), 1, w->low[axis] + w->high[axis]);
  }
  ValueId out = ex_sized(e, OP_ALLOC, ex_operand(e, 1), &padded);
  Nest nest = ex_open(e, &sizes, 0);
  Axes to = nest.index;
  ValueId inside = 0;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    to.at[axis] = ex_affine(e, to.at[axis], w->stride[axis], w->low[axis]);
    if (w->low[axis] >= 0 && w->high[axis] >= 0)
      continue;
    ValueId fits = ex_binary(e, OP_ULT, to.at[axis], padded.at[axis]);
    inside = inside ? ex_binary(e, OP_AND, inside, fits) : fits;
  }
  OpId branch = inside ? ex_open_if(e, inside, 0) : 0;
  ex_set(e, out, &to, ex_get(e, ex_operand(e, 0), &nest.index));
  if (branch)
    ex_close_if(e, branch, 0);
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

// The sizes of what gather gives, and scatter takes.
static Axes sizes_of_slices(Expander *e) {
  Axes whole = ex_sizes(e, ex_operand(e, 0)), indices = ex_sizes(e, ex_operand(e, 1)), slices = {0};
  for (uint32_t axis = 0; axis < whole.rank; axis++) {
    if (axis != ex_axis(e))
      slices.at[slices.rank++] = whole.at[axis];
    for (uint32_t i = 0; axis == ex_axis(e) && i < indices.rank; i++)
      slices.at[slices.rank++] = indices.at[i];
  }
  return slices;
}

// The place in the whole tensor of an element of the slices.
static Axes place_in_whole(Expander *e, const Axes *in_slices) {
  Axes in_indices = {value_type(e->m, ex_operand(e, 1))->shape.rank, {0}};
  Axes place = {value_type(e->m, ex_operand(e, 0))->shape.rank, {0}};
  for (uint32_t i = 0; i < in_indices.rank; i++)
    in_indices.at[i] = in_slices->at[ex_axis(e) + i];
  for (uint32_t axis = 0; axis < place.rank; axis++)
    place.at[axis] = axis == ex_axis(e)
                         ? ex_convert(e, ex_get(e, ex_operand(e, 1), &in_indices), ELEM_I64)
                         : in_slices->at[axis < ex_axis(e) ? axis : axis + in_indices.rank - 1];
  return place;
}

ValueId expand_GATHER(Expander *e) {
  Axes sizes = sizes_of_slices(e);
  ValueId out = ex_buffer(e, &sizes);
  Nest nest = ex_open(e, &sizes, 0);
  Axes place = place_in_whole(e, &nest.index);
  ex_set(e, out, &nest.index, ex_get(e, ex_operand(e, 0), &place));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_SCATTER(Expander *e) {
  bool combines = e->op->kind == OP_SCATTER_REDUCE;
  Axes sizes = sizes_of_slices(e), given = ex_sizes(e, ex_operand(e, 2));
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    ex_require(e, OP_EQ, sizes.at[axis], given.at[axis]);
  ValueId out = build_unary(&e->b, OP_TO_BUFFER, ex_operand(e, 0));
  Nest nest = ex_open(e, &sizes, 0);
  for (uint32_t axis = 0; axis < sizes.rank && !combines; axis++)
    op_set_kind(e->m, nest.loops[axis], OP_FOR, &(Attrs){.flags = FLAG_PARALLEL});
  Axes place = place_in_whole(e, &nest.index);
  ValueId update = ex_get(e, ex_operand(e, 2), &nest.index);
  if (combines)
    update = ex_binary(e, e->op->attrs.combine, ex_get(e, out, &place), update);
  ex_set(e, out, &place, update);
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_SCATTER_REDUCE(Expander *e) {
  return expand_SCATTER(e);
}

// Loops over each two neighbours along the axis, in order. `later` gets the index of the second.
static Nest open_neighbours(Expander *e, Axes sizes, Axes *later) {
  sizes.at[ex_axis(e)] = ex_affine(e, sizes.at[ex_axis(e)], 1, -1);
  Nest nest = ex_open(e, &sizes, 0);
  *later = nest.index;
  later->at[ex_axis(e)] = ex_affine(e, later->at[ex_axis(e)], 1, 1);
  return nest;
}

ValueId expand_SCAN(Expander *e) {
  ValueId out = build_unary(&e->b, OP_TO_BUFFER, ex_operand(e, 0));
  Axes later;
  Nest nest = open_neighbours(e, ex_sizes(e, out), &later);
  ValueId so_far = ex_get(e, out, &nest.index);
  ex_set(e, out, &later, ex_binary(e, e->op->attrs.combine, so_far, ex_get(e, out, &later)));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

// Whether x is strictly before y by the comparison, where a NaN is before every number.
static ValueId outranks(Expander *e, OpKind comparison, ValueId x, ValueId y) {
  ValueId by_value = ex_binary(e, comparison, x, y);
  if (!elem_is_float(ex_elem(e, x)))
    return by_value;
  ValueId x_is_nan = ex_binary(e, OP_NE, x, x), y_is_number = ex_binary(e, OP_EQ, y, y);
  return ex_binary(e, OP_OR, by_value, ex_binary(e, OP_AND, x_is_nan, y_is_number));
}

// By sweeps that swap neighbours, which need no branch or index that a bound could leave open.
ValueId expand_SORT(Expander *e) {
  ValueId out = build_unary(&e->b, OP_TO_BUFFER, ex_operand(e, 0));
  Axes sizes = ex_sizes(e, out), later;
  Nest sweeps = ex_open(e, &(Axes){1, {sizes.at[ex_axis(e)]}}, 0);
  sizes.at[ex_axis(e)] = ex_binary(e, OP_SUB, sizes.at[ex_axis(e)], sweeps.index.at[0]);
  Nest nest = open_neighbours(e, sizes, &later);
  ValueId x = ex_get(e, out, &nest.index), y = ex_get(e, out, &later);
  ValueId swaps = outranks(e, OP_GT, x, y);
  ex_set(e, out, &nest.index, ex_select(e, swaps, y, x));
  ex_set(e, out, &later, ex_select(e, swaps, x, y));
  ex_close(e, &nest, 0);
  ex_close(e, &sweeps, 0);
  return ex_contents(e, out);
}

static ValueId arg_extreme(Expander *e, OpKind comparison) {
  ValueId a = ex_operand(e, 0);
  uint32_t along = ex_axis(e);
  Axes sizes = ex_sizes(e, a), others = {0}, index = sizes;
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (axis != along)
      others.at[others.rank++] = sizes.at[axis];
  ex_require(e, OP_GT, sizes.at[along], ex_index(e, 0));
  ValueId out = ex_buffer(e, &others);
  Nest nest = ex_open(e, &others, 0);
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    index.at[axis] = axis == along ? ex_index(e, 0) : nest.index.at[axis - (axis > along)];
  Nest search =
      ex_open(e, &(Axes){1, {ex_affine(e, sizes.at[along], 1, -1)}}, ex_get(e, a, &index));
  ValueId place = index.at[along] = ex_affine(e, search.index.at[0], 1, 1);
  ValueId x = ex_get(e, a, &index), wins = outranks(e, comparison, x, search.carried);
  ex_set(e, out, &nest.index, ex_select(e, wins, place, ex_get(e, out, &nest.index)));
  ex_close(e, &search, ex_select(e, wins, x, search.carried));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_ARGMAX(Expander *e) {
  return arg_extreme(e, OP_GT);
}

ValueId expand_ARGMIN(Expander *e) {
  return arg_extreme(e, OP_LT);
}
