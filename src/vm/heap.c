#include "src/vm/heap.h"

#include "src/vm/vm.h"

enum {
  // The two sizes that come from the scratch arena, which keeps its blocks from run to run.
  SMALL_CELLS = 6 << 10,
  USUAL_CELLS = LEAST_COLLECTED + LEAST_COLLECTED / 4,
};

_Static_assert(VM_MAX_BYTES / sizeof(uint64_t) <= 1U << REF_INDEX_BITS, "indices must fit");
_Static_assert(VM_MAX_LANES < 1U << REF_STRIDE_BITS, "a record's stride is a number of lanes");

void heap_start(Heap *heap, Arena *scratch, size_t limit) {
  heap->top = 1;
  heap->capacity = heap->marks_cleared = 0;
  // Records without fields have indices just past the top.
  heap->limit = (uint32_t)(limit / sizeof(uint64_t) - VM_MAX_LANES);
  heap->first_home = scratch;
  heap->spaces[0].on_exhausted = heap->spaces[1].on_exhausted = scratch->on_exhausted;
}

static void take_cells(Heap *heap, Arena *home, size_t capacity) {
  heap->cells = arena_alloc_aligned(home, (capacity + capacity / 64 + 1) * sizeof(uint64_t), 64);
  heap->marks = heap->cells + capacity;
  heap->capacity = (uint32_t)capacity;
}

void heap_move(Heap *heap, size_t capacity) {
  heap->first_home = NULL;
  heap->home = &heap->spaces[heap->home == heap->spaces];
  arena_reset(heap->home);
  take_cells(heap, heap->home, min_u64(capacity, heap->limit));
  heap->top = 1;
  heap->marks_cleared = 0;
}

void heap_move_back(Heap *heap, const Heap *before) {
  heap->cells = memcpy(before->cells, heap->cells, heap->top * sizeof(uint64_t));
  heap->marks = before->marks;
  heap->capacity = before->capacity;
  heap->home = before->home;
}

void heap_grow(Heap *heap, size_t needed) {
  const Heap old = *heap;
  needed += old.top;
  if (needed > old.limit)
    longjmp(*heap->spaces->on_exhausted, 1);
  if (old.first_home && needed <= USUAL_CELLS)
    take_cells(heap, old.first_home, needed <= SMALL_CELLS ? SMALL_CELLS : USUAL_CELLS);
  else
    heap_move(heap, 2 * needed);
  heap->top = old.top;
  heap->marks_cleared = 0; // only lanes that have ended leave marks
  if (old.capacity)
    memcpy(heap->cells, old.cells, old.top * sizeof(uint64_t));
  if (!heap->first_home)
    arena_reset(&heap->spaces[heap->home == heap->spaces]);
}

void heap_destroy(Heap *heap) {
  arena_destroy(&heap->spaces[0]);
  arena_destroy(&heap->spaces[1]);
}

uint64_t heap_new_window(Heap *heap, const BufferWindow *window, const Shape *shape) {
  uint32_t cells = 1;
  bool is_strided = false;
  for (uint32_t axis = shape->rank; axis-- > 0; cells *= shape->dims[axis])
    is_strided |= (shape->dims[axis] > 1) & (window->strides[axis] != cells);
  if (!is_strided && window->storage_size == cells)
    return 0;
  uint64_t index = heap_take(heap, WINDOW_CELLS);
  *(BufferWindow *)(heap->cells + index) = *window;
  return index << 32 | (is_strided ? ARRAY_STRIDED : 0) | window->offset;
}

void heap_clear_new_marks(Heap *heap) {
  uint32_t words = heap->capacity ? heap->top / 64 + 1 : 0;
  if (words > heap->marks_cleared)
    memset(heap->marks + heap->marks_cleared, 0, (words - heap->marks_cleared) * sizeof(uint64_t));
  heap->marks_cleared = words;
}

uint32_t vm_field_count(const StackProgram *p, const Type *type, uint32_t tag) {
  if (type->kind == TYPE_SUM)
    return type->constructors[tag].field_count;
  return type->kind == TYPE_FUNCTION ? p->routines.at[tag].captures.count : type->member_count;
}

TypeId vm_field_type(const StackProgram *p, const Type *type, uint32_t tag, uint32_t index) {
  switch (type->kind) {
  case TYPE_TUPLE:
    return type->members[index];
  case TYPE_SUM:
    return type->constructors[tag].fields[index];
  case TYPE_FUNCTION:
    return p->vars.at[p->routines.at[tag].captures.at[index]].type;
  default:
    return type->members[0];
  }
}
