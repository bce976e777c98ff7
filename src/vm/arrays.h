// Ops on arrays whose cells lie in row-major order. A scalar counts as an array of rank 0.
#ifndef VM_ARRAYS_H
#define VM_ARRAYS_H

#include "src/ir/ir.h"
#include "src/vm/kernels.h"

typedef struct ArrayOp {
  const Kernels *kernels;
  OpKind kind; // of the element-wise or array family, all_reduce, alloc, to_tensor or to_buffer
  const Attrs *attrs;
  const Type *result;
  const Type *const *types; // of the operands; for concat_list, of the items that it joins
  uint32_t operand_count;
} ArrayOp;

// `out` overlaps no operand, unless it is the tensor of an insert. Leaves stretched copies of
// operands in `scratch`.
void array_compute(Arena *scratch, const ArrayOp *op, const uint64_t *const *operands,
                   uint64_t *out);

// Copies a block between two strided layouts, in row-major order.
void array_copy_strided(uint64_t *to, const uint32_t *to_strides, const uint64_t *from,
                        const uint32_t *from_strides, const Shape *shape);
void array_gather(uint64_t *out, const Shape *shape, const uint64_t *from,
                  const uint32_t *from_strides);
// Fills `out`, of type `to`, with an array of type `from` that broadcasts to it.
void array_stretch(const Kernels *kernels, uint64_t *out, const Type *to, const uint64_t *cells,
                   const Type *from);

// An i64 offset, clamped to 0..most.
static inline uint32_t array_clamp(uint64_t offset, uint32_t most) {
  return (int64_t)offset < 0 ? 0 : (uint32_t)min_u64(offset, most);
}

#endif
