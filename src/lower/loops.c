// `for` and `while` to blocks. The variables that carry values round a loop become its results.
#include "src/lower/regions.h"

// Passes a loop its first values. Of what dies at the loop, it keeps what later trips need.
static void enter_loop(Lowering *l, OpId id, VarList sources, const VarId *destinations) {
  const Op *op = ir_op(l->m, id);
  IdVec dying = list_dying(l, id);
  uint32_t done = 0;
  l->first_dying[id] = 0;
  for (uint32_t i = 0; i < dying.count; i++) {
    ValueId value = dying.at[i];
    bool is_bound = op->kind == OP_FOR && (value == op->operands[1] || value == op->operands[2]);
    if (is_bound || lifetimes_used_inside(&l->lives, value, id))
      die_at(l, value, id);
    else
      dying.at[done++] = l->vars[value];
  }
  emit_transfer(&l->e, sources, destinations, (VarList){dying.at, done});
}

static Exit loop_test(VarId condition, const BlockId *targets) {
  return (Exit){.kind = EXIT_BRANCH,
                .pops = true,
                .subject = condition,
                .target_count = 2,
                .targets = targets};
}

// `constant_step` is 0 if the step is not known.
static VarId emit_first_test(Emitter *e, VarId counter, VarId upper, VarId step,
                             int64_t constant_step) {
  VarId in_range = emit_binary(e, OP_LT, ELEM_BOOL, counter, upper);
  if (constant_step >= 1)
    return in_range;
  VarId zero = emit_const(e, e->p->vars.at[step].type, 0);
  VarId advances = emit_binary(e, OP_GT, ELEM_BOOL, step, zero);
  emit_pop(e, zero);
  VarId runs = emit_binary(e, OP_AND, ELEM_BOOL, in_range, advances);
  emit_pop(e, in_range);
  emit_pop(e, advances);
  return runs;
}

static void emit_advance(Emitter *e, VarId counter, VarId step) {
  VarId next = emit_binary(e, OP_ADD, e->p->vars.at[counter].type, counter, step);
  emit_pop(e, counter);
  emit_move(e, counter, next);
  emit_pop(e, next);
}

static VarId emit_next_test(Emitter *e, VarId counter, VarId upper, VarId step,
                            int64_t constant_step) {
  if (constant_step == 1) {
    emit_advance(e, counter, step);
    return emit_binary(e, OP_LT, ELEM_BOOL, counter, upper);
  }
  // The next counter may wrap, but the distance that is left always fits as an unsigned number.
  VarId left = emit_binary(e, OP_SUB, e->p->vars.at[counter].type, upper, counter);
  emit_advance(e, counter, step);
  VarId again = emit_binary(e, OP_ULT, ELEM_BOOL, step, left);
  emit_pop(e, left);
  return again;
}

void lower_for(Lowering *l, OpId id) {
  const Op *op = ir_op(l->m, id);
  const Region *body = ir_region(l->m, op->regions[0]);
  VarList params = routines_vars_for(&l->routines, body->params, body->param_count);
  VarList carried = {params.at + 1, params.count - 1};
  VarId counter = params.at[0], upper = l->vars[op->operands[1]], step = l->vars[op->operands[2]];
  const Op *step_op = value_op_if(l->m, op->operands[2], OP_CONST);
  int64_t constant_step = step_op ? (int64_t)step_op->attrs.cell : 0;

  VarId *first = ARENA_ARRAY(l->e.scratch, VarId, params.count);
  for (uint32_t i = 0; i < params.count; i++)
    first[i] = l->vars[op->operands[i ? i + 2 : 0]];
  enter_loop(l, id, (VarList){first, params.count}, params.at);
  BlockId *targets = emit_targets(&l->e, 2);
  emit_exit(&l->e, loop_test(emit_first_test(&l->e, counter, upper, step, constant_step), targets));

  targets[0] = emit_block(&l->e);
  l->vars[body->params[0]] = counter;
  bind_values(l, body->params + 1, carried);
  lower_region(l, op->regions[0], (Ending){carried.at, NULL});
  emit_exit(&l->e, loop_test(emit_next_test(&l->e, counter, upper, step, constant_step), targets));

  targets[1] = emit_block(&l->e);
  emit_pop(&l->e, counter);
  pop_dying(l, id);
  bind_values(l, op->results, carried);
}

void lower_while(Lowering *l, OpId id) {
  const Op *op = ir_op(l->m, id);
  const Region *head = ir_region(l->m, op->regions[0]), *body = ir_region(l->m, op->regions[1]);
  VarList carried = routines_vars_for(&l->routines, head->params, head->param_count);
  VarList passed = routines_vars_for(&l->routines, body->params, body->param_count);
  BlockId *start = emit_targets(&l->e, 1), *targets = emit_targets(&l->e, 2);
  enter_loop(l, id, vars_of(l, op->operands, op->operand_count), carried.at);
  emit_goto(l, start);

  *start = emit_block(&l->e);
  bind_values(l, head->params, carried);
  Exit test = loop_test(0, targets);
  lower_region(l, op->regions[0], (Ending){passed.at, &test});
  emit_exit(&l->e, test);

  targets[0] = emit_block(&l->e);
  bind_values(l, body->params, passed);
  lower_region(l, op->regions[1], (Ending){carried.at, NULL});
  emit_goto(l, start);

  targets[1] = emit_block(&l->e);
  pop_dying(l, id);
  bind_values(l, op->results, passed);
}
