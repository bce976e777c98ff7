// Reductions. PyTorch has no minimum of nothing, and no reduction at all for the bitwise ops.
#include "harness/targets/torch/emit.h"
#include "oracle/arithmetic.h"

// One slice after another.
static Term fold_slices(Emitter *e, OpKind combine, Term array, Term dim, uint32_t length) {
  Term total = torch_clone(e, torch_select(e, array, dim, torch_int(e, 0)));
  if (length != DIM_DYNAMIC) {
    for (uint32_t i = 1; i < length && !e->too_large; i++)
      total = torch_combine(e, combine, total, torch_select(e, array, dim, torch_int(e, i)));
    return total;
  }
  Term one = torch_int(e, 1), carried;
  Term size = torch_emit(e, "int", "aten::size($0, $1)", "$0.size($1)", TERMS(array, dim));
  Variables result = torch_variables(e, 1);
  result.types[0] = TENSOR;
  Term counter = torch_for(e, TERMS(one, size, one), false, result, &total, &carried);
  total = torch_combine(e, combine, carried, torch_select(e, array, dim, counter));
  torch_end_loop(e, NULL, NULL, result, &total);
  return result.names[0];
}

static bool has_own_neutral(OpKind combine, Elem elem) {
  return combine == OP_ADD || combine == OP_MUL || (elem == ELEM_BOOL && combine != OP_XOR);
}

Term torch_fold(Emitter *e, OpKind combine, Term array, Elem elem, uint32_t axis, uint32_t rank,
                uint32_t length) {
  Term axes = torch_ints(e, &axis, 1), dim = torch_axis(e, axis, rank);
  // Without a dtype, the sums and products of integers are int64.
  if (combine == OP_ADD && e->styles & STYLE_LIBRARY && length && length != DIM_DYNAMIC) {
    Term sums = torch_emit(e, TENSOR, "aten::cumsum($0, $1, $2)", "$0.cumsum($1, dtype=$2)",
                           TERMS(array, dim, torch_dtype(e, elem)));
    return torch_clone(e, torch_select(e, sums, dim, torch_int(e, -1)));
  }
  if (combine == OP_ADD || combine == OP_MUL)
    return torch_emit(e, TENSOR, "aten::$0($1, $2, #False, $3)", "$1.$0($2, dtype=$3)",
                      TERMS(combine == OP_ADD ? "sum" : "prod", array,
                            combine == OP_ADD ? axes : dim, torch_dtype(e, elem)));
  if (combine == OP_MIN || combine == OP_MAX)
    return torch_method(e, combine == OP_MIN ? "amin" : "amax", array, axes, ", #False");
  if (has_own_neutral(combine, elem))
    return torch_method(e, combine == OP_AND ? "all" : "any", array, dim, ", #False");
  return fold_slices(e, combine, array, dim, length);
}

static Term neutral_array(Emitter *e, const Op *op, const Type *type) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  TermVec lengths = {0};
  torch_add_lengths(e, &lengths, op->operands[0], 0, axis);
  torch_add_lengths(e, &lengths, op->operands[0], axis + 1, type->shape.rank);
  Term neutral = torch_number(e, type->elem, oracle_neutral(op->attrs.combine, type->elem));
  return torch_filled(e, torch_int_list(e, lengths), neutral, type->elem);
}

Term torch_reduce(Emitter *e, const Op *op) {
  const Type *type = value_type(e->m, op->operands[0]);
  uint32_t axis = (uint32_t)op->attrs.axis, length = type->shape.dims[axis];
  bool needs_elements = !has_own_neutral(op->attrs.combine, type->elem);
  if (needs_elements && !length)
    return neutral_array(e, op, type);
  Variables result = {0};
  if (needs_elements && length == DIM_DYNAMIC) {
    Term is_empty = torch_int_op(e, OP_EQ, torch_length(e, op->operands[0], axis), torch_int(e, 0));
    result = torch_variables(e, 1);
    result.types[0] = TENSOR;
    torch_if(e, is_empty, result);
    torch_else(e, result, TERMS(neutral_array(e, op, type)));
  }
  Term folded = torch_fold(e, op->attrs.combine, e->terms[op->operands[0]], type->elem, axis,
                           type->shape.rank, length);
  if (!result.count)
    return folded;
  torch_end_if(e, result, &folded);
  return result.names[0];
}
