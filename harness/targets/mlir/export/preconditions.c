// What a view of memory needs in MLIR and not in our IR: positive strides, a start at a whole
// element, and no two elements in one place. Run-time sizes, a reduction or a mutation may break
// them. And what TOSA leaves open: a signed sum that overflows, and the order of a sum of floats.
#include "harness/targets/mlir/export/export.h"

#include "harness/targets/mlir/export/parts.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"

static void assume(const Builder *b, ValueId holds) {
  build_op(b, &(OpSpec){.kind = OP_ASSUME,
                        .operands = &holds,
                        .operand_count = 1,
                        .attrs.hazard = HAZARD_INDEX_PRECONDITION});
}

static ValueId compared(const Builder *b, OpKind comparison, ValueId x, uint64_t number) {
  return build_binary(b, comparison, x, build_const(b, value_type_id(b->module, x), number));
}

// Whether one step along the outer axis passes all of the inner one.
static ValueId nests(const Builder *b, ValueId view, uint32_t inner, uint32_t outer) {
  ValueId size = build_value(b, OP_DIM, ELEM_I64, &view, 1, &(Attrs){.axis = inner});
  ValueId stride = build_value(b, OP_STRIDE, ELEM_I64, &view, 1, &(Attrs){.axis = inner});
  ValueId step = build_value(b, OP_STRIDE, ELEM_I64, &view, 1, &(Attrs){.axis = outer});
  ValueId passes = build_binary(b, OP_GE, step, build_binary(b, OP_MUL, size, stride));
  return build_binary(b, OP_OR, passes, compared(b, OP_LE, size, 1));
}

static void guard_overlap(const Builder *b, ValueId view, uint32_t rank) {
  for (uint32_t i = 0; i < rank; i++)
    for (uint32_t k = 0; k < i; k++) {
      ValueId one_way = nests(b, view, i, k);
      assume(b, build_binary(b, OP_OR, one_way, nests(b, view, k, i)));
    }
}

static void guard_access(Module *m, OpId id, const Op *root) {
  const Op *op = ir_op(m, id);
  Builder b = builder_before(m, id);
  TypeId index = value_type_id(m, op->operands[0]);
  const Type *type = value_type(m, op->result_count ? op->results[0] : op->operands[1]);
  ValueId origin = build_value(&b, OP_ORIGIN, index, root->operands, 1, NULL);
  ValueId offset = build_binary(&b, OP_SUB, op->operands[0], origin);
  assume(&b, compared(&b, OP_GE, offset, 0));
  assume(&b,
         compared(&b, OP_EQ,
                  build_binary(&b, OP_REM, offset, build_const(&b, index, elem_bytes(type->elem))),
                  0));
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    assume(&b, compared(&b, OP_GT, op->operands[1 + axis], 0));
  b = builder_after(m, id);
  guard_overlap(&b, op->results[0], type->shape.rank);
}

const Module *mlir_with_preconditions(Arena *arena, const Module *m) {
  Module *copy = NULL;
  bool is_tosa = mlir_style(m) & SPELL_TOSA;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (is_tosa && op->parent && mlir_tosa_has_op(m, op) && mlir_tosa_flags(m, op)) {
      Attrs attrs = op->attrs;
      attrs.flags |= mlir_tosa_flags(m, op);
      copy = copy ? copy : module_copy(arena, m);
      op_set_kind(copy, id, op->kind, &attrs);
    }
    const Op *root =
        op->parent && op_reaches_address(op) ? mlir_address_root(m, op->operands[0]) : NULL;
    if (!root)
      continue;
    copy = copy ? copy : module_copy(arena, m);
    guard_access(copy, id, root);
  }
  return copy ? copy : m;
}
