// Regions to blocks, with every pop as early as it can be.
//
// Each value is owned by one region at a time, which pops it at the last of its ops that uses it.
// If that op is a branch, each arm becomes the owner in turn. A loop never does, since its next
// trip needs the value again.
#include "src/lower/regions.h"

#include "src/lower/lower.h"

#include <stdlib.h>

// Handing values down to arms costs up to (values x arms) pops. A routine may spend this much on
// it; after that, values wait until the arms have joined, and the output stays linear in size.
enum { ARM_POPS_FOR_A_ROUTINE = 4096, ARM_POPS_FOR_AN_OP = 16 };

// Takes a value off the op's list, and tells whether it was there.
static bool spare(Lowering *l, OpId op, ValueId value) {
  for (ValueId *link = &l->first_dying[op]; *link; link = &l->next_dying[*link])
    if (*link == value) {
      *link = l->next_dying[value];
      return true;
    }
  return false;
}

// Passes an op's operands, from `first` on, and pops all that dies at the op.
static void pass_operands(Lowering *l, OpId id, uint32_t first, const VarId *destinations) {
  const Op *op = ir_op(l->m, id);
  l->dying.count = 0;
  for (ValueId value = l->first_dying[id]; value; value = l->next_dying[value])
    VEC_PUSH(l->e.scratch, &l->dying, l->vars[value]);
  emit_transfer(&l->e, vars_of(l, op->operands + first, op->operand_count - first), destinations,
                (VarList){l->dying.at, l->dying.count});
}

static inline Instr *take_operand(Lowering *l, OpId op, ValueId value, VarId *input, Instr *next) {
  OpId death = l->dies_at[value];
  *input = l->vars[value];
  *next = instr_pop(*input);
  l->dies_at[value] = (OpId)pick_if(death == op, 0, death);
  return next + (death == op);
}

// An op without regions. The pops of its dying operands and of an unused result follow: each is
// written, and then kept or not, which takes no branch. Nothing dies inside a fused region.
__attribute__((always_inline)) static inline void lower_plain(Lowering *l, OpId id, bool fused) {
  StackProgram *p = l->e.p;
  const Op *op = ir_op(l->m, id);
  ValueId result = op->results[0];
  VarId output = (VarId)pick_if(result, routines_var_for(&l->routines, result), 0);
  p->vars.count -= !result;
  VarId *inputs = ARENA_ARRAY(p->arena, VarId, (size_t)op->operand_count + FIXED_OPERANDS);
  VEC_RESERVE(p->arena, &p->instrs, (size_t)op->operand_count + FIXED_OPERANDS + 2);
  Instr *next = p->instrs.at + p->instrs.count;
  *next++ = (Instr){.kind = (uint8_t)op->kind,
                    .fused = fused,
                    .output = output,
                    .input_count = op->operand_count,
                    .inputs = inputs,
                    .attrs = &op->attrs};
  FOR_FIXED_OPERANDS(i)
    next = take_operand(l, id, op->operands[i], &inputs[i], next);
  for (uint32_t i = FIXED_OPERANDS; i < op->operand_count; i++)
    next = take_operand(l, id, op->operands[i], &inputs[i], next);
  OpId last_user = fused ? ir_region(l->m, op->parent)->owner : l->lives.values[result].last_user;
  *next = instr_pop(output);
  p->instrs.count = (uint32_t)(next - p->instrs.at) + (!last_user & (result != 0));
  l->vars[result] = output;
  note_death(l, result, (OpId)pick_if(result, last_user, 0));
}

static void lower_function_value(Lowering *l, OpId id) {
  const Op *op = ir_op(l->m, id);
  TypeId type = value_type_id(l->m, op->results[0]);
  VarList captured = {0};
  RoutineId routine;
  if (op->kind == OP_FUNC_REF) {
    routine = routines_func_ref(&l->routines, (FuncId)op->attrs.callee, type);
  } else {
    const IdVec *captures = &l->lives.regions[op->regions[0]].captures;
    captured = vars_of(l, captures->at, captures->count);
    routine = routines_closure(&l->routines, op->regions[0], type, captures);
  }
  VarId output = routines_var_for(&l->routines, op->results[0]);
  emit_instr(&l->e, OP_CLOSURE, output, captured)->closure = routine;
  pop_dying(l, id);
  bind_values(l, op->results, (VarList){&output, 1});
}

static void emit_call(Lowering *l, RoutineId callee, bool is_tail) {
  l->main_is_called |= callee == l->e.p->main;
  BlockId *next = emit_targets(&l->e, 1);
  emit_exit(&l->e,
            (Exit){.kind = EXIT_CALL, .callee = callee, .target_count = !is_tail, .targets = next});
  if (!is_tail)
    *next = emit_block(&l->e);
}

