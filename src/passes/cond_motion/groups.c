// The part of a plan that both directions of cond-motion share.
#include "src/passes/cond_motion/motion.h"

uint32_t motion_add_member(Conditional *c, MotionPlan *plan, const Op *op, MotionRewrite rewrite) {
  uint32_t member = plan->groups.count;
  bool computes = op->kind != OP_CONST && op->kind != OP_TUPLE && op->kind != OP_PROJECT;
  VEC_PUSH(c->r->scratch, &plan->groups, (MotionGroup){member, 0, 1, rewrite, computes, false});
  return member;
}

MotionGroup *motion_group(MotionPlan *plan, uint32_t member) {
  MotionGroup *groups = plan->groups.at;
  while (groups[member].leader != member) {
    groups[member].leader = groups[groups[member].leader].leader;
    member = groups[member].leader;
  }
  return &groups[member];
}

void motion_connect(MotionPlan *plan, uint32_t a, uint32_t b) {
  MotionGroup *kept = motion_group(plan, a), *joined = motion_group(plan, b);
  if (kept == joined)
    return;
  joined->leader = kept->leader;
  kept->pull += joined->pull;
  kept->size += joined->size;
  kept->rewrite = (MotionRewrite)max_u64(kept->rewrite, joined->rewrite);
  kept->computes |= joined->computes;
}

void motion_weigh(Conditional *c, MotionPlan *plan, int32_t price) {
  for (uint32_t member = 0; member < plan->groups.count; member++) {
    MotionGroup *group = &plan->groups.at[member];
    int32_t benefit = model_benefit(&c->model, group->pull - price);
    group->moves = group->leader == member && group->computes && benefit >= 0;
    plan->benefit += group->moves ? benefit : 0;
    plan->moves |= group->moves;
  }
}

void motion_grant(Conditional *c, MotionPlan *plan, uint32_t copies_per_op) {
  for (uint32_t member = 0; member < plan->groups.count; member++) {
    MotionGroup *group = &plan->groups.at[member];
    group->moves = group->moves && rewriter_begin_copying(c->r, group->rewrite, c->flow.op,
                                                          (uint64_t)group->size * copies_per_op);
  }
}

bool motion_reads_memory(const Module *m, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count && kind_has(op->kind, TRAIT_READS); i++)
    if (type_kind_is_mutable(value_type(m, op->operands[i])->kind))
      return true;
  return false;
}

uint64_t motion_layout_of(const Module *m, ValueId value) {
  const Op *copy = value_op_if(m, value, OP_COPY);
  return copy ? copy->attrs.layout : 0;
}
