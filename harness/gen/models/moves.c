// Chains of ops that only move elements. A compiler folds them into one formula for the indices, or
// cancels one against the next, so each often comes with its inverse, or with nearly that.
#include "harness/gen/models/model.h"

enum { MOST_MOVED_CELLS = 2400, MOST_MOVED_RANK = 5, STEPS_PER_CELL = 20 };

static uint32_t any_axis(Model *model, ValueId x) {
  uint32_t rank = model_shape(model, x)->rank;
  return gen_one_in(model->g, 3) ? rank - 1 : gen_below(model->g, rank);
}

static bool is_undone(Model *model) {
  return gen_one_in(model->g, 3);
}

static bool may_grow(const Model *model, ValueId x, uint32_t factor) {
  return shape_cells(model_shape(model, x)) * factor <= MOST_MOVED_CELLS;
}

static ValueId transpose(Model *model, ValueId x) {
  uint32_t rank = model_shape(model, x)->rank;
  if (rank < 2)
    return 0;
  Attrs there = {0}, back = {0};
  gen_draw_perm(model->g, there.perm, rank);
  for (uint32_t axis = 0; axis < rank; axis++)
    back.perm[there.perm[axis]] = axis;
  x = model_op(model, OP_TRANSPOSE, (Values){1, {x}}, there);
  if (!x || !is_undone(model))
    return x;
  x = gen_one_in(model->g, 3) ? model_pointwise(model, x) : x;
  return model_op(model, OP_TRANSPOSE, (Values){1, {x}}, gen_one_in(model->g, 2) ? there : back);
}

static ValueId flatten(Model *model, ValueId x) {
  const Shape *shape = model_shape(model, x);
  return shape->rank > 1 ? model_reshape(model, x, (Shape){1, {shape_cells(shape)}}) : 0;
}

static Shape with_axis(Shape shape, uint32_t axis, uint32_t length) {
  memmove(shape.dims + axis + 1, shape.dims + axis, (shape.rank++ - axis) * sizeof *shape.dims);
  shape.dims[axis] = length;
  return shape;
}

// Merges two axes, or splits one.
static ValueId regroup(Model *model, ValueId x) {
  Shape old = *model_shape(model, x), shape;
  uint32_t axis = any_axis(model, x);
  if (axis && (old.rank >= MOST_MOVED_RANK || gen_one_in(model->g, 2))) {
    shape = shape_without_axis(&old, axis);
    shape.dims[axis - 1] *= old.dims[axis];
  } else {
    uint32_t factor = gen_between(model->g, 2, 4);
    while (old.dims[axis] % factor)
      factor--;
    shape = with_axis(old, axis + gen_below(model->g, 2), factor);
    shape.dims[shape.dims[axis] == old.dims[axis] ? axis : axis + 1] /= factor;
  }
  ValueId y = shape.rank <= MOST_MOVED_RANK ? model_reshape(model, x, shape) : 0;
  return is_undone(model) ? model_reshape(model, y, old) : y;
}

static ValueId flip(Model *model, ValueId x) {
  x = model_op(model, OP_FLIP, (Values){1, {x}}, (Attrs){.axis = any_axis(model, x)});
  return x && is_undone(model)
             ? model_op(model, OP_FLIP, (Values){1, {x}}, (Attrs){.axis = any_axis(model, x)})
             : x;
}

static ValueId expand(Model *model, ValueId x) {
  Shape shape = *model_shape(model, x);
  uint32_t axis = any_axis(model, x), length = gen_between(model->g, 2, 3);
  if (shape.rank >= MOST_MOVED_RANK || !may_grow(model, x, length))
    return 0;
  if (shape.dims[axis] > 1)
    x = model_reshape(model, x, shape = with_axis(shape, axis, 1));
  shape.dims[axis] = length;
  return model_typed(model, OP_BROADCAST, (Values){1, {x}}, shape);
}

ValueId model_gather(Model *model, ValueId x, const Resampling *r) {
  uint64_t *cells = ARENA_ARRAY(model->g->scratch, uint64_t, r->length);
  for (uint32_t place = 0; place < r->length; place++)
    cells[place] = resampling_source(r, place);
  return model_op(model, OP_GATHER,
                  (Values){2, {x, model_indices(model, cells, (Shape){1, {r->length}})}},
                  (Attrs){.axis = r->axis});
}

