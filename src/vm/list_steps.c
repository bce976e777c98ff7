// Lists. Their lengths differ from lane to lane, so each has cells of its own.
#include "src/vm/steps.h"

uint32_t vm_run_list(Machine *vm, const Step *step, Group group) {
  uint32_t count = step->instr->input_count;
  for (uint32_t k = 0; k < count; k++)
    column_share(step_operand(vm, step, k), group);
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    uint64_t list = heap_new_list(&vm->heap, count);
    uint64_t *items = vm->heap.cells + heap_list(&vm->heap, list)->items;
    for (uint32_t k = 0; k < count; k++)
      items[k] = step->operands[k][*lane];
    step->out[*lane] = list;
  }
  return group.count;
}

uint32_t vm_run_list_len(Machine *vm, const Step *step, Group group) {
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
    step->out[*lane] = heap_list(&vm->heap, step->x[*lane])->length;
  return group.count;
}

static List *grow_list(Heap *heap, uint64_t ref) {
  uint32_t items = heap_take(heap, 2 * (size_t)heap_list(heap, ref)->capacity);
  List *list = heap_list(heap, ref);
  memcpy(heap->cells + items, heap->cells + list->items, list->length * sizeof(uint64_t));
  *list = (List){items, 2 * list->capacity, list->length};
  return list;
}

uint32_t vm_run_list_append(Machine *vm, const Step *step, Group group) {
  column_share(step_operand(vm, step, 1), group);
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    List *list = heap_list(&vm->heap, step->x[*lane]);
    if (UNLIKELY(list->length == list->capacity))
      list = grow_list(&vm->heap, step->x[*lane]);
    vm->heap.cells[list->items + list->length++] = step->y[*lane];
  }
  return group.count;
}

// list_get and list_set.
uint32_t vm_run_list_access(Machine *vm, const Step *step, Group group) {
  bool gets = step->instr->kind == OP_LIST_GET, all_pass = true;
  uint64_t *cells = vm->heap.cells, *passes = vm->spare;
  const uint64_t *lists = step->x, *indices = step->operands[1];
  if (!gets)
    column_share(step_operand(vm, step, 2), group);
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    const List *list = (const List *)(cells + ref_index(lists[*lane]));
    uint64_t index = indices[*lane];
    bool is_inside = index < list->length;
    passes[*lane] = is_inside;
    if (UNLIKELY(!is_inside))
      all_pass = false;
    else if (gets)
      step->out[*lane] = cells[list->items + index];
    else
      cells[list->items + index] = step->y[*lane];
  }
  return all_pass ? group.count : vm_trap(vm, group, END_LIST_INDEX, 0);
}
