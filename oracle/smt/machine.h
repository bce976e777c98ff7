// Runs a program on terms instead of numbers. Both arms of a branch run, and their values and
// writes are then merged with selects, so one run covers every input.
#ifndef SMT_MACHINE_H
#define SMT_MACHINE_H

#include "oracle/smt/heap.h"
#include "oracle/smt/split.h"
#include "src/ir/datum.h"
#include "src/ir/ir.h"

// The encoding has no condition for these.
enum {
  HAZARDS_UNENCODED = HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
                      HAZARD_NEGATIVE_ZERO | HAZARD_LIBRARY_MATH,
};

// Once an input could have left a loop, the path may be one that no input takes, and on which the
// loop never ends. So it gets only this many more trips that do not count toward the bound.
enum { MAX_FREE_TRIPS = 256 };

// What lets a float result differ from the exact one: the fast-math flags that do not just make
// poison, and the choice that minnum and maxnum have between two zeros.
typedef uint16_t Leeway;
enum { LEEWAY_ZEROS = 1 << FLAG_COUNT };

static inline Leeway leeway_of(OpKind kind, Flags flags) {
  return (flags & FLAGS_FAST_MATH & ~(FLAG_NNAN | FLAG_NINF)) |
         (kind == OP_MINNUM || kind == OP_MAXNUM ? LEEWAY_ZEROS : 0);
}

// The places of the values that a region defines, at any depth.
typedef struct Extent {
  uint32_t first, count;
} Extent;

// A program without composite ops, with a place for each value.
typedef struct Program {
  const Module *module;
  uint32_t *places; // by ValueId
  Extent *extents;  // by RegionId
  uint32_t place_count;
  VEC(const Op *) globals;
  bool uses_addresses;
  Leeway leeway; // of all its ops
} Program;

// The values of one call.
typedef struct Frame {
  Extent extent;
  const Sym **values;
  const Map *captured; // by place, for a closure
} Frame;

// A trap.
typedef struct Exit {
  TermId when;
  RunEnd end;
  uint64_t code;
  const Sym *arguments; // frozen
} Exit;

// A print, a draw or an external call.
typedef struct Traced {
  TermId when;
  bool is_draw;
  const char *callee; // "" unless it is a call
  const Type *const *types;
  const Sym *values; // a tuple of scalars and tensors
} Traced;

typedef VEC(Traced) Trace;

// A storage from malloc.
typedef struct Reservation {
  TermId storage, when;
} Reservation;

typedef struct Global {
  const Type *type;
  const Sym *buffer;
  TermId is_filled; // the slot that tells
} Global;

struct Machine {
  Terms *terms;
  Arena *arena;
  Split *split;
  const Program *program;
  const Module *module;
  uint32_t bound;
  Hazards watched, poisoned;

  Heap heap;
  const Sym *arguments; // a tuple
  VEC(Reservation) mallocs;
  IdVec allocas;          // the storages of the open scopes
  Map globals;            // by index
  Map activations;        // of each body
  Map joins;              // of each `blocks`
  ParallelLoop *parallel; // the innermost
  uint32_t depth;

  TermId path;    // under which the present op runs, if nothing has trapped
  TermId trapped; // so far
  VEC(Exit) exits;
  Trace trace;

  TermId beyond_bound; // a loop, a recursion or a size went past the bound
  TermId undefined;    // something undefined was done, or a watched hazard was touched
  TermId undecided;    // what the run does next depends on an unknown value
  Hazards unencoded;   // watched ones that may be touched without `undefined` saying so
  Leeway added_leeway; // in an op that the source has too
  // Where this run passed the bound, and where it is to stop as if it had. Stopping where another
  // run did keeps the two runs' terms alike, when inlining or unrolling lets this one see further.
  Map stopped_paths, paths_to_stop;
};

// An op that is about to run.
typedef struct Site {
  Machine *mc;
  Terms *t;
  const Op *op;
  Frame *frame;
  const Sym **operands, **results;
} Site;

static inline const Type *operand_type(const Site *s, uint32_t i) {
  return value_type(s->mc->module, s->op->operands[i]);
}
static inline const Type *result_type(const Site *s, uint32_t i) {
  return value_type(s->mc->module, s->op->results[i]);
}
static inline void copy_values(const Sym **to, const Sym *const *from, uint32_t count) {
  memmove(to, from, count * sizeof(Sym *));
}

// A function here that returns bool tells whether any input goes on past it. One that returns a
// value gives NULL if none does.

// machine.c: paths, and the ways in which they end.
typedef bool Continuation(Machine *mc, void *context, bool holds, const Sym **results);
// Runs `next` where the condition holds and where it does not, and merges the two.
bool machine_branch(Machine *mc, TermId condition, Continuation *next, void *context,
                    uint32_t result_count, const Sym **results);
// Regions, branches, calls and values nest on the C stack. The caller takes `depth` back.
void machine_descend(Machine *mc);
bool machine_stop_at_bound(Machine *mc);
bool machine_trap_if(Machine *mc, TermId condition, RunEnd end, uint64_t code);
bool machine_undefined_if(Machine *mc, TermId condition);
// For a corner that is undefined only if it is watched.
void machine_hazard_if(Machine *mc, Hazards hazard, TermId condition);
void machine_undecided_if(Machine *mc, TermId condition);
// The value of a condition, index, size or address, which must not be poison or unknown.
TermId machine_use(Machine *mc, Cell cell);
static inline TermId machine_reached(Machine *mc) {
  return term_and(mc->terms, mc->path, term_not(mc->terms, mc->trapped));
}

// program.c: frames, and the running of regions.
Program program_new(Arena *arena, const Module *m);
const TypeId *parameter_types(const Module *m, Arena *arena, uint32_t *count); // of @main
const Sym **frame_place(const Machine *mc, const Frame *frame, ValueId own);
// The values from outside it that a closure's body uses.
const Map *frame_capture(Machine *mc, const Frame *frame, RegionId body);
void frame_set_params(Machine *mc, Frame *frame, RegionId id, uint32_t first,
                      const Sym *const *values);
const Sym **frame_operands(Machine *mc, const Frame *frame, const Op *op);
bool machine_run_op(Machine *mc, const Op *op, Frame *frame);
bool machine_run_region(Machine *mc, RegionId region, Frame *frame, const Sym **results);
// Runs @main on `arguments`, and gives a tuple of its results.
const Sym *machine_run(Machine *mc);

// The families of ops.
bool machine_run_array_op(const Site *s);
bool machine_run_buffer_op(const Site *s);
bool machine_run_data_op(const Site *s);
bool machine_run_control_op(const Site *s);
bool machine_run_effect_op(const Site *s);
bool machine_run_blocks(const Site *s);
// `captured` is NULL unless it is a closure.
bool machine_call(Machine *mc, RegionId body, const Map *captured, const Sym *const *arguments,
                  const Sym **results);
// Runs a region, and then ends the lives of what `alloca` made in it.
bool machine_run_scope(Machine *mc, RegionId region, Frame *frame, const Sym **results);
void machine_reserve_globals(Machine *mc);

// One element of an element-wise op, with its poison and its hazards. Only a conversion reads `to`.
Cell machine_compute(Machine *mc, OpKind kind, Flags flags, Elem to, const Cell *operands);

#endif
