#include "harness/backend/reference.h"

#include "oracle/oracle.h"
#include "oracle/step.h"

typedef struct Reference {
  const StackProgram *p;
  StepState state;
  DatumVec *stacks; // by variable
  DatumVec operands;
  IdVec returns;
  bool lost_a_value;
} Reference;

static void stop(Reference *r, RunEnd end) {
  r->state.outcome.end = end;
}

static bool is_running(const Reference *r) {
  return r->state.outcome.end == END_RETURNED;
}

static Datum *top(Reference *r, VarId var) {
  if (r->stacks[var].count && VEC_LAST(&r->stacks[var]))
    return VEC_LAST(&r->stacks[var]);
  r->lost_a_value = true;
  stop(r, END_OUT_OF_FUEL);
  return NULL;
}

static void forget_top(DatumVec *stack) {
  if (stack->count)
    VEC_LAST(stack) = NULL;
}

// Every variable has a stack here, on which what its storage would lose is NULL. So a loss shows
// even if the new value happens to equal the old.
static void store(Reference *r, VarId var, Datum *datum, bool updates) {
  Storage storage = r->p->vars.at[var].storage;
  DatumVec *stack = &r->stacks[var];
  if (stack->count && updates)
    stack->count--;
  if (storage == STORAGE_REGISTER || storage == STORAGE_TEMPORARY)
    forget_top(stack);
  VEC_PUSH(r->state.arena, stack, storage == STORAGE_NONE ? NULL : datum);
}

static void store_all(Reference *r, VarList vars, Datum *const *data) {
  for (uint32_t i = 0; i < vars.count; i++)
    store(r, vars.at[i], data[i], false);
}

static void pop(Reference *r, VarId var) {
  if (r->stacks[var].count || top(r, var))
    r->stacks[var].count--;
}

static Datum **read_all(Reference *r, VarList vars) {
  r->operands.count = 0;
  for (uint32_t i = 0; i < vars.count; i++)
    VEC_PUSH(r->state.arena, &r->operands, top(r, vars.at[i]));
  return r->operands.at;
}

// A closure's Datum keeps its routine as the constructor, and its captures as the items.
static Datum *evaluate(Reference *r, const Instr *instr, Datum **operands) {
  if (instr->kind == INSTR_MOVE)
    return operands[0];
  if (instr->kind != OP_CLOSURE)
    return oracle_step(&r->state, &(Step){instr->kind, instr->attrs,
                                          instr->output ? var_type(r->p, instr->output) : NULL,
                                          operands, instr->input_count});
  Datum *closure = datum_compound(r->state.arena, TYPE_FUNCTION, 0);
  closure->constructor = instr->closure;
  closure->items = arena_copy(r->state.arena, operands, instr->input_count * sizeof(Datum *));
  return closure;
}

static void run_instr(Reference *r, const Instr *instr) {
  if (instr->kind == INSTR_POP) {
    pop(r, instr->output);
    return;
  }
  Datum **operands = read_all(r, (VarList){instr->inputs, instr->input_count});
  Datum *result = is_running(r) ? evaluate(r, instr, operands) : NULL;
  if (result)
    store(r, instr->output, result, instr->updates);
}

static BlockId run_call(Reference *r, const Exit *exit) {
  const Routine *callee = &r->p->routines.at[exit->callee];
  if (exit->target_count)
    VEC_PUSH(r->state.arena, &r->returns, exit->targets[0]);
  if (r->returns.count > 2 * ORACLE_MAX_DEPTH)
    stop(r, END_TOO_DEEP);
  const Datum *closure = callee->kind == ROUTINE_CONVENTION ? top(r, callee->formals.at[0]) : NULL;
  if (closure) {
    callee = &r->p->routines.at[closure->constructor];
    store_all(r, callee->captures, closure->items);
  }
  return callee->entry;
}

// 0 at the end of the run.
static BlockId run_exit(Reference *r, const Exit *exit) {
  if (exit->kind == EXIT_GOTO)
    return exit->targets[0];
  if (exit->kind == EXIT_CALL)
    return run_call(r, exit);
  if (!exit->subject)
    return exit->kind == EXIT_RETURN && r->returns.count ? VEC_POP(&r->returns) : 0;
  const Datum *subject = top(r, exit->subject);
  if (!subject)
    return 0;
  if (exit->pops)
    pop(r, exit->subject);
  if (exit->kind == EXIT_BRANCH)
    return exit->targets[subject->cell ? 0 : 1];
  if (exit->kind == EXIT_SWITCH)
    return exit->targets[min_u64(subject->cell, exit->target_count - 1)];
  store_all(r, exit->fields[subject->constructor], subject->items);
  return exit->targets[subject->constructor];
}

static BlockId run_block(Reference *r, const Block *block) {
  const StackProgram *p = r->p;
  for (uint32_t i = 0; i < block->count && is_running(r); i++)
    run_instr(r, &p->instrs.at[block->first + i]);
  BlockId next = is_running(r) ? run_exit(r, &block->exit) : 0;
  for (uint32_t i = 0; i < block->count; i++) {
    VarId var = p->instrs.at[block->first + i].output;
    if (p->vars.at[var].storage == STORAGE_TEMPORARY)
      forget_top(&r->stacks[var]);
  }
  return next;
}

bool reference_run(Arena *arena, const StackProgram *p, const Input *input, uint64_t fuel,
                   Outcome *outcome) {
  Reference r = {
      .p = p, .state = {.arena = arena}, .stacks = ARENA_ZEROED(arena, DatumVec, p->vars.count)};
  const Routine *main = &p->routines.at[p->main];
  Datum **arguments = data_copy(arena, input->arguments, input->argument_count);
  store_all(&r, main->formals, arguments);
  size_t room = arena->used_bytes + ORACLE_MAX_BYTES;
  for (BlockId block = main->entry; block && is_running(&r);) {
    block = run_block(&r, &p->blocks.at[block]);
    if (++r.state.outcome.fuel_used > fuel)
      stop(&r, END_OUT_OF_FUEL);
    else if (arena->used_bytes > room)
      stop(&r, END_OUT_OF_MEMORY);
  }
  Datum **results = is_running(&r) ? read_all(&r, main->results) : NULL;
  *outcome = r.state.outcome;
  outcome->results = results;
  outcome->result_count = is_running(&r) ? main->results.count : 0;
  outcome->arguments = arguments;
  outcome->argument_count = input->argument_count;
  return !r.lost_a_value;
}
