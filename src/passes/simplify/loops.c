// The rules of simplify for the values that branches and loops pass along, and for while.
#include "src/ir/clone.h"
#include "src/passes/shared/flow.h"
#include "src/passes/simplify/simplify.h"

enum { MAX_DUPLICATE_DISTANCE = 16, MAX_MOVED_ARM_OPS = 64, MAX_PROMPT_USES = 32 };

// A value that a while's first region passes on unchanged, seen from the second; else the value.
static ValueId before_forwarding(const Flow *flow, ValueId value) {
  const Module *m = flow->m;
  const Op *op = ir_op(m, flow->op);
  if (op->kind != OP_WHILE || value_op(m, value) || value_region(m, value) != op->regions[1])
    return value;
  return region_terminator(m, op->regions[0])->operands[1 + value_index(m, value)];
}

// The value from outside the op that the slot always holds, or 0.
static ValueId constant_input(const Flow *flow, uint32_t slot) {
  ValueId first = flow_input(flow, 0, slot);
  if (ir_region(flow->m, value_region(flow->m, first))->owner == flow->op)
    return 0;
  for (uint32_t source = 1; source < flow->source_count; source++) {
    ValueId input = before_forwarding(flow, flow_input(flow, source, slot));
    if (input != first && input != flow_param(flow, slot))
      return 0;
  }
  return first;
}

static bool same_inputs(const Flow *flow, uint32_t a, uint32_t b) {
  for (uint32_t source = 0; source < flow->source_count; source++)
    if (flow_input(flow, source, a) != flow_input(flow, source, b))
      return false;
  return true;
}

// In a nest of loops that all pass one value down, its uses would be handed outward once for each
// level. So a parameter with many waits, and only the result goes now, for the loop around to see.
static void postpone_slot(Rewriter *r, const Flow *flow, uint32_t slot, ValueId constant,
                          IdVec *postponed) {
  ValueId result = flow_result(flow, slot);
  if (result && value_use_count(r->m, result) && rewriter_begin(r, INVARIANT_CARRIED, flow->op))
    value_replace_uses(r->m, result, constant);
  if (!postponed->count || VEC_LAST(postponed) != flow->op)
    VEC_PUSH(r->scratch, postponed, flow->op);
}

// Whether it left the slot unused. An earlier slot that is to be dropped is no twin.
static bool bypass_slot(Rewriter *r, const Flow *flow, uint32_t slot, const bool *bypassed,
                        IdVec *postponed) {
  ValueId constant = constant_input(flow, slot);
  if (constant && postponed && flow->into &&
      value_use_count(r->m, flow_param(flow, slot)) > MAX_PROMPT_USES) {
    postpone_slot(r, flow, slot, constant, postponed);
    return false;
  }
  if (constant) {
    if (!rewriter_begin(r, flow->into ? INVARIANT_CARRIED : SAME_YIELD, flow->op))
      return false;
    flow_replace_uses(flow, slot, constant, constant);
    return true;
  }
  for (uint32_t twin = slot - min_u64(slot, MAX_DUPLICATE_DISTANCE); twin < slot; twin++)
    if (!bypassed[twin] && same_inputs(flow, twin, slot) &&
        rewriter_begin(r, DUPLICATE_SLOT, flow->op)) {
      flow_replace_uses(flow, slot, flow_param(flow, twin), flow_result(flow, twin));
      return true;
    }
  return false;
}

void simplify_flows(Rewriter *r, OpId id, IdVec *postponed) {
  Flow flows[2];
  uint32_t flow_count = flows_of(r->m, id, flows);
  for (const Flow *flow = flows; flow < flows + flow_count; flow++) {
    uint32_t width = flow_width(flow);
    bool *bypassed = ARENA_ARRAY(r->scratch, bool, width);
    IdVec unused = {0};
    for (uint32_t slot = 0; slot < width; slot++) {
      bypassed[slot] = bypass_slot(r, flow, slot, bypassed, postponed);
      if (bypassed[slot])
        VEC_PUSH(r->scratch, &unused, slot);
    }
    flow_drop_slots(r, flow, &unused);
  }
}

