// How a value passes between code before and after bufferization or the lowering to LLVM. There, a
// memref is a descriptor: a struct of the allocated pointer, the aligned pointer, the offset, and
// if it has axes, an array of sizes and one of strides. A function takes its fields one by one.
#include "harness/targets/mlir/read/reader.h"

enum { FIELD_ALLOCATED, FIELD_ALIGNED, FIELD_OFFSET, FIELD_SIZES, FIELD_STRIDES };

static _Noreturn void refuse_types(Reader *r) {
  if (r->op->regions.count)
    mlir_refuse_as(r, "changed signature", " with a changed signature");
  mlir_refuse(r, " between these types");
}

TypeId mlir_adopt_type(Reader *r, TypeId source_type) {
  const Type *type = ir_type(r->options->source, source_type);
  if (!type_has_cells(type))
    refuse_types(r);
  return type_shaped(&r->m->types, type->kind, type->elem, type->shape);
}

static bool is_descriptor(const Type *type) {
  return type->kind == TYPE_TUPLE && type->member_count > FIELD_OFFSET &&
         type->members[0] == ELEM_I64;
}

static uint32_t descriptor_rank(Reader *r, const Type *type) {
  return type->member_count > FIELD_STRIDES
             ? ir_type(r->m, type->members[FIELD_SIZES])->member_count
             : 0;
}

// The scalars in one element of a memref of vectors or complex numbers. LLVM pads other counts.
static int64_t inner_cells(Reader *r, const Shape *shape, uint32_t outer_rank) {
  uint64_t cells = 1;
  for (uint32_t axis = outer_rank; axis < shape->rank; axis++)
    cells *= shape->dims[axis];
  if (outer_rank > shape->rank || cells > MAX_ARRAY_CELLS || __builtin_popcountll(cells) != 1)
    refuse_types(r);
  return (int64_t)cells;
}

static ValueId as_field(Reader *r, ValueId number, int64_t unit) {
  if (unit > 1)
    number = EMIT(r, OP_DIV, number, emit_index(r, unit));
  return emit_convert(r, number, ELEM_I64, false, 0);
}

static IdVec descriptor_fields(Reader *r, ValueId array, const MlirType *layout, uint32_t rank) {
  ValueId buffer = type_of(r, array)->kind == TYPE_BUFFER ? array : EMIT(r, OP_TO_BUFFER, array);
  int64_t unit = inner_cells(r, &type_of(r, buffer)->shape, rank);
  bool is_stated = layout && layout->kind == TYPE_BUFFER;
  IdVec sizes = emit_sizes(r, buffer), fields = {0};
  IdVec strides = is_stated ? mlir_strides(r, buffer, layout) : emit_strides(r, buffer);
  VEC_PUSH(r->arena, &fields, EMIT(r, OP_ORIGIN, buffer));
  VEC_PUSH(r->arena, &fields,
           is_stated ? mlir_base(r, buffer, layout) : EMIT(r, OP_ADDRESS, buffer));
  VEC_PUSH(r->arena, &fields,
           as_field(r, is_stated ? mlir_offset(r, buffer, layout) : emit_index(r, 0), unit));
  for (uint32_t axis = 0; axis < rank; axis++)
    VEC_PUSH(r->arena, &fields, as_field(r, sizes.at[axis], 1));
  for (uint32_t axis = 0; axis < rank; axis++)
    VEC_PUSH(r->arena, &fields, as_field(r, strides.at[axis], unit));
  return fields;
}

static ValueId descriptor_of_fields(Reader *r, IdVec fields, uint32_t rank) {
  IdVec items = ids_part(r, fields, 0, FIELD_SIZES);
  for (uint32_t list = 0; list < 2 && rank; list++)
    VEC_PUSH(r->arena, &items, emit_tuple(r, ids_part(r, fields, FIELD_SIZES + list * rank, rank)));
  return emit_tuple(r, items);
}

