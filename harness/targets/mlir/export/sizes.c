// Sizes that may be known only at run time.
#include "harness/targets/mlir/export/parts.h"

Size size_of_axis(const Term *array, uint32_t axis) {
  uint32_t size = array->shape.dims[axis];
  return size == DIM_DYNAMIC ? (Size){.from = array, .axis = axis} : size_fixed(size);
}

Sizes sizes_of(const Term *array) {
  Sizes sizes = {.rank = array->shape.rank};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    sizes.at[axis] = size_of_axis(array, axis);
  return sizes;
}

SizeId size_id(Size size) {
  return size.from ? size.from->size_ids[size.axis] : (SizeId)size.fixed + 1;
}

Term term_sized(TypeKind kind, Elem elem, const Sizes *sizes) {
  Term type = term_array(kind, elem, (Shape){.rank = sizes->rank});
  for (uint32_t axis = 0; axis < sizes->rank; axis++) {
    type.shape.dims[axis] = sizes->at[axis].from ? DIM_DYNAMIC : (uint32_t)sizes->at[axis].fixed;
    type.size_ids[axis] = size_id(sizes->at[axis]);
  }
  return type;
}

const Term *mlir_index(Writer *w, int64_t number) {
  return mlir_constant(w, TERM_INDEX, (uint64_t)number);
}

static const Term *axis_from_end(Writer *w, const Term *array, uint32_t axis) {
  const Term *rank =
      mlir_define(w, TERM_INDEX, "$s.rank $v : $t", term_dialect(array), array, array);
  return mlir_put_binary(w, OP_SUB, rank, mlir_index(w, array->shape.rank - axis));
}

const Term *mlir_ask_size(Writer *w, const Term *array, uint32_t axis) {
  const Term *place = mlir_choice(w, "axes from the end", 8) == 1 ? axis_from_end(w, array, axis)
                                                                  : mlir_index(w, axis);
  Term *size =
      mlir_define(w, TERM_INDEX, "$s.dim $v, $v : $t", term_dialect(array), array, place, array);
  size->size_ids[0] = array->size_ids[axis];
  return size;
}

const Term *mlir_size_value(Writer *w, Size size) {
  if (!size.from)
    return mlir_index(w, size.fixed);
  return size.from->kind == TYPE_SCALAR ? size.from : mlir_ask_size(w, size.from, size.axis);
}

void mlir_settle(Writer *w, Sizes *sizes) {
  for (uint32_t axis = 0; axis < sizes->rank; axis++)
    if (sizes->at[axis].from)
      sizes->at[axis] = size_of_index(mlir_size_value(w, sizes->at[axis]));
}

Size mlir_combine_sizes(Writer *w, OpKind kind, Size a, Size b) {
  if (!a.from && !b.from)
    return size_fixed(kind == OP_MUL   ? a.fixed * b.fixed
                      : kind == OP_ADD ? a.fixed + b.fixed
                                       : a.fixed - b.fixed);
  if (size_is(b, kind == OP_MUL))
    return a;
  if (kind != OP_SUB && size_is(a, kind == OP_MUL))
    return b;
  const Term *left = mlir_size_value(w, a);
  return size_of_index(mlir_put_binary(w, kind, left, mlir_size_value(w, b)));
}

static Size broadcast_size(Writer *w, Size a, Size b) {
  SizeId one = size_id(size_fixed(1));
  if (size_id(a) == size_id(b))
    return a.from ? b : a;
  if (size_id(a) == one || size_id(b) == one)
    return size_id(a) == one ? b : a;
  if (!a.from || !b.from)
    return a.from ? b : a;
  if (size_id(a) < FIRST_UNKNOWN_SIZE || size_id(b) < FIRST_UNKNOWN_SIZE)
    return size_id(a) < FIRST_UNKNOWN_SIZE ? a : b;
  const Term *left = mlir_size_value(w, a), *right = mlir_size_value(w, b);
  return size_of_index(
      mlir_put_select(w, mlir_put_binary(w, OP_EQ, left, mlir_index(w, 1)), right, left));
}

Sizes mlir_broadcast_sizes(Writer *w, Terms x) {
  Sizes sizes = {0};
  for (uint32_t i = 0; i < x.count; i++)
    sizes.rank = max_u64(sizes.rank, x.at[i]->shape.rank);
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    sizes.at[axis] = size_fixed(1);
  for (uint32_t i = 0; i < x.count; i++) {
    Size *joined = sizes.at + sizes.rank - x.at[i]->shape.rank;
    for (uint32_t axis = 0; axis < x.at[i]->shape.rank; axis++)
      joined[axis] = broadcast_size(w, joined[axis], size_of_axis(x.at[i], axis));
  }
  return sizes;
}

// MLIR refuses a stride that is 0 by its type, and with an empty axis any stride will do.
Sizes mlir_row_major_strides(Writer *w, const Sizes *sizes) {
  Sizes strides = {.rank = sizes->rank};
  Size stride = size_fixed(1);
  for (uint32_t axis = sizes->rank; axis--;) {
    strides.at[axis] = stride;
    if (axis && !size_is(sizes->at[axis], 0))
      stride = mlir_combine_sizes(w, OP_MUL, stride, sizes->at[axis]);
  }
  return strides;
}

const Term *mlir_reserve(Writer *w, const char *op, TypeKind kind, Elem elem, const Sizes *sizes) {
  Sizes dynamic = {0};
  for (uint32_t axis = 0; axis < sizes->rank; axis++)
    if (sizes->at[axis].from)
      dynamic.at[dynamic.rank++] = sizes->at[axis];
  mlir_settle(w, &dynamic);
  return mlir_define(w, term_sized(kind, elem, sizes), "$s($Z) : $r", op, &dynamic);
}

const Term *mlir_blank(Writer *w, TypeKind kind, Elem elem, const Sizes *sizes) {
  return mlir_reserve(w, kind == TYPE_TENSOR ? "tensor.empty" : "memref.alloc", kind, elem, sizes);
}

Sizes mlir_result_sizes(const Writer *w, const Op *op) {
  const Type *type = value_type(w->m, op->results[0]);
  const ValueId *next = op->operands + op->operand_count - type->dynamic_count;
  Sizes sizes = {.rank = type->shape.rank};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    sizes.at[axis] = type->shape.dims[axis] == DIM_DYNAMIC
                         ? size_of_index(w->bindings[*next++].index)
                         : size_fixed(type->shape.dims[axis]);
  return sizes;
}

bool terms_have_same_sizes(const Term *a, const Term *b) {
  return shapes_equal(&a->shape, &b->shape) &&
         memcmp(a->size_ids, b->size_ids, a->shape.rank * sizeof *a->size_ids) == 0;
}
