#include "harness/gen/models/model.h"
#include "src/ir/typing.h"

enum { MOST_PARAMS = 20, MOST_CONSTANT_CELLS = 72, NEAR_MISS_PERCENT = 60, MOST_DETAILS = 10 };

Model model_start(Gen *g) {
  return (Model){g, rng_percent(&g->rng, NEAR_MISS_PERCENT) ? 1 + gen_below(g, MOST_DETAILS) : 0};
}

bool model_misses(Model *model) {
  return model->countdown && !--model->countdown;
}

bool model_varies(Model *model) {
  return model_misses(model) || (gen_has(model->g, FEATURE_NETWORKS) && gen_one_in(model->g, 5));
}

const Shape *model_shape(const Model *model, ValueId x) {
  return &gen_type_of(model->g, x)->shape;
}

uint32_t model_axis(Model *model, ValueId x) {
  uint32_t rank = model_shape(model, x)->rank;
  return rank > 1 && model_varies(model) ? rank - 2 : rank - 1;
}

// Integers get guards by their ranges, so those must survive a move.
static Range range_of_result(const Gen *g, OpKind kind, Elem elem, const Values *operands) {
  if (!elem_is_int(elem) || op_table[kind].elems != ELEMS_ALL ||
      op_table[kind].attrs & ATTR_COMBINE || kind == OP_CONVERT)
    return elem == ELEM_BOOL ? g->bounds.tame[elem] : gen_rough_range(g, elem);
  Range range = gen_range(g, operands->at[0]);
  for (uint32_t i = 1; i < operands->count; i++)
    range = range_union(range, gen_range(g, operands->at[i]));
  return range;
}

static ValueId emit(Model *model, OpKind kind, TypeId type, Values operands, Attrs attrs) {
  Gen *g = model->g;
  for (uint32_t i = 0; i < operands.count; i++)
    if (!operands.at[i])
      return 0;
  const Type *last = gen_type_of(g, operands.at[operands.count - 1]);
  Elem elem = kind == OP_SELECT ? last->elem : gen_type_of(g, operands.at[0])->elem;
  Typing typing = op_result_type(g->m, kind, operands.at, operands.count, &attrs, type);
  if (!gen_allows(g, kind, TYPE_TENSOR, elem) || typing.error ||
      ir_type(g->m, typing.result)->shape.rank > g->max_rank)
    return 0;
  elem = ir_type(g->m, typing.result)->elem;
  // A comparison gives a type that it need not take.
  if (op_table[kind].rule == RULE_COMPARE ? !gen_can_make(g, TYPE_TENSOR, elem)
                                          : !gen_allows(g, kind, TYPE_TENSOR, elem))
    return 0;
  // A part counts as a few ops, or it would be all of a program.
  g->end += g->end > 0 && gen_one_in(g, 2);
  return gen_emit(g, kind, typing.result, operands.at, operands.count, &attrs,
                  range_of_result(g, kind, elem, &operands));
}

ValueId model_op(Model *model, OpKind kind, Values operands, Attrs attrs) {
  return emit(model, kind, 0, operands, attrs);
}

ValueId model_typed(Model *model, OpKind kind, Values operands, Shape shape) {
  Elem elem = gen_type_of(model->g, operands.at[0])->elem;
  return elem ? emit(model, kind, type_shaped(&model->g->m->types, TYPE_TENSOR, elem, shape),
                     operands, (Attrs){0})
              : 0;
}

ValueId model_unary(Model *model, OpKind kind, ValueId x) {
  return model_op(model, kind, (Values){1, {x}}, (Attrs){0});
}

static ValueId stretched(Model *model, ValueId y, const Shape *shape) {
  if (!y || gen_has(model->g, FEATURE_BROADCASTING) || shapes_equal(model_shape(model, y), shape))
    return y;
  return model_typed(model, OP_BROADCAST, (Values){1, {y}}, *shape);
}

