// From instructions on variables to steps on columns.
#include "src/vm/machine.h"

typedef struct Translator {
  Machine *vm;
  const StackProgram *p;
  const Instr *at, *end; // what is left of the block
  Step *next;
  uint64_t cost;
} Translator;

static Stack *add_stack(Machine *vm, Stack *stack) {
  *stack = (Stack){.ends = ARENA_ARRAY(vm->arena, uint32_t, vm->width)};
  VEC_PUSH(vm->arena, &vm->stacks, stack);
  return stack;
}

static uint64_t *new_column(Machine *vm) {
  return ARENA_ARRAY(vm->arena, uint64_t, vm->width);
}

// Constants and temporaries get their columns when their blocks are translated.
void vm_place_variables(Machine *vm) {
  const StackProgram *p = vm->p;
  vm->places = ARENA_ARRAY(vm->arena, Place, p->vars.count);
  vm->codes = ARENA_ZEROED(vm->arena, Code, p->blocks.count);
  vm->sink = new_column(vm);
  add_stack(vm, &vm->returns);
  vm->places[0] = (Place){.column = vm->sink};
  for (VarId id = 1; id < p->vars.count; id++) {
    const Var *var = &p->vars.at[id];
    Place *place = &vm->places[id];
    *place = (Place){.column = vm->sink};
    if (var->storage < STORAGE_REGISTER)
      continue;
    place->column = new_column(vm);
    if (var->storage == STORAGE_STACK)
      place->stack = add_stack(vm, ARENA_ARRAY(vm->arena, Stack, 1));
    if (!type_id_is_scalar(var->type))
      VEC_PUSH(vm->arena, &vm->holders, (Holder){place->column, place->stack, var->type});
  }
}

static inline uint64_t *column_of(const Translator *t, VarId var) {
  return t->vm->places[var].column;
}

static inline Storage storage_of(const Translator *t, VarId var) {
  return t->p->vars.at[var].storage;
}

static inline void add_kernel(Translator *t, KernelId kernel, uint64_t *out, const uint64_t *x,
                              const uint64_t *y) {
  *t->next++ = (Step){.action = ACTION_KERNEL, .kernel = kernel, .out = out, .x = x, .y = y};
}

static inline uint64_t *borrow_column(Machine *vm) {
  return vm->free_columns.count ? VEC_POP(&vm->free_columns) : new_column(vm);
}

static inline void translate_pop(Translator *t, VarId var) {
  Machine *vm = t->vm;
  const Place *place = &vm->places[var];
  if (place->stack)
    *t->next++ = (Step){.action = ACTION_RELOAD, .out = place->column, .stack = place->stack};
  else if (storage_of(t, var) == STORAGE_TEMPORARY)
    VEC_PUSH(vm->arena, &vm->free_columns, place->column);
}

// A spill leaves the top in place, so the instruction can still read it.
static inline uint64_t *prepare_output(Translator *t, const Instr *instr) {
  Place *place = &t->vm->places[instr->output];
  if (instr->updates)
    return place->column;
  if (place->stack)
    *t->next++ = (Step){.action = ACTION_SPILL, .out = place->column, .stack = place->stack};
  else if (storage_of(t, instr->output) == STORAGE_TEMPORARY)
    place->column = borrow_column(t->vm);
  return place->column;
}

static bool reads(const Instr *instr, VarId var) {
  for (uint32_t i = 0; i < instr->input_count; i++)
    if (instr->inputs[i] == var)
      return true;
  return false;
}

// Whether the instruction is the last to read this value. Pops come early, so it need not look far.
static bool is_last_read(const Translator *t, const Instr *instr, VarId var) {
  enum { HORIZON = 12 };
  if (instr->output == var)
    return instr->updates;
  for (const Instr *next = instr + 1; next < t->end && next - instr < HORIZON; next++) {
    if (next->input_count > HORIZON || reads(next, var))
      return false;
    if (next->output == var)
      return next->kind == INSTR_POP || next->updates;
  }
  return false;
}

static void share_if_tensor(Translator *t, VarId var) {
  if (var_type(t->p, var)->kind == TYPE_TENSOR && storage_of(t, var) != STORAGE_CONSTANT)
    *t->next++ = (Step){.action = ACTION_RUN, .out = column_of(t, var), .run = vm_run_share};
}

