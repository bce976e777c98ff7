// Tuples, lists, refs, sums, closures and effects, a lane at a time.
#include "src/vm/cell_ops.h"
#include "src/vm/machine.h"

// An operand that an object is about to hold.
static inline uint64_t item_of(const Step *step, uint32_t operand, Lane lane) {
  uint64_t cell = step->operands[operand].column[lane];
  if (step->operands[operand].type->kind == TYPE_TENSOR)
    object_at(cell)->tag = TENSOR_SHARED;
  return cell;
}

// tuple, list, ref_new, construct and closure.
static uint32_t run_build(Machine *vm, const Step *step, Group group) {
  const Instr *instr = step->instr;
  uint32_t tag = instr->kind == OP_CONSTRUCT ? (uint32_t)instr->attrs->constructor : instr->closure;
  for (uint32_t i = 0; i < group.count; i++) {
    Object *object = instr->kind == OP_LIST ? vm_new_list(vm->heap, instr->input_count)
                                            : object_new(vm->heap, instr->input_count, tag);
    uint64_t *items = object_items(step->type, object);
    for (uint32_t k = 0; k < instr->input_count; k++)
      items[k] = item_of(step, k, group.lanes[i]);
    step->out[group.lanes[i]] = (uintptr_t)object;
  }
  return group.count;
}

static inline Object *first_operand(const Step *step, Lane lane) {
  return object_at(step->operands[0].column[lane]);
}

// project, ref_read and list_len.
static uint32_t run_read(Machine *vm, const Step *step, Group group) {
  (void)vm;
  uint64_t index = step->instr->attrs->index;
  for (uint32_t i = 0; i < group.count; i++) {
    const Object *object = first_operand(step, group.lanes[i]);
    step->out[group.lanes[i]] =
        step->instr->kind == OP_LIST_LEN ? object->tag : object->cells[index];
  }
  return group.count;
}

static uint32_t run_ref_write(Machine *vm, const Step *step, Group group) {
  (void)vm;
  for (uint32_t i = 0; i < group.count; i++)
    first_operand(step, group.lanes[i])->cells[0] = item_of(step, 1, group.lanes[i]);
  return group.count;
}

static uint32_t run_list_append(Machine *vm, const Step *step, Group group) {
  for (uint32_t i = 0; i < group.count; i++) {
    Object *list = first_operand(step, group.lanes[i]), *items = object_at(list->cells[0]);
    if (list->tag == items->size) {
      Object *grown = object_new(vm->heap, 2 * (size_t)items->size, 0);
      memcpy(grown->cells, items->cells, items->size * sizeof(uint64_t));
      list->cells[0] = (uintptr_t)(items = grown);
    }
    items->cells[list->tag++] = item_of(step, 1, group.lanes[i]);
  }
  return group.count;
}

// list_get and list_set.
static uint32_t run_list_access(Machine *vm, const Step *step, Group group) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    const Object *list = first_operand(step, lane);
    uint64_t index = step->operands[1].column[lane], *items = object_at(list->cells[0])->cells;
    if (index >= list->tag) {
      vm_end_lane(vm, lane, END_LIST_INDEX, 0);
      continue;
    }
    if (step->instr->kind == OP_LIST_GET)
      step->out[lane] = items[index];
    else
      items[index] = item_of(step, 2, lane);
    group.lanes[kept++] = lane;
  }
  return kept;
}

static uint32_t run_assert(Machine *vm, const Step *step, Group group) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < group.count; i++)
    if (step->operands[0].column[group.lanes[i]])
      group.lanes[kept++] = group.lanes[i];
    else
      vm_end_lane(vm, group.lanes[i], END_ASSERT, step->instr->attrs->code);
  return kept;
}

// Gives the cells of a new entry in the lane's trace.
static uint64_t *extend_trace(Machine *vm, Lane index, const Type *type, bool is_draw) {
  LaneState *lane = &vm->lanes[index];
  TraceLink *link = arena_alloc(vm->scratch, sizeof *link + type->cell_count * sizeof(uint64_t));
  *link = (TraceLink){lane->trace, type, is_draw};
  lane->trace = link;
  lane->trace_count++;
  return link->cells;
}

static uint32_t run_print(Machine *vm, const Step *step, Group group) {
  const Type *type = step->operands[0].type;
  for (uint32_t i = 0; i < group.count; i++) {
    uint64_t *entry = extend_trace(vm, group.lanes[i], type, false);
    memmove(entry, vm_cells(type, &step->operands[0].column[group.lanes[i]], entry),
            type->cell_count * sizeof *entry);
  }
  return group.count;
}

static uint64_t draw(Rng *stream, Elem elem) {
  uint64_t bits = rng_next(stream);
  if (elem_is_float(elem))
    return cell_rounded(elem, (double)(bits >> 56) / 256);
  return elem == ELEM_BOOL ? bits & 1 : cell_wrap(elem, bits);
}

static uint32_t run_rand(Machine *vm, const Step *step, Group group) {
  const Type *type = step->type;
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    uint64_t *entry = extend_trace(vm, lane, type, true), *result = &step->out[lane];
    uint64_t *cells = type->kind == TYPE_SCALAR ? result : vm_new_array(vm, type, result);
    for (uint32_t k = 0; k < type->cell_count; k++)
      cells[k] = entry[k] = draw(&vm->lanes[lane].stream, type->elem);
  }
  return group.count;
}

uint32_t vm_run_share(Machine *vm, const Step *step, Group group) {
  (void)vm;
  for (uint32_t i = 0; i < group.count; i++)
    object_at(step->out[group.lanes[i]])->tag = TENSOR_SHARED;
  return group.count;
}

StepRunner *vm_runner_for(OpKind kind) {
  static StepRunner *const runners[OP_KIND_COUNT] = {
      [OP_TUPLE] = run_build,
      [OP_LIST] = run_build,
      [OP_REF_NEW] = run_build,
      [OP_CONSTRUCT] = run_build,
      [OP_CLOSURE] = run_build,
      [OP_PROJECT] = run_read,
      [OP_REF_READ] = run_read,
      [OP_LIST_LEN] = run_read,
      [OP_REF_WRITE] = run_ref_write,
      [OP_LIST_APPEND] = run_list_append,
      [OP_LIST_GET] = run_list_access,
      [OP_LIST_SET] = run_list_access,
      [OP_ASSERT] = run_assert,
      [OP_PRINT] = run_print,
      [OP_RAND] = run_rand,
  };
  return runners[kind] ? runners[kind] : vm_array_runner(kind);
}
