// Liveness is sound if each op's operands are live at it, and a value that is live at one step was
// live at the step before, or has just been defined. Then no value outside a live set is read
// again.
#include "harness/audit/state.h"

static void require_live(Audit *audit, OpId op, const ValueId *values, uint32_t count,
                         const char *claim, const char *place) {
  for (uint32_t i = 0; i < count; i++)
    if (!liveness_is_live(audit->liveness, op, values[i]))
      audit_report(audit, (Miss){"liveness", claim, place, op, values[i], 0, NULL});
}

static void check_reads(Audit *audit, OpId id, const Op *op) {
  const Module *m = audit->module;
  uint32_t live_count = 0;
  FOR_FIXED_OPERANDS(i)
    live_count += liveness_is_live(audit->liveness, id, op->operands[i]) & (op->operands[i] != 0);
  if (live_count != op->operand_count)
    require_live(audit, id, op->operands, op->operand_count, "an operand is not live",
                 op->next ? "op" : "terminator");
  OpId owner = op->next ? 0 : op_parent(m, id);
  if (!owner || ir_op(m, owner)->kind != OP_FOR)
    return;
  const char *claim = "what a loop needs to go on is not live";
  require_live(audit, id, ir_region(m, op->parent)->params, 1, claim, "counter");
  require_live(audit, id, ir_op(m, owner)->operands + 1, 2, claim, "bounds");
}

static const char *edge_name(const Module *m, OpId from, const Op *to) {
  if (to->previous)
    return from == to->previous ? "next op" : "end of a region";
  OpId owner = ir_region(m, to->parent)->owner;
  if (!owner)
    return "start of a function";
  if (ir_op(m, owner)->kind == OP_CLOSURE)
    return "start of a closure";
  if (from != owner)
    return "next iteration";
  return kind_has(ir_op(m, owner)->kind, TRAIT_LOOP) ? "start of a loop" : "start of an arm";
}

static void check_edge(Audit *audit, OpId from, OpId id, const Op *op) {
  const Module *m = audit->module;
  OpId other = from == AUDIT_FUNCTION_ENTRY ? 0 : from;
  if (op->previous &&
      liveness_plainly_follows(audit->liveness, id, other, ir_op(m, op->previous)->results[0]))
    return;
  uint32_t count = liveness_list(audit->liveness, id, other, audit->newly_live, ir_value_limit(m));
  for (uint32_t i = 0; i < count; i++) {
    ValueId value = audit->newly_live[i];
    if (value_op(m, value) != op->previous || value_region(m, value) != op->parent)
      audit_report(audit, (Miss){"liveness", "a dead value is needed again", edge_name(m, from, op),
                                 id, value, 0, NULL});
  }
}

__attribute__((noinline)) static void check_step(Audit *audit, OpId from, OpId id) {
  const Op *op = ir_op(audit->module, id);
  bool first_visit = !audit->checked_after[id];
  audit->checked_after[id] = from;
  if (audit_is_opaque(audit, op->parent))
    return;
  if (first_visit)
    check_reads(audit, id, op);
  check_edge(audit, from, id, op);
}

void audit_step(void *context, OpId op) {
  Audit *audit = context;
  OpId from = audit->previous;
  audit->previous = op;
  if (audit->checked_after[op] != from)
    check_step(audit, from, op);
}
