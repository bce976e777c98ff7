// Element-wise ops on arrays. The packed arrays of several lanes count as one, of which a strip at
// a time goes through the op, or through all the ops of a fused region, so that the values between
// those are never built in full.
#include "src/vm/steps.h"

enum { STRIP_CELLS = 256 };

typedef enum SlotKind {
  SLOT_OPERAND,
  SLOT_RESULT,
  SLOT_INNER, // a value that only the loop reads
} SlotKind;

typedef struct Slot {
  SlotKind kind;
  Operand value;
} Slot;

typedef struct LoopOp {
  uint32_t kernel; // as in a Step
  uint32_t out, in[3];
} LoopOp;

struct Loop {
  const Type *type; // of the first result; all have its shape
  Slot *slots;      // each operand comes before the result that reads it
  LoopOp *ops;
  uint32_t slot_count, op_count, result_count;
};

// What loops do with a variable.
struct LoopUse {
  uint32_t reads; // in the whole program
  // While a loop is made: the variable's slot there, plus 1, and how often the loop reads it.
  uint32_t slot, inner_reads;
};

// The cells of one value. A strip that is the same every time does not advance.
typedef struct Stream {
  uint64_t *cells;
  bool advances;
} Stream;

static void count_reads(Machine *vm) {
  const StackProgram *p = vm->p;
  vm->loop_uses = ARENA_ZEROED(vm->arena, LoopUse, p->vars.count);
  for (const Instr *instr = p->instrs.at; instr < p->instrs.at + p->instrs.count; instr++) {
    vm->loop_uses[*instr->inputs].reads++;
    vm->loop_uses[instr_last_input(instr)].reads += instr->input_count > 1;
    for (uint32_t k = 2; k < instr->input_count; k++)
      vm->loop_uses[instr->inputs[k - 1]].reads++;
  }
}

static uint32_t add_slot(Machine *vm, Loop *loop, SlotKind kind, uint64_t *column, VarId var) {
  loop->slots[loop->slot_count++] = (Slot){kind, {column, vm->places[var].type}};
  vm->loop_uses[var].slot = loop->slot_count;
  vm->loop_uses[var].inner_reads = 0;
  return loop->slot_count - 1;
}

static uint32_t operand_slot(Machine *vm, Loop *loop, VarId var) {
  LoopUse *use = &vm->loop_uses[var];
  if (!use->slot)
    add_slot(vm, loop, SLOT_OPERAND, vm->places[var].column, var);
  use->inner_reads++;
  return use->slot - 1;
}

const Loop *vm_loop_new(Machine *vm, const Instr *const *instrs, uint32_t count,
                        uint64_t *const *columns) {
  if (!vm->loop_uses)
    count_reads(vm);
  Loop *loop = ARENA_ARRAY(vm->arena, Loop, 1);
  *loop = (Loop){.type = vm->places[instrs[0]->output].type, .op_count = count};
  loop->slots = ARENA_ARRAY(vm->arena, Slot, 4 * (size_t)count);
  loop->ops = ARENA_ARRAY(vm->arena, LoopOp, count);
  for (uint32_t i = 0; i < count; i++) {
    const Instr *instr = instrs[i];
    LoopOp *op = &loop->ops[i];
    for (uint32_t k = 0; k < COUNT_OF(op->in); k++)
      op->in[k] = k < instr->input_count ? operand_slot(vm, loop, instr->inputs[k]) : op->in[0];
    op->kernel = vm_kernel_of(vm, instr);
    op->out = add_slot(vm, loop, SLOT_RESULT, columns[i], instr->output);
  }
  for (uint32_t i = 0; i < count; i++) {
    LoopUse *use = &vm->loop_uses[instrs[i]->output];
    if (vm->places[instrs[i]->output].storage <= STORAGE_TEMPORARY &&
        use->reads <= use->inner_reads)
      loop->slots[loop->ops[i].out].kind = SLOT_INNER;
    else
      loop->result_count++;
    use->slot = 0;
    for (uint32_t k = 0; k < instrs[i]->input_count; k++)
      vm->loop_uses[instrs[i]->inputs[k]].slot = 0;
  }
  return loop;
}

static Stream new_strip(const Machine *vm, size_t cells) {
  return (Stream){ARENA_ARRAY(vm->scratch, uint64_t, min_u64(cells, STRIP_CELLS)), false};
}