ValueId model_resample_as(Model *model, ValueId x, ResamplingKind kind, uint32_t axis) {
  Gen *g = model->g;
  uint32_t from = model_shape(model, x)->dims[axis];
  Resampling r = {kind, gen_type_of(g, x), axis, from, gen_between(g, 1, 3)};
  if (kind == RESAMPLE_NEAREST) {
    // A factor just above a whole one may give that one's size, for which libraries have short
    // cuts.
    r.amount = gen_one_in(g, 2) ? 4 * gen_between(g, 1, 2) + 1 : gen_between(g, 2, MOST_QUARTERS);
    r.length = from * r.amount / 4;
  } else if (kind == RESAMPLE_INTERLEAVE || kind == RESAMPLE_TILE) {
    r.length *= 2 + gen_one_in(g, 3);
  } else if (kind == RESAMPLE_STRIDE) {
    r.length = (from + r.amount - 1) / r.amount;
  } else if (kind != RESAMPLE_ROLL) {
    r.length += r.amount + gen_below(g, 3);
  }
  return resampling_is_possible(&r) && may_grow(model, x, (r.length + from - 1) / from)
             ? model_gather(model, x, &r)
             : 0;
}

static ValueId repeat(Model *model, ValueId x) {
  ResamplingKind kind = gen_one_in(model->g, 3) ? RESAMPLE_TILE : RESAMPLE_INTERLEAVE;
  return model_resample_as(model, x, kind, any_axis(model, x));
}

ValueId model_resample(Model *model, ValueId x) {
  ValueId y = 0;
  for (uint32_t tries = 0; x && !y && tries < 3; tries++) {
    ResamplingKind kind = gen_below(model->g, RESAMPLE_KIND_COUNT);
    y = model_resample_as(model, x, kind, any_axis(model, x));
  }
  return y;
}

static ValueId diagonal(Model *model, ValueId x) {
  Shape shape = *model_shape(model, x);
  uint32_t side = shape.dims[shape.rank - 1];
  if (shape.rank < 2 || shape.dims[shape.rank - 2] != side)
    return 0;
  shape = shape_without_axis(&shape, shape.rank - 1);
  shape.dims[shape.rank - 1] *= side;
  x = model_reshape(model, x, shape);
  Resampling r = {RESAMPLE_STRIDE, gen_type_of(model->g, x), shape.rank - 1, side, side + 1};
  return x ? model_gather(model, x, &r) : 0;
}

static ValueId slice(Model *model, ValueId x) {
  uint32_t axis = any_axis(model, x), whole = model_shape(model, x)->dims[axis];
  uint32_t length = whole - gen_below(model->g, (whole + 1) / 2);
  return model_slice(model, x, axis, gen_below(model->g, whole - length + 1), length);
}

// The parts of a split, joined again in either order, or a tensor beside a changed copy.
static ValueId join(Model *model, ValueId x) {
  Gen *g = model->g;
  uint32_t axis = any_axis(model, x), whole = model_shape(model, x)->dims[axis];
  Values parts = {2, {x, 0}};
  if (whole > 1 && !gen_one_in(g, 3)) {
    uint32_t cut = gen_one_in(g, 2) ? whole / 2 : 1 + gen_below(g, whole - 1);
    bool swaps = gen_one_in(g, 2);
    parts.at[swaps] = model_slice(model, x, axis, 0, cut);
    parts.at[!swaps] = model_slice(model, x, axis, cut, whole - cut);
    axis = 2 * cut == whole && gen_one_in(g, 4) ? any_axis(model, x) : axis;
  } else if (may_grow(model, x, 2)) {
    parts.at[1] = model_pointwise(model, x);
  }
  return model_op(model, OP_CONCAT, parts, (Attrs){.axis = axis});
}

ValueId model_pad(Model *model, ValueId x, uint32_t first_axis, uint32_t end_axis) {
  Gen *g = model->g;
  Window window = window_default();
  bool is_even = !gen_one_in(g, 3);
  for (uint32_t axis = first_axis; axis < end_axis; axis++) {
    window.low[axis] = gen_between(g, is_even, 2);
    window.high[axis] = is_even ? window.low[axis] : gen_between(g, 0, 2);
  }
  ValueId filling = model_number(model, x, gen_below(g, 2));
  return model_op(model, OP_PAD, (Values){2, {x, filling}}, gen_window_attrs(g, &window));
}

