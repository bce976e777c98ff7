// The vector ops that read and write memrefs and tensors.
#include "harness/targets/mlir/read/reader.h"

// A transfer moves a block that has the array's axes, with size 1 on those that the vector lacks.
typedef struct Transfer {
  ValueId array;
  Slice block;
  IndexMap map;               // for each axis of the vector, that of the array
  bool may_overrun[MAX_RANK]; // for each axis of the array
  ValueId mask;               // in the block's shape, or 0
} Transfer;

static Transfer describe(Reader *r, uint32_t array_segment, const MlirType *vector) {
  Transfer t = {.array = mlir_operand(r, array_segment)};
  const char *text = mlir_required(r, "permutation_map").chars;
  t.map = mlir_index_map(r, &text);
  t.block.offsets = mlir_segment(r, array_segment + 1);
  t.block.sizes = ids_repeated(r, emit_index(r, 1), rank_of(r, t.array));
  if (t.map.rank != vector->rank || t.map.loop_count != t.block.sizes.count ||
      t.block.offsets.count != t.block.sizes.count)
    mlir_refuse(r, " of elements that are vectors");
  Numbers in_bounds = mlir_has(r, "in_bounds") ? mlir_numbers(r, "in_bounds", 0) : (Numbers){0};
  for (uint32_t axis = 0; axis < t.map.rank; axis++) {
    if (t.map.loops[axis] < 0)
      continue;
    t.block.sizes.at[t.map.loops[axis]] = emit_index(r, vector->dims[axis]);
    t.may_overrun[t.map.loops[axis]] = axis >= in_bounds.count || !in_bounds.at[axis];
  }
  IdVec own_mask = mlir_segment(r, 3);
  t.mask = own_mask.count ? own_mask.at[0] : mlir_take_mask(r);
  t.mask = t.mask ? emit_reshape(r, t.mask, t.block.sizes) : 0;
  return t;
}

// The part of the block that lies in the array, as a slice of each. False if that is all of it.
static bool clip(Reader *r, const Transfer *t, Slice *in_array, Slice *in_block) {
  ValueId zero = emit_index(r, 0);
  IdVec sizes = ids_joined(r, t->block.sizes, NO_IDS),
        offsets = ids_joined(r, t->block.offsets, NO_IDS);
  bool is_clipped = false;
  for (uint32_t axis = 0; axis < sizes.count; axis++) {
    if (!t->may_overrun[axis])
      continue;
    ValueId size = emit_size(r, t->array, axis);
    if (r->is_source) // the lowering compares in 32 bits unless it is told not to
      emit_assume(r, EMIT(r, OP_ULE, offsets.at[axis], emit_index(r, INT32_MAX / 2)),
                  HAZARD_INDEX_PRECONDITION);
    offsets.at[axis] = EMIT(r, OP_MIN, offsets.at[axis], size);
    sizes.at[axis] = EMIT(r, OP_MIN, sizes.at[axis], emit_difference(r, size, offsets.at[axis]));
    is_clipped = true;
  }
  *in_array = (Slice){offsets, sizes, NO_IDS};
  *in_block = (Slice){ids_repeated(r, zero, sizes.count), sizes, NO_IDS};
  return is_clipped;
}

// Copies the elements that the mask has set, between the array and a buffer of the block's shape.
static void copy_masked(Reader *r, const Transfer *t, ValueId array, ValueId block, bool writes) {
  Slice in_array, in_block;
  clip(r, t, &in_array, &in_block);
  LoopNest nest = {0};
  IdVec at = emit_loops_over(r, &nest, in_block.sizes), place = ids_repeated(r, 0, at.count);
  OpId branch = emit_when(r, emit_load(r, t->mask, at));
  for (uint32_t axis = 0; axis < at.count; axis++)
    place.at[axis] = emit_sum(r, in_array.offsets.at[axis], at.at[axis]);
  if (writes)
    emit_store(r, array, emit_load(r, block, at), place);
  else
    emit_store(r, block, emit_load(r, array, place), at);
  emit_end_when(r, branch, NO_IDS, NO_IDS);
  emit_end_loops(r, &nest, NO_IDS);
}

