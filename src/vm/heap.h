// The VM's objects. A variable or field of a scalar type holds the scalar's cell, and any other
// holds a reference: the index of a cell of the heap, with more facts in the bits above it.
//
// Objects have no headers, and the lanes that run an instruction together get theirs side by side.
// So their references form a series, and a later instruction that finds one can treat all their
// objects as one. Lanes share nothing but constants and Windows.
#ifndef VM_HEAP_H
#define VM_HEAP_H

#include "src/lower/stack_form.h"
#include "src/vm/layout.h"

enum { REF_INDEX_BITS = 27, REF_STRIDE_BITS = 9, REF_TAG_SHIFT = REF_INDEX_BITS + REF_STRIDE_BITS };

// 0 in a variable that has never held an object.
static inline uint32_t ref_index(uint64_t ref) {
  return ref & ((1U << REF_INDEX_BITS) - 1);
}

// A record is a tuple, ref, sum or closure. Its fields lie a stride apart, so that one field of
// many lanes is a row. Its tag is its constructor or routine.
static inline uint64_t record_ref(uint32_t index, uint32_t stride, uint64_t tag) {
  return index | (uint64_t)stride << REF_INDEX_BITS | tag << REF_TAG_SHIFT;
}
static inline uint32_t record_tag(uint64_t ref) {
  return (uint32_t)(ref >> REF_TAG_SHIFT);
}
static inline size_t record_field(uint64_t ref, size_t field) {
  return ref_index(ref) + field * (ref >> REF_INDEX_BITS & ((1U << REF_STRIDE_BITS) - 1));
}

// The reference of a tensor or buffer leads to its first element.
enum {
  // Another variable or an object may hold the tensor. Without this mark, the instruction that
  // reads
  // it last may overwrite it.
  ARRAY_SHARED = 1 << REF_INDEX_BITS,
  ARRAY_CONSTANT = ARRAY_SHARED << 1, // other lanes hold it too
  ARRAY_STRIDED = ARRAY_SHARED << 2,  // a buffer whose elements are not together in row-major order
};

// How a buffer lies in its storage. The upper half of the buffer's reference is the index of this,
// or 0 if the buffer is its whole storage in row-major order. It never changes.
typedef struct __attribute__((may_alias)) BufferWindow {
  uint32_t offset, storage_size;
  uint32_t strides[BASIC_MAX_RANK]; // hold only for ARRAY_STRIDED
} BufferWindow;

typedef struct __attribute__((may_alias)) List {
  uint32_t items, capacity; // an index of the heap, and a number of cells
  uint64_t length;
} List;

enum {
  LEAST_COLLECTED = 96 << 10, // a heap with fewer cells in use is not collected
  LINE_CELLS = 8,             // in a line of the cache
  WINDOW_CELLS = sizeof(BufferWindow) / sizeof(uint64_t),
  LIST_CELLS = sizeof(List) / sizeof(uint64_t),
};

typedef struct Heap {
  uint64_t *cells; // they move when the heap grows
  uint32_t top, capacity, limit;
  uint64_t *marks; // see heap_forwarded
  uint32_t marks_cleared;
  Arena *first_home; // while it is small and has not been collected; NULL after that
  Arena spaces[2], *home;
} Heap;

// Empties it. When it would pass `limit` bytes, it jumps as `scratch` would.
void heap_start(Heap *heap, Arena *scratch, size_t limit);
// Moves to fresh, empty cells. The old ones stay valid until the next move.
void heap_move(Heap *heap, size_t capacity);
// Takes its objects back to the cells that it had before the last move, which are in the cache.
void heap_move_back(Heap *heap, const Heap *before);
void heap_grow(Heap *heap, size_t needed);
void heap_destroy(Heap *heap);

// After this, taking that many cells moves none. It may allocate in the heap's scratch arena.
static inline void heap_reserve(Heap *heap, size_t count) {
  if (UNLIKELY(heap->top + count > heap->capacity))
    heap_grow(heap, count);
}

static inline uint32_t heap_take(Heap *heap, size_t count) {
  heap_reserve(heap, count);
  heap->top += (uint32_t)count;
  return heap->top - (uint32_t)count;
}

// For cells that vector loops will sweep: many of them start on a cache line.
static inline uint32_t heap_take_aligned(Heap *heap, size_t count) {
  enum { MANY = 16 * LINE_CELLS };
  uint32_t gap = count >= MANY ? -heap->top % LINE_CELLS : 0;
  return heap_take(heap, gap + count) + gap;
}

static inline List *heap_list(const Heap *heap, uint64_t ref) {
  return (List *)(heap->cells + ref_index(ref));
}

// The caller fills the items.
static inline uint64_t heap_new_list(Heap *heap, uint32_t length) {
  uint32_t capacity = length + 2, index = heap_take(heap, LIST_CELLS + (size_t)capacity);
  *heap_list(heap, index) = (List){index + LIST_CELLS, capacity, length};
  return index;
}

static inline uint32_t buffer_window_index(uint64_t ref) {
  return (uint32_t)(ref >> 32);
}

static inline const BufferWindow *buffer_window(const uint64_t *heap, uint64_t ref) {
  return (const BufferWindow *)(heap + buffer_window_index(ref));
}

// With all its fields, also for a tensor or a whole storage.
static inline BufferWindow heap_window(const Heap *heap, uint64_t ref, const Type *type) {
  BufferWindow window = {.storage_size = type->cell_count};
  if (buffer_window_index(ref))
    window = *buffer_window(heap->cells, ref);
  if (!(ref & ARRAY_STRIDED))
    array_row_major(&type->shape, window.strides);
  return window;
}

// What to add to the index of a storage to get the reference of a buffer with this window on it.
uint64_t heap_new_window(Heap *heap, const BufferWindow *window, const Shape *shape);

// An object that has been collected or exported is marked, and its first cell tells where it went.
// This prepares the marks of all objects so far.
void heap_clear_new_marks(Heap *heap);

static inline bool heap_forwarded(const Heap *heap, uint32_t index) {
  return heap->marks[index / 64] >> index % 64 & 1;
}

static inline void heap_forward(Heap *heap, uint32_t index, uint64_t destination) {
  heap->marks[index / 64] |= 1ULL << index % 64;
  heap->cells[index] = destination;
}

// Objects carry no types, so walks take them from the program.
uint32_t vm_field_count(const StackProgram *p, const Type *type, uint32_t tag);
// Also gives the type of a list's items.
TypeId vm_field_type(const StackProgram *p, const Type *type, uint32_t tag, uint32_t index);

#endif
