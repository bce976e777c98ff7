// Ops on whole arrays, and on their elements.
#include "harness/targets/mlir/read/reader.h"

enum { LONGEST_LITERAL_IOTA = 1024 };

ValueId emit_size(Reader *r, ValueId array, uint32_t axis) {
  if (axis >= rank_of(r, array))
    mlir_refuse_form(r);
  const Op *cast = value_op_if(r->m, array, OP_CAST);
  uint32_t size = type_of(r, array)->shape.dims[axis];
  if (size != DIM_DYNAMIC)
    return emit_index(r, size);
  return cast ? emit_size(r, cast->operands[0], axis)
              : emit_op(r, OP_DIM, ELEM_INDEX, IDS(array), &(Attrs){.axis = axis});
}

IdVec emit_sizes(Reader *r, ValueId array) {
  IdVec sizes = ids_repeated(r, 0, rank_of(r, array));
  for (uint32_t axis = 0; axis < sizes.count; axis++)
    sizes.at[axis] = emit_size(r, array, axis);
  return sizes;
}

IdVec emit_static_sizes(Reader *r, const Shape *shape) {
  IdVec sizes = ids_repeated(r, 0, shape->rank);
  for (uint32_t axis = 0; axis < sizes.count; axis++) {
    if (shape->dims[axis] == DIM_DYNAMIC)
      mlir_refuse(r, " with sizes that only the run knows");
    sizes.at[axis] = emit_index(r, shape->dims[axis]);
  }
  return sizes;
}

void emit_assume_sizes(Reader *r, ValueId array, IdVec sizes) {
  if (sizes.count != rank_of(r, array))
    mlir_refuse_form(r);
  for (uint32_t axis = 0; axis < sizes.count; axis++)
    emit_assume_equal(r, emit_size(r, array, axis), sizes.at[axis], HAZARD_INDEX_SHAPE_MISMATCH);
}

// A size that is negative or too large is left to the run, which may never come to it.
static Shape shape_of_sizes(Reader *r, IdVec sizes) {
  if (sizes.count > MAX_RANK)
    mlir_refuse(r, " with so many axes");
  Shape shape = {.rank = sizes.count};
  for (uint32_t axis = 0; axis < sizes.count; axis++) {
    int64_t size;
    bool is_static = is_known_index(r, sizes.at[axis], &size) && (uint64_t)size <= MAX_ARRAY_CELLS;
    shape.dims[axis] = is_static ? (uint32_t)size : DIM_DYNAMIC;
    if (shape_is_too_large(&shape))
      shape.dims[axis] = DIM_DYNAMIC;
  }
  return shape;
}

ValueId emit_sized(Reader *r, OpKind op, TypeKind kind, Elem elem, IdVec operands, IdVec sizes,
                   const Attrs *attrs) {
  Shape shape = shape_of_sizes(r, sizes);
  if (!elem)
    mlir_refuse_form(r);
  operands.capacity = 0;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] == DIM_DYNAMIC)
      VEC_PUSH(r->arena, &operands, sizes.at[axis]);
  return emit_op(r, op, type_shaped(&r->m->types, kind, elem, shape), operands, attrs);
}

TypeId type_without_sizes(Reader *r, TypeId id) {
  const Type *type = ir_type(r->m, id);
  if (!type_is_array(type))
    return id;
  Shape shape = type->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = DIM_DYNAMIC;
  return type_shaped(&r->m->types, type->kind, type->elem, shape);
}

// Static sizes that differ fail when the run comes to them.
ValueId emit_cast(Reader *r, ValueId array, TypeId type) {
  if (value_type_id(r->m, array) == type)
    return array;
  if (!shapes_agree(&type_of(r, array)->shape, &ir_type(r->m, type)->shape))
    array = emit_op(r, OP_CAST, type_without_sizes(r, type), IDS(array), NULL);
  return emit_op(r, OP_CAST, type, IDS(array), NULL);
}

ValueId emit_as_tensor(Reader *r, ValueId array) {
  return type_of(r, array)->kind == TYPE_BUFFER ? EMIT(r, OP_TO_TENSOR, array) : array;
}

static bool surely_has_sizes(Reader *r, ValueId array, IdVec sizes) {
  const Type *type = type_of(r, array);
  Shape shape = shape_of_sizes(r, sizes);
  return type_is_array(type) && !type->dynamic_count && shapes_equal(&shape, &type->shape);
}

ValueId emit_reshape(Reader *r, ValueId array, IdVec sizes) {
  const Type *type = type_of(r, array);
  if (type->kind == TYPE_SCALAR || surely_has_sizes(r, array, sizes))
    return emit_stretch(r, array, sizes);
  return emit_sized(r, type->kind == TYPE_BUFFER ? OP_VIEW_RESHAPE : OP_RESHAPE, type->kind,
                    type->elem, IDS(array), sizes, NULL);
}

