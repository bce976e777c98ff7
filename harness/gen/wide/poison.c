// Poison that leaves a program defined: it flows only through ops that pass it on, to the results
// of @main. Whatever this does not follow, such as memory and calls, gets none.
#include "harness/gen/wide/wide.h"

typedef struct Flow {
  const Module *m;
  bool *poisonable;
  RegionId main_body;
} Flow;

static bool passes_poison_on(const Op *op, uint32_t operand) {
  switch (op_table[op->kind].rule) {
  case RULE_EXTRACT:
  case RULE_EXTRACT_SLICE:
    return operand < 1;
  case RULE_INSERT:
  case RULE_INSERT_SLICE:
    return operand < 2 && op->result_count;
  case RULE_ACTIVATION:
  case RULE_BATCH_MATMUL:
  case RULE_PAD:
    return true;
  default:
    // Poison may stand for any number, and so get past the guard of an op that needs one.
    return kind_is_array_math(op->kind) && !kind_divides(op->kind) && op->kind != OP_SQRT &&
           !kind_has(op->kind, TRAIT_LIBRARY);
  }
}

static bool may_be_carried(const Flow *flow, const Op *loop, uint32_t place) {
  return flow->poisonable[loop->results[place]] &&
         flow->poisonable[ir_region(flow->m, loop->regions[0])->params[place + 1]];
}

static bool use_may_be_poison(const Flow *flow, UseId use) {
  const Module *m = flow->m;
  const Op *op = ir_op(m, use_op(m, use)), *owner = ir_op(m, op_parent(m, use_op(m, use)));
  uint32_t place = use_operand_index(m, use);
  if (op->kind == OP_RETURN)
    return op->parent == flow->main_body;
  if (op->kind == OP_FOR)
    return place >= 3 && may_be_carried(flow, op, place - 3);
  if (op->kind == OP_YIELD && owner->kind == OP_FOR)
    return may_be_carried(flow, owner, place);
  if (op->kind == OP_YIELD)
    return (kind_has(owner->kind, TRAIT_BRANCH) || owner->kind == OP_SCOPE) &&
           flow->poisonable[owner->results[place]];
  return kind_is_plain(op->kind) && passes_poison_on(op, place) && flow->poisonable[op->results[0]];
}

bool *gen_find_poisonable(Gen *g) {
  const Module *m = g->m;
  Flow flow = {m, ARENA_ARRAY(g->scratch, bool, ir_value_limit(m)), g->main_body};
  for (ValueId value = 0; value < ir_value_limit(m); value++)
    flow.poisonable[value] = value && value_type(m, value)->kind <= TYPE_TENSOR;
  for (bool changed = true; changed;) {
    changed = false;
    for (ValueId value = ir_value_limit(m); value-- > 1;)
      FOR_USES(use, m, value)
        if (flow.poisonable[value] && !use_may_be_poison(&flow, use)) {
          flow.poisonable[value] = false;
          changed = true;
        }
  }
  return flow.poisonable;
}

// What guards.c or a conversion's guard was put around, or the value itself.
static ValueId unguarded(const Module *m, ValueId value) {
  const Op *guard = ir_op(m, value_op(m, value));
  bool is_mask = guard->kind == OP_AND || guard->kind == OP_UREM;
  ValueId inner = is_mask ? guard->operands[0] : guard->kind == OP_SELECT ? guard->operands[1] : 0;
  return inner && value_type_id(m, inner) == value_type_id(m, value) ? inner : value;
}

// The operand whose corners the target makes poison, or else the operand count.
static uint32_t operand_with_corners(const Gen *g, const Op *op) {
  Hazards poisoned = g->profile.poisoned;
  if (op->kind == OP_SHL || op->kind == OP_SHR || op->kind == OP_USHR)
    return poisoned & HAZARD_OVERSIZE_SHIFT ? 1 : op->operand_count;
  bool saturates = (op->kind == OP_CONVERT || op->kind == OP_UCONVERT) &&
                   elem_is_float(gen_type_of(g, op->operands[0])->elem) &&
                   elem_is_int(gen_type_of(g, op->results[0])->elem);
  return saturates && poisoned & HAZARD_SATURATED_CONVERT ? 0 : op->operand_count;
}

// An operand that leaves some of the result unharmed, or else the operand count.
static uint32_t operand_to_poison(Gen *g, const Op *op) {
  if (op->kind == OP_SELECT)
    return gen_between(g, 1, 2);
  bool is_partly_used = op->kind == OP_INSERT || op->kind == OP_INSERT_SLICE ||
                        op->kind == OP_CONCAT || op->kind == OP_FROM_ELEMENTS;
  // A pass may also fold an op on poison to something that the op cannot give.
  return is_partly_used || op->kind == OP_FREEZE || op->kind == OP_YIELD || gen_one_in(g, 16)
             ? gen_below(g, (uint32_t)min_u64(op->operand_count, 2))
             : op->operand_count;
}

void gen_add_poison(Gen *g, const bool *poisonable) {
  Module *m = g->m;
  Flow flow = {m, (bool *)poisonable, g->main_body};
  for (OpId id = 1, end = ir_op_limit(m); id < end; id++) {
    const Op *op = ir_op(m, id);
    if (!op->operand_count || op->kind == OP_RETURN || ir_op(m, op_parent(m, id))->kind == OP_FUSED)
      continue;
    uint32_t place = operand_with_corners(g, op);
    if (place < op->operand_count && poisonable[op->results[0]] && gen_one_in(g, 2)) {
      op_set_operand(m, id, place, unguarded(m, op->operands[place]));
      continue;
    }
    place = gen_one_in(g, 4) ? operand_to_poison(g, op) : op->operand_count;
    if (place == op->operand_count || gen_type_of(g, op->operands[place])->kind > TYPE_TENSOR ||
        !gen_allows_on(g, OP_POISON, op->operands[place]) ||
        !use_may_be_poison(&flow, op->first_use + place))
      continue;
    Builder before = builder_before(m, id);
    op_set_operand(
        m, id, place,
        build_value(&before, OP_POISON, value_type_id(m, op->operands[place]), NULL, 0, NULL));
  }
}
