// From instructions on variables to steps on columns.
#include "src/vm/steps.h"

enum { SPARE_STEPS = 128 };

typedef struct Translator {
  Machine *vm;
  const StackProgram *p;
  const Instr *at, *end; // what is left of the block
  Step *next;
  uint64_t cost;
} Translator;

static inline uint64_t *column_of(const Translator *t, VarId var) {
  return t->vm->places[var].column;
}

static inline void add_kernel(Translator *t, KernelId kernel, uint64_t *out, uint64_t *x,
                              uint64_t *y) {
  Step *step = t->next++;
  step->action = kernel;
  step->out = out;
  step->x = x;
  step->y = y;
}

static inline void add_stack_step(Translator *t, uint16_t action, const Place *place) {
  *t->next++ = (Step){.action = action, .out = place->column, .stack = place->stack};
}

static inline void translate_pop(Translator *t, VarId var) {
  Machine *vm = t->vm;
  const Place *place = &vm->places[var];
  if (place->stack)
    add_stack_step(t, ACTION_RELOAD, place);
  VEC_PUSH(vm->arena, &vm->free_columns, place->column);
  vm->free_columns.count -= place->storage != STORAGE_TEMPORARY;
}

// A spill leaves the top in place, so the instruction can still read it.
__attribute__((always_inline)) static inline uint64_t *prepare_output(Translator *t,
                                                                      const Instr *instr) {
  Machine *vm = t->vm;
  Place *place = &vm->places[instr->output];
  if (place->stack && !instr->updates)
    add_stack_step(t, ACTION_SPILL, place);
  bool borrows = (place->storage == STORAGE_TEMPORARY) & !instr->updates;
  uint64_t *column = place->column = (uint64_t *)pick_if(
      borrows, (uintptr_t)VEC_LAST(&vm->free_columns), (uintptr_t)place->column);
  if (!(vm->free_columns.count -= borrows))
    VEC_PUSH(vm->arena, &vm->free_columns, vm_new_column(vm));
  return column;
}

// Whether the instruction is the last to read this value. Pops come early, so it need not look far.
static bool is_last_read(const Translator *t, const Instr *instr, VarId var) {
  enum { HORIZON = 12 };
  if (instr->output == var)
    return instr->updates;
  for (const Instr *next = instr + 1; next < t->end && next - instr < HORIZON; next++) {
    bool may_read =
        (next->inputs[0] == var) | (instr_last_input(next) == var) | (next->input_count > 2);
    if (may_read | (next->output == var))
      return !may_read && (next->kind == INSTR_POP || next->updates);
  }
  return false;
}

static void translate_const(Translator *t, const Instr *instr) {
  Machine *vm = t->vm;
  const Type *type = vm->places[instr->output].type;
  if (type->kind == TYPE_TENSOR) {
    uint64_t *made = ARENA_ZEROED(vm->arena, uint64_t, 1), *out = prepare_output(t, instr);
    VEC_PUSH(vm->arena, &vm->constants, (Holder){made, NULL, type});
    *t->next++ =
        (Step){.action = ACTION_RUN, .out = out, .x = made, .run = vm_run_const, .instr = instr};
    return;
  }
  bool is_constant = vm->places[instr->output].storage == STORAGE_CONSTANT;
  uint64_t *column = is_constant ? column_of(t, instr->output) : vm_new_column(vm);
  vm->kernels->series(column, instr->attrs->cell, 0, vm->width);
  if (!is_constant)
    add_kernel(t, KERNEL_same, prepare_output(t, instr), column, column);
}

static void translate_move(Translator *t, const Instr *instr) {
  uint64_t *x = column_of(t, *instr->inputs);
  if (t->vm->places[instr->output].type->kind == TYPE_TENSOR &&
      !is_last_read(t, instr, *instr->inputs))
    *t->next++ = (Step){.action = ACTION_RUN, .x = x, .run = vm_run_share, .instr = instr};
  uint64_t *out = prepare_output(t, instr);
  if (out != x)
    add_kernel(t, KERNEL_same, out, x, x);
}

static bool is_elementwise(const Instr *instr) {
  return instr_is_op(instr) && op_table[instr->kind].family == FAMILY_ELEMENTWISE;
}

// A push onto a stack or an update would change a column that the loop may still read.
static bool may_share_loop(const Translator *t, const Instr *instr) {
  return instr->fused && is_elementwise(instr) && !instr->updates &&
         !t->vm->places[instr->output].stack;
}

