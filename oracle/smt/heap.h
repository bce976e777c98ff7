// The memory of a symbolic run: a row of slots, whose contents are terms.
//
// A list, ref or function value has one slot. A storage has one for its state, whose number also
// names it, and then one for each element. If a program makes views at addresses, which may have
// any type, a storage has a slot for each byte instead. The storage numbered n starts at the
// address n * 2^32.
#ifndef SMT_HEAP_H
#define SMT_HEAP_H

#include "oracle/smt/value.h"

typedef struct Machine Machine;

enum {
  SLOT_NO_STORAGE = NO_STORAGE, // the state of what an address that is a plain number points to
  SLOT_STREAM,                  // the state of `rand`
  SLOT_CALLS,                   // the number of external calls so far that had effects
  SLOT_OUTSIDE,                 // stands for an element that lies outside its storage
  SLOT_BETWEEN,                 // for one in a buffer argument's storage that no argument shows
  FIXED_SLOTS,
};

enum { ORIGIN_SHIFT = 32 };

// The bits of a storage's state.
enum {
  STATE_ENDED = 1,
  STATE_READ_ONLY = 2,
  STATE_FROM_MALLOC = 4,
  STATE_SCATTERED = 8, // its elements are those of buffer arguments; see Slot.address
};

typedef struct Contents {
  Cell cell;
  uint32_t byte;   // in the slot of a byte: which of the cell's it is
  const Sym *held; // by a list or ref
} Contents;

typedef struct Slot {
  Contents contents;
  const Map *captured; // by a closure
  uint32_t region;     // a function value's body
  uint32_t size;       // in a storage's first slot: how many follow
  bool is_byte;
  // Set for a buffer argument that may have any layout: the address of the element. Those with the
  // same address are one.
  TermId address;
  uint32_t argument; // which buffer argument it belongs to
  uint32_t stamp;
} Slot;

typedef struct Write {
  uint32_t slot;
  Contents contents;
} Write;

typedef VEC(Write) Writes;

typedef struct Heap {
  VEC(Slot) slots;
  bool by_bytes;
  IdVec scattered;  // the slots that have an `address`
  bool may_overlap; // whether those of two arguments can have the same
  Writes journal;   // what the writes of open branches replaced
  uint32_t open_branches, stamp;
} Heap;

// Where a branch started.
typedef struct HeapMark {
  uint32_t journal_count, slot_count;
} HeapMark;

void heap_init(Machine *mc, bool by_bytes);
uint32_t heap_add(Machine *mc, Slot slot);
Contents heap_read(Machine *mc, TermId slot);
void heap_write(Machine *mc, TermId slot, Contents contents);
void heap_set_if(Machine *mc, TermId condition, uint32_t slot, Contents contents);

HeapMark heap_open_branch(Machine *mc);
// Takes back the writes since the mark, and gives what they left.
Writes heap_close_branch(Machine *mc, HeapMark mark);
void heap_replay_if(Machine *mc, TermId condition, const Writes *writes);

// The rest is in storage.c.
// Gives the number of a storage without slots.
uint32_t storage_new(Machine *mc, uint64_t state);
TermId storage_origin(Terms *t, TermId storage);
// Whether the storage has any of these bits in its state.
TermId storage_is(Machine *mc, TermId storage, uint64_t bits);
void storage_mark(Machine *mc, TermId storage, uint64_t bits);

const Sym *buffer_new(Machine *mc, Elem elem, const Sym *contents, uint64_t state);
// The view of a contiguous, row-major buffer.
View view_row_major(Terms *t, TermId storage, TermId address, const Shape *shape);
// The slot of the element at an address.
TermId storage_locate(Machine *mc, TermId storage, TermId address, Elem elem);
// Equal for the same element.
TermId element_identity(Machine *mc, TermId slot);

// These use an element where `when` holds, with all that can be undefined about that.
Cell element_load(Machine *mc, TermId storage, TermId slot, Elem elem, TermId when);
void element_store(Machine *mc, TermId storage, TermId slot, Elem elem, Cell cell, TermId when);
const Sym *buffer_load(Machine *mc, const Sym *buffer, Elem elem);
void buffer_store(Machine *mc, const Sym *buffer, Elem elem, const Sym *contents);

// Races, in race.c.
typedef struct ParallelLoop {
  struct ParallelLoop *outer;
  uint32_t iteration;
  Map uses; // of each slot
} ParallelLoop;

// Notes that the present op uses a slot where `when` holds.
void race_note(Machine *mc, uint32_t slot, bool writes, TermId when);

#endif