ValueId emit_stretch(Reader *r, ValueId x, IdVec sizes) {
  if (surely_has_sizes(r, x, sizes))
    return x;
  return emit_sized(r, OP_BROADCAST, TYPE_TENSOR, elem_of(r, x), IDS(x), sizes, NULL);
}

ValueId emit_transpose(Reader *r, ValueId array, const uint8_t *perm) {
  Attrs attrs = {0};
  bool moves = false;
  for (uint32_t axis = 0; axis < rank_of(r, array); axis++) {
    attrs.perm[axis] = perm[axis];
    moves |= perm[axis] != axis;
  }
  OpKind kind = type_of(r, array)->kind == TYPE_BUFFER ? OP_VIEW_TRANSPOSE : OP_TRANSPOSE;
  return moves ? emit_op(r, kind, 0, IDS(array), &attrs) : array;
}

ValueId emit_along(Reader *r, OpKind kind, OpKind combine, IdVec operands, uint32_t axis) {
  return emit_op(r, kind, 0, operands, &(Attrs){.axis = axis, .combine = combine});
}

ValueId emit_elements(Reader *r, IdVec scalars, IdVec sizes) {
  if (!scalars.count)
    mlir_refuse_form(r);
  if (!sizes.count)
    return emit_stretch(r, scalars.at[0], sizes);
  return emit_sized(r, OP_FROM_ELEMENTS, TYPE_TENSOR, elem_of(r, scalars.at[0]), scalars, sizes,
                    NULL);
}

ValueId emit_iota(Reader *r, Elem elem, ValueId size, uint32_t axis, uint32_t rank) {
  IdVec sizes = ids_repeated(r, emit_index(r, 1), rank);
  ids_part(r, sizes, axis, 1).at[0] = size;
  int64_t count;
  if (!is_known_index(r, size, &count) || (uint64_t)count > LONGEST_LITERAL_IOTA)
    return emit_sized(r, OP_IOTA, TYPE_TENSOR, elem, NO_IDS, sizes, &(Attrs){.axis = axis});
  uint64_t cells[LONGEST_LITERAL_IOTA];
  for (int32_t i = 0; i < count; i++)
    cells[i] = cell_from_small(elem, i);
  return build_const_cells(
      &r->b, type_shaped(&r->m->types, TYPE_TENSOR, elem, shape_of_sizes(r, sizes)), cells);
}

static Slice slice_of_element(Reader *r, ValueId array, IdVec indices) {
  Slice slice = {.sizes = emit_sizes(r, array)};
  if (indices.count > slice.sizes.count)
    mlir_refuse_form(r);
  slice.offsets =
      ids_joined(r, indices, ids_repeated(r, emit_index(r, 0), slice.sizes.count - indices.count));
  for (uint32_t axis = 0; axis < indices.count; axis++)
    slice.sizes.at[axis] = emit_index(r, 1);
  return slice;
}

ValueId emit_load(Reader *r, ValueId array, IdVec indices) {
  const Type *type = type_of(r, array);
  if (type->kind == TYPE_SCALAR)
    return array;
  if (indices.count == type->shape.rank)
    return emit_op(r, type->kind == TYPE_BUFFER ? OP_LOAD : OP_EXTRACT, 0,
                   ids_joined(r, IDS(array), indices), NULL);
  if (!indices.count)
    return emit_as_tensor(r, array);
  Slice slice = slice_of_element(r, array, indices);
  return emit_reshape(r, emit_as_tensor(r, emit_slice(r, array, &slice)),
                      ids_part(r, slice.sizes, indices.count, slice.sizes.count - indices.count));
}

ValueId emit_store(Reader *r, ValueId array, ValueId x, IdVec indices) {
  bool is_buffer = type_of(r, array)->kind == TYPE_BUFFER;
  if (indices.count == rank_of(r, array)) {
    ValueId tensor = emit_op(r, is_buffer ? OP_STORE : OP_INSERT, 0,
                             ids_joined(r, IDS(array, emit_scalar(r, x)), indices), NULL);
    return is_buffer ? array : tensor;
  }
  Slice slice = slice_of_element(r, array, indices);
  return emit_slice_update(r, array, is_buffer ? x : emit_reshape(r, x, slice.sizes), &slice);
}

ValueId emit_scalar(Reader *r, ValueId array) {
  uint32_t rank = rank_of(r, array);
  return emit_load(r, array, ids_repeated(r, rank ? emit_index(r, 0) : 0, rank));
}
