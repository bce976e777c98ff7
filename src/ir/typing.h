// The operand and result rules of ops that have no regions and at most one result.
#ifndef IR_TYPING_H
#define IR_TYPING_H

#include "src/ir/ir.h"

typedef struct Typing {
  const char *error; // what the op needs and lacks, or NULL
  TypeId result;     // 0 if the op has no result
} Typing;

// Checks operands and attributes against the rule of a kind that is plain. `declared` is
// the result's type, or 0 if it is not known; only ops such as convert, reshape and alloc, whose
// operands leave it open, look at it.
Typing op_result_type(Module *m, OpKind kind, const ValueId *operands, uint32_t operand_count,
                      const Attrs *attrs, TypeId declared);

#endif