// Gathers the instructions that run as one loop with the first.
static uint32_t gather_loop(Translator *t, const Instr *first, const Instr ***instrs) {
  const Shape *shape = &var_type(t->p, first->output)->shape;
  const Instr *end = t->at;
  while (end < t->end && may_share_loop(t, end) &&
         shapes_equal(&var_type(t->p, end->output)->shape, shape))
    end++;
  *instrs = ARENA_ARRAY(t->vm->arena, const Instr *, (size_t)(end - first));
  uint32_t count = 0;
  for (const Instr *instr = first; instr < end; instr++)
    if (instr->kind == OP_CONST)
      translate_const(t, instr);
    else
      (*instrs)[count++] = instr;
  t->at = end;
  return count;
}

// Tells whether there is more than one instruction to run together.
static bool translate_loop(Translator *t, const Instr *first) {
  Machine *vm = t->vm;
  if (!may_share_loop(t, first) || type_id_is_scalar(t->p->vars.at[first->output].type))
    return false;
  const Instr **instrs;
  uint32_t count = gather_loop(t, first, &instrs);
  if (count == 1)
    return false;
  uint64_t **columns = ARENA_ARRAY(vm->arena, uint64_t *, count);
  for (uint32_t i = 0; i < count; i++)
    columns[i] = prepare_output(t, instrs[i]);
  t->cost += (uint64_t)count * vm->places[first->output].type->cell_count;
  const Loop *loop = vm_loop_new(vm, instrs, count, columns);
  *t->next++ = (Step){.action = ACTION_RUN, .run = vm_run_loop, .loop = loop};
  return true;
}

// See Step.donor.
static uint16_t find_donor(const Translator *t, const Instr *instr) {
  const Place *places = t->vm->places;
  uint32_t candidates = is_elementwise(instr)
                            ? instr->input_count
                            : instr->kind == OP_INSERT || instr->kind == OP_INSERT_SLICE;
  for (uint32_t i = 0; i < candidates; i++) {
    const Type *type = places[instr->inputs[i]].type;
    if (type->kind == TYPE_TENSOR && type->cell_count == places[instr->output].type->cell_count &&
        is_last_read(t, instr, instr->inputs[i]))
      return (uint16_t)(i + 1);
  }
  return 0;
}

static inline void translate_op(Translator *t, const Instr *instr) {
  Machine *vm = t->vm;
  const Place *places = vm->places;
  const Type *result = places[instr->output].type, *first = places[*instr->inputs].type;
  uint32_t last = instr->input_count - (instr->input_count > 0);
  uint64_t **operands = ARENA_ARRAY(vm->arena, uint64_t *, last + 1);
  operands[0] = places[instr->inputs[0]].column;
  for (uint32_t i = 1; i < last; i++)
    operands[i] = places[instr->inputs[i]].column;
  operands[last] = places[instr->inputs[last]].column;

  Handling handling = vm_handlings[instr->kind];
  uint32_t kernel = vm_kernel_of(vm, instr);
  uint64_t action = pick_if(handling.run, handling.action,
                            pick_if(result->kind == TYPE_SCALAR, kernel, ACTION_RUN));
  if (action == ACTION_WRITE_REF && places[instr->inputs[1]].type->kind == TYPE_TENSOR)
    action = ACTION_RUN;
  uint64_t *out = prepare_output(t, instr);
  *t->next++ = (Step){.action = (uint16_t)action,
                      .kernel = (uint16_t)kernel,
                      .donor = result->kind == TYPE_TENSOR ? find_donor(t, instr) : 0,
                      .out = out,
                      .x = operands[0],
                      .y = operands[last],
                      .operands = operands,
                      .run = (StepRunner *)pick_if(handling.run, (uintptr_t)handling.run,
                                                   (uintptr_t)vm_run_elementwise),
                      .instr = instr};
  const uint64_t touched[] = {[TOUCHES_RESULT] =
                                  result->cell_count *
                                      pick_if(instr->kind == OP_MATMUL, first->shape.dims[1], 1) -
                                  (result->kind == TYPE_SCALAR),
                              [TOUCHES_OPERAND] = first->cell_count,
                              [TOUCHES_FEW] = 0};
  t->cost += touched[handling.touches] + last / 2;
}

static bool is_needless(const Translator *t, const Instr *instr) {
  return t->vm->places[instr->output].storage == STORAGE_NONE &&
         !(instr_is_op(instr) && kind_has(instr->kind, TRAIT_TRAPS | TRAIT_ORDERED));
}

