// Element-wise ops on arrays. The ops of a fused region make one loop, which takes each strip of
// cells through all of them, so that the values between them are never built in full.
#include "src/vm/machine.h"

enum { STRIP_CELLS = 256 };

typedef enum SlotKind {
  SLOT_TENSOR, // an operand of the loop's shape
  SLOT_SCALAR,
  SLOT_GATHERED, // a buffer, or an array that is stretched
  SLOT_RESULT,
  SLOT_INNER, // a value that only the loop reads
} SlotKind;

typedef struct Slot {
  SlotKind kind;
  uint64_t *column;
  const Type *type;
  size_t spare; // where its cells start among the spare ones, if it needs some
} Slot;

typedef struct LoopOp {
  DenseKernel *kernel; // NULL for a select
  uint32_t out, in[3];
} LoopOp;

struct Loop {
  const Type *type; // of the first result; all have its shape
  Slot *slots;      // each operand comes before the result that reads it
  LoopOp *ops;
  uint32_t slot_count, op_count;
  uint32_t strip;
  const uint64_t *donor; // may be NULL: the column of a tensor that the result may overwrite
  bool is_simple;        // one kernel and one strip, on tensors and scalars
  size_t spare_size;
};

static uint32_t add_slot(Loop *loop, SlotKind kind, uint64_t *column, const Type *type) {
  loop->slots[loop->slot_count] = (Slot){kind, column, type, loop->spare_size};
  if (kind == SLOT_SCALAR || kind == SLOT_INNER)
    loop->spare_size += loop->strip;
  else if (kind == SLOT_GATHERED)
    loop->spare_size += (size_t)loop->type->cell_count + type->cell_count;
  return loop->slot_count++;
}

static uint32_t operand_slot(Machine *vm, Loop *loop, VarId var) {
  Place *place = &vm->places[var];
  if (!place->loop_slot) {
    const Type *type = var_type(vm->p, var);
    bool is_whole = type->kind == TYPE_TENSOR && type->cell_count == loop->type->cell_count;
    SlotKind kind = is_whole ? SLOT_TENSOR : type->shape.rank ? SLOT_GATHERED : SLOT_SCALAR;
    place->loop_slot = add_slot(loop, kind, place->column, type) + 1;
  }
  return place->loop_slot - 1;
}

const Loop *vm_loop_new(Machine *vm, const Instr *const *instrs, uint32_t count,
                        uint64_t *const *columns, VarId donor) {
  Loop *loop = ARENA_ARRAY(vm->arena, Loop, 1);
  const Type *type = var_type(vm->p, instrs[0]->output);
  *loop = (Loop){.type = type, .op_count = count, .donor = donor ? vm->places[donor].column : NULL};
  loop->slots = ARENA_ARRAY(vm->arena, Slot, 4 * (size_t)count);
  loop->ops = ARENA_ARRAY(vm->arena, LoopOp, count);
  loop->strip = (uint32_t)min_u64(type->cell_count, STRIP_CELLS);
  for (uint32_t i = 0; i < count; i++) {
    const Instr *instr = instrs[i];
    const Type *result = var_type(vm->p, instr->output);
    LoopOp *op = &loop->ops[i];
    for (uint32_t k = 0; k < COUNT_OF(op->in); k++)
      op->in[k] = k < instr->input_count ? operand_slot(vm, loop, instr->inputs[k]) : op->in[0];
    KernelId kernel = kernel_for(instr->kind, loop->slots[op->in[0]].type->elem, result->elem);
    op->kernel = instr->kind == OP_SELECT ? NULL : vm->kernels->dense[kernel];
    op->out = add_slot(loop, columns[i] ? SLOT_RESULT : SLOT_INNER, columns[i], result);
    vm->places[instr->output].loop_slot = op->out + 1;
  }
  for (uint32_t i = 0; i < count; i++) {
    vm->places[instrs[i]->output].loop_slot = 0;
    for (uint32_t k = 0; k < instrs[i]->input_count; k++)
      vm->places[instrs[i]->inputs[k]].loop_slot = 0;
  }
  loop->is_simple = count == 1 && loop->ops->kernel && type->cell_count <= STRIP_CELLS &&
                    loop->slots[0].kind != SLOT_GATHERED && loop->slots[1].kind != SLOT_GATHERED;
  return loop;
}

static uint64_t *gather(const Machine *vm, const Loop *loop, const Slot *slot, Lane lane,
                        uint64_t *spare) {
  uint64_t *cells = vm_cells(slot->type, &slot->column[lane], spare + loop->type->cell_count);
  if (slot->type->cell_count == loop->type->cell_count)
    return cells;
  array_stretch(vm->kernels, spare, loop->type, cells, slot->type);
  return spare;
}

