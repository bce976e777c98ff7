// Storage with a size, a life and an address. Only runs that have a Run.memory use this.
//
// Storage is a row of cells of the element type that made it. Most buffers point straight into
// those cells. A far view does not: it has another element type, a negative stride, or elements
// outside the storage. Its `cells` are NULL, its `offset` counts bytes, and its offset and strides
// are signed. Each of its elements is checked and converted when it is used.
#ifndef ORACLE_MEMORY_H
#define ORACLE_MEMORY_H

#include "oracle/race.h"

typedef enum Life { LIFE_ENDLESS, LIFE_HEAP, LIFE_STACK, LIFE_OVER } Life;

typedef struct Storage {
  Row row;
  Elem elem;
  uint32_t count;
  Life life;
  bool is_read_only, is_returned;
  uint32_t number; // the high half of its address; 0 until someone asks for that
  uint32_t depth;  // of the call or scope that ends an alloca
  // For each cell of poison, which of its bytes have been written since; NULL if none has.
  uint8_t *written_bytes;
  Stamps *stamps; // for each cell; NULL until a parallel loop uses one
} Storage;

typedef VEC(Storage *) StorageVec;

typedef struct Memory {
  StorageVec numbered, heap, stack;
  Map globals;
  Races races;
  Storage nowhere; // what wild addresses point into
} Memory;

static inline Storage *storage_of(const Datum *buffer) {
  return (Storage *)buffer->storage;
}
static inline bool view_is_far(const Datum *array) {
  return !array->cells;
}
// Moves the start of a view by so many elements.
static inline void view_advance(Datum *view, uint32_t elements) {
  view->offset += view_is_far(view) ? elements * elem_bytes(view->elem) : elements;
}

// Gives storage to the run's own copies of its arguments.
void memory_start(Run *run, Memory *memory);
// Makes the outcome plain data. It is undefined to return storage whose life is over.
void memory_finish(Run *run);
// Gives endless storage to a fresh buffer.
void memory_add(Run *run, Datum *buffer, uint32_t count);
void memory_set_life(Run *run, const Datum *buffer, Life life);
void memory_free(Run *run, const Datum *buffer);
// Ends what was made on the stack at the run's depth.
void memory_leave(Run *run);

// Checks a read of all its elements. Gives the buffer, or for a far view a tensor of them.
const Datum *memory_read(Run *run, const Datum *buffer);
// Checks a write of all its elements. Only for a far view does it write them, and tells so.
bool memory_write(Run *run, const Datum *buffer, Row from);
// `place` is the element's distance from the buffer's first.
Slot memory_load(Run *run, const Datum *buffer, uint32_t place);
void memory_store(Run *run, const Datum *buffer, uint32_t place, Slot element);

uint64_t memory_origin(Run *run, const Datum *buffer);
uint64_t memory_address(Run *run, const Datum *buffer);
Datum memory_view_at(Run *run, uint64_t address, Elem elem, const Shape *shape,
                     const int64_t *strides);

// bytes.c: an element at a byte offset, whatever the type of the storage. It lies inside.
Slot storage_read_bytes(const Storage *storage, uint32_t offset, Elem elem);
void storage_write_bytes(Arena *arena, Storage *storage, uint32_t offset, Elem elem, Slot element);

#endif
