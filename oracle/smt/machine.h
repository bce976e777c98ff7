// Runs a program on terms instead of numbers. Both arms of a branch run, and their values and
// writes are then merged with selects, so one run covers every input.
#ifndef SMT_MACHINE_H
#define SMT_MACHINE_H

#include "oracle/code.h"
#include "oracle/smt/term.h"

// A symbolic value. NULL stands for one that no input can produce.
//   scalar, tensor        `cells` has the elements, row-major
//   buffer                `cells` has the address of each element
//   list, ref, function   `cells` has one address
//   tuple                 `items`
//   sum                   `head` is the constructor; `items` has a tuple of fields for each
//   a list's contents     `head` is the length, and `items` reaches the greatest one
// An address or a head is an i64 that selects among constants.
typedef struct Sym Sym;
struct Sym {
  const TermId *cells;
  const Sym *const *items;
  uint32_t count;
  TermId head;
};

typedef struct Contents {
  TermId cell;     // of a buffer's element
  const Sym *held; // by a list or ref; a closure's captures
} Contents;

typedef struct Location {
  Contents contents;
  const Body *body; // of a function value
  TermId storage;   // of a buffer's element: equal for those that share storage
  // Set for an element of a buffer argument. Those with the same position are one cell.
  TermId position;
  uint32_t argument; // which buffer argument it belongs to
  uint32_t stamp;
} Location;

typedef struct Write {
  uint32_t address;
  Contents contents;
} Write;

// A trap.
typedef struct Exit {
  TermId when;
  RunEnd end;
  uint64_t code;
  const Sym *arguments; // frozen
} Exit;

// A print or draw.
typedef struct Traced {
  TermId when;
  bool is_draw;
  const Type *type;
  const Sym *value;
} Traced;

typedef VEC(Traced) Trace;

enum { STREAM_ADDRESS = 0 };

typedef struct Machine {
  Terms *terms;
  Arena *arena;
  const Module *module;
  uint32_t bound;
  Hazards watched;

  VEC(Location) heap;
  IdVec argument_cells; // the addresses of those that may overlap
  const Sym *arguments; // a tuple
  VEC(Write) journal;   // what the writes of open branches replaced
  uint32_t open_branches, stamp, depth;
  Map activations; // of each body

  TermId path;    // under which the present op runs, if nothing has trapped
  TermId trapped; // so far
  VEC(Exit) exits;
  Trace trace;
  TermId beyond_bound; // a loop or recursion went on past the bound
  TermId hazardous;    // a watched hazard was touched
  Hazards unencoded;   // watched ones that may be touched without `hazardous` saying so
  // Where this run passed the bound, and where it is to stop as if it had. Stopping where another
  // run did keeps the two runs' terms alike, when inlining or unrolling lets this one see further.
  Map stopped_paths, paths_to_stop;
} Machine;

// Values.
TermId *sym_new_cells(Machine *mc, uint32_t count, const Sym **sym);
const Sym **sym_new_items(Machine *mc, TermId head, uint32_t count, const Sym **sym);
const Sym *sym_of_term(Machine *mc, TermId term);
const Sym *sym_select(Machine *mc, TermId condition, const Sym *x, const Sym *y);

// Memory.
uint32_t heap_add(Machine *mc, Location location);
const Sym *heap_new_object(Machine *mc, Location location);
const Sym *heap_new_buffer(Machine *mc, const Sym *contents);
const Sym *heap_read_buffer(Machine *mc, const Sym *buffer);
Contents heap_read(Machine *mc, TermId address);
void heap_write(Machine *mc, TermId address, Contents contents);
// Equal for the same cell, and consecutive for neighbours in one storage.
TermId heap_position(Machine *mc, TermId address);
TermId heap_storage(Machine *mc, TermId address);

// Control. A function that returns bool tells whether any input goes on past it.
typedef bool Continuation(Machine *mc, void *context, bool holds, const Sym **results);
// Runs `next` where the condition holds and where it does not, and merges the two.
bool machine_branch(Machine *mc, TermId condition, Continuation *next, void *context,
                    uint32_t result_count, const Sym **results);
bool machine_stop_at_bound(Machine *mc);
bool machine_trap_if(Machine *mc, TermId condition, RunEnd end, uint64_t code);
void machine_hazard_if(Machine *mc, Hazards hazard, TermId condition);
static inline TermId machine_reached(Machine *mc) {
  return term_and(mc->terms, mc->path, term_not(mc->terms, mc->trapped));
}

// Runs @main on `arguments`, and gives a tuple of its results.
const Sym *machine_run(Machine *mc);
// Runs an op on scalars and arrays. `result` is set if it has one.
bool machine_run_cells(Machine *mc, const Op *op, const Sym *const *operands, const Sym **result);
// One scalar op, with its hazards.
TermId machine_compute(Machine *mc, OpKind kind, TermId x, TermId y);
TermId machine_convert(Machine *mc, OpKind kind, Elem to, TermId x);

#endif
