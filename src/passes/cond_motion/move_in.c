// Sinking the users of a conditional's results to the end of each of its arms.
#include "src/ir/clone.h"
#include "src/passes/cond_motion/motion.h"

#define NONE UINT32_MAX

enum { MAX_READ_DISTANCE = 16, MAX_SUNK_OPERANDS = 32 };

static uint32_t member_index(const InPlan *in, OpId op) {
  for (uint32_t member = 0; member < in->plan.groups.count; member++)
    if (in->members[member] == op)
      return member;
  return NONE;
}

// Whether the ends of the arms could have the value. A constant is copied there.
static bool is_available(const Conditional *c, const InPlan *in, ValueId value) {
  const Module *m = c->r->m;
  OpId id = value_op(m, value);
  return !id || ir_op(m, id)->parent != c->op->parent || !op_is_before(m, c->flow.op, id) ||
         ir_op(m, id)->kind == OP_CONST || member_index(in, id) != NONE;
}

static bool is_before_all_writes(const Conditional *c, OpId reader) {
  OpId id = c->op->next;
  for (uint32_t distance = 0; distance < MAX_READ_DISTANCE && id != reader; distance++) {
    if (op_might_write(ir_op(c->r->m, id)))
      return false;
    id = ir_op(c->r->m, id)->next;
  }
  return id == reader;
}

static bool is_result_tuple(const Module *m, const Op *op) {
  const Op *last = region_terminator(m, op->parent);
  for (uint32_t i = 0; op->kind == OP_TUPLE && last->kind == OP_RETURN && i < last->operand_count;
       i++)
    if (last->operands[i] == op->results[0])
      return true;
  return false;
}

static bool can_move(const Conditional *c, const InPlan *in, OpId id) {
  const Module *m = c->r->m;
  const Op *op = ir_op(m, id);
  if (op->parent != c->op->parent || !op_only_computes(op) ||
      kind_has(op->kind, TRAIT_CONVERGENT) || op->operand_count > MAX_SUNK_OPERANDS ||
      member_index(in, id) != NONE || is_result_tuple(m, op))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_available(c, in, op->operands[i]))
      return false;
  return !motion_reads_memory(m, op) || is_before_all_writes(c, id);
}

static void add_users(Conditional *c, InPlan *in, ValueId value) {
  const Module *m = c->r->m;
  FOR_USES(use, m, value) {
    OpId id = use_op(m, use);
    const Op *op = ir_op(m, id);
    if (in->plan.groups.count == MAX_SUNK_OPS)
      return;
    if (can_move(c, in, id) && model_worth_moving(&c->model, op)) {
      MotionRewrite rewrite = motion_reads_memory(m, op) ? MOVE_IN_READ : MOVE_IN;
      in->members[motion_add_member(c, &in->plan, op, rewrite)] = id;
    }
  }
}

// The value in an arm that a result, or a projection of one that moves, stands for; else 0.
static ValueId value_inside(const Conditional *c, const InPlan *in, uint32_t arm, ValueId value) {
  const Module *m = c->r->m;
  if (value_op(m, value) == c->flow.op)
    return motion_yielded(c, arm, value_index(m, value));
  const Op *project = value_op_if(m, value, OP_PROJECT);
  if (!project || member_index(in, value_op(m, value)) == NONE)
    return 0;
  ValueId whole = value_inside(c, in, arm, project->operands[0]);
  const Op *tuple = whole ? value_op_if(m, whole, OP_TUPLE) : NULL;
  return tuple ? tuple->operands[project->attrs.index] : 0;
}

// Two copies in a row become one, or none if layouts count and the second undoes the first.
static bool copies_fold(const Conditional *c, const Op *first, const Op *second) {
  return first->kind == OP_COPY && second->kind == OP_COPY &&
         (!c->layout_sensitive ||
          motion_layout_of(c->r->m, first->operands[0]) == second->attrs.layout);
}

