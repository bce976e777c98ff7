// Changing a program. Every change goes through these functions or build.h, which keep the use
// lists and Module.edit_count right. The program may be invalid between the steps of a rewrite.
#ifndef IR_EDIT_H
#define IR_EDIT_H

#include "src/ir/build.h"

void op_set_operand(Module *m, OpId op, uint32_t index, ValueId value);
void op_add_operand(Module *m, OpId op, ValueId value);
// Replaces all the operands. `operands` may point into the op's own.
void op_set_operands(Module *m, OpId op, const ValueId *operands, uint32_t count);
ValueId op_add_result(Module *m, OpId op, TypeId type);
RegionId op_add_region(Module *m, OpId op);
// `attrs` may be NULL for none.
void op_set_kind(Module *m, OpId op, OpKind kind, const Attrs *attrs);
void op_swap_regions(Module *m, OpId op, uint32_t a, uint32_t b);

// `drop` has a flag for each operand, result, region or parameter. The rest keep their order.
void op_drop_operands(Module *m, OpId op, const bool *drop);
void op_drop_results(Module *m, OpId op, const bool *drop);
void op_drop_regions(Module *m, OpId op, const bool *drop);
void region_drop_params(Module *m, RegionId region, const bool *drop);

void value_replace_uses(Module *m, ValueId old_value, ValueId new_value);
void value_set_type(Module *m, ValueId value, TypeId type);

// Removes the op with all that is inside it. Its fields, `previous` and `next` included, stay
// readable. Uses of its results that remain are errors for the verifier.
void op_erase(Module *m, OpId op);
// Replaces the uses of each result by the matching value, and erases the op.
void op_replace(Module *m, OpId op, const ValueId *values);
void op_move(const Builder *to, OpId op);
// Replaces the op by the ops of one of its regions. The parameters become `arguments`, and the
// results become what the region yields.
void op_replace_by_region(Module *m, OpId op, RegionId region, const ValueId *arguments);
// Only the moving of that: the region keeps its terminator, and the op stays.
void region_empty_before(Module *m, RegionId region, OpId op, const ValueId *arguments);

void func_set_results(Module *m, FuncId func, const TypeId *types, uint32_t count);
void func_set_opaque(Module *m, FuncId func, bool opaque);
void func_erase(Module *m, FuncId func);

#endif
