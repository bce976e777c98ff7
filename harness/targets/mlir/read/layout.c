// The layouts that memref types state.
#include "harness/targets/mlir/read/reader.h"

static int64_t row_major_stride(const MlirType *type, uint32_t axis) {
  int64_t stride = 1;
  while (++axis < type->rank) {
    if (type->dims[axis] == MLIR_DYNAMIC)
      return MLIR_DYNAMIC;
    stride *= type->dims[axis];
  }
  return stride;
}

int64_t mlir_stated_stride(const MlirType *type, uint32_t axis) {
  return type->layout.strided ? type->layout.strides[axis] : row_major_stride(type, axis);
}

bool mlir_is_contiguous(const MlirType *type, bool surely) {
  const Layout *layout = &type->layout;
  for (uint32_t axis = 0; layout->strided && axis < type->rank; axis++) {
    if (surely && type->dims[axis] == 1)
      continue;
    if (layout->strides[axis] == MLIR_DYNAMIC
            ? surely
            : layout->strides[axis] != row_major_stride(type, axis))
      return false;
  }
  return surely || !layout->offset || layout->offset == MLIR_DYNAMIC;
}

IdVec mlir_strides(Reader *r, ValueId buffer, const MlirType *type) {
  if (!type->layout.strided)
    return emit_row_major_strides(r, emit_sizes(r, buffer));
  IdVec strides = ids_repeated(r, 0, rank_of(r, buffer));
  for (uint32_t axis = 0; axis < strides.count; axis++)
    strides.at[axis] = type->layout.strides[axis] == MLIR_DYNAMIC
                           ? emit_op(r, OP_STRIDE, ELEM_INDEX, IDS(buffer), &(Attrs){.axis = axis})
                           : emit_index(r, type->layout.strides[axis]);
  return strides;
}

ValueId mlir_offset(Reader *r, ValueId buffer, const MlirType *type) {
  if (type->layout.offset != MLIR_DYNAMIC)
    return emit_index(r, type->layout.offset);
  ValueId origin = EMIT(r, OP_ORIGIN, buffer);
  ValueId bytes = EMIT(r, OP_SUB, EMIT(r, OP_ADDRESS, buffer), origin);
  ValueId count = EMIT(r, OP_DIV, bytes, emit_cell(r, ELEM_I64, elem_bytes(type->elem)));
  return emit_convert(r, count, ELEM_INDEX, false, 0);
}

ValueId mlir_base(Reader *r, ValueId buffer, const MlirType *type) {
  if (type->layout.offset == MLIR_DYNAMIC)
    return EMIT(r, OP_ORIGIN, buffer);
  return emit_advance(r, EMIT(r, OP_ADDRESS, buffer), emit_index(r, -type->layout.offset),
                      elem_bytes(type->elem));
}

static ValueId reserve(Reader *r, OpKind kind, Elem elem, IdVec sizes) {
  return emit_sized(r, kind, TYPE_BUFFER, elem,
                    kind == OP_ALLOC ? IDS(emit_poison(r, elem)) : NO_IDS, sizes, NULL);
}

// A stride that the type leaves open steps over all that the other axes reach.
ValueId mlir_allocate(Reader *r, OpKind kind, const MlirType *type, IdVec sizes) {
  if (mlir_is_contiguous(type, false))
    return reserve(r, kind, type->elem, sizes);
  ValueId one = emit_index(r, 1), extent = one;
  IdVec strides = ids_repeated(r, 0, sizes.count);
  for (int open = 0; open < 2; open++) {
    for (uint32_t axis = sizes.count; axis--;) {
      int64_t stated = type->layout.strides[axis];
      if ((stated == MLIR_DYNAMIC) != open)
        continue;
      if (r->is_source && !open && stated <= 0)
        emit_assume(r, emit_integer(r, ELEM_BOOL, 0), HAZARD_INDEX_WRONG_LAYOUT);
      strides.at[axis] = open ? extent : emit_index(r, stated);
      ValueId moves = emit_difference(r, EMIT(r, OP_MAX, sizes.at[axis], one), one);
      extent = emit_sum(r, extent, emit_product(r, moves, strides.at[axis]));
    }
  }
  ValueId offset = emit_index(r, type->layout.offset == MLIR_DYNAMIC ? 0 : type->layout.offset);
  ValueId storage = reserve(r, kind, type->elem, IDS(emit_sum(r, offset, extent)));
  ValueId address = emit_advance(r, EMIT(r, OP_ADDRESS, storage), offset, elem_bytes(type->elem));
  return emit_view_at(r, type->elem, address, sizes, strides);
}

ValueId mlir_allocate_copy(Reader *r, OpKind kind, const MlirType *type, ValueId array) {
  if (kind == OP_ALLOC && mlir_is_contiguous(type, false))
    return EMIT(r, OP_TO_BUFFER, emit_as_tensor(r, array));
  ValueId buffer = mlir_allocate(r, kind, type, emit_sizes(r, array));
  EMIT(r, OP_COPY_INTO, buffer, array);
  return buffer;
}