static ValueId read_block(Reader *r, const Transfer *t, ValueId padding) {
  if (t->mask) {
    ValueId block = emit_sized(r, OP_ALLOC, TYPE_BUFFER, elem_of(r, padding), IDS(padding),
                               t->block.sizes, NULL);
    copy_masked(r, t, t->array, block, false);
    return EMIT(r, OP_TO_TENSOR, block);
  }
  Slice in_array, in_block;
  bool is_clipped = clip(r, t, &in_array, &in_block);
  ValueId part = emit_as_tensor(r, emit_slice(r, t->array, &in_array));
  return is_clipped
             ? emit_slice_update(r, emit_stretch(r, padding, t->block.sizes), part, &in_block)
             : part;
}

static void read_transfer_read(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  Transfer t = describe(r, 0, type);
  if (r->passthru)
    mlir_refuse(r, " with a pass-through");
  ValueId block = read_block(r, &t, ids_part(r, mlir_segment(r, 2), 0, 1).at[0]);
  IndexMap inverse = {.loop_count = type->rank, .rank = t.map.loop_count};
  for (uint32_t axis = 0; axis < inverse.rank; axis++)
    inverse.loops[axis] = AXIS_ZERO;
  for (uint32_t axis = 0; axis < type->rank; axis++)
    if (t.map.loops[axis] >= 0)
      inverse.loops[t.map.loops[axis]] = (int)axis;
  mlir_give(r, emit_stretch(r, mlir_align_with_loops(r, block, &inverse), mlir_sizes(r, type, 0)));
}

static void read_transfer_write(Reader *r) {
  Transfer t = describe(r, 1, mlir_operand_type(r, 0));
  ValueId block =
      emit_reshape(r, mlir_align_with_loops(r, mlir_operand(r, 0), &t.map), t.block.sizes);
  bool is_tensor = r->op->results.count;
  Slice in_array, in_block;
  ValueId result;
  if (t.mask) {
    result = is_tensor ? EMIT(r, OP_TO_BUFFER, t.array) : t.array;
    copy_masked(r, &t, result, block, true);
  } else {
    block = clip(r, &t, &in_array, &in_block) ? emit_slice(r, block, &in_block) : block;
    result = emit_slice_update(r, t.array, block, &in_array);
  }
  mlir_give_all(r, is_tensor ? IDS(emit_as_tensor(r, result)) : NO_IDS);
}

// Whether a load may run past the end of a row is left to the target. On a CPU it goes on in
// memory, and passes count on that.
ValueId mlir_vector_access(Reader *r, ValueId buffer, IdVec indices, const MlirType *vector,
                           ValueId x) {
  if (indices.count < rank_of(r, buffer) || !vector->rank)
    return x ? emit_store(r, buffer, x, indices) : emit_load(r, buffer, indices);
  IdVec sizes = mlir_sizes(r, vector, 0);
  uint32_t outer = indices.count - min_u64(sizes.count, indices.count);
  ValueId view;
  if (r->is_source) {
    Slice slice = {indices, ids_joined(r, ids_repeated(r, emit_index(r, 1), outer), sizes), NO_IDS};
    view = emit_slice(r, buffer, &slice);
  } else {
    IdVec strides = ids_part(r, emit_strides(r, buffer), outer, sizes.count);
    view = emit_view_at(r, vector->elem, emit_address(r, buffer, indices), sizes, strides);
  }
  return x ? EMIT(r, OP_COPY_INTO, view, x) : emit_reshape(r, EMIT(r, OP_TO_TENSOR, view), sizes);
}

static void read_load(Reader *r) {
  mlir_give(r, mlir_vector_access(r, mlir_operand(r, 0), mlir_operands_from(r, 1),
                                  mlir_result_type(r), 0));
}

static void read_store(Reader *r) {
  mlir_vector_access(r, mlir_operand(r, 1), mlir_operands_from(r, 2), mlir_operand_type(r, 0),
                     mlir_operand(r, 0));
}

