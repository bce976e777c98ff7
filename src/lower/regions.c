// Regions to blocks, with every pop as early as it can be.
//
// Each value is owned by one region at a time, which pops it at the last of its ops that uses it.
// If that op is a branch, each arm becomes the owner in turn. A loop never does, since its next
// trip needs the value again.
#include "src/lower/lifetimes.h"
#include "src/lower/lower.h"
#include "src/lower/routines.h"

#include <stdlib.h>

// Handing values down to arms costs up to (values x arms) pops. A routine may spend this much on
// it; after that, values wait until the arms have joined, and the output stays linear in size.
enum { ARM_POPS_FOR_A_ROUTINE = 4096, ARM_POPS_FOR_AN_OP = 16 };

typedef struct Lowering {
  const Module *m;
  Emitter e;
  Routines routines;
  Lifetimes lives;
  bool tail_calls, main_is_called;
  VarId *vars;          // by value
  ValueId *first_dying; // by op: a list of the owned values whose last user it is
  ValueId *next_dying;  // by value
  uint64_t arm_pops_left;
} Lowering;

// What a region does with the values that it yields.
typedef struct Ending {
  const VarId *destinations; // NULL if it returns them from the routine
  Exit *test;                // if not NULL, the first value is the subject of this exit instead
} Ending;

static void lower_region(Lowering *l, RegionId id, Ending ending);

static inline VarList vars_of(Lowering *l, const ValueId *values, uint32_t count) {
  VarId *vars = ARENA_ARRAY(l->e.p->arena, VarId, count);
  for (uint32_t i = 0; i < count; i++)
    vars[i] = l->vars[values[i]];
  return (VarList){vars, count};
}

static inline void die_at(Lowering *l, ValueId value, OpId last_user) {
  if (!last_user) {
    emit_pop(&l->e, l->vars[value]);
    return;
  }
  l->next_dying[value] = l->first_dying[last_user];
  l->first_dying[last_user] = value;
}

// For values that have just been pushed, in the region that defines them.
static inline void bind(Lowering *l, const ValueId *values, VarList vars) {
  for (uint32_t i = 0; i < vars.count; i++) {
    l->vars[values[i]] = vars.at[i];
    die_at(l, values[i], l->lives.values[values[i]].last_user);
  }
}

static inline void pop_dying(Lowering *l, OpId op) {
  for (ValueId value = l->first_dying[op]; value; value = l->next_dying[value])
    emit_pop(&l->e, l->vars[value]);
}

static IdVec list_dying(Lowering *l, OpId op) {
  uint32_t count = 0;
  for (ValueId value = l->first_dying[op]; value; value = l->next_dying[value])
    count++;
  IdVec dying = {ARENA_ARRAY(l->e.scratch, ValueId, count), 0, count};
  for (ValueId value = l->first_dying[op]; value; value = l->next_dying[value])
    dying.at[dying.count++] = value;
  return dying;
}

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
  IdVec dying = list_dying(l, id);
  for (uint32_t i = 0; i < dying.count; i++)
    dying.at[i] = l->vars[dying.at[i]];
  emit_transfer(&l->e, vars_of(l, op->operands + first, op->operand_count - first), destinations,
                (VarList){dying.at, dying.count});
}

static void emit_goto(Lowering *l, const BlockId *target) {
  emit_exit(&l->e, (Exit){.kind = EXIT_GOTO, .target_count = 1, .targets = target});
}

static inline Instr *emit_op(Lowering *l, const Op *op) {
  VarId output = 0;
  if (op->result_count)
    output = l->vars[op->results[0]] = routines_var_for(&l->routines, op->results[0]);
  Instr *instr = emit_instr(&l->e, op->kind, output, vars_of(l, op->operands, op->operand_count));
  instr->attrs = &op->attrs;
  return instr;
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
  bind(l, op->results, (VarList){&output, 1});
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
      bind(l, &op->results[i], (VarList){&copy, 1});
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
    bind(l, arm->params, fields[i]);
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
  bind(l, op->results, results);
  return false;
}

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

static void lower_for(Lowering *l, OpId id) {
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
  bind(l, body->params + 1, carried);
  lower_region(l, op->regions[0], (Ending){carried.at, NULL});
  emit_exit(&l->e, loop_test(emit_next_test(&l->e, counter, upper, step, constant_step), targets));

  targets[1] = emit_block(&l->e);
  emit_pop(&l->e, counter);
  pop_dying(l, id);
  bind(l, op->results, carried);
}

static void lower_while(Lowering *l, OpId id) {
  const Op *op = ir_op(l->m, id);
  const Region *head = ir_region(l->m, op->regions[0]), *body = ir_region(l->m, op->regions[1]);
  VarList carried = routines_vars_for(&l->routines, head->params, head->param_count);
  VarList passed = routines_vars_for(&l->routines, body->params, body->param_count);
  BlockId *start = emit_targets(&l->e, 1), *targets = emit_targets(&l->e, 2);
  enter_loop(l, id, vars_of(l, op->operands, op->operand_count), carried.at);
  emit_goto(l, start);

  *start = emit_block(&l->e);
  bind(l, head->params, carried);
  Exit test = loop_test(0, targets);
  lower_region(l, op->regions[0], (Ending){passed.at, &test});
  emit_exit(&l->e, test);

  targets[0] = emit_block(&l->e);
  bind(l, body->params, passed);
  lower_region(l, op->regions[1], (Ending){carried.at, NULL});
  emit_goto(l, start);

  targets[1] = emit_block(&l->e);
  pop_dying(l, id);
  bind(l, op->results, passed);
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
  for (uint32_t i = 0; i < count; i++) {
    emit_op(l, inner[i].op)->fused = true;
    die_at(l, inner[i].op->results[0], id);
  }
  VarList results = routines_vars_for(&l->routines, op->results, op->result_count);
  pass_operands(l, next, 0, results.at);
  pop_dying(l, id);
  bind(l, op->results, results);
}

// Whether all that follows the op is to yield its results. Then nothing else is live after it.
static bool is_yielded(const Module *m, const Op *op) {
  const Op *next = ir_op(m, op->next);
  if (next->next || next->operand_count != op->result_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (next->operands[i] != op->results[i])
      return false;
  return true;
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

// Leaves its last block open, unless it returns.
static void lower_region(Lowering *l, RegionId region, Ending ending) {
  bool in_tail = l->tail_calls && !ending.destinations;
  FOR_OPS(id, l->m, region) {
    const Op *op = ir_op(l->m, id);
    switch (op->kind) {
    case OP_YIELD:
    case OP_RETURN:
      lower_terminator(l, id, ending);
      break;
    case OP_CALL:
    case OP_APPLY: {
      bool is_tail = in_tail && is_yielded(l->m, op);
      lower_call(l, id, is_tail);
      if (is_tail)
        return;
      break;
    }
    case OP_IF:
    case OP_SWITCH:
    case OP_MATCH:
      if (lower_branch(l, id, in_tail && is_yielded(l->m, op)))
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
    case OP_CLOSURE:
    case OP_FUNC_REF:
      lower_function_value(l, id);
      break;
    default:
      emit_op(l, op);
      pop_dying(l, id);
      if (op->result_count)
        die_at(l, op->results[0], l->lives.values[op->results[0]].last_user);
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
  bind(l, body->params, routine.formals);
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
                .next_dying = ARENA_ARRAY(scratch, ValueId, ir_value_limit(m))};
  VEC_RESERVE(scratch, &l.e.marks, p->vars.capacity);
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
