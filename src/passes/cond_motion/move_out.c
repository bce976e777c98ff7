// Hoisting what all arms of a conditional end with.
//
// A column is one value from each arm, all in the same role. The search starts from the yielded
// columns and goes on to the operands of each column that can move. It counts the uses that it
// comes by, and a column moves only when those are all the uses of its values.
#include "src/passes/cond_motion/motion.h"

#define NONE UINT32_MAX

struct Column {
  ValueId *values;
  uint32_t uses_seen;
  uint32_t member; // NONE if it stays
  uint32_t slot;   // NONE if the arms do not yield it
  Column **operands;
  ValueId outside; // what stands for it after the conditional, or 0
};

static Column *column_for(Conditional *c, OutPlan *out, const ValueId *values) {
  size_t size = c->op->region_count * sizeof(ValueId);
  uint64_t key = 0;
  for (uint32_t arm = 0; arm < c->op->region_count; arm++)
    key = hash_add(key, values[arm]);
  for (;; key++) {
    uint64_t *entry = map_slot(c->r->scratch, &out->by_values, key);
    if (!*entry) {
      Column *column = ARENA_ARRAY(c->r->scratch, Column, 1);
      *column = (Column){arena_copy(c->r->scratch, values, size), 0, NONE, NONE, NULL, 0};
      VEC_PUSH(c->r->scratch, &out->columns, column);
      *entry = out->columns.count;
    }
    Column *found = out->columns.at[*entry - 1];
    if (memcmp(found->values, values, size) == 0)
      return found;
  }
}

static bool values_alike(const Conditional *c, ValueId a, ValueId b) {
  const Module *m = c->r->m;
  return value_type_id(m, a) == value_type_id(m, b) &&
         (!c->layout_sensitive || motion_layout_of(m, a) == motion_layout_of(m, b));
}

// The same op on operands of the same types. Neither a channel nor a layout affects a value.
static bool ops_identical(const Conditional *c, const Op *a, const Op *b) {
  if (a->kind != b->kind || a->operand_count != b->operand_count ||
      !values_alike(c, a->results[0], b->results[0]))
    return false;
  for (uint32_t i = 0; i < a->operand_count; i++)
    if (!values_alike(c, a->operands[i], b->operands[i]))
      return false;
  if (a->kind == OP_ALL_REDUCE)
    return a->attrs.combine == b->attrs.combine;
  return a->kind == OP_COPY || op_attrs_equal(c->r->m, a, b);
}

static bool is_after_all_writes(Conditional *c, OutPlan *out, uint32_t arm, OpId op) {
  const Module *m = c->r->m;
  if (!out->last_writers) {
    out->last_writers = ARENA_ZEROED(c->r->scratch, OpId, c->op->region_count);
    for (uint32_t each = 0; each < c->op->region_count; each++)
      FOR_OPS(id, m, c->bodies[each])
        if (op_might_write(ir_op(m, id)))
          out->last_writers[each] = id;
  }
  return !out->last_writers[arm] || op_is_before(m, out->last_writers[arm], op);
}

static bool can_move(Conditional *c, OutPlan *out, const Column *column) {
  const Module *m = c->r->m;
  const Op *first = motion_op_in_arm(c, 0, column->values[0]);
  if (!first || !op_only_computes(first))
    return false;
  for (uint32_t arm = 0; arm < c->op->region_count; arm++) {
    ValueId value = column->values[arm];
    const Op *op = motion_op_in_arm(c, arm, value);
    if (!op || value_use_count(m, value) != column->uses_seen ||
        (arm && !ops_identical(c, first, op)))
      return false;
    if (motion_reads_memory(m, op) && !is_after_all_writes(c, out, arm, value_op(m, value)))
      return false;
  }
  return true;
}

static MotionRewrite rewrite_for(const Module *m, const Op *op) {
  if (op->kind == OP_ALL_REDUCE)
    return MOVE_OUT_ALL_REDUCE;
  if (motion_reads_memory(m, op))
    return MOVE_OUT_READ;
  return op->kind == OP_TUPLE ? MOVE_OUT_TUPLE : MOVE_OUT;
}

