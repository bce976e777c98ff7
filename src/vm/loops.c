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
  DenseKernel *kernel; // NULL for a select
  uint32_t out, in[3];
} LoopOp;

struct Loop {
  const Type *type; // of the first result; all have its shape
  Slot *slots;      // each operand comes before the result that reads it
  LoopOp *ops;
  uint32_t slot_count, op_count, result_count;
};

// The cells of one value. A strip that is the same every time does not advance.
typedef struct Stream {
  uint64_t *cells;
  bool advances;
} Stream;

static DenseKernel *kernel_of(const Machine *vm, const Instr *instr) {
  KernelId kernel = kernel_for(instr->kind, vm->places[*instr->inputs].type->elem,
                               vm->places[instr->output].type->elem);
  return instr->kind == OP_SELECT ? NULL : vm->kernels->dense[kernel];
}

static uint32_t add_slot(Machine *vm, Loop *loop, SlotKind kind, uint64_t *column, VarId var) {
  loop->slots[loop->slot_count++] = (Slot){kind, {column, vm->places[var].type}};
  loop->result_count += kind == SLOT_RESULT;
  vm->places[var].loop_slot = loop->slot_count;
  return loop->slot_count - 1;
}

static uint32_t operand_slot(Machine *vm, Loop *loop, VarId var) {
  const Place *place = &vm->places[var];
  return place->loop_slot ? place->loop_slot - 1
                          : add_slot(vm, loop, SLOT_OPERAND, place->column, var);
}

const Loop *vm_loop_new(Machine *vm, const Instr *const *instrs, uint32_t count,
                        uint64_t *const *columns) {
  Loop *loop = ARENA_ARRAY(vm->arena, Loop, 1);
  *loop = (Loop){.type = vm->places[instrs[0]->output].type, .op_count = count};
  loop->slots = ARENA_ARRAY(vm->arena, Slot, 4 * (size_t)count);
  loop->ops = ARENA_ARRAY(vm->arena, LoopOp, count);
  for (uint32_t i = 0; i < count; i++) {
    const Instr *instr = instrs[i];
    LoopOp *op = &loop->ops[i];
    for (uint32_t k = 0; k < COUNT_OF(op->in); k++)
      op->in[k] = k < instr->input_count ? operand_slot(vm, loop, instr->inputs[k]) : op->in[0];
    op->kernel = kernel_of(vm, instr);
    op->out = add_slot(vm, loop, columns[i] ? SLOT_RESULT : SLOT_INNER, columns[i], instr->output);
  }
  for (uint32_t i = 0; i < count; i++) {
    vm->places[instrs[i]->output].loop_slot = 0;
    for (uint32_t k = 0; k < instrs[i]->input_count; k++)
      vm->places[instrs[i]->inputs[k]].loop_slot = 0;
  }
  return loop;
}

static Stream new_strip(const Machine *vm, size_t cells) {
  return (Stream){ARENA_ARRAY(vm->scratch, uint64_t, min_u64(cells, STRIP_CELLS)), false};
}

static Stream open_operand(const Machine *vm, Operand operand, const Type *type, Group group) {
  size_t cells = (size_t)type->cell_count * group.count;
  if (operand.type->cell_count == type->cell_count)
    return (Stream){(uint64_t *)vm_packed(vm, operand, group), true};
  if (operand.type->kind == TYPE_SCALAR && column_is_series(vm, operand.column, group, 0)) {
    Stream strip = new_strip(vm, cells);
    vm->kernels->series(strip.cells, operand.column[*group.lanes], 0, min_u64(cells, STRIP_CELLS));
    return strip;
  }
  Stream stretched = {ARENA_ARRAY(vm->scratch, uint64_t, cells), true};
  array_stretch(stretched.cells, type, vm_packed(vm, operand, group), operand.type, group.count);
  return stretched;
}

static inline uint64_t *strip_of(const Stream *streams, uint32_t slot, size_t done) {
  return streams[slot].cells + (streams[slot].advances ? done : 0);
}

static inline void run_strips(const Machine *vm, const LoopOp *ops, uint32_t op_count,
                              const Stream *streams, size_t cells) {
  for (size_t done = 0; done < cells; done += STRIP_CELLS)
    for (const LoopOp *op = ops; op < ops + op_count; op++) {
      uint64_t *out = strip_of(streams, op->out, done);
      const uint64_t *x = strip_of(streams, op->in[0], done),
                     *y = strip_of(streams, op->in[1], done);
      size_t count = min_u64(cells - done, STRIP_CELLS);
      if (op->kernel)
        op->kernel(out, x, y, count);
      else
        vm->kernels->select(out, x, y, strip_of(streams, op->in[2], done), count);
    }
}

static void run_loop(Machine *vm, const Loop *loop, Group group) {
  size_t cells = (size_t)loop->type->cell_count * group.count;
  heap_reserve(&vm->heap, cells * loop->result_count);
  ArenaMark mark = arena_mark(vm->scratch);
  Stream *streams = ARENA_ARRAY(vm->scratch, Stream, loop->slot_count);
  for (uint32_t i = 0; i < loop->slot_count; i++) {
    const Slot *slot = &loop->slots[i];
    if (slot->kind == SLOT_OPERAND) {
      streams[i] = open_operand(vm, slot->value, loop->type, group);
    } else if (slot->kind == SLOT_INNER) {
      streams[i] = new_strip(vm, cells);
    } else {
      uint32_t index = heap_take(&vm->heap, cells);
      streams[i] = (Stream){vm->heap.cells + index, true};
      vm_give_arrays(vm, slot->value, index, group);
    }
  }
  run_strips(vm, loop->ops, loop->op_count, streams, cells);
  arena_release(vm->scratch, mark);
}

uint32_t vm_run_loop(Machine *vm, const Step *step, Group group) {
  for (Group rest = group; rest.count;)
    run_loop(vm, step->loop, group_take(&rest, step->loop->type->cell_count));
  return group.count;
}

static void run_elementwise(Machine *vm, const Step *step, Operand result, Group group) {
  enum { OUT = 3 };
  size_t cells = (size_t)result.type->cell_count * group.count;
  uint32_t count = step->instr->input_count;
  heap_reserve(&vm->heap, cells);
  ArenaMark mark = arena_mark(vm->scratch);
  Stream streams[OUT + 1];
  for (uint32_t k = 0; k < count; k++)
    streams[k] = open_operand(vm, step_operand(vm, step, k), result.type, group);
  // A donor that is read where it lies has references that would do for the result.
  uint64_t donor = step->donor ? step->operands[step->donor - 1][*group.lanes] : ARRAY_SHARED;
  bool overwrites =
      !(donor & ARRAY_SHARED) && streams[step->donor - 1].cells == vm->heap.cells + donor;
  uint32_t index = overwrites ? (uint32_t)donor : heap_take(&vm->heap, cells);
  streams[OUT] = (Stream){vm->heap.cells + index, true};
  run_strips(vm, &(LoopOp){kernel_of(vm, step->instr), OUT, {0, count > 1, 2}}, 1, streams, cells);
  vm_give_arrays(vm, result, index, group);
  arena_release(vm->scratch, mark);
}

uint32_t vm_run_elementwise(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  for (Group rest = group; rest.count;)
    run_elementwise(vm, step, result, group_take(&rest, result.type->cell_count));
  return group.count;
}
