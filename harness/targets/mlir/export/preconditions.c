// What a view of memory needs in MLIR and not in our IR: positive strides, and a start at a whole
// element. The generator keeps to both, but a reduction or a mutation may not.
#include "harness/targets/mlir/export/export.h"

#include "harness/targets/mlir/export/parts.h"
#include "src/ir/clone.h"

static void require(const Builder *b, OpKind comparison, ValueId x) {
  ValueId holds = build_binary(b, comparison, x, build_const(b, value_type_id(b->module, x), 0));
  build_op(b, &(OpSpec){.kind = OP_ASSUME,
                        .operands = &holds,
                        .operand_count = 1,
                        .attrs.hazard = HAZARD_INDEX_PRECONDITION});
}

static void guard_access(Module *m, OpId id, const Op *root) {
  const Op *op = ir_op(m, id);
  Builder b = builder_before(m, id);
  TypeId index = value_type_id(m, op->operands[0]);
  const Type *type = value_type(m, op->result_count ? op->results[0] : op->operands[1]);
  ValueId origin = build_value(&b, OP_ORIGIN, index, root->operands, 1, NULL);
  ValueId offset = build_binary(&b, OP_SUB, op->operands[0], origin);
  require(&b, OP_GE, offset);
  require(&b, OP_EQ,
          build_binary(&b, OP_REM, offset, build_const(&b, index, elem_bytes(type->elem))));
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    require(&b, OP_GT, op->operands[1 + axis]);
}

const Module *mlir_with_preconditions(Arena *arena, const Module *m) {
  Module *copy = NULL;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    const Op *root =
        op->parent && op_reaches_address(op) ? mlir_address_root(m, op->operands[0]) : NULL;
    if (!root)
      continue;
    copy = copy ? copy : module_copy(arena, m);
    guard_access(copy, id, root);
  }
  return copy ? copy : m;
}