// A scalar's strip is kept while lanes agree on it.
static inline uint64_t *spread(const Machine *vm, const Loop *loop, uint64_t cell, bool is_first,
                               uint64_t *strip) {
  if (UNLIKELY(is_first || *strip != cell))
    vm->kernels->fill(strip, cell, loop->strip);
  return strip;
}

static inline uint64_t *new_result(Machine *vm, const Slot *slot, const uint64_t *donor,
                                   Lane lane) {
  return donor ? vm_reuse_tensor(vm, slot->type, &slot->column[lane], donor[lane])
               : vm_new_array(vm, slot->type, &slot->column[lane]);
}

// Finds each slot's cells for one lane.
static inline void open_slots(Machine *vm, const Loop *loop, Lane lane, bool is_first,
                              uint64_t *spare, uint64_t **cells) {
  for (uint32_t i = 0; i < loop->slot_count; i++) {
    const Slot *slot = &loop->slots[i];
    if (slot->kind == SLOT_TENSOR)
      cells[i] = object_at(slot->column[lane])->cells;
    else if (slot->kind == SLOT_RESULT)
      cells[i] = new_result(vm, slot, loop->donor, lane);
    else if (slot->kind == SLOT_GATHERED)
      cells[i] = gather(vm, loop, slot, lane, spare + slot->spare);
    else if (slot->kind == SLOT_SCALAR)
      cells[i] = spread(vm, loop, slot->column[lane], is_first, spare + slot->spare);
    else
      cells[i] = spare + slot->spare;
  }
}

__attribute__((always_inline)) static inline void run_simple(Machine *vm, const Loop *loop,
                                                             Group group, uint64_t *spare,
                                                             SlotKind x_kind, SlotKind y_kind) {
  const LoopOp op = *loop->ops;
  const Slot out = loop->slots[op.out];
  const uint64_t *x = loop->slots[op.in[0]].column, *y = loop->slots[op.in[1]].column;
  const uint64_t *donor = loop->donor;
  size_t count = loop->strip;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    const uint64_t *xs = x_kind == SLOT_TENSOR
                             ? object_at(x[*lane])->cells
                             : spread(vm, loop, x[*lane], lane == group.lanes, spare);
    const uint64_t *ys = y_kind == SLOT_TENSOR
                             ? object_at(y[*lane])->cells
                             : spread(vm, loop, y[*lane], lane == group.lanes, spare);
    op.kernel(new_result(vm, &out, donor, *lane), xs, ys, count);
  }
}

static inline void run_strip(const Machine *vm, const Loop *loop, uint64_t *const *cells,
                             size_t count) {
  for (const LoopOp *op = loop->ops; op < loop->ops + loop->op_count; op++)
    if (op->kernel)
      op->kernel(cells[op->out], cells[op->in[0]], cells[op->in[1]], count);
    else
      vm->kernels->select(cells[op->out], cells[op->in[0]], cells[op->in[1]], cells[op->in[2]],
                          count);
}

uint32_t vm_run_loop(Machine *vm, const Step *step, Group group) {
  const Loop *loop = step->loop;
  uint64_t *spare = vm_spare(vm, loop->spare_size + loop->slot_count);
  if (loop->is_simple) {
    if (loop->slots[loop->ops->in[0]].kind == SLOT_SCALAR)
      run_simple(vm, loop, group, spare, SLOT_SCALAR, SLOT_TENSOR);
    else if (loop->slots[loop->ops->in[1]].kind == SLOT_SCALAR)
      run_simple(vm, loop, group, spare, SLOT_TENSOR, SLOT_SCALAR);
    else
      run_simple(vm, loop, group, spare, SLOT_TENSOR, SLOT_TENSOR);
    return group.count;
  }
  uint64_t **cells = (uint64_t **)(spare + loop->spare_size);
  for (uint32_t i = 0; i < group.count; i++) {
    open_slots(vm, loop, group.lanes[i], i == 0, spare, cells);
    size_t left = loop->type->cell_count;
    for (; left > STRIP_CELLS; left -= STRIP_CELLS) {
      run_strip(vm, loop, cells, STRIP_CELLS);
      for (uint32_t k = 0; k < loop->slot_count; k++)
        if (loop->slots[k].kind != SLOT_SCALAR && loop->slots[k].kind != SLOT_INNER)
          cells[k] += STRIP_CELLS;
    }
    run_strip(vm, loop, cells, left);
  }
  return group.count;
}