static void add_pull_from_arms(Conditional *c, InPlan *in, uint32_t member, ValueId operand) {
  const Op *op = ir_op(c->r->m, in->members[member]);
  MotionGroup *group = motion_group(&in->plan, member);
  int32_t hardest = 0;
  for (uint32_t arm = 0; arm < c->op->region_count; arm++) {
    ValueId inside = value_inside(c, in, arm, operand);
    const Op *producer = inside ? motion_op_in_arm(c, arm, inside) : NULL;
    if (!producer)
      continue;
    hardest = (int32_t)max_u64(hardest, model_reuse(&c->model, inside, op));
    if (copies_fold(c, producer, op)) {
      group->pull += FULL_REUSE;
      group->rewrite = MOVE_IN_COPY;
    }
  }
  group->pull += hardest;
}

// A value with several users would have to be computed for each to be reused, so they do not pull.
static int32_t pull_from_outside(Conditional *c, const InPlan *in, ValueId result) {
  const Module *m = c->r->m;
  if (value_use_count(m, result) != 1)
    return 0;
  OpId user = use_op(m, m->values.at[result].first_use);
  return member_index(in, user) == NONE ? model_reuse(&c->model, result, ir_op(m, user)) : 0;
}

void motion_plan_in(Conditional *c, InPlan *in) {
  const Module *m = c->r->m;
  in->plan = (MotionPlan){0};
  for (uint32_t slot = 0; slot < c->op->result_count; slot++)
    add_users(c, in, c->op->results[slot]);
  for (uint32_t member = 0; member < in->plan.groups.count; member++)
    add_users(c, in, ir_op(m, in->members[member])->results[0]);

  for (uint32_t member = 0; member < in->plan.groups.count; member++) {
    const Op *op = ir_op(m, in->members[member]);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      uint32_t producer = member_index(in, value_op(m, op->operands[i]));
      if (producer != NONE)
        motion_connect(&in->plan, producer, member);
      add_pull_from_arms(c, in, member, op->operands[i]);
    }
    motion_group(&in->plan, member)->pull -= pull_from_outside(c, in, op->results[0]);
  }
  motion_weigh(c, &in->plan, 1); // sinking copies code, so a draw is not enough
}

// Stores the copy of each op's result at copies[op * arm count + arm].
static void copy_into_arm(Conditional *c, const IdVec *ops, uint32_t arm, ValueId *copies) {
  Module *m = c->r->m;
  Cloner cloner = cloner_new(m, m, c->r->scratch);
  Builder at = builder_before(m, ir_region(m, c->op->regions[arm])->last);
  for (uint32_t n = 0; n < ops->count; n++) {
    const Op *op = ir_op(m, ops->at[n]);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      ValueId operand = op->operands[i];
      OpId producer = value_op(m, operand);
      if (producer == c->flow.op)
        cloner_bind(&cloner, operand, flow_input(&c->flow, arm, value_index(m, operand)));
      else if (value_op_if(m, operand, OP_CONST) && ir_op(m, producer)->parent == c->op->parent &&
               op_is_before(m, c->flow.op, producer) && cloner_value(&cloner, operand) == operand)
        clone_op(&cloner, &at, producer);
    }
    copies[n * c->op->region_count + arm] =
        ir_op(m, clone_op(&cloner, &at, ops->at[n]))->results[0];
  }
}

void motion_move_in(Conditional *c, InPlan *in) {
  Rewriter *r = c->r;
  uint32_t arm_count = c->op->region_count;
  motion_grant(c, &in->plan, arm_count - 1);
  IdVec ops = {0};
  for (uint32_t member = 0; member < in->plan.groups.count; member++)
    if (motion_group(&in->plan, member)->moves)
      VEC_PUSH(r->scratch, &ops, in->members[member]);
  ValueId *copies = ARENA_ARRAY(r->scratch, ValueId, (size_t)ops.count * arm_count);
  for (uint32_t arm = 0; arm < arm_count; arm++)
    copy_into_arm(c, &ops, arm, copies);
  // Users go first, so only what is used beyond the group gets a slot.
  for (uint32_t n = ops.count; n--;) {
    ValueId result = ir_op(r->m, ops.at[n])->results[0];
    if (value_use_count(r->m, result))
      value_replace_uses(r->m, result,
                         flow_result(&c->flow, flow_add_slot(&c->flow, copies + n * arm_count)));
    rewriter_erase(r, ops.at[n]);
  }
}
