// The bufferization dialect.
#include "harness/targets/mlir/read/reader.h"

static void read_alloc_tensor(Reader *r) {
  IdVec copied = mlir_segment(r, 1);
  if (copied.count)
    mlir_give(r, copied.at[0]);
  else
    mlir_read_poison(r);
}

// Updates of a `writable` tensor may be made in its memref, or not.
static void read_to_tensor(Reader *r) {
  ValueId buffer = mlir_operand(r, 0);
  mlir_give(r, EMIT(r, OP_TO_TENSOR, buffer));
  if (r->is_source && mlir_has(r, "writable"))
    EMIT(r, OP_FILL, buffer, emit_poison(r, elem_of(r, buffer)));
}

// The buffer is the tensor's own, so a write to it would change the tensor for all who have that.
static void read_to_buffer(Reader *r) {
  ValueId buffer = mlir_allocate_copy(r, OP_ALLOC, mlir_result_type(r), mlir_operand(r, 0));
  const MlirValue *tensor = r->op->operands.at[0];
  if (r->is_source || mlir_has(r, "read_only") || !tensor->op || tensor->use_count > 1)
    EMIT(r, OP_PROTECT, buffer);
  mlir_give(r, buffer);
}

// A clone may be the memref itself, so a write to either is undefined. Deallocation clones what a
// function returns though, whatever its callers do with it.
static void read_clone(Reader *r) {
  ValueId original = mlir_operand(r, 0);
  ValueId clone = mlir_allocate_copy(r, OP_MALLOC, mlir_result_type(r), original);
  if (r->is_source) {
    EMIT(r, OP_PROTECT, original);
    EMIT(r, OP_PROTECT, clone);
  }
  mlir_give(r, clone);
}

static void read_materialize(Reader *r) {
  ValueId source = mlir_operand(r, 0), target = mlir_operand(r, 1);
  emit_assume_sizes(r, source, emit_sizes(r, target));
  if (r->op->results.count)
    mlir_give(r, source);
  else
    EMIT(r, OP_COPY_INTO, target, source);
}

// Frees each allocation, if one of its memrefs has a true condition and none is retained. Each
// result tells whether a retained memref has taken over such an allocation.
static void read_dealloc(Reader *r) {
  IdVec buffers = mlir_segment(r, 0), retained = mlir_segment(r, 2);
  IdVec conditions = ids_part(r, mlir_segment(r, 1), 0, buffers.count);
  IdVec owned = ids_repeated(r, emit_integer(r, ELEM_BOOL, 0), retained.count);
  for (uint32_t k = 0; k < retained.count; k++)
    retained.at[k] = EMIT(r, OP_ORIGIN, retained.at[k]);
  for (uint32_t i = 0; i < buffers.count && retained.count; i++) {
    ValueId origin = EMIT(r, OP_ORIGIN, buffers.at[i]), condition = conditions.at[i];
    for (uint32_t k = 0; k < retained.count; k++) {
      ValueId same = EMIT(r, OP_EQ, origin, retained.at[k]);
      owned.at[k] = EMIT(r, OP_OR, owned.at[k], emit_both(r, same, condition));
      conditions.at[i] = emit_both(r, conditions.at[i], EMIT(r, OP_NOT, same));
    }
  }
  mlir_free_each_once(r, buffers, conditions);
  mlir_give_all(r, owned);
}

const KnownOp mlir_bufferization_ops[] = {
    {"bufferization.alloc_tensor", read_alloc_tensor, 0},
    {"bufferization.dealloc_tensor", mlir_read_nothing, 0},
    {"bufferization.to_tensor", read_to_tensor, 0},
    {"bufferization.to_memref", read_to_buffer, 0},
    {"bufferization.to_buffer", read_to_buffer, 0},
    {"bufferization.clone", read_clone, 0},
    {"bufferization.materialize_in_destination", read_materialize, 0},
    {"bufferization.dealloc", read_dealloc, 0},
    {0},
};
