// The memref ops that make views and take them apart. Where our own views can say the same, they
// are used, since the prover and the exporter know more of those than of addresses.
#include "harness/targets/mlir/read/reader.h"

static const MlirType *plain_type(Reader *r, const MlirType *type) {
  if (type->kind != TYPE_BUFFER || type->inner_rank)
    mlir_refuse(r, " on such a memref");
  return type;
}

// No element depends on the stride of an axis of size 1, or on any if there are no elements.
static void assume_stride(Reader *r, ValueId buffer, ValueId size, ValueId actual, ValueId stated) {
  if (actual == stated || is_index_of(r, size, 1))
    return;
  ValueId is_fine = EMIT(r, OP_EQ, actual, stated);
  if (type_of(r, buffer)->dynamic_count)
    is_fine = EMIT(r, OP_OR, is_fine, EMIT(r, OP_EQ, size, emit_index(r, 1)));
  for (uint32_t axis = 0; axis < rank_of(r, buffer); axis++)
    if (type_of(r, buffer)->shape.dims[axis] == DIM_DYNAMIC ||
        !type_of(r, buffer)->shape.dims[axis])
      is_fine =
          EMIT(r, OP_OR, is_fine, EMIT(r, OP_EQ, emit_size(r, buffer, axis), emit_index(r, 0)));
  emit_assume(r, is_fine, HAZARD_INDEX_WRONG_LAYOUT);
}

static void assume_strides(Reader *r, ValueId buffer, IdVec actual, const MlirType *type) {
  IdVec stated = mlir_strides(r, buffer, type);
  for (uint32_t axis = 0; axis < actual.count && axis < stated.count; axis++)
    if (!type->layout.strided || type->layout.strides[axis] != MLIR_DYNAMIC)
      assume_stride(r, buffer, emit_size(r, buffer, axis), actual.at[axis], stated.at[axis]);
}

static void read_cast(Reader *r) {
  ValueId buffer = mlir_operand(r, 0);
  const MlirType *from = r->op->operands.at[0]->type, *to = mlir_result_type(r);
  MlirType open = {.elem = elem_of(r, buffer), .layout = {.strided = true, .offset = MLIR_DYNAMIC}};
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    open.layout.strides[axis] = MLIR_DYNAMIC;
  from = from->is_unranked ? &open : from;
  if (to->is_unranked) {
    mlir_give(r, buffer);
    return;
  }
  if (to->rank != rank_of(r, buffer))
    mlir_refuse_form(r);
  bool states_more = from->layout.strided && !to->layout.strided;
  for (uint32_t axis = 0; axis < to->rank; axis++)
    states_more |= to->layout.strided && to->layout.strides[axis] != MLIR_DYNAMIC &&
                   to->layout.strides[axis] != mlir_stated_stride(from, axis);
  if (states_more)
    assume_strides(r, buffer, mlir_strides(r, buffer, from), to);
  // The offset of a memref.view starts anew, and our buffers do not remember where.
  if (to->layout.offset != MLIR_DYNAMIC && to->layout.offset != from->layout.offset &&
      !r->module->symbols->has_byte_views)
    emit_assume_equal(r, mlir_offset(r, buffer, from), emit_index(r, to->layout.offset),
                      HAZARD_INDEX_WRONG_LAYOUT);
  mlir_give(r, buffer);
}

static void read_subview(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  Slice slice = mlir_slice_operands(r, mlir_operand_type(r, 0), 1);
  ValueId view = emit_slice(r, mlir_operand(r, 0), &slice);
  uint32_t dropped = type->rank ? mlir_dropped_axes(r, slice.sizes.count, type) : 0;
  for (uint32_t axis = slice.sizes.count; axis--;)
    if (dropped >> axis & 1)
      view = emit_along(r, OP_VIEW_INDEX, 0, IDS(view, emit_index(r, 0)), axis);
  mlir_give(r, view);
}

static void read_transpose(Reader *r) {
  const char *text = mlir_required(r, "permutation").chars;
  IndexMap map = mlir_index_map(r, &text);
  uint8_t perm[MAX_RANK];
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    perm[axis] = axis < map.rank ? (uint8_t)map.loops[axis] : axis;
  mlir_give(r, emit_transpose(r, mlir_operand(r, 0), perm));
}

static IdVec expanded_strides(Reader *r, ValueId buffer, IdVec sizes) {
  uint32_t groups[MAX_RANK];
  mlir_reshape_groups(r, mlir_result_type(r), groups);
  IdVec shorter = ids_joined(r, mlir_strides(r, buffer, mlir_operand_type(r, 0)),
                             ids_repeated(r, emit_index(r, 1), MAX_RANK));
  IdVec strides = ids_repeated(r, 0, min_u64(sizes.count, MAX_RANK));
  for (uint32_t axis = strides.count; axis--;) {
    strides.at[axis] = shorter.at[groups[axis]];
    shorter.at[groups[axis]] = emit_product(r, strides.at[axis], sizes.at[axis]);
  }
  return strides;
}

