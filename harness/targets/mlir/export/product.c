// Matrix products, whose operands may have other element types than their result.
#include "harness/targets/mlir/export/parts.h"

bool mlir_named_product_converts(Terms x, Elem to) {
  for (uint32_t i = 0; i < x.count; i++) {
    Elem from = x.at[i]->elem;
    bool has_no_cast =
        from != to && elem_is_float(from) && elem_is_float(to) && elem_bits(from) == elem_bits(to);
    if (has_no_cast || !elem_suits_named_ops(from))
      return false;
  }
  return elem_suits_named_ops(to);
}

const Term *mlir_generic_product(Writer *w, Generic generic) {
  const Term **x = mlir_begin_generic(w, &generic);
  const Term *left = mlir_convert(w, x[0], x[2]->elem, false);
  const Term *right = mlir_convert(w, x[1], x[2]->elem, false);
  return mlir_end_generic(
      w, &generic, mlir_put_binary(w, OP_ADD, x[2], mlir_put_binary(w, OP_MUL, left, right)));
}

// The matrix of which a tensor is the transpose, or NULL.
static const Term *before_transpose(const Writer *w, ValueId value) {
  const Op *op = value_op_if(w->m, value, OP_TRANSPOSE);
  bool is_matrix =
      value_type(w->m, value)->kind == TYPE_TENSOR && value_type(w->m, value)->shape.rank == 2;
  return op && is_matrix && op->attrs.perm[0] ? mlir_plain(w, op->operands[0]) : NULL;
}

static const Term *named_matmul(Writer *w, const Op *op, Terms x, const Term *target) {
  for (uint32_t i = 0; i < 2; i++) {
    const Term *matrix = before_transpose(w, op->operands[i]);
    if (matrix && mlir_is_until(w, 21)) {
      x.at[i] = matrix;
      return mlir_named_linalg(w, i ? "matmul_transpose_b" : "matmul_transpose_a", "", x, target);
    }
  }
  return mlir_named_linalg(w, target->shape.rank == 2 ? "matmul" : "batch_matmul", "", x, target);
}

// The batch axes, which are static or the only operand's that has them, and then `matrix`.
static const char *batch_map(Writer *w, const Term *x, const Term *target, const char *matrix) {
  Text map = {.arena = w->arena};
  for (uint32_t axis = 0; axis + 2 < x->shape.rank; axis++) {
    uint32_t loop = axis + target->shape.rank - x->shape.rank;
    text_printf(&map, x->shape.dims[axis] == target->shape.dims[loop] ? "d%u, " : "0, ", loop);
  }
  text_add(&map, matrix);
  return text_string(&map);
}

const Term *mlir_export_matmul(Writer *w, const Op *op, Terms x) {
  const Type *type = value_type(w->m, op->results[0]);
  const Term *a = x.at[0], *b = x.at[1], *named = mlir_named_product(w, op, x);
  if (named)
    return named;
  uint32_t rank = type->shape.rank;
  Sizes sizes = sizes_of(a->shape.rank == rank ? a : b);
  for (uint32_t axis = 0; axis + 2 < rank; axis++)
    if (type->shape.dims[axis] != DIM_DYNAMIC)
      sizes.at[axis] = size_fixed(type->shape.dims[axis]);
  sizes.at[rank - 2] = size_of_axis(a, a->shape.rank - 2);
  sizes.at[rank - 1] = size_of_axis(b, b->shape.rank - 1);
  const Term *target = mlir_filled(w, a->kind, type->elem, &sizes, 0);
  bool has_name = rank == 2 || (rank == 3 && a->shape.rank == 3 && b->shape.rank == 3 &&
                                a->shape.dims[0] == b->shape.dims[0]);
  if (has_name && mlir_named_product_converts(x, type->elem))
    return named_matmul(w, op, x, target);
  const char *left = arena_printf(w->arena, "d%u, d%u", rank - 2, rank);
  const char *right = arena_printf(w->arena, "d%u, d%u", rank, rank - 1);
  return mlir_generic_product(
      w, (Generic){rank + 1,
                   rank,
                   x,
                   {batch_map(w, a, target, left), batch_map(w, b, target, right)},
                   .target = target});
}