static void lower_call(Lowering *l, OpId id, bool is_tail) {
  const Op *op = ir_op(l->m, id);
  RoutineId callee = op->kind == OP_CALL
                         ? routines_function(&l->routines, (FuncId)op->attrs.callee)
                         : routines_convention(&l->routines, value_type_id(l->m, op->operands[0]));
  const Routine *routine = &l->e.p->routines.at[callee];
  pass_operands(l, id, 0, routine->formals.at);
  emit_call(l, callee, is_tail);
  for (uint32_t i = 0; !is_tail && i < op->result_count; i++) {
    if (value_use_count(l->m, op->results[i])) {
      VarId copy = routines_var_for(&l->routines, op->results[i]);
      emit_move(&l->e, copy, routine->results.at[i]);
      bind_values(l, &op->results[i], (VarList){&copy, 1});
    }
    emit_pop(&l->e, routine->results.at[i]);
  }
}

// Tells whether its arms return from the routine, which they do if it `may_return`.
static bool lower_branch(Lowering *l, OpId id, bool may_return) {
  const Op *op = ir_op(l->m, id);
  ValueId subject = op->operands[0];
  BlockId *targets = emit_targets(&l->e, op->region_count), *join = emit_targets(&l->e, 1);
  VarList *fields = ARENA_ARRAY(l->e.p->arena, VarList, op->region_count);
  emit_exit(&l->e,
            (Exit){.kind = op->kind == OP_IF       ? EXIT_BRANCH
                           : op->kind == OP_SWITCH ? EXIT_SWITCH
                                                   : EXIT_MATCH,
                   .pops = !lifetimes_used_inside(&l->lives, subject, id) && spare(l, id, subject),
                   .subject = l->vars[subject],
                   .target_count = op->region_count,
                   .targets = targets,
                   .fields = fields});

  IdVec dying = list_dying(l, id);
  uint64_t arm_pops = (uint64_t)dying.count * op->region_count;
  bool arms_pop = arm_pops <= l->arm_pops_left, returns = may_return && arms_pop;
  l->arm_pops_left -= arms_pop ? arm_pops : 0;
  VarList results = routines_vars_for(&l->routines, op->results, returns ? 0 : op->result_count);
  for (uint32_t i = 0; i < op->region_count; i++) {
    const Region *arm = ir_region(l->m, op->regions[i]);
    targets[i] = emit_block(&l->e);
    fields[i] = routines_vars_for(&l->routines, arm->params, arm->param_count);
    bind_values(l, arm->params, fields[i]);
    for (uint32_t k = 0; arms_pop && k < dying.count; k++)
      die_at(l, dying.at[k], lifetimes_last_user(&l->lives, dying.at[k], op->regions[i]));
    lower_region(l, op->regions[i], (Ending){returns ? NULL : results.at, NULL});
    if (!returns)
      emit_goto(l, join);
  }
  if (returns)
    return true;
  *join = emit_block(&l->e);
  if (!arms_pop)
    pop_dying(l, id);
  bind_values(l, op->results, results);
  return false;
}

typedef struct FusedOp {
  const Type *type;
  const Op *op;
} FusedOp;

// No result is smaller than an operand, so this order keeps definitions before their uses.
static int by_shape(const void *left, const void *right) {
  const FusedOp *a = left, *b = right;
  if (a->type->cell_count != b->type->cell_count)
    return a->type->cell_count < b->type->cell_count ? -1 : 1;
  if (a->type->shape.rank != b->type->shape.rank)
    return a->type->shape.rank < b->type->shape.rank ? -1 : 1;
  int shapes = memcmp(&a->type->shape, &b->type->shape, sizeof(Shape));
  return shapes ? shapes : (a->op->order > b->op->order) - (a->op->order < b->op->order);
}

// Ops of one shape come together, with no pop between, so that the VM can run them as one loop.
static void lower_fused(Lowering *l, OpId id) {
  const Op *op = ir_op(l->m, id);
  RegionId region = op->regions[0];
  uint32_t count = l->lives.regions[region].op_count - 1;
  FusedOp *inner = ARENA_ARRAY(l->e.scratch, FusedOp, count);
  OpId next = ir_region(l->m, region)->first;
  for (uint32_t i = 0; i < count; i++, next = ir_op(l->m, next)->next)
    inner[i] = (FusedOp){value_type(l->m, ir_op(l->m, next)->results[0]), ir_op(l->m, next)};
  qsort(inner, count, sizeof *inner, by_shape);
  for (uint32_t i = 0; i < count; i++)
    lower_plain(l, value_op(l->m, inner[i].op->results[0]), true);
  VarList results = routines_vars_for(&l->routines, op->results, op->result_count);
  pass_operands(l, next, 0, results.at);
  pop_dying(l, id);
  bind_values(l, op->results, results);
}

