// The state of the VM, shared by its parts.
//
// A variable is a column: one cell for each lane, side by side. A stack variable's column is its
// cached top. Blocks are translated into steps on columns when a lane first reaches them.
#ifndef VM_MACHINE_H
#define VM_MACHINE_H

#include "src/support/rng.h"
#include "src/vm/arrays.h"
#include "src/vm/heap.h"
#include "src/vm/vm.h"

// What lies below the cached tops: one row of lanes for each depth.
typedef struct Stack {
  uint64_t *cells;
  uint32_t *ends;    // for each lane, its first free index in `cells`
  uint32_t capacity; // a whole number of rows
} Stack;

// A stack of objects, or a column of them, which the collector must update.
typedef struct Holder {
  uint64_t *column;
  Stack *stack; // may be NULL
  TypeId type;
} Holder;

typedef struct Place {
  uint64_t *column;
  Stack *stack;        // NULL unless its storage is a stack
  uint32_t loop_slot;  // while a loop is translated: its slot there, plus 1
  uint32_t loop_reads; // and how often the loop reads it
} Place;

typedef struct Operand {
  uint64_t *column;
  const Type *type;
} Operand;

// A set of lanes.
typedef struct Group {
  Lane *lanes;
  uint32_t count;
} Group;

typedef struct Machine Machine;
typedef struct Step Step;
typedef struct Loop Loop;

// Runs a step for a group. It drops the lanes that trap, and gives the number that are left.
typedef uint32_t StepRunner(Machine *vm, const Step *step, Group group);

typedef enum Action {
  ACTION_KERNEL, // an element-wise op on scalars, or a move
  ACTION_SELECT, // on scalars
  ACTION_SPILL,  // makes room for a push
  ACTION_RELOAD, // a pop
  ACTION_RUN,
} Action;

struct Step {
  Action action;
  KernelId kernel;
  uint64_t *out;
  union {
    struct {
      const uint64_t *x, *y, *z;
      Stack *stack;
    };
    struct {
      StepRunner *run;
      const Instr *instr;
      union {
        const Operand *operands;
        const Loop *loop;
      };
      const Type *type; // of the result; NULL if there is none
      bool consumes;    // an insert whose tensor nothing reads afterwards
    };
  };
};

typedef struct Code {
  Group waiting;
  const Step *steps, *steps_end; // NULL until the block is translated
  uint64_t cost;
  ExitKind exit;
  Test test;
  BlockId next, otherwise; // where a goto, call or branch leads
  BlockId return_address;  // 0 for a tail call
  const uint64_t *x, *y;   // the exit's subject, the operands of its test, or the closure to call
} Code;

typedef struct TraceLink {
  struct TraceLink *previous;
  const Type *type;
  bool is_draw;
  uint64_t cells[];
} TraceLink;

typedef struct LaneState {
  const Input *input;
  Outcome *outcome;
  uint64_t *arguments;
  TraceLink *trace;
  uint32_t trace_count;
  bool ended;
  Rng stream;
} LaneState;

struct Machine {
  const StackProgram *p;
  const Kernels *kernels;
  uint64_t fuel;
  bool stressed;
  Arena *arena;   // for outcomes and all that outlasts a batch
  Arena *scratch; // for the batch
  uint32_t width; // of a column

  Place *places; // by variable
  Code *codes;   // by block
  uint32_t *read_counts;
  VEC(Holder) holders;
  VEC(Stack *) stacks;
  VEC(uint64_t *) free_columns;
  uint64_t *sink; // the column of variables that nothing reads
  Stack returns;

  // The batch.
  LaneState *lanes;
  uint32_t lane_count, running;
  uint32_t row; // the length of a stack's rows
  uint64_t *spent;
  uint64_t *spare; // cells for a step's own use
  size_t spare_size;
  Arena *heap; // `scratch` until the first collection, then one of `spaces`
  Arena spaces[2];
  size_t collect_at;          // the heap's used_bytes
  uint32_t early_collections; // those still to run however little has been allocated
};

// translate.c
void vm_place_variables(Machine *vm);
void vm_translate(Machine *vm, BlockId id);

// loops.c: a run of element-wise instructions on arrays of one shape. `columns` has the result of
// each, or NULL where only the loop reads it. `donor` is 0, or the tensor operand of a single
// instruction that nothing reads afterwards.
const Loop *vm_loop_new(Machine *vm, const Instr *const *instrs, uint32_t count,
                        uint64_t *const *columns, VarId donor);
StepRunner vm_run_loop;

// array_steps.c and data_steps.c: all other ops.
StepRunner *vm_array_runner(OpKind kind);
StepRunner *vm_runner_for(OpKind kind);
StepRunner vm_run_share; // marks the tensors in `out` as shared

// batch.c
void vm_end_lane(Machine *vm, Lane index, RunEnd end, uint64_t assert_code);
void vm_collect(Machine *vm);
// Doubles its depth.
void vm_grow_stack(Machine *vm, Stack *stack);

// Valid until the next call.
static inline uint64_t *vm_spare(Machine *vm, size_t cells) {
  if (UNLIKELY(cells > vm->spare_size)) {
    size_t size = cells + vm->spare_size;
    vm->spare = ARENA_ARRAY(vm->scratch, uint64_t, size);
    vm->spare_size = size;
  }
  return vm->spare;
}

// The row-major elements of a scalar or array. A buffer that is not packed is copied to `spare`.
static inline uint64_t *vm_cells(const Type *type, uint64_t *cell, uint64_t *spare) {
  if (type->kind != TYPE_BUFFER)
    return type->kind == TYPE_SCALAR ? cell : object_at(*cell)->cells;
  const Window *window = window_at(*cell);
  if (window->packed)
    return window_start(window);
  array_gather(spare, &type->shape, window_start(window), window->strides);
  return spare;
}

// Puts a fresh tensor or buffer in the cell, and gives its elements for the caller to fill.
static inline uint64_t *vm_new_array(Machine *vm, const Type *type, uint64_t *cell) {
  Object *object = object_new(vm->heap, type->cell_count, 0);
  *cell =
      type->kind == TYPE_TENSOR ? (uintptr_t)object : vm_new_buffer(vm->heap, object, &type->shape);
  return object->cells;
}

// As vm_new_array, but takes over the tensor `donor`, which is dead, if nothing else holds it.
static inline uint64_t *vm_reuse_tensor(Machine *vm, const Type *type, uint64_t *cell,
                                        uint64_t donor) {
  if (object_at(donor)->tag == TENSOR_SHARED)
    return vm_new_array(vm, type, cell);
  *cell = donor;
  return object_at(donor)->cells;
}

static inline void stack_push(Machine *vm, Stack *stack, Lane lane, uint64_t cell) {
  uint32_t end = stack->ends[lane];
  if (UNLIKELY(end >= stack->capacity))
    vm_grow_stack(vm, stack);
  stack->cells[end] = cell;
  stack->ends[lane] = end + vm->row;
}

static inline uint64_t stack_pop(const Machine *vm, Stack *stack, Lane lane) {
  return stack->cells[stack->ends[lane] -= vm->row];
}

// Pushes variables that come into a block from outside it, for one lane.
static inline void vm_bind(Machine *vm, VarList vars, Lane lane, const uint64_t *cells) {
  for (uint32_t i = 0; i < vars.count; i++) {
    const Place *place = &vm->places[vars.at[i]];
    if (place->stack)
      stack_push(vm, place->stack, lane, place->column[lane]);
    place->column[lane] = cells[i];
  }
}

#endif