static ValueId access_lane(Reader *r, const Lanes *lanes, ValueId offset, Elem elem, ValueId x) {
  if (lanes->buffer) {
    IdVec indices = ids_joined(r, lanes->indices, NO_IDS);
    ValueId *last = ids_part(r, indices, indices.count - 1, 1).at;
    *last = emit_sum(r, *last, emit_convert(r, offset, ELEM_INDEX, false, 0));
    return x ? emit_store(r, lanes->buffer, x, indices) : emit_load(r, lanes->buffer, indices);
  }
  ValueId address =
      lanes->address ? emit_advance(r, lanes->address, offset, elem_bytes(elem)) : offset;
  return x ? EMIT(r, OP_STORE_AT, address, x) : emit_op(r, OP_LOAD_AT, elem, IDS(address), NULL);
}

ValueId mlir_access_lanes(Reader *r, const Lanes *lanes, ValueId x, bool stores) {
  if (!rank_of(r, x) || (rank_of(r, x) > 1 && !lanes->offsets))
    mlir_refuse(r, " of this rank");
  ValueId vector = stores ? x : EMIT(r, OP_TO_BUFFER, x);
  LoopNest nest = {.carried = lanes->is_packed ? IDS(emit_index(r, 0)) : NO_IDS};
  // A source must not scatter twice to one place.
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++)
    emit_loop(r, &nest, emit_index(r, 0), emit_size(r, x, axis), emit_index(r, 1),
              stores && lanes->offsets && r->is_source ? FLAG_PARALLEL : 0);
  IdVec at = {nest.counters, nest.count, 0};
  OpId branch = emit_when(r, emit_load(r, lanes->mask, at));
  ValueId offset = lanes->offsets     ? emit_load(r, lanes->offsets, at)
                   : lanes->is_packed ? nest.carried.at[0]
                                      : at.at[0];
  ValueId lane = access_lane(r, lanes, offset, elem_of(r, x), stores ? emit_load(r, x, at) : 0);
  if (!stores)
    emit_store(r, vector, lane, at);
  IdVec next =
      lanes->is_packed ? ids_repeated(r, emit_sum(r, offset, emit_index(r, 1)), 1) : NO_IDS;
  emit_end_loops(r, &nest, emit_end_when(r, branch, next, nest.carried));
  return stores ? 0 : EMIT(r, OP_TO_TENSOR, vector);
}

// The operands are the array, its indices, any offsets, the mask and the vector. In an output,
// offsets count on from row to row, as the vectorizer expects.
static void read_masked_access(Reader *r) {
  ValueId array = mlir_operand(r, 0), outer_mask = mlir_take_mask(r);
  uint32_t rank = rank_of(r, array), is_scattered = (r->detail & SCATTERED) != 0;
  Lanes lanes = {.indices = mlir_operands(r, 1, rank), .is_packed = r->detail & PACKED};
  lanes.offsets = is_scattered ? mlir_operand(r, 1 + rank) : 0;
  lanes.mask = emit_both(r, mlir_operand(r, 1 + rank + is_scattered), outer_mask);
  if (r->is_source) {
    lanes.buffer = array;
  } else {
    array = type_of(r, array)->kind == TYPE_BUFFER ? array : EMIT(r, OP_TO_BUFFER, array);
    lanes.address = emit_address(r, array, lanes.indices);
  }
  ValueId x =
      mlir_access_lanes(r, &lanes, mlir_operand(r, 2 + rank + is_scattered), r->detail & STORES);
  if (x && outer_mask && r->passthru)
    x = EMIT(r, OP_SELECT, outer_mask, x, r->passthru);
  mlir_give_all(r, x ? IDS(x) : NO_IDS);
}

const KnownOp mlir_vector_memory_ops[] = {
    {"vector.transfer_read", read_transfer_read, 0},
    {"vector.transfer_write", read_transfer_write, 0},
    {"vector.load", read_load, 0},
    {"vector.store", read_store, 0},
    {"vector.maskedload", read_masked_access, 0},
    {"vector.maskedstore", read_masked_access, STORES},
    {"vector.gather", read_masked_access, SCATTERED},
    {"vector.scatter", read_masked_access, SCATTERED | STORES},
    {"vector.expandload", read_masked_access, PACKED},
    {"vector.compressstore", read_masked_access, PACKED | STORES},
    {0},
};