ValueId model_binary(Model *model, OpKind kind, ValueId x, ValueId y) {
  Shape shape;
  if (!x || !y || !shape_broadcast(model_shape(model, x), model_shape(model, y), &shape))
    return 0;
  x = stretched(model, x, &shape);
  y = stretched(model, y, &shape);
  bool swaps = kind_has(kind, TRAIT_COMMUTATIVE) && gen_one_in(model->g, 4) &&
               gen_allows_on(model->g, kind, y);
  return model_op(model, kind, (Values){2, {swaps ? y : x, swaps ? x : y}}, (Attrs){0});
}

ValueId model_number(Model *model, ValueId like, double number) {
  Elem elem = gen_type_of(model->g, like)->elem;
  if (!like)
    return 0;
  return gen_splat(model->g, elem,
                   elem_is_float(elem) ? cell_from_double(elem, number)
                                       : cell_from_int(elem, (int64_t)number));
}

ValueId model_with_number(Model *model, OpKind kind, ValueId x, double number) {
  return model_binary(model, kind, x, model_number(model, x, number));
}

double model_constant(Model *model, double number) {
  static const double factors[] = {2, 0.5, 1.05, 0.9};
  return model_varies(model) ? number * factors[gen_below(model->g, COUNT_OF(factors))] : number;
}

ValueId model_disturb(Model *model, ValueId x) {
  Gen *g = model->g;
  if (!x || !model_misses(model))
    return x;
  Values operands = {2, {x, model_number(model, x, 0.5)}};
  if (gen_one_in(g, 2) || !gen_allows_on(g, OP_INSERT, x) ||
      !gen_add_offsets(g, &operands, model_shape(model, x), NULL)) {
    gen_fact(g, x)->watched = true;
    return x;
  }
  return model_op(model, OP_INSERT, operands, (Attrs){0});
}

ValueId model_reshape(Model *model, ValueId x, Shape shape) {
  if (!x || shapes_equal(model_shape(model, x), &shape))
    return x;
  bool is_scalar = !model_shape(model, x)->rank;
  return model_typed(model, is_scalar ? OP_BROADCAST : OP_RESHAPE, (Values){1, {x}}, shape);
}

ValueId model_slice(Model *model, ValueId x, uint32_t axis, uint32_t start, uint32_t length) {
  Gen *g = model->g;
  if (!gen_allows_on(g, OP_EXTRACT_SLICE, x) || !gen_can_make(g, TYPE_SCALAR, g->index))
    return 0;
  Shape shape = *model_shape(model, x);
  shape.dims[axis] = length;
  Values operands = {1, {x}};
  for (uint32_t i = 0; i < shape.rank; i++)
    values_add(&operands, gen_small(g, g->index, i == axis ? (int32_t)start : 0));
  return gen_rearrange(g, OP_EXTRACT_SLICE, gen_reshaped(g, value_type_id(g->m, x), shape),
                       operands.at, operands.count, NULL);
}

ValueId model_swap_axes(Model *model, ValueId x, uint32_t a, uint32_t b) {
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < model_shape(model, x)->rank; axis++)
    attrs.perm[axis] = axis == a ? b : axis == b ? a : axis;
  return model_op(model, OP_TRANSPOSE, (Values){1, {x}}, attrs);
}

ValueId model_convert(Model *model, ValueId x, Elem elem) {
  if (!x || gen_type_of(model->g, x)->elem == elem)
    return x;
  TypeId type = type_with_elem(&model->g->m->types, value_type_id(model->g->m, x), elem);
  return emit(model, OP_CONVERT, type, (Values){1, {x}}, (Attrs){0});
}

static ValueId with_axis_kept(Model *model, ValueId folded, ValueId x, uint32_t axis) {
  Shape shape = *model_shape(model, x);
  shape.dims[axis] = 1;
  return model_reshape(model, folded, shape);
}