static ValueId listed_field(Reader *r, ValueId descriptor, uint32_t field, uint32_t axis) {
  return emit_convert(r, emit_item(r, emit_item(r, descriptor, field), axis), ELEM_INDEX, false, 0);
}

ValueId mlir_view_of_nothing(Reader *r, const Type *like) {
  IdVec zeros = ids_repeated(r, emit_index(r, 0), like->shape.rank), sizes = {0};
  for (uint32_t axis = 0; axis < like->shape.rank; axis++)
    VEC_PUSH(r->arena, &sizes,
             emit_index(r, like->shape.dims[axis] == DIM_DYNAMIC ? 0 : like->shape.dims[axis]));
  return emit_view_at(r, like->elem, emit_cell(r, ELEM_I64, 0), sizes, zeros);
}

static ValueId view_of_descriptor(Reader *r, ValueId descriptor, const Type *like) {
  if (value_op_if(r->m, emit_item(r, descriptor, FIELD_ALIGNED), OP_POISON))
    return mlir_view_of_nothing(r, like);
  uint32_t rank = descriptor_rank(r, type_of(r, descriptor));
  int64_t unit = inner_cells(r, &like->shape, rank);
  IdVec sizes = {0};
  for (uint32_t axis = 0; axis < like->shape.rank; axis++)
    VEC_PUSH(r->arena, &sizes,
             axis < rank ? listed_field(r, descriptor, FIELD_SIZES, axis)
                         : emit_index(r, like->shape.dims[axis]));
  IdVec strides =
      ids_joined(r, ids_repeated(r, 0, rank),
                 emit_row_major_strides(r, ids_part(r, sizes, rank, sizes.count - rank)));
  for (uint32_t axis = 0; axis < rank; axis++)
    strides.at[axis] =
        emit_product(r, listed_field(r, descriptor, FIELD_STRIDES, axis), emit_index(r, unit));
  ValueId address =
      emit_advance(r, emit_item(r, descriptor, FIELD_ALIGNED),
                   emit_item(r, descriptor, FIELD_OFFSET), unit * elem_bytes(like->elem));
  return emit_view_at(r, like->elem, address, sizes, strides);
}

// A vector of several axes is an array of vectors, and a complex number is a struct.
static ValueId join_rows(Reader *r, ValueId tuple, const Type *to) {
  uint32_t count = type_of(r, tuple)->member_count;
  if (!to->shape.rank || to->shape.dims[0] != count || !count)
    refuse_types(r);
  Shape row = shape_without_axis(&to->shape, 0);
  IdVec rows = ids_repeated(r, 0, count), sizes = emit_static_sizes(r, &to->shape);
  sizes.at[0] = emit_index(r, 1);
  for (uint32_t i = 0; i < count; i++) {
    TypeId type = type_array(&r->m->types, TYPE_TENSOR, to->elem, row);
    rows.at[i] = emit_reshape(r, mlir_represent(r, emit_item(r, tuple, i), type, NULL), sizes);
  }
  return emit_along(r, OP_CONCAT, 0, rows, 0);
}

static ValueId split_rows(Reader *r, ValueId tensor, const Type *to) {
  if (type_of(r, tensor)->shape.dims[0] != to->member_count)
    refuse_types(r);
  IdVec rows = ids_repeated(r, 0, to->member_count);
  for (uint32_t i = 0; i < rows.count; i++)
    rows.at[i] =
        mlir_represent(r, emit_load(r, tensor, IDS(emit_index(r, i))), to->members[i], NULL);
  return emit_tuple(r, rows);
}

