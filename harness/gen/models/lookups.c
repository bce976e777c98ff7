// Steps that look rows up, in a table or among their neighbours, as retrieval and routing do.
#include "harness/gen/models/model.h"

enum { STEPS_PER_CELL = 8 };

static ValueId rows_of(Model *model, ValueId x) {
  const Shape *shape = model_shape(model, x);
  uint32_t width = shape->dims[shape->rank - 1];
  return model_reshape(model, x, (Shape){2, {shape_cells(shape) / width, width}});
}

// Sums, means or maxima of some rows each.
static ValueId bags(Model *model, ValueId x) {
  Gen *g = model->g;
  ValueId table = rows_of(model, x);
  if (!table)
    return 0;
  Shape shape = {2, {gen_between(g, 2, 3), gen_between(g, 2, 4)}};
  ValueId tokens = model_tokens(model, shape, model_shape(model, table)->dims[0]);
  Values found = {1, {model_op(model, OP_GATHER, (Values){2, {table, tokens}}, (Attrs){0})}};
  if (gen_one_in(g, 3))
    return model_op(model, OP_MEAN, found, (Attrs){.axis = 1});
  return model_op(model, OP_REDUCE, found,
                  (Attrs){.axis = 1, .combine = gen_one_in(g, 2) ? OP_ADD : OP_MAX});
}

// From each row to each row of a code book.
static ValueId distances(Model *model, ValueId x) {
  Gen *g = model->g;
  ValueId rows = rows_of(model, x);
  if (!rows)
    return 0;
  Shape shape = *model_shape(model, rows), book = {2, {gen_between(g, 2, 4), shape.dims[1]}};
  rows = model_reshape(model, rows, (Shape){3, {shape.dims[0], 1, shape.dims[1]}});
  ValueId codes = model_weights(model, gen_type_of(g, x)->elem, book);
  ValueId gaps = model_unary(model, OP_ABS, model_binary(model, OP_SUB, rows, codes));
  return model_op(model, OP_REDUCE, (Values){1, {gaps}},
                  (Attrs){.axis = 2, .combine = gen_one_in(g, 3) ? OP_MAX : OP_ADD});
}

// The places that a mask marks take the elements of another array, in their order.
static ValueId splice(Model *model, ValueId x) {
  Shape shape = *model_shape(model, x), row = {1, {shape_cells(&shape)}};
  Elem elem = gen_type_of(model->g, x)->elem;
  ValueId mask = model_with_number(model, OP_GT, model_input(model, elem, row), 0);
  ValueId places = model_op(model, OP_SCAN, (Values){1, {model_convert(model, mask, ELEM_I64)}},
                            (Attrs){.combine = OP_ADD});
  places = model_with_number(model, OP_MAX, model_with_number(model, OP_SUB, places, 1), 0);
  ValueId others = model_input(model, elem, row);
  others = model_op(model, OP_GATHER, (Values){2, {others, places}}, (Attrs){0});
  Values operands = {3, {mask, others, model_reshape(model, x, row)}};
  return model_reshape(model, model_op(model, OP_SELECT, operands, (Attrs){0}), shape);
}

// Which place of each row scores best, or whether any passes. The scores are an argument, since the
// bounds leave a test of rounded numbers open.
static ValueId route(Model *model, ValueId x) {
  Gen *g = model->g;
  Shape shape = *model_shape(model, x);
  if (shape.rank < 2)
    return 0;
  Elem elem = gen_type_of(g, x)->elem;
  Attrs attrs = {.axis = gen_below(g, shape.rank)};
  Values scores = {1, {model_input(model, elem, shape)}};
  OpKind kind = gen_one_in(g, 2) ? OP_REDUCE : gen_one_in(g, 2) ? OP_ARGMAX : OP_ARGMIN;
  if (kind == OP_REDUCE) {
    scores.at[0] = model_with_number(model, OP_GT, scores.at[0], 0);
    attrs.combine = gen_one_in(g, 2) ? OP_OR : OP_AND;
  }
  ValueId choice = model_convert(model, model_op(model, kind, scores, attrs), elem);
  shape.dims[attrs.axis] = 1;
  return model_binary(model, OP_ADD, x, model_reshape(model, choice, shape));
}

ValueId model_lookup(Model *model, ValueId x) {
  static ValueId (*const steps[])(Model *, ValueId) = {
      bags, distances, splice, route, route, model_embedding_gradient, model_overlap_add};
  uint64_t work = (uint64_t)STEPS_PER_CELL * shape_cells(model_shape(model, x));
  if (!gen_affords(model->g, 4 * work))
    return 0;
  gen_charge(model->g, work);
  return steps[gen_below(model->g, COUNT_OF(steps))](model, x);
}