static inline void translate_instr(Translator *t, const Instr *instr) {
  if (instr->kind == INSTR_POP) {
    translate_pop(t, instr->output);
    return;
  }
  t->cost++;
  if (is_needless(t, instr))
    return;
  if (instr->kind == OP_CONST)
    translate_const(t, instr);
  else if (instr->kind == INSTR_MOVE)
    translate_move(t, instr);
  else if (!instr->fused || !translate_loop(t, instr))
    translate_op(t, instr);
}

// Lets a branch do the integer comparison that comes just before it.
static void absorb_comparison(Translator *t, Code *code) {
  static const struct {
    Test test;
    bool swaps, negates;
  } forms[KERNEL_COUNT] = {
      [KERNEL_eq] = {TEST_EQUAL, false, false}, [KERNEL_ne] = {TEST_EQUAL, false, true},
      [KERNEL_lt] = {TEST_LESS, false, false},  [KERNEL_ge] = {TEST_LESS, false, true},
      [KERNEL_gt] = {TEST_LESS, true, false},   [KERNEL_le] = {TEST_LESS, true, true},
  };
  if (t->next == code->steps)
    return;
  const Step *last = t->next - 1;
  if (last->action >= KERNEL_COUNT || last->out != code->x || !forms[last->action].test)
    return;
  t->next--;
  code->test = forms[last->action].test;
  code->x = forms[last->action].swaps ? last->y : last->x;
  code->y = forms[last->action].swaps ? last->x : last->y;
  if (forms[last->action].negates) {
    BlockId next = code->next;
    code->next = code->otherwise;
    code->otherwise = next;
  }
}

static void translate_subject(Translator *t, const Exit *exit, Code *code) {
  Machine *vm = t->vm;
  uint64_t *subject = column_of(t, exit->subject);
  code->x = code->y = subject;
  if (!exit->pops)
    return;
  if (vm->places[exit->subject].stack) {
    add_kernel(t, KERNEL_same, vm->sink, subject, subject);
    code->x = vm->sink;
  } else if (exit->kind == EXIT_BRANCH) {
    absorb_comparison(t, code);
  }
  translate_pop(t, exit->subject);
}

static void translate_exit(Translator *t, const Exit *exit, Code *code) {
  static const uint16_t actions[] = {
      [EXIT_GOTO] = ACTION_GOTO,    [EXIT_BRANCH] = ACTION_BRANCH, [EXIT_SWITCH] = ACTION_CHOOSE,
      [EXIT_MATCH] = ACTION_CHOOSE, [EXIT_CALL] = ACTION_CALL,     [EXIT_RETURN] = ACTION_RETURN,
      [EXIT_HALT] = ACTION_GOTO};
  uint16_t action = actions[exit->kind];
  code->exit = exit;
  code->next = exit->target_count ? exit->targets[0] : 0;
  code->otherwise = exit->kind == EXIT_BRANCH ? exit->targets[1] : 0;
  if (exit->subject)
    translate_subject(t, exit, code);
  if (exit->kind == EXIT_CALL) {
    const Routine *callee = &t->p->routines.at[exit->callee];
    code->return_address = code->next;
    code->next = callee->entry;
    if (callee->kind == ROUTINE_CONVENTION)
      code->x = column_of(t, callee->formals.at[0]);
    if (!code->return_address)
      action = code->x ? ACTION_CHOOSE : ACTION_GOTO;
  }
  code->steps_end = t->next;
  t->next++->action = action;
}

void vm_translate(Machine *vm, BlockId id) {
  const StackProgram *p = vm->p;
  const Block *block = &p->blocks.at[id];
  Code *code = &vm->codes[id];
  // An instruction takes at most three steps, and so does the exit.
  size_t most = 3 * ((size_t)block->count + 1);
  if ((size_t)(vm->free_steps_end - vm->free_steps) < most) {
    vm->free_steps = ARENA_ARRAY(vm->arena, Step, most + SPARE_STEPS);
    vm->free_steps_end = vm->free_steps + most + SPARE_STEPS;
  }
  const Instr *first = p->instrs.at + block->first;
  Translator t = {vm, p, first, first + block->count, vm->free_steps, 1};
  code->steps = t.next;
  while (t.at != t.end)
    translate_instr(&t, t.at++);
  translate_exit(&t, &block->exit, code);
  vm->free_steps = t.next;
  code->cost = t.cost;
}