static void translate_const(Translator *t, const Instr *instr) {
  Machine *vm = t->vm;
  const Type *type = var_type(t->p, instr->output);
  const uint64_t *cells = instr->attrs->cells ? instr->attrs->cells : &instr->attrs->cell;
  uint64_t cell = cells[0], *column = new_column(vm);
  if (type->kind == TYPE_TENSOR) {
    Object *object = object_new(vm->arena, type->cell_count, TENSOR_SHARED);
    object->forward = object;
    memcpy(object->cells, cells, type->cell_count * sizeof *cells);
    cell = (uintptr_t)object;
  }
  vm->kernels->fill(column, cell, vm->width);
  if (storage_of(t, instr->output) == STORAGE_CONSTANT)
    vm->places[instr->output].column = column;
  else
    add_kernel(t, KERNEL_same, prepare_output(t, instr), column, column);
}

static void translate_scalar(Translator *t, const Instr *instr) {
  const VarId *in = instr->inputs;
  uint64_t *x = column_of(t, in[0]), *last = column_of(t, in[instr->input_count - 1]);
  if (!type_id_is_scalar(t->p->vars.at[in[0]].type) && !is_last_read(t, instr, in[0]))
    share_if_tensor(t, in[0]);
  uint64_t *out = prepare_output(t, instr);
  if (instr->kind == OP_SELECT)
    *t->next++ =
        (Step){.action = ACTION_SELECT, .out = out, .x = x, .y = column_of(t, in[1]), .z = last};
  else if (instr->kind != INSTR_MOVE)
    add_kernel(t,
               kernel_for(instr->kind, (Elem)t->p->vars.at[in[0]].type,
                          (Elem)t->p->vars.at[instr->output].type),
               out, x, last);
  else if (out != x)
    add_kernel(t, KERNEL_same, out, x, x);
}

static void count_reads(Machine *vm) {
  const StackProgram *p = vm->p;
  vm->read_counts = ARENA_ZEROED(vm->arena, uint32_t, p->vars.count);
  for (uint32_t i = 0; i < p->instrs.count; i++)
    for (uint32_t k = 0; k < p->instrs.at[i].input_count; k++)
      vm->read_counts[p->instrs.at[i].inputs[k]]++;
}

static bool is_elementwise(const Instr *instr) {
  return instr_is_op(instr) && op_table[instr->kind].family == FAMILY_ELEMENTWISE;
}

