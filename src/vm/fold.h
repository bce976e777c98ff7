// The VM's kernels, offered to the constant folder.
#ifndef VM_FOLD_H
#define VM_FOLD_H

#include "src/ir/ir.h"

// Computes an op whose operands and result are all scalars or tensors: one of the element-wise or
// array family, or all_reduce. `operands` has the row-major cells of each operand, and `result` has
// room for the result's. Leaves nothing in `scratch`.
void vm_fold(Arena *scratch, const Module *m, const Op *op, const uint64_t *const *operands,
             uint64_t *result);

#endif
