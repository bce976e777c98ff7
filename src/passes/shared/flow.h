// The values that a branch or loop passes along, seen in one way for all of them.
//
// A flow is a row of slots. Each slot is filled by one operand of each of its sources (the op
// itself, or a yield), and is received by a region's parameter, a result of the op, or both.
#ifndef PASSES_SHARED_FLOW_H
#define PASSES_SHARED_FLOW_H

#include "src/passes/shared/rewriter.h"

// An op whose operands, from `offset` on, fill the slots.
typedef struct FlowSource {
  OpId op;
  uint32_t offset;
} FlowSource;

typedef struct Flow {
  Module *m;
  OpId op;
  uint32_t source_count;
  FlowSource loop_sources[2]; // a branch has the yields of its arms instead
  RegionId into;              // the region that receives the slots as parameters, or 0
  uint32_t param_offset;
  bool gives_results;
} Flow;

// One for a branch or a `for`. Two for a `while`: into its first region, and out of that.
uint32_t flows_of(Module *m, OpId id, Flow flows[2]);

static inline FlowSource flow_source(const Flow *flow, uint32_t source) {
  if (flow->into)
    return flow->loop_sources[source];
  return (FlowSource){ir_region(flow->m, ir_op(flow->m, flow->op)->regions[source])->last, 0};
}

static inline uint32_t flow_width(const Flow *flow) {
  FlowSource first = flow_source(flow, 0);
  return ir_op(flow->m, first.op)->operand_count - first.offset;
}

static inline ValueId flow_input(const Flow *flow, uint32_t source, uint32_t slot) {
  FlowSource from = flow_source(flow, source);
  return ir_op(flow->m, from.op)->operands[from.offset + slot];
}

// These two give 0 if the flow has none.
static inline ValueId flow_param(const Flow *flow, uint32_t slot) {
  return flow->into ? ir_region(flow->m, flow->into)->params[flow->param_offset + slot] : 0;
}
static inline ValueId flow_result(const Flow *flow, uint32_t slot) {
  return flow->gives_results ? ir_op(flow->m, flow->op)->results[slot] : 0;
}

// `inputs` has a value for each source. Returns the new slot.
uint32_t flow_add_slot(const Flow *flow, const ValueId *inputs);
// Gives the uses of the slot's parameter and result to these values.
void flow_replace_uses(const Flow *flow, uint32_t slot, ValueId for_param, ValueId for_result);
// Drops the listed slots, whose parameters and results are unused, and releases their inputs.
void flow_drop_slots(Rewriter *r, const Flow *flow, const IdVec *slots);

#endif