static Stream stretch_operand(const Machine *vm, Operand operand, const Type *type, Group group) {
  size_t cells = (size_t)type->cell_count * group.count;
  if (operand.type->kind == TYPE_SCALAR && column_is_series(vm, operand.column, group, 0)) {
    Stream strip = new_strip(vm, cells);
    vm->kernels->series(strip.cells, operand.column[*group.lanes], 0, min_u64(cells, STRIP_CELLS));
    return strip;
  }
  Stream stretched = {ARENA_ARRAY(vm->scratch, uint64_t, cells), true};
  array_stretch(stretched.cells, type, vm_packed(vm, operand, group), operand.type, group.count);
  return stretched;
}

static inline Stream open_operand(const Machine *vm, Operand operand, const Type *type,
                                  Group group) {
  if (operand.type->cell_count == type->cell_count)
    return (Stream){vm_packed(vm, operand, group), true};
  return stretch_operand(vm, operand, type, group);
}

static inline uint64_t *strip_of(const Stream *streams, uint32_t slot, size_t done) {
  return streams[slot].cells + (streams[slot].advances ? done : 0);
}

// The strip that starts after `done` of all the cells. `in` has the slots of the operands.
static inline void run_strip(const Machine *vm, uint32_t kernel, uint64_t *out,
                             const Stream *streams, const uint32_t *in, size_t done, size_t cells) {
  const uint64_t *x = strip_of(streams, in[0], done), *y = strip_of(streams, in[1], done);
  size_t count = min_u64(cells - done, STRIP_CELLS);
  if (kernel == ACTION_SELECT)
    vm->kernels->select(out, x, y, strip_of(streams, in[2], done), count);
  else
    vm->kernels->dense[kernel](out, x, y, count);
}

static void run_loop(Machine *vm, const Loop *loop, Group group) {
  size_t cells = (size_t)loop->type->cell_count * group.count;
  heap_reserve(&vm->heap, (cells + LINE_CELLS) * loop->result_count);
  ArenaMark mark = arena_mark(vm->scratch);
  Stream *streams = ARENA_ARRAY(vm->scratch, Stream, loop->slot_count);
  for (uint32_t i = 0; i < loop->slot_count; i++) {
    const Slot *slot = &loop->slots[i];
    if (slot->kind == SLOT_OPERAND) {
      streams[i] = open_operand(vm, slot->value, loop->type, group);
    } else if (slot->kind == SLOT_INNER) {
      streams[i] = new_strip(vm, cells);
    } else {
      uint32_t index = heap_take_aligned(&vm->heap, cells);
      streams[i] = (Stream){vm->heap.cells + index, true};
      vm_give_arrays(vm, slot->value, index, group);
    }
  }
  for (size_t done = 0; done < cells; done += STRIP_CELLS)
    for (const LoopOp *op = loop->ops; op < loop->ops + loop->op_count; op++)
      run_strip(vm, op->kernel, strip_of(streams, op->out, done), streams, op->in, done, cells);
  arena_release(vm->scratch, mark);
}

uint32_t vm_run_loop(Machine *vm, const Step *step, Group group) {
  for (Group rest = group; rest.count;)
    run_loop(vm, step->loop, group_take(&rest, step->loop->type->cell_count));
  return group.count;
}

static inline void run_elementwise(Machine *vm, const Step *step, Operand result, Group group) {
  size_t cells = (size_t)result.type->cell_count * group.count;
  uint32_t count = step->instr->input_count;
  heap_reserve(&vm->heap, cells + LINE_CELLS);
  ArenaMark mark = arena_mark(vm->scratch);
  Stream streams[3];
  streams[0] = streams[1] = streams[2] =
      open_operand(vm, step_operand(vm, step, 0), result.type, group);
  for (uint32_t k = 1; k < count; k++)
    streams[k] = open_operand(vm, step_operand(vm, step, k), result.type, group);
  // A donor that is read where it lies has references that would do for the result.
  uint64_t donor = step->donor ? step->operands[step->donor - 1][*group.lanes] : ARRAY_SHARED;
  bool overwrites =
      !(donor & ARRAY_SHARED) && streams[step->donor - 1].cells == vm->heap.cells + donor;
  uint32_t index = overwrites ? (uint32_t)donor : heap_take_aligned(&vm->heap, cells);
  for (size_t done = 0; done < cells; done += STRIP_CELLS)
    run_strip(vm, step->kernel, vm->heap.cells + index + done, streams, (uint32_t[]){0, 1, 2}, done,
              cells);
  vm_give_arrays(vm, result, index, group);
  arena_release(vm->scratch, mark);
}

uint32_t vm_run_elementwise(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  for (Group rest = group; rest.count;)
    run_elementwise(vm, step, result, group_take(&rest, result.type->cell_count));
  return group.count;
}