static ValueId represent_cells(Reader *r, ValueId x, TypeId id) {
  const Type *from = type_of(r, x), *to = ir_type(r->m, id);
  if (from->kind == TYPE_BUFFER && to->kind == TYPE_BUFFER && from->elem == to->elem)
    return emit_cast(r, x, id);
  if (from->kind == TYPE_BUFFER && to->kind != TYPE_TENSOR)
    refuse_types(r);
  // LLVM holds the 8-bit floats in bytes.
  bool has_float = elem_is_float(from->elem) || elem_is_float(to->elem);
  if (elem_bits(from->elem) != elem_bits(to->elem) ||
      (has_float && from->elem != to->elem && from->elem != ELEM_I8 && to->elem != ELEM_I8))
    refuse_types(r);
  x = emit_as_tensor(r, x);
  x = has_float && from->elem != to->elem ? emit_bitcast(r, x, to->elem)
                                          : emit_convert(r, x, to->elem, false, 0);
  if (from->shape.rank != to->shape.rank ||
      (from->kind == TYPE_SCALAR) != (to->kind == TYPE_SCALAR)) {
    if (from->cell_count != to->cell_count || from->dynamic_count || to->dynamic_count)
      refuse_types(r);
    x = to->kind == TYPE_SCALAR ? emit_scalar(r, x)
                                : emit_reshape(r, x, emit_static_sizes(r, &to->shape));
  } else if (!shapes_agree(&from->shape, &to->shape)) {
    refuse_types(r);
  }
  return emit_cast(r, to->kind == TYPE_BUFFER ? EMIT(r, OP_TO_BUFFER, x) : x, id);
}

ValueId mlir_represent(Reader *r, ValueId x, TypeId id, const MlirType *layout) {
  const Type *from = type_of(r, x), *to = ir_type(r->m, id);
  if (from == to)
    return x;
  if (type_has_cells(from) && type_has_cells(to))
    return represent_cells(r, x, id);
  if (type_is_array(from) && is_descriptor(to)) {
    uint32_t rank = descriptor_rank(r, to);
    return descriptor_of_fields(r, descriptor_fields(r, x, layout, rank), rank);
  }
  if (is_descriptor(from) && type_is_array(to))
    return represent_cells(r, view_of_descriptor(r, x, to), id);
  if (from->kind == TYPE_TUPLE && to->kind == TYPE_TENSOR)
    return emit_cast(r, join_rows(r, x, to), id);
  if (from->kind == TYPE_TENSOR && to->kind == TYPE_TUPLE)
    return split_rows(r, x, to);
  refuse_types(r);
}

ValueId mlir_take_argument(Reader *r, IdVec *values, TypeId id) {
  const Type *type = ir_type(r->m, id);
  ValueId x = ids_part(r, *values, 0, 1).at[0];
  uint32_t count = 1;
  if (type_is_array(type) && type_of(r, x)->kind == TYPE_SCALAR) {
    if (!r->op->operands.at[r->op->operands.count - values->count]->type->is_pointer)
      refuse_types(r);
    count = FIELD_SIZES + 2 * type->shape.rank;
    x = descriptor_of_fields(r, *values, type->shape.rank);
  }
  *values = ids_part(r, *values, count, values->count - count);
  return mlir_represent(r, x, id, NULL);
}

void mlir_pass_argument(Reader *r, ValueId x, const MlirType *layout, MlirTypes *params,
                        IdVec *arguments) {
  if (!params->count)
    refuse_types(r);
  IdVec values = IDS(x);
  if (params->at[0]->is_pointer && type_is_array(type_of(r, x)))
    values = descriptor_fields(r, x, layout, layout ? mlir_outer_rank(layout) : rank_of(r, x));
  if (values.count > params->count || (values.count > 1 && !params->at[1]->is_pointer))
    refuse_types(r);
  for (uint32_t i = 0; i < values.count; i++)
    VEC_PUSH(r->arena, arguments,
             mlir_represent(r, values.at[i], mlir_type_id(r, params->at[i]), layout));
  *params = (MlirTypes){params->at + values.count, params->count - values.count, 0};
}

IdVec mlir_unpack_results(Reader *r, IdVec results, uint32_t count) {
  if (count < 2 || results.count != 1 || type_of(r, results.at[0])->member_count != count)
    return results;
  IdVec items = ids_repeated(r, 0, count);
  for (uint32_t i = 0; i < count; i++)
    items.at[i] = emit_item(r, results.at[0], i);
  return items;
}
