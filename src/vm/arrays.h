// Ops on arrays, for several lanes at once. Each operand and the result are packed (see layout.h),
// with one array for each lane. A scalar counts as an array of rank 0.
#ifndef VM_ARRAYS_H
#define VM_ARRAYS_H

#include "src/ir/ir.h"
#include "src/vm/kernels.h"
#include "src/vm/layout.h"

typedef struct ArrayOp {
  const Kernels *kernels;
  OpKind kind; // of the element-wise or array family, all_reduce, alloc, to_tensor or to_buffer
  const Attrs *attrs;
  const Type *result;
  const Type *const *types; // of the operands; for concat_list, of the items that it joins
  uint32_t operand_count, lane_count;
} ArrayOp;

// `out` overlaps no operand. Leaves copies of operands in `scratch`.
void array_compute(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                   uint64_t *out);

// An extract or insert on tensors that lie anywhere: at `starts` in `cells`. Operand 0 is not read.
// `block` is the result of an extract, and NULL for an insert, which changes the tensors in place.
void array_access_block(const ArrayOp *op, const uint64_t *const *operands, uint64_t *cells,
                        uint32_t *starts, uint64_t *block);

// Fills `out` with arrays of type `to`, from as many of a type that broadcasts to it.
void array_stretch(uint64_t *out, const Type *to, const uint64_t *cells, const Type *from,
                   uint32_t lane_count);

// An i64 offset, clamped to 0..most.
static inline uint32_t array_clamp(uint64_t offset, uint32_t most) {
  return (uint32_t)min_u64((int64_t)offset < 0 ? 0 : offset, most);
}

#endif