// A group takes the stride of its last axis that is longer than 1, and its other axes must continue
// that one.
static IdVec collapsed_strides(Reader *r, ValueId buffer, uint32_t rank) {
  uint32_t groups[MAX_RANK];
  mlir_reshape_groups(r, mlir_operand_type(r, 0), groups);
  IdVec longer = mlir_strides(r, buffer, mlir_operand_type(r, 0));
  ValueId one = emit_index(r, 1);
  IdVec strides = ids_repeated(r, one, MAX_RANK), sizes = ids_repeated(r, one, MAX_RANK);
  for (uint32_t axis = longer.count; axis--;) {
    ValueId *stride = &strides.at[groups[axis]], *size = &sizes.at[groups[axis]];
    ValueId own_size = emit_size(r, buffer, axis);
    int64_t known;
    if (*size == one)
      *stride = longer.at[axis];
    else if (!is_known_index(r, *size, &known))
      *stride = EMIT(r, OP_SELECT, EMIT(r, OP_EQ, *size, one), longer.at[axis], *stride);
    assume_stride(r, buffer, own_size, longer.at[axis], emit_product(r, *stride, *size));
    *size = emit_product(r, *size, own_size);
  }
  return ids_part(r, strides, 0, rank);
}

static void read_regroup(Reader *r) {
  bool collapses = r->detail;
  ValueId buffer = mlir_operand(r, 0);
  IdVec sizes = mlir_reshaped_sizes(r, collapses);
  if (mlir_is_contiguous(mlir_operand_type(r, 0), true)) {
    mlir_give(r, emit_reshape(r, buffer, sizes));
    return;
  }
  IdVec strides =
      collapses ? collapsed_strides(r, buffer, sizes.count) : expanded_strides(r, buffer, sizes);
  mlir_give(r, emit_view_at(r, elem_of(r, buffer), EMIT(r, OP_ADDRESS, buffer), sizes, strides));
}

static void read_reshape(Reader *r) {
  mlir_give(r, emit_reshape(r, mlir_operand(r, 0), mlir_listed_sizes(r)));
}

static void read_reinterpret(Reader *r) {
  const MlirType *type = plain_type(r, mlir_result_type(r));
  uint32_t next = 1;
  ValueId offset = ids_part(r, mlir_mixed_list(r, "static_offsets", &next), 0, 1).at[0];
  IdVec sizes = mlir_mixed_list(r, "static_sizes", &next);
  IdVec strides = mlir_mixed_list(r, "static_strides", &next);
  ValueId base = mlir_base(r, mlir_operand(r, 0), mlir_operand_type(r, 0));
  ValueId view = emit_view_at(r, type->elem, emit_advance(r, base, offset, elem_bytes(type->elem)),
                              sizes, strides);
  assume_strides(r, view, strides, type);
  for (uint32_t axis = 0; axis < strides.count && r->is_source; axis++)
    emit_assume(r, EMIT(r, OP_GT, strides.at[axis], emit_index(r, 0)), HAZARD_INDEX_WRONG_LAYOUT);
  if (type->layout.offset != MLIR_DYNAMIC)
    emit_assume_equal(r, offset, emit_index(r, type->layout.offset), HAZARD_INDEX_WRONG_LAYOUT);
  mlir_give(r, view);
}

static void read_byte_view(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  IdVec sizes = mlir_sizes(r, type, 2);
  ValueId shift = mlir_operand(r, 1);
  if (r->is_source) {
    ValueId rest = EMIT(r, OP_AND, shift, emit_index(r, elem_bytes(type->elem) - 1));
    emit_assume_equal(r, rest, emit_index(r, 0), HAZARD_INDEX_PRECONDITION);
  }
  ValueId address = emit_advance(r, EMIT(r, OP_ADDRESS, mlir_operand(r, 0)), shift, 1);
  mlir_give(r, emit_view_at(r, type->elem, address, sizes, emit_row_major_strides(r, sizes)));
}

static void read_metadata(Reader *r) {
  const MlirType *type = plain_type(r, mlir_operand_type(r, 0));
  ValueId buffer = mlir_operand(r, 0);
  ValueId base = emit_view_at(r, type->elem, mlir_base(r, buffer, type), NO_IDS, NO_IDS);
  IdVec results = ids_joined(r, IDS(base, mlir_offset(r, buffer, type)), emit_sizes(r, buffer));
  mlir_give_all(r, ids_joined(r, results, mlir_strides(r, buffer, type)));
}

static void read_pointer(Reader *r) {
  ValueId base = mlir_base(r, mlir_operand(r, 0), mlir_operand_type(r, 0));
  mlir_give(r, emit_convert(r, base, ELEM_INDEX, false, 0));
}

const KnownOp mlir_view_ops[] = {
    {"memref.cast", read_cast, 0},
    {"memref.memory_space_cast", mlir_read_first_operand, 0},
    {"memref.subview", read_subview, 0},
    {"memref.transpose", read_transpose, 0},
    {"memref.collapse_shape", read_regroup, true},
    {"memref.expand_shape", read_regroup, false},
    {"memref.reshape", read_reshape, 0},
    {"memref.reinterpret_cast", read_reinterpret, 0},
    {"memref.view", read_byte_view, 0},
    {"memref.extract_strided_metadata", read_metadata, 0},
    {"memref.extract_aligned_pointer_as_index", read_pointer, 0},
    {0},
};
