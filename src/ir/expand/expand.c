#include "src/ir/expand/expand.h"

#include "src/ir/clone.h"
#include "src/ir/expand/expander.h"

static ValueId (*const expansions[OP_KIND_COUNT])(Expander *e) = {
#define COMPOSITE(id, ...) [OP_##id] = expand_##id,
#include "src/ir/composite_ops.def"
};

// An op that changes nothing, but gives poison for what the flags rule out.
static ValueId promise_finite(Expander *e, ValueId x) {
  Flags flags = e->op->attrs.flags & (FLAG_NNAN | FLAG_NINF);
  if (!flags || !elem_is_float(ex_elem(e, x)))
    return x;
  return build_value(&e->b, OP_CONVERT, value_type_id(e->m, x), &x, 1, &(Attrs){.flags = flags});
}

void op_expand(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  TypeId type = value_type_id(m, op->results[0]);
  Expander e = {m, builder_before(m, id), op, ir_type(m, type)};
  for (uint32_t i = 0; i < op->operand_count; i++)
    op_set_operand(m, id, i, promise_finite(&e, op->operands[i]));
  ValueId result = promise_finite(&e, expansions[op->kind](&e));
  if (value_type_id(m, result) != type)
    result = build_value(&e.b, OP_CAST, type, &result, 1, NULL);
  op_replace(m, id, &result);
}

static bool is_live_composite(const Module *m, OpId id) {
  return kind_is_composite(ir_op(m, id)->kind) && !op_is_erased(m, id);
}

void module_expand(Module *m, bool (*keeps)(const Module *m, const Op *op)) {
  // The ops of an expansion get later ids, so the loop comes to them too.
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (is_live_composite(m, id) && !(keeps && keeps(m, ir_op(m, id))))
      op_expand(m, id);
}

const Module *module_expanded(Arena *arena, const Module *m) {
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    if (is_live_composite(m, id)) {
      Module *copy = module_copy(arena, m);
      module_expand(copy, NULL);
      return copy;
    }
  }
  return m;
}