static const Op *column_op(const Conditional *c, const Column *column, uint32_t arm) {
  return ir_op(c->r->m, value_op(c->r->m, column->values[arm]));
}

static Column *meet_use(Conditional *c, OutPlan *out, const ValueId *values) {
  Column *column = column_for(c, out, values);
  column->uses_seen++;
  if (can_move(c, out, column) && model_worth_moving(&c->model, column_op(c, column, 0))) {
    const Op *op = column_op(c, column, 0);
    column->member = motion_add_member(c, &out->plan, op, rewrite_for(c->r->m, op));
    VEC_PUSH(c->r->scratch, &out->members, column);
  }
  return column;
}

// The users after the conditional pull a member out. Those of a tuple pull at its items.
static int32_t pull_from_outside(Conditional *c, const Column *column) {
  const Module *m = c->r->m;
  const Op *op = column_op(c, column, 0);
  int64_t pull = 0;
  if (!column->outside || !value_use_count(m, column->outside))
    return 0;
  FOR_USES(use, m, column->outside) {
    const Op *user = ir_op(m, use_op(m, use));
    if (op->kind == OP_TUPLE && user->kind == OP_PROJECT)
      column->operands[user->attrs.index]->outside = user->results[0];
    else
      pull += model_reuse(&c->model, column->values[0], user);
  }
  return (int32_t)(pull / value_use_count(m, column->outside));
}

// The producers that stay hold it back, as hard as in the arm where they hold hardest.
static int32_t pull_from_inside(Conditional *c, const Column *column, const Column *operand) {
  int32_t pull = 0;
  for (uint32_t arm = 0; arm < c->op->region_count; arm++)
    if (motion_op_in_arm(c, arm, operand->values[arm]))
      pull = (int32_t)max_u64(
          pull, model_reuse(&c->model, operand->values[arm], column_op(c, column, arm)));
  return pull;
}

static void weigh_members(Conditional *c, OutPlan *out) {
  for (uint32_t member = 0; member < out->members.count; member++) {
    const Column *column = out->members.at[member];
    int32_t pull = pull_from_outside(c, column);
    for (uint32_t i = 0; i < column_op(c, column, 0)->operand_count; i++)
      if (column->operands[i]->member == NONE)
        pull -= pull_from_inside(c, column, column->operands[i]);
      else
        motion_connect(&out->plan, member, column->operands[i]->member);
    motion_group(&out->plan, member)->pull += pull;
  }
  motion_weigh(c, &out->plan, 0);
}

void motion_plan_out(Conditional *c, OutPlan *out) {
  Arena *scratch = c->r->scratch;
  uint32_t arm_count = c->op->region_count;
  ValueId *values = ARENA_ARRAY(scratch, ValueId, arm_count);
  *out = (OutPlan){.yielded = ARENA_ARRAY(scratch, Column *, c->op->result_count)};
  for (uint32_t slot = 0; slot < c->op->result_count; slot++) {
    for (uint32_t arm = 0; arm < arm_count; arm++)
      values[arm] = motion_yielded(c, arm, slot);
    Column *column = out->yielded[slot] = meet_use(c, out, values);
    column->slot = slot;
    column->outside = c->op->results[slot];
  }
  for (uint32_t member = 0; member < out->members.count; member++) {
    Column *column = out->members.at[member];
    uint32_t operand_count = column_op(c, column, 0)->operand_count;
    column->operands = ARENA_ARRAY(scratch, Column *, operand_count);
    for (uint32_t i = 0; i < operand_count; i++) {
      for (uint32_t arm = 0; arm < arm_count; arm++)
        values[arm] = column_op(c, column, arm)->operands[i];
      column->operands[i] = meet_use(c, out, values);
    }
  }
  weigh_members(c, out);
}

static bool column_moves(OutPlan *out, const Column *column) {
  return column->member != NONE && motion_group(&out->plan, column->member)->moves;
}

