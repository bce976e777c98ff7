// Slices, and views at addresses.
#include "harness/targets/mlir/read/reader.h"

ValueId emit_advance(Reader *r, ValueId address, ValueId count, uint64_t bytes) {
  count = emit_convert(r, count, ELEM_I64, false, 0);
  return emit_sum(r, address, emit_product(r, count, emit_cell(r, ELEM_I64, bytes)));
}

IdVec emit_strides(Reader *r, ValueId buffer) {
  IdVec strides = ids_repeated(r, 0, rank_of(r, buffer));
  for (uint32_t axis = 0; axis < strides.count; axis++)
    strides.at[axis] = emit_op(r, OP_STRIDE, ELEM_INDEX, IDS(buffer), &(Attrs){.axis = axis});
  return strides;
}

IdVec emit_row_major_strides(Reader *r, IdVec sizes) {
  IdVec strides = ids_repeated(r, emit_index(r, 1), sizes.count);
  for (uint32_t axis = sizes.count; axis-- > 1;)
    strides.at[axis - 1] = emit_product(r, strides.at[axis], sizes.at[axis]);
  return strides;
}

ValueId emit_address(Reader *r, ValueId buffer, IdVec indices) {
  ValueId offset = emit_index(r, 0);
  for (uint32_t axis = 0; axis < indices.count; axis++) {
    if (is_index_of(r, indices.at[axis], 0))
      continue;
    ValueId stride = emit_op(r, OP_STRIDE, ELEM_INDEX, IDS(buffer), &(Attrs){.axis = axis});
    offset = emit_sum(r, offset, emit_product(r, indices.at[axis], stride));
  }
  return emit_advance(r, EMIT(r, OP_ADDRESS, buffer), offset, elem_bytes(elem_of(r, buffer)));
}

ValueId emit_view_at(Reader *r, Elem elem, ValueId address, IdVec sizes, IdVec strides) {
  return emit_sized(r, OP_VIEW_AT, TYPE_BUFFER, elem, ids_joined(r, IDS(address), strides), sizes,
                    NULL);
}

typedef enum Steps { STEPS_OF_ONE, STEPS_SMALL, STEPS_OTHER } Steps;

static Steps sort_steps(Reader *r, ValueId array, const Slice *slice, Attrs *attrs) {
  uint32_t rank = rank_of(r, array);
  if (slice->offsets.count != rank || slice->sizes.count != rank ||
      (slice->steps.count && slice->steps.count != rank))
    mlir_refuse_form(r);
  Steps steps = STEPS_OF_ONE;
  for (uint32_t axis = 0; axis < rank; axis++) {
    int64_t step = 1;
    if (slice->steps.count &&
        (!is_known_index(r, slice->steps.at[axis], &step) || step < 1 || step > UINT8_MAX))
      return STEPS_OTHER;
    attrs->steps[axis] = (uint8_t)step;
    steps = step > 1 ? STEPS_SMALL : steps;
  }
  return steps;
}

// Tiling and padding make empty slices that start past the end.
static IdVec offsets_unless_empty(Reader *r, const Slice *slice) {
  IdVec offsets = ids_joined(r, slice->offsets, NO_IDS);
  ValueId zero = emit_index(r, 0);
  for (uint32_t axis = 0; axis < offsets.count; axis++) {
    int64_t size;
    if (offsets.at[axis] == zero)
      continue;
    if (is_known_index(r, slice->sizes.at[axis], &size))
      offsets.at[axis] = size ? offsets.at[axis] : zero;
    else if (!r->is_source)
      offsets.at[axis] =
          EMIT(r, OP_SELECT, EMIT(r, OP_EQ, slice->sizes.at[axis], zero), zero, offsets.at[axis]);
  }
  return offsets;
}