static ValueId pad(Model *model, ValueId x) {
  uint32_t axis = any_axis(model, x), length = model_shape(model, x)->dims[axis];
  x = may_grow(model, x, 1 + 4 / length) ? model_pad(model, x, axis, axis + 1) : 0;
  if (!x || !is_undone(model))
    return x;
  uint32_t added = model_shape(model, x)->dims[axis] - length;
  return model_slice(model, x, axis, gen_below(model->g, added + 1), length);
}

static ValueId copy(Model *model, ValueId x) {
  return model_op(model, OP_COPY, (Values){1, {x}},
                  (Attrs){.layout = gen_below(model->g, MODEL_LAYOUT_COUNT)});
}

// Some slices are replaced, by a number or by other slices, or are added to.
static ValueId overwrite(Model *model, ValueId x) {
  Gen *g = model->g;
  Shape shape = *model_shape(model, x);
  Elem elem = gen_type_of(g, x)->elem;
  uint32_t axis = any_axis(model, x), whole = shape.dims[axis], first = gen_below(g, whole);
  uint64_t cells[] = {first, (first + 1 + gen_below(g, whole - (whole > 1))) % whole};
  shape.dims[axis] = whole > 2 && gen_one_in(g, 2) ? 2 : 1;
  Values operands = {3, {x, model_indices(model, cells, (Shape){1, {shape.dims[axis]}})}};
  operands.at[2] = gen_one_in(g, 2) ? model_typed(model, OP_BROADCAST,
                                                  (Values){1, {model_number(model, x, 2)}}, shape)
                                    : model_input(model, elem, shape);
  if (!elem_is_float(elem) || !gen_one_in(g, 3))
    return model_op(model, OP_SCATTER, operands, (Attrs){.axis = axis});
  return model_op(model, OP_SCATTER_REDUCE, operands,
                  (Attrs){.axis = axis, .combine = gen_one_in(g, 2) ? OP_ADD : OP_MAX});
}

typedef ValueId Move(Model *model, ValueId x);

static ValueId moved_by(Move *move, Model *model, ValueId x) {
  ValueId moved = move(model, x);
  x = moved ? moved : x;
  gen_charge(model->g, (uint64_t)STEPS_PER_CELL * shape_cells(model_shape(model, x)));
  return x;
}

ValueId model_moves(Model *model, ValueId x) {
  static Move *const moves[] = {
      transpose, transpose, transpose,      flatten,        flatten,   regroup,  flip, flip,
      expand,    expand,    repeat,         repeat,         slice,     join,     join, pad,
      copy,      diagonal,  model_resample, model_resample, overwrite, overwrite};
  for (uint32_t left = gen_between(model->g, 2, 5); x && left && gen_affords(model->g, 0); left--) {
    x = moved_by(moves[gen_below(model->g, COUNT_OF(moves))], model, x);
    // Passes also sink element-wise ops through moves, and hoist them.
    ValueId changed = gen_one_in(model->g, 5) ? model_any_unary(model, x) : 0;
    x = changed ? changed : x;
  }
  return x;
}

// Each brings its own kind of term into the formula: a quotient, a remainder, a sign or an offset.
ValueId model_index_chain(Model *model, ValueId x) {
  static Move *const moves[] = {transpose, flatten, regroup, flip, repeat, slice};
  uint8_t order[MAX_RANK];
  _Static_assert(COUNT_OF(moves) <= COUNT_OF(order), "they are shuffled as axes are");
  gen_draw_perm(model->g, order, COUNT_OF(moves));
  for (uint32_t i = gen_below(model->g, 3); i < COUNT_OF(moves) && gen_affords(model->g, 0); i++)
    x = moved_by(moves[order[i]], model, x);
  return x;
}

// A compiler that updates in place must see that the view's elements overlap, or are out of order.
ValueId model_update_view(Model *model, ValueId x) {
  static Move *const views[] = {expand, expand, transpose, slice};
  x = moved_by(views[gen_below(model->g, COUNT_OF(views))], model, x);
  return moved_by(overwrite, model, x);
}