// The value after the conditional of a column that stays. The arms yield it if they must.
static ValueId export_column(Conditional *c, Column *column) {
  bool is_one_outer_value = true;
  for (uint32_t arm = 1; arm < c->op->region_count; arm++)
    is_one_outer_value &= column->values[arm] == column->values[0];
  if (is_one_outer_value)
    return column->values[0];
  if (column->slot == NONE)
    column->slot = flow_add_slot(&c->flow, column->values);
  return flow_result(&c->flow, column->slot);
}

void motion_move_out(Conditional *c, OutPlan *out) {
  Rewriter *r = c->r;
  uint32_t old_width = c->op->result_count;
  motion_grant(c, &out->plan, 0);
  Builder at = builder_after(r->m, c->flow.op);
  for (uint32_t member = out->members.count; member--;) {
    Column *column = out->members.at[member];
    if (!column_moves(out, column))
      continue;
    const Op *op = column_op(c, column, 0);
    ValueId *operands = ARENA_ARRAY(r->scratch, ValueId, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      Column *operand = column->operands[i];
      operands[i] = operand->member == NONE ? export_column(c, operand) : operand->outside;
    }
    column->outside = build_value(&at, op->kind, value_type_id(r->m, op->results[0]), operands,
                                  op->operand_count, &op->attrs);
  }

  // The ops in the arms are released with these slots, and then swept up.
  IdVec unused = {0};
  for (uint32_t slot = 0; slot < old_width; slot++)
    if (column_moves(out, out->yielded[slot])) {
      flow_replace_uses(&c->flow, slot, 0, out->yielded[slot]->outside);
      VEC_PUSH(r->scratch, &unused, slot);
    }
  flow_drop_slots(r, &c->flow, &unused);
  rewriter_finish(r);
}

// The convert that an arm yields in a slot, if it may be hoisted by itself; else NULL.
static const Op *lone_convert(const Conditional *c, uint32_t arm, uint32_t slot) {
  const Module *m = c->r->m;
  ValueId value = motion_yielded(c, arm, slot);
  const Op *op = motion_op_in_arm(c, arm, value);
  if (!op || op_table[op->kind].rule != RULE_CONVERT || value_is_buffer(m, value) ||
      value_op_if(m, op->operands[0], op->kind))
    return NULL;
  uint32_t times_yielded = 0;
  FOR_USES(use, m, value) {
    times_yielded += use_op(m, use) == ir_region(m, c->bodies[arm])->last;
    if (times_yielded > 1 || ir_op(m, use_op(m, use))->kind == op->kind)
      return NULL;
  }
  return op;
}

void motion_hoist_converts(Conditional *c) {
  Rewriter *r = c->r;
  uint32_t arm_count = c->op->region_count;
  ValueId *inputs = ARENA_ARRAY(r->scratch, ValueId, arm_count);
  IdVec unused = {0};
  for (uint32_t slot = 0, width = c->op->result_count; slot < width; slot++) {
    const Op *first = lone_convert(c, 0, slot);
    uint32_t arm = 0;
    for (; first && arm < arm_count; arm++) {
      const Op *convert = lone_convert(c, arm, slot);
      if (!convert || !ops_identical(c, first, convert))
        break;
      inputs[arm] = convert->operands[0];
    }
    if (!first || arm < arm_count || !rewriter_begin(r, HOIST_CONVERT, c->flow.op))
      continue;
    ValueId unconverted = flow_result(&c->flow, flow_add_slot(&c->flow, inputs));
    Builder at = builder_after(r->m, c->flow.op);
    TypeId type = value_type_id(r->m, first->results[0]);
    flow_replace_uses(&c->flow, slot, 0,
                      build_value(&at, first->kind, type, &unconverted, 1, NULL));
    VEC_PUSH(r->scratch, &unused, slot);
  }
  flow_drop_slots(r, &c->flow, &unused);
  rewriter_finish(r);
}