// A slice that cannot fit is undefined only if the run comes to it.
static ValueId hide_sizes_if_too_small(Reader *r, ValueId array, IdVec sizes, const Attrs *attrs) {
  for (uint32_t axis = 0; axis < sizes.count; axis++) {
    int64_t size;
    if (is_known_index(r, sizes.at[axis], &size) && size > 0 && size <= MAX_ARRAY_CELLS &&
        (size - 1) * attrs->steps[axis] >= type_of(r, array)->shape.dims[axis])
      return emit_cast(r, array, type_without_sizes(r, value_type_id(r->m, array)));
  }
  return array;
}

static ValueId view_with_any_steps(Reader *r, ValueId buffer, const Slice *slice) {
  IdVec strides = emit_strides(r, buffer);
  for (uint32_t axis = 0; axis < strides.count; axis++) {
    ValueId first = slice->offsets.at[axis], count = slice->sizes.at[axis];
    ValueId step = slice->steps.at[axis], size = emit_size(r, buffer, axis);
    ValueId moves = emit_difference(r, count, emit_index(r, 1));
    ValueId last = emit_sum(r, first, emit_product(r, moves, step));
    ValueId fits = emit_both(r, EMIT(r, OP_ULT, first, size), EMIT(r, OP_ULT, last, size));
    if (r->is_source) { // passes take steps to be positive, and their products not to wrap
      emit_assume(r, EMIT(r, OP_GT, step, emit_index(r, 0)), HAZARD_INDEX_PRECONDITION);
      emit_assume(r, EMIT(r, OP_LE, step, emit_index(r, INT32_MAX)), HAZARD_INDEX_PRECONDITION);
    }
    emit_assume(r, EMIT(r, OP_OR, fits, EMIT(r, OP_EQ, count, emit_index(r, 0))),
                HAZARD_INDEX_OUT_OF_BOUNDS);
    strides.at[axis] = emit_product(r, strides.at[axis], step);
  }
  return emit_view_at(r, elem_of(r, buffer), emit_address(r, buffer, slice->offsets), slice->sizes,
                      strides);
}

// Only our buffers have steps, so a tensor's slice with steps goes through one.
ValueId emit_slice(Reader *r, ValueId array, const Slice *slice) {
  Attrs attrs = {0};
  Steps steps = sort_steps(r, array, slice, &attrs);
  TypeKind kind = type_of(r, array)->kind;
  if (!rank_of(r, array))
    return array;
  if (kind == TYPE_TENSOR && steps != STEPS_OF_ONE)
    return EMIT(r, OP_TO_TENSOR, emit_slice(r, EMIT(r, OP_TO_BUFFER, array), slice));
  if (steps == STEPS_OTHER)
    return view_with_any_steps(r, array, slice);
  array = hide_sizes_if_too_small(r, array, slice->sizes, &attrs);
  return emit_sized(r, kind == TYPE_BUFFER ? OP_VIEW_SLICE : OP_EXTRACT_SLICE, kind,
                    elem_of(r, array), ids_joined(r, IDS(array), offsets_unless_empty(r, slice)),
                    slice->sizes, kind == TYPE_BUFFER ? &attrs : NULL);
}

ValueId emit_slice_update(Reader *r, ValueId array, ValueId block, const Slice *slice) {
  Attrs attrs = {0};
  Steps steps = sort_steps(r, array, slice, &attrs);
  if (type_of(r, array)->kind == TYPE_BUFFER) {
    EMIT(r, OP_COPY_INTO, emit_slice(r, array, slice), block);
    return array;
  }
  if (!rank_of(r, array))
    return block;
  if (steps != STEPS_OF_ONE)
    return EMIT(r, OP_TO_TENSOR, emit_slice_update(r, EMIT(r, OP_TO_BUFFER, array), block, slice));
  IdVec arrays = IDS(hide_sizes_if_too_small(r, array, slice->sizes, &attrs), block);
  ValueId result =
      emit_op(r, OP_INSERT_SLICE, 0, ids_joined(r, arrays, offsets_unless_empty(r, slice)), NULL);
  return emit_cast(r, result, value_type_id(r->m, array));
}