// The condition that a while passes on is true in its body and false after it.
static void fold_forwarded_condition(Rewriter *r, const Flow *exit, ValueId condition) {
  IdVec unused = {0};
  for (uint32_t slot = 0; slot < flow_width(exit); slot++)
    if (flow_input(exit, 0, slot) == condition && rewriter_begin(r, WHILE_CONDITION, exit->op)) {
      ValueId holds = simplify_build_splat(r->m, exit->op, ELEM_BOOL, true);
      ValueId fails = simplify_build_splat(r->m, exit->op, ELEM_BOOL, false);
      flow_replace_uses(exit, slot, holds, fails);
      rewriter_release(r, holds);
      rewriter_release(r, fails);
      VEC_PUSH(r->scratch, &unused, slot);
    }
  flow_drop_slots(r, exit, &unused);
}

// The copies of an if's arms, at the start of a while's body and after the while.
typedef struct MovedArms {
  const Flow *exit;
  RegionId header;
  Cloner in_body, after_loop;
} MovedArms;

// Passes on each value of the header that the region uses.
static void forward_captures(MovedArms *arms, RegionId region) {
  const Module *m = arms->exit->m;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      ValueId value = op->operands[i];
      if (value_region(m, value) != arms->header || cloner_value(&arms->in_body, value) != value)
        continue;
      uint32_t slot = flow_add_slot(arms->exit, &value);
      cloner_bind(&arms->in_body, value, flow_param(arms->exit, slot));
      cloner_bind(&arms->after_loop, value, flow_result(arms->exit, slot));
    }
    for (uint32_t i = 0; i < op->region_count; i++)
      forward_captures(arms, op->regions[i]);
  }
}

// If the header ends in an if on the loop's own condition, its first arm runs just before each trip
// of the body, and its second just before the loop ends. They move to those places.
static void move_header_if(Rewriter *r, const Flow *exit, const Op *test) {
  Module *m = r->m;
  OpId id = test->previous;
  if (!id || ir_op(m, id)->kind != OP_IF || ir_op(m, id)->operands[0] != test->operands[0])
    return;
  const Op *branch = ir_op(m, id);
  Extent extent = {0};
  if (!extent_add_region(m, branch->regions[0], MAX_MOVED_ARM_OPS, &extent) ||
      !extent_add_region(m, branch->regions[1], MAX_MOVED_ARM_OPS, &extent) ||
      !rewriter_begin(r, WHILE_IF, exit->op))
    return;

  MovedArms arms = {exit, test->parent, cloner_new(m, m, r->scratch), cloner_new(m, m, r->scratch)};
  forward_captures(&arms, branch->regions[0]);
  forward_captures(&arms, branch->regions[1]);
  Builder body_start = builder_at_start(m, exit->into), loop_end = builder_after(m, exit->op);
  clone_region_ops(&arms.in_body, &body_start, branch->regions[0]);
  clone_region_ops(&arms.after_loop, &loop_end, branch->regions[1]);

  const Op *taken = region_terminator(m, branch->regions[0]);
  const Op *skipped = region_terminator(m, branch->regions[1]);
  IdVec unused = {0};
  for (uint32_t slot = 0; slot < flow_width(exit); slot++) {
    ValueId input = flow_input(exit, 0, slot);
    if (value_op(m, input) != id)
      continue;
    uint32_t index = value_index(m, input);
    flow_replace_uses(exit, slot, cloner_value(&arms.in_body, taken->operands[index]),
                      cloner_value(&arms.after_loop, skipped->operands[index]));
    VEC_PUSH(r->scratch, &unused, slot);
  }
  flow_drop_slots(r, exit, &unused);
  op_erase(m, id);
}

void simplify_while(Rewriter *r, OpId id) {
  Flow flows[2];
  flows_of(r->m, id, flows);
  const Op *test = region_terminator(r->m, ir_op(r->m, id)->regions[0]);
  move_header_if(r, &flows[1], test);
  fold_forwarded_condition(r, &flows[1], test->operands[0]);
}
