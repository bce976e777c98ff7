#include "src/passes/shared/expand.h"

#include "src/ir/clone.h"

void expand_region(Rewriter *r, const Builder *at, RegionId region, const ValueId *arguments,
                   ValueId *yielded) {
  ArenaMark mark = arena_mark(r->scratch);
  Cloner cloner = cloner_new(r->m, r->m, r->scratch);
  const Region *original = ir_region(r->m, region);
  for (uint32_t i = 0; i < original->param_count; i++)
    cloner_bind(&cloner, original->params[i], arguments[i]);
  clone_region_ops(&cloner, at, region);
  const Op *yield = region_terminator(r->m, region);
  for (uint32_t i = 0; i < yield->operand_count; i++)
    yielded[i] = cloner_value(&cloner, yield->operands[i]);
  arena_release(r->scratch, mark);
}

void expand_call(Rewriter *r, OpId call, RegionId body) {
  const Op *op = ir_op(r->m, call);
  ValueId *results = ARENA_ARRAY(r->scratch, ValueId, op->result_count);
  Builder at = builder_before(r->m, call);
  // An apply's first operand is the closure, which is also the first parameter of its body.
  expand_region(r, &at, body, op->operands, results);
  op_replace(r->m, call, results);
}
