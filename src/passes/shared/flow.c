#include "src/passes/shared/flow.h"

uint32_t flows_of(Module *m, OpId id, Flow flows[2]) {
  const Op *op = ir_op(m, id);
  if (kind_has(op->kind, TRAIT_BRANCH)) {
    flows[0] = (Flow){.m = m, .op = id, .source_count = op->region_count, .gives_results = true};
    return 1;
  }
  if (!kind_has(op->kind, TRAIT_LOOP))
    return 0;
  RegionId first = op->regions[0];
  OpId first_yield = ir_region(m, first)->last;
  if (op->kind == OP_FOR) {
    flows[0] = (Flow){m, id, 2, {{id, 3}, {first_yield, 0}}, first, 1, true};
    return 1;
  }
  RegionId body = op->regions[1];
  flows[0] = (Flow){m, id, 2, {{id, 0}, {ir_region(m, body)->last, 0}}, first, 0, false};
  flows[1] = (Flow){m, id, 1, {{first_yield, 1}}, body, 0, true};
  return 2;
}

uint32_t flow_add_slot(const Flow *flow, const ValueId *inputs) {
  uint32_t slot = flow_width(flow);
  TypeId type = value_type_id(flow->m, inputs[0]);
  for (uint32_t source = 0; source < flow->source_count; source++)
    op_add_operand(flow->m, flow_source(flow, source).op, inputs[source]);
  if (flow->into)
    region_add_param(flow->m, flow->into, type);
  if (flow->gives_results)
    op_add_result(flow->m, flow->op, type);
  return slot;
}

void flow_replace_uses(const Flow *flow, uint32_t slot, ValueId for_param, ValueId for_result) {
  if (flow->into)
    value_replace_uses(flow->m, flow_param(flow, slot), for_param);
  if (flow->gives_results)
    value_replace_uses(flow->m, flow_result(flow, slot), for_result);
}

void flow_drop_slots(Rewriter *r, const Flow *flow, const IdVec *slots) {
  enum { GREATEST_OFFSET = 3 };
  if (!slots->count)
    return;
  // Clear flags before the first slot stand for the bounds, counter or condition.
  bool *drop = ARENA_ZEROED(r->scratch, bool, GREATEST_OFFSET + flow_width(flow)) + GREATEST_OFFSET;
  for (uint32_t i = 0; i < slots->count; i++)
    drop[slots->at[i]] = true;
  for (uint32_t source = 0; source < flow->source_count; source++) {
    for (uint32_t i = 0; i < slots->count; i++)
      rewriter_release(r, flow_input(flow, source, slots->at[i]));
    FlowSource from = flow_source(flow, source);
    op_drop_operands(r->m, from.op, drop - from.offset);
  }
  if (flow->into)
    region_drop_params(r->m, flow->into, drop - flow->param_offset);
  if (flow->gives_results)
    op_drop_results(r->m, flow->op, drop);
}
