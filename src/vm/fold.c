#include "src/vm/fold.h"

#include "src/vm/arrays.h"

void vm_fold(Arena *scratch, const Module *m, const Op *op, const uint64_t *const *operands,
             uint64_t *result) {
  ArenaMark mark = arena_mark(scratch);
  const Type **types = ARENA_ARRAY(scratch, const Type *, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    types[i] = value_type(m, op->operands[i]);
  ArrayOp array_op = {.kernels = kernels_best(1),
                      .kind = op->kind,
                      .attrs = &op->attrs,
                      .result = value_type(m, op->results[0]),
                      .types = types,
                      .operand_count = op->operand_count,
                      .lane_count = 1};
  array_compute(scratch, &array_op, operands, result);
  arena_release(scratch, mark);
}