static void lower_terminator(Lowering *l, OpId id, Ending ending) {
  if (!ending.destinations) {
    pass_operands(l, id, 0, l->e.p->routines.at[l->e.routine].results.at);
    emit_exit(&l->e, (Exit){.kind = EXIT_RETURN});
    return;
  }
  if (ending.test) {
    ValueId condition = ir_op(l->m, id)->operands[0];
    ending.test->subject = l->vars[condition];
    ending.test->pops = spare(l, id, condition);
  }
  pass_operands(l, id, ending.test != NULL, ending.destinations);
}

void lower_region(Lowering *l, RegionId region, Ending ending) {
  bool in_tail = l->tail_calls && !ending.destinations;
  FOR_OPS(id, l->m, region) {
    const Op *op = ir_op(l->m, id);
    if (kind_is_plain(op->kind) && op->kind != OP_FUNC_REF) {
      lower_plain(l, id, false);
      continue;
    }
    switch (op->kind) {
    case OP_YIELD:
    case OP_RETURN:
      lower_terminator(l, id, ending);
      break;
    case OP_CALL:
    case OP_APPLY: {
      bool is_tail = in_tail && op_is_handed_on(l->m, op);
      lower_call(l, id, is_tail);
      if (is_tail)
        return;
      break;
    }
    case OP_IF:
    case OP_SWITCH:
    case OP_MATCH:
      if (lower_branch(l, id, in_tail && op_is_handed_on(l->m, op)))
        return;
      break;
    case OP_FOR:
      lower_for(l, id);
      break;
    case OP_WHILE:
      lower_while(l, id);
      break;
    case OP_FUSED:
      lower_fused(l, id);
      break;
    default:
      lower_function_value(l, id);
    }
  }
}

static void lower_func_ref(Lowering *l, VarList formals, FuncId func) {
  RoutineId callee = routines_function(&l->routines, func);
  emit_transfer(&l->e, (VarList){formals.at + 1, formals.count - 1},
                l->e.p->routines.at[callee].formals.at, formals);
  emit_call(l, callee, l->tail_calls);
  if (!l->tail_calls)
    emit_exit(&l->e, (Exit){.kind = EXIT_RETURN});
}

// A closure comes after the routine that makes it, so it may take over the values that it captures.
static void lower_routine(Lowering *l, RoutineId id) {
  Origin origin = l->routines.origins.at[id];
  l->e.routine = id;
  l->e.p->routines.at[id].entry = emit_block(&l->e);
  const Routine routine = l->e.p->routines.at[id];
  if (!origin.body) {
    lower_func_ref(l, routine.formals, origin.func);
    return;
  }
  if (routine.kind == ROUTINE_FUNCTION)
    lifetimes_add(&l->lives, origin.func);
  const Region *body = ir_region(l->m, origin.body);
  uint64_t size = l->lives.spans[body->last].end - l->lives.spans[body->first].start;
  l->arm_pops_left = ARM_POPS_FOR_A_ROUTINE + ARM_POPS_FOR_AN_OP * size;
  bind_values(l, body->params, routine.formals);
  for (uint32_t i = 0; i < routine.captures.count; i++) {
    ValueId value = l->lives.regions[origin.body].captures.at[i];
    l->vars[value] = routine.captures.at[i];
    die_at(l, value, lifetimes_last_user(&l->lives, value, origin.body));
  }
  lower_region(l, origin.body, (Ending){0});
}

StackProgram *lower_regions(Arena *arena, Arena *scratch, const Module *m, bool tail_calls) {
  StackProgram *p = stack_program_new(arena, &m->types);
  VEC_RESERVE(arena, &p->vars, 2 * (size_t)m->op_count);
  VEC_RESERVE(arena, &p->instrs, 4 * (size_t)m->op_count);
  VEC_RESERVE(arena, &p->blocks, 2 * (size_t)ir_region_limit(m));
  Lowering l = {.m = m,
                .e = {.p = p, .scratch = scratch},
                .lives = lifetimes_new(scratch, m),
                .tail_calls = tail_calls,
                .vars = ARENA_ARRAY(scratch, VarId, ir_value_limit(m)),
                .first_dying = ARENA_ZEROED(scratch, ValueId, ir_op_limit(m)),
                .next_dying = ARENA_ARRAY(scratch, ValueId, ir_value_limit(m)),
                .dies_at = ARENA_ZEROED(scratch, OpId, ir_value_limit(m))};
  l.vars[0] = 0;
  VEC_RESERVE(arena, &p->routines, 2 * (size_t)ir_func_limit(m));
  l.routines = routines_new(&l.e, m);
  p->main = routines_function(&l.routines, module_main(m));
  for (RoutineId id = 1; id < p->routines.count; id++)
    if (p->routines.at[id].kind != ROUTINE_CONVENTION)
      lower_routine(&l, id);
  for (BlockId b = 1; !l.main_is_called && b < p->blocks.count; b++)
    if (p->blocks.at[b].routine == p->main && p->blocks.at[b].exit.kind == EXIT_RETURN)
      p->blocks.at[b].exit.kind = EXIT_HALT;
  return p;
}
