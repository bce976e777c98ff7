// The expansions that fold many elements into each one: batched products, convolution and pooling.
#include "src/ir/expand/expander.h"

// An operand's last two axes, stretched over the batch, as a stack of matrices in a buffer.
static ValueId stacked(Expander *e, ValueId operand, Axes batch) {
  Axes sizes = ex_sizes(e, operand);
  batch.at[batch.rank++] = sizes.at[sizes.rank - 2];
  batch.at[batch.rank++] = sizes.at[sizes.rank - 1];
  return build_unary(&e->b, OP_TO_BUFFER, ex_sized(e, OP_BROADCAST, operand, &batch));
}

static ValueId matrix_at(Expander *e, ValueId buffer, const Axes *index) {
  for (uint32_t axis = 0; axis < index->rank; axis++)
    buffer = build_value(&e->b, OP_VIEW_INDEX, 0, (ValueId[]){buffer, index->at[axis]}, 2, NULL);
  return buffer;
}

static ValueId size_from_end(Expander *e, const Axes *sizes, uint32_t distance) {
  return distance <= sizes->rank ? sizes->at[sizes->rank - distance] : ex_index(e, 1);
}

ValueId expand_BATCH_MATMUL(Expander *e) {
  ValueId a = ex_convert(e, ex_operand(e, 0), e->result->elem);
  ValueId b = ex_convert(e, ex_operand(e, 1), e->result->elem);
  uint32_t rank = e->result->shape.rank;
  if (rank == 2)
    return ex_binary(e, OP_MATMUL, a, b);
  Axes left = ex_sizes(e, a), right = ex_sizes(e, b), batch = {rank - 2, {0}};
  for (uint32_t axis = 0; axis < batch.rank; axis++) {
    if (e->result->shape.dims[axis] != DIM_DYNAMIC) {
      batch.at[axis] = ex_index(e, e->result->shape.dims[axis]);
      continue;
    }
    ValueId x = size_from_end(e, &left, rank - axis), y = size_from_end(e, &right, rank - axis);
    batch.at[axis] = ex_select(e, ex_binary(e, OP_EQ, x, ex_index(e, 1)), y, x);
  }
  ex_require(e, OP_EQ, left.at[left.rank - 1], right.at[right.rank - 2]);
  Axes sizes = batch;
  sizes.at[sizes.rank++] = left.at[left.rank - 2];
  sizes.at[sizes.rank++] = right.at[right.rank - 1];
  a = stacked(e, a, batch);
  b = stacked(e, b, batch);
  ValueId out = ex_buffer(e, &sizes);
  Nest nest = ex_open(e, &batch, 0);
  a = matrix_at(e, a, &nest.index);
  ValueId product = ex_binary(e, OP_MATMUL, a, matrix_at(e, b, &nest.index));
  build_statement(&e->b, OP_COPY_INTO, (ValueId[]){matrix_at(e, out, &nest.index), product}, 2);
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

// How many places a window of this size has along an axis of that size.
static ValueId window_places(Expander *e, uint32_t axis, ValueId size, ValueId window_size) {
  const Window *w = e->op->attrs.window;
  if (e->result->shape.dims[axis] != DIM_DYNAMIC)
    return ex_index(e, e->result->shape.dims[axis]);
  ValueId reach = ex_affine(e, window_size, w->dilation[axis], 1 - w->dilation[axis]);
  ValueId room = ex_affine(e, size, 1, w->low[axis] + w->high[axis] + w->stride[axis]);
  ValueId spare = ex_binary(e, OP_SUB, room, reach);
  spare = ex_binary(e, OP_MAX, spare, ex_index(e, 0));
  return ex_binary(e, OP_DIV, spare, ex_index(e, w->stride[axis]));
}

// The index, along an axis, of an element of the window at a place.
static ValueId window_index(Expander *e, uint32_t axis, ValueId place, ValueId offset,
                            int32_t padding) {
  const Window *w = e->op->attrs.window;
  ValueId start = ex_affine(e, place, w->stride[axis], -padding);
  return ex_binary(e, OP_ADD, start, ex_affine(e, offset, w->dilation[axis], 0));
}

static ValueId padded_with_zeros(Expander *e, ValueId a) {
  Window w = window_default();
  memcpy(w.low, e->op->attrs.window->low, sizeof w.low);
  memcpy(w.high, e->op->attrs.window->high, sizeof w.high);
  return build_value(&e->b, OP_PAD, 0, (ValueId[]){a, ex_number(e, 0)}, 2,
                     &(Attrs){.window = arena_copy(e->m->arena, &w, sizeof w)});
}

// The number of outputs that read one group of channels.
static ValueId outputs_of_group(Expander *e, ValueId channels, ValueId in_group, ValueId outputs) {
  const Type *a = value_type(e->m, ex_operand(e, 0)), *w = value_type(e->m, ex_operand(e, 1));
  if (a->shape.dims[1] != DIM_DYNAMIC && w->shape.dims[0] != DIM_DYNAMIC &&
      w->shape.dims[1] != DIM_DYNAMIC)
    return ex_index(e, w->shape.dims[0] / (a->shape.dims[1] / w->shape.dims[1]));
  ValueId zero = ex_index(e, 0);
  ex_require(e, OP_GT, channels, zero);
  ex_require(e, OP_GT, in_group, zero);
  ex_require(e, OP_EQ, ex_binary(e, OP_REM, channels, in_group), zero);
  ValueId groups = ex_binary(e, OP_DIV, channels, in_group);
  ex_require(e, OP_EQ, ex_binary(e, OP_REM, outputs, groups), zero);
  return ex_binary(e, OP_DIV, outputs, groups);
}

ValueId expand_CONV(Expander *e) {
  ValueId a = ex_convert(e, ex_operand(e, 0), e->result->elem);
  ValueId weights = ex_convert(e, ex_operand(e, 1), e->result->elem);
  Axes sizes = ex_sizes(e, a), kernel = ex_sizes(e, weights), terms = {kernel.rank - 1, {0}};
  ValueId group_outputs = outputs_of_group(e, sizes.at[1], kernel.at[1], kernel.at[0]);
  sizes.at[1] = kernel.at[0];
  for (uint32_t axis = 2; axis < sizes.rank; axis++) {
    ex_require(e, OP_GT, kernel.at[axis], ex_index(e, 0));
    sizes.at[axis] = window_places(e, axis, sizes.at[axis], kernel.at[axis]);
  }
  memcpy(terms.at, kernel.at + 1, terms.rank * sizeof *terms.at);
  a = padded_with_zeros(e, a);
  ValueId out = ex_buffer(e, &sizes);
  Nest nest = ex_open(e, &sizes, 0);
  ValueId group = ex_binary(e, OP_DIV, nest.index.at[1], group_outputs);
  ValueId first_channel = ex_binary(e, OP_MUL, group, kernel.at[1]);
  Nest sum = ex_open(e, &terms, ex_number(e, 0));
  Axes in_a = nest.index, in_weights = {kernel.rank, {nest.index.at[1]}};
  memcpy(in_weights.at + 1, sum.index.at, terms.rank * sizeof *terms.at);
  in_a.at[1] = ex_binary(e, OP_ADD, first_channel, in_weights.at[1]);
  for (uint32_t axis = 2; axis < sizes.rank; axis++)
    in_a.at[axis] = window_index(e, axis, in_a.at[axis], in_weights.at[axis], 0);
  ValueId x = ex_get(e, a, &in_a),
          product = ex_binary(e, OP_MUL, x, ex_get(e, weights, &in_weights));
  ex_set(e, out, &nest.index, ex_close(e, &sum, ex_binary(e, OP_ADD, sum.carried, product)));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}

ValueId expand_POOL(Expander *e) {
  const Window *w = e->op->attrs.window;
  ValueId a = ex_operand(e, 0), inside = 0;
  Axes sizes = ex_sizes(e, a), places = sizes, window = sizes;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    window.at[axis] = ex_index(e, w->size[axis]);
    places.at[axis] = window_places(e, axis, sizes.at[axis], window.at[axis]);
  }
  ValueId out = ex_buffer(e, &places);
  Nest nest = ex_open(e, &places, 0), fold = ex_open(e, &window, ex_operand(e, 1));
  Axes index = nest.index;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    index.at[axis] = window_index(e, axis, index.at[axis], fold.index.at[axis], w->low[axis]);
    if (!w->low[axis] && !w->high[axis])
      continue;
    ValueId fits = ex_binary(e, OP_ULT, index.at[axis], sizes.at[axis]);
    inside = inside ? ex_binary(e, OP_AND, inside, fits) : fits;
  }
  OpId branch = inside ? ex_open_if(e, inside, fold.carried) : 0;
  ValueId folded = ex_binary(e, e->op->attrs.combine, fold.carried, ex_get(e, a, &index));
  ex_set(e, out, &nest.index, ex_close(e, &fold, branch ? ex_close_if(e, branch, folded) : folded));
  ex_close(e, &nest, 0);
  return ex_contents(e, out);
}
