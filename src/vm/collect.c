// A copying collector. It takes each variable for all lanes in turn, so that their arrays end up
// side by side again.
#include "src/vm/machine.h"

// A cell of the new heap that still holds an old reference.
typedef struct Stale {
  uint32_t index;
  TypeId type;
} Stale;

typedef struct Collector {
  const StackProgram *p;
  Heap from, *to;
  Arena *scratch;
  VEC(Stale) pending;
  size_t root_count;
} Collector;

static uint32_t copy_cells(Collector *c, uint32_t index, size_t count) {
  uint32_t copy = heap_take(c->to, count);
  memcpy(c->to->cells + copy, c->from.cells + index, count * sizeof(uint64_t));
  return copy;
}

// For cells that hold no references.
static uint32_t keep_cells(Collector *c, uint32_t index, size_t count) {
  if (!heap_forwarded(&c->from, index))
    heap_forward(&c->from, index, copy_cells(c, index, count));
  return (uint32_t)c->from.cells[index];
}

static uint64_t keep_array(Collector *c, uint64_t ref, const Type *type) {
  uint64_t marks = (uint32_t)ref - ref_index(ref), window = buffer_window_index(ref);
  if (window)
    marks |= (uint64_t)keep_cells(c, (uint32_t)window, WINDOW_CELLS) << 32;
  BufferWindow lie = heap_window(c->to, marks, type);
  return marks + keep_cells(c, ref_index(ref) - lie.offset, lie.storage_size) + lie.offset;
}

static void keep_later(Collector *c, uint32_t index, TypeId type) {
  if (!type_id_is_scalar(type))
    VEC_PUSH(c->scratch, &c->pending, (Stale){index, type});
}

static uint64_t copy_list(Collector *c, uint64_t ref, const Type *type) {
  List list = *heap_list(&c->from, ref);
  uint32_t copy = heap_take(c->to, LIST_CELLS);
  list.items = copy_cells(c, list.items, list.capacity);
  *heap_list(c->to, copy) = list;
  for (uint32_t i = 0; i < list.length; i++)
    keep_later(c, list.items + i, type->members[0]);
  return copy;
}

static uint64_t copy_record(Collector *c, uint64_t ref, const Type *type, uint32_t count) {
  uint32_t copy = heap_take(c->to, count);
  for (uint32_t i = 0; i < count; i++) {
    c->to->cells[copy + i] = c->from.cells[record_field(ref, i)];
    keep_later(c, copy + i, vm_field_type(c->p, type, record_tag(ref), i));
  }
  return record_ref(copy, 1, record_tag(ref));
}

// Gives the new reference.
static uint64_t keep_object(Collector *c, uint64_t ref, const Type *type) {
  if (type_is_array(type))
    return keep_array(c, ref, type);
  uint32_t count = vm_field_count(c->p, type, record_tag(ref)), index = ref_index(ref);
  if (!count)
    return ref;
  if (!heap_forwarded(&c->from, index))
    heap_forward(&c->from, index,
                 type->kind == TYPE_LIST ? copy_list(c, ref, type)
                                         : copy_record(c, ref, type, count));
  return c->from.cells[index];
}

static void keep_root(Collector *c, uint64_t *root, const Type *type) {
  c->root_count++;
  if (*root)
    *root = keep_object(c, *root, type);
  while (c->pending.count) {
    Stale stale = VEC_POP(&c->pending);
    uint64_t *cell = &c->to->cells[stale.index];
    *cell = keep_object(c, *cell, type_get(c->p->types, stale.type));
  }
}

// A dead variable may still hold its last object. Keeping that is harmless, and far simpler than
// knowing what each lane has live.
static void keep_holder(Collector *c, const Machine *vm, const Holder *holder) {
  for (uint32_t lane = 0; lane < vm->lane_count; lane++)
    if (!vm->lanes[lane].ended)
      keep_root(c, &holder->column[lane], holder->type);
  for (uint32_t lane = 0; holder->stack && lane < vm->lane_count; lane++)
    for (uint32_t at = lane; !vm->lanes[lane].ended && at < holder->stack->ends[lane];
         at += vm->row)
      keep_root(c, &holder->stack->cells[at], holder->type);
}

void vm_collect(Machine *vm) {
  Heap *heap = &vm->heap;
  heap_clear_new_marks(heap);
  ArenaMark mark = arena_mark(vm->scratch);
  Collector c = {.p = vm->p, .from = *heap, .to = heap, .scratch = vm->scratch};
  // All that there is fits, so the new cells stay where they are.
  heap_move(heap, (size_t)heap->top + heap->top / 4 + VM_MAX_LANES);
  for (uint32_t i = 0; i < vm->constants.count; i++)
    keep_root(&c, vm->constants.at[i].column, vm->constants.at[i].type);
  for (uint32_t i = 0; i < vm->holders.count; i++)
    keep_holder(&c, vm, &vm->holders.at[i]);
  arena_release(vm->scratch, mark);
  // Allocating in proportion to this work before the next collection keeps the total linear.
  size_t work = 2 * (size_t)heap->top + c.root_count + (size_t)vm->stacks.count * vm->lane_count;
  size_t wanted = max_u64(LEAST_COLLECTED, heap->top + work);
  vm->collect_at = (uint32_t)min_u64(wanted, heap->top + (heap->limit - heap->top) / 2);
  if (wanted + wanted / 8 <= c.from.capacity)
    heap_move_back(heap, &c.from);
  if (vm->early_collections && --vm->early_collections)
    vm->collect_at = 0;
}
