// Reading sizes, and arrays with no elements.
#include "harness/gen/wide/wide.h"
#include "src/ir/typing.h"

ValueId gen_emit_if_fit(Gen *g, OpKind kind, TypeId type, const Values *operands,
                        const Attrs *attrs, Range range) {
  for (uint32_t i = 0; i < operands->count; i++)
    if (!operands->at[i])
      return 0;
  Typing typing = op_result_type(g->m, kind, operands->at, operands->count, attrs, type);
  if (typing.error)
    return 0;
  const Type *result = ir_type(g->m, typing.result);
  uint32_t most = operands->count ? gen_type_of(g, operands->at[0])->cell_count : 0;
  if (result->cell_count > max_u64(most, 2 * MAX_CELLS) || result->shape.rank > g->max_rank ||
      (!result->cell_count && !gen_has(g, FEATURE_EMPTY_AXES)) ||
      (type_is_array(result) && !result->shape.rank && !gen_has(g, FEATURE_RANK_ZERO)) ||
      !gen_can_make(g, result->kind, result->elem))
    return 0;
  return gen_emit(g, kind, typing.result, operands->at, operands->count, attrs, range);
}

bool gen_spend(Gen *g, uint64_t steps) {
  enum { MOST_STEPS = 800, WORK_PER_STEP = 4 };
  if (steps * g->frame.trips > MOST_STEPS)
    return false;
  gen_charge(g, WORK_PER_STEP * steps);
  return true;
}

ValueId gen_tensor(Gen *g, Elem elem, Shape shape) {
  return gen_value(g, type_shaped(&g->m->types, TYPE_TENSOR, elem, shape));
}

void gen_dim_rule(Gen *g, OpKind kind) {
  ValueId array = gen_find_among(g, kind == OP_DIM ? KINDS_ARRAY : KINDS_BUFFER, ELEMS_ALL);
  if (!gen_allows_on(g, kind, array) || !gen_can_make(g, TYPE_SCALAR, g->index))
    return;
  const Type *type = gen_type_of(g, array);
  uint32_t axis = gen_below(g, type->shape.rank);
  // Compilers agree on no other strides.
  bool has_stride =
      gen_fact(g, array)->contiguous && type->cell_count && type->shape.dims[axis] > 1;
  if (!type->shape.rank || (kind != OP_DIM && !has_stride))
    return;
  // Its size is too little to keep an array live, and may grow with the input.
  bool was_used = gen_fact(g, array)->used;
  gen_emit(g, kind, g->index, &array, 1, &(Attrs){.axis = axis}, (Range){0, 1 << 16, 0});
  gen_fact(g, array)->used = was_used;
}

// An empty array in a place where the result is not empty, so that a wrong one shows.
void gen_empty_rule(Gen *g, OpKind kind) {
  static const OpKind users[] = {OP_REDUCE, OP_REDUCE, OP_PAD, OP_ADD, OP_RESHAPE, OP_TRANSPOSE};
  (void)kind;
  ValueId array = gen_subject(g, OP_CONCAT, KINDS_ARRAY);
  if (!array)
    return;
  TypeId type = value_type_id(g->m, array);
  Shape shape = gen_type_of(g, array)->shape;
  uint32_t axis = gen_below(g, shape.rank), way = gen_below(g, 4);
  shape.dims[axis] = 0;
  ValueId empty = gen_value(g, gen_reshaped(g, type, shape));
  empty = gen_one_in(g, 3) ? gen_step(g, empty, empty) : empty;
  if (way == 0) {
    Values parts = values_with((Values){1, {array}}, gen_below(g, 2), empty);
    gen_concat(g, &parts, axis);
  } else if (way == 1 && shape.rank == 2 && axis == 1) {
    uint32_t columns = gen_matrix_dim(g, shape.dims[0]);
    gen_matmul(g, empty, gen_value(g, gen_reshaped(g, type, (Shape){2, {0, columns}})), 1);
  } else {
    g->focus = empty;
    gen_rule(g, users[gen_below(g, COUNT_OF(users))]);
  }
}