ValueId model_fold(Model *model, OpKind combine, ValueId x, uint32_t axis) {
  ValueId folded =
      gen_allows_on(model->g, combine, x)
          ? model_op(model, OP_REDUCE, (Values){1, {x}}, (Attrs){.axis = axis, .combine = combine})
          : 0;
  return with_axis_kept(model, folded, x, axis);
}

ValueId model_mean(Model *model, ValueId x, uint32_t axis) {
  Gen *g = model->g;
  if (gen_allows_on(g, OP_MEAN, x) && !gen_one_in(g, 3))
    return with_axis_kept(model, model_op(model, OP_MEAN, (Values){1, {x}}, (Attrs){.axis = axis}),
                          x, axis);
  // As a near miss, it is an unbiased one.
  double count = model_shape(model, x)->dims[axis];
  count -= count > 1 && model_misses(model);
  ValueId sum = model_fold(model, OP_ADD, x, axis);
  return gen_one_in(g, 2) ? model_with_number(model, OP_DIV, sum, count)
                          : model_with_number(model, OP_MUL, sum, 1 / count);
}

ValueId model_input(Model *model, Elem elem, Shape shape) {
  Gen *g = model->g;
  if (!gen_can_make(g, TYPE_TENSOR, elem))
    return 0;
  ValueId input =
      region_add_param(g->m, g->main_body, type_shaped(&g->m->types, TYPE_TENSOR, elem, shape));
  gen_note(g, input, g->bounds.tame[elem]);
  return input;
}

ValueId model_indices(Model *model, const uint64_t *cells, Shape shape) {
  Gen *g = model->g;
  if (!gen_can_make(g, TYPE_TENSOR, g->index))
    return 0;
  TypeId type = type_shaped(&g->m->types, TYPE_TENSOR, g->index, shape);
  ValueId indices = build_const_cells(&g->at, type, cells);
  gen_note(g, indices, (Range){0});
  return gen_make_private(g, indices);
}

ValueId model_tokens(Model *model, Shape shape, uint32_t count) {
  return gen_confine(model->g, model_input(model, ELEM_I64, shape), 0, (int32_t)count - 1);
}

ValueId model_weights(Model *model, Elem elem, Shape shape) {
  Gen *g = model->g;
  if (!gen_can_make(g, TYPE_TENSOR, elem) || !elem_is_float(elem) ||
      shape_cells(&shape) > MOST_CONSTANT_CELLS ||
      (ir_region(g->m, g->main_body)->param_count < MOST_PARAMS && !gen_one_in(g, 3)))
    return model_input(model, elem, shape);
  uint64_t *cells = ARENA_ARRAY(g->scratch, uint64_t, shape_cells(&shape));
  for (uint32_t i = 0; i < shape_cells(&shape); i++)
    cells[i] = cell_from_double(elem, gen_between(g, -50, 50) / 100.0);
  ValueId weights =
      build_const_cells(&g->at, type_shaped(&g->m->types, TYPE_TENSOR, elem, shape), cells);
  gen_note(g, weights, gen_rough_range(g, elem));
  return weights;
}

ValueId model_product(Model *model, ValueId a, ValueId b) {
  Gen *g = model->g;
  if (!a || !b)
    return 0;
  Shape shape = *model_shape(model, a);
  const Shape *right = model_shape(model, b);
  gen_charge(g, (uint64_t)shape_cells(&shape) * right->dims[right->rank - 1]);
  if (right->rank > 2 || (shape.rank > 2 && gen_allows_on(g, OP_BATCH_MATMUL, a) &&
                          gen_has(g, FEATURE_BROADCASTING) && gen_one_in(g, 2)))
    return model_op(model, OP_BATCH_MATMUL, (Values){2, {a, b}}, (Attrs){0});
  uint32_t terms = shape.dims[shape.rank - 1];
  ValueId rows = model_reshape(model, a, (Shape){2, {shape_cells(&shape) / terms, terms}});
  shape.dims[shape.rank - 1] = right->dims[1];
  return model_reshape(model, model_op(model, OP_MATMUL, (Values){2, {rows, b}}, (Attrs){0}),
                       shape);
}