// A push onto a stack or an update would change a column that the loop may still read.
static bool may_share_loop(const Translator *t, const Instr *instr) {
  return instr->fused && is_elementwise(instr) && !instr->updates &&
         storage_of(t, instr->output) != STORAGE_STACK;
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

static bool is_read_outside_loop(const Translator *t, VarId var) {
  return storage_of(t, var) > STORAGE_TEMPORARY ||
         t->vm->read_counts[var] > t->vm->places[var].loop_reads;
}

static VarId find_donor(const Translator *t, const Instr *instr) {
  uint32_t cells = var_type(t->p, instr->output)->cell_count;
  for (uint32_t i = 0; i < instr->input_count; i++) {
    const Type *type = var_type(t->p, instr->inputs[i]);
    if (type->kind == TYPE_TENSOR && type->cell_count == cells &&
        is_last_read(t, instr, instr->inputs[i]))
      return instr->inputs[i];
  }
  return 0;
}

static void translate_loop(Translator *t, const Instr *first) {
  Machine *vm = t->vm;
  const Instr **instrs = &first;
  uint32_t count = may_share_loop(t, first) ? gather_loop(t, first, &instrs) : 1;
  uint64_t **columns = ARENA_ARRAY(vm->arena, uint64_t *, count);
  for (uint32_t i = 0; i < count; i++)
    columns[i] = prepare_output(t, instrs[i]);
  if (count > 1) {
    if (!vm->read_counts)
      count_reads(vm);
    for (uint32_t i = 0; i < count; i++) {
      for (uint32_t k = 0; k < instrs[i]->input_count; k++)
        vm->places[instrs[i]->inputs[k]].loop_reads++;
      vm->places[instrs[i]->output].loop_reads = 0;
    }
    for (uint32_t i = 0; i < count; i++)
      columns[i] = is_read_outside_loop(t, instrs[i]->output) ? columns[i] : NULL;
  }
  t->cost += (uint64_t)count * var_type(t->p, first->output)->cell_count;
  const Loop *loop = vm_loop_new(vm, instrs, count, columns, count == 1 ? find_donor(t, first) : 0);
  *t->next++ = (Step){.action = ACTION_RUN, .run = vm_run_loop, .loop = loop};
}

// About the number of elements that an op touches.
static uint64_t cost_of(const Instr *instr, const Type *result, const Operand *operands) {
  uint64_t made = result && type_has_cells(result) ? result->cell_count : 0;
  switch (instr->kind) {
  case OP_MATMUL:
    return made * operands[0].type->shape.dims[1];
  case OP_REDUCE:
  case OP_INPLACE:
  case OP_FILL:
  case OP_COPY_INTO:
  case OP_PRINT:
    return operands[0].type->cell_count;
  default:
    return op_table[instr->kind].traits == TRAIT_VIEWS || kind_has(instr->kind, TRAIT_EXTRACTS)
               ? 0
               : made + instr->input_count;
  }
}

static void translate_other(Translator *t, const Instr *instr) {
  Operand *operands = ARENA_ARRAY(t->vm->arena, Operand, instr->input_count);
  for (uint32_t i = 0; i < instr->input_count; i++)
    operands[i] = (Operand){column_of(t, instr->inputs[i]), var_type(t->p, instr->inputs[i])};
  const Type *type = instr->output ? var_type(t->p, instr->output) : NULL;
  uint64_t *out = prepare_output(t, instr);
  t->cost += cost_of(instr, type, operands);
  *t->next++ = (Step){.action = ACTION_RUN,
                      .out = out,
                      .run = vm_runner_for(instr->kind),
                      .instr = instr,
                      .operands = operands,
                      .type = type,
                      .consumes = (instr->kind == OP_INSERT || instr->kind == OP_INSERT_SLICE) &&
                                  is_last_read(t, instr, instr->inputs[0])};
}

static bool is_needless(const Translator *t, const Instr *instr) {
  return instr->output && storage_of(t, instr->output) == STORAGE_NONE &&
         !(instr_is_op(instr) && kind_has(instr->kind, TRAIT_TRAPS | TRAIT_ORDERED));
}

static void translate_instr(Translator *t, const Instr *instr) {
  if (instr->kind == INSTR_POP) {
    translate_pop(t, instr->output);
    return;
  }
  t->cost++;
  if (is_needless(t, instr))
    return;
  if (instr->kind == OP_CONST)
    translate_const(t, instr);
  else if (instr->kind != INSTR_MOVE && !is_elementwise(instr))
    translate_other(t, instr);
  else if (instr->kind == INSTR_MOVE || type_id_is_scalar(t->p->vars.at[instr->output].type))
    translate_scalar(t, instr);
  else
    translate_loop(t, instr);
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
  if (last->action != ACTION_KERNEL || last->out != code->x || !forms[last->kernel].test)
    return;
  t->next--;
  code->test = forms[last->kernel].test;
  code->x = forms[last->kernel].swaps ? last->y : last->x;
  code->y = forms[last->kernel].swaps ? last->x : last->y;
  if (forms[last->kernel].negates) {
    BlockId next = code->next;
    code->next = code->otherwise;
    code->otherwise = next;
  }
}

static void translate_subject(Translator *t, const Exit *exit, Code *code) {
  Machine *vm = t->vm;
  code->x = code->y = column_of(t, exit->subject);
  if (!exit->pops)
    return;
  if (storage_of(t, exit->subject) == STORAGE_STACK) {
    add_kernel(t, KERNEL_same, vm->sink, code->x, code->x);
    code->x = vm->sink;
  } else if (exit->kind == EXIT_BRANCH) {
    absorb_comparison(t, code);
  }
  translate_pop(t, exit->subject);
}

static void translate_exit(Translator *t, const Exit *exit, Code *code) {
  code->exit = exit->kind;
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
  }
}

void vm_translate(Machine *vm, BlockId id) {
  const StackProgram *p = vm->p;
  const Block *block = &p->blocks.at[id];
  Code *code = &vm->codes[id];
  // An instruction takes at most three steps, and so does the exit.
  ArenaMark mark = arena_mark(vm->scratch);
  Step *steps = ARENA_ARRAY(vm->scratch, Step, 3 * ((size_t)block->count + 1));
  Translator t = {vm, p, NULL, NULL, steps, 1};
  if (block->count) {
    t.at = &p->instrs.at[block->first];
    t.end = t.at + block->count;
  }
  code->steps = steps;
  while (t.at != t.end)
    translate_instr(&t, t.at++);
  translate_exit(&t, &block->exit, code);
  size_t count = (size_t)(t.next - steps);
  code->steps = arena_copy(vm->arena, steps, count * sizeof *steps);
  code->steps_end = code->steps + count;
  code->cost = t.cost;
  arena_release(vm->scratch, mark);
}
