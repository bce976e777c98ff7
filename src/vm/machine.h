// The state of the VM, shared by its parts.
//
// A variable is a column: one cell for each lane, side by side. A stack variable's column is its
// cached top. Blocks are translated into steps on columns when a lane first reaches them.
#ifndef VM_MACHINE_H
#define VM_MACHINE_H

#include "src/support/rng.h"
#include "src/vm/heap.h"
#include "src/vm/vm.h"

// What lies below the cached tops: one row of lanes for each depth.
typedef struct Stack {
  uint64_t *cells;
  uint32_t *ends;    // for each lane, its first free index in `cells`
  uint32_t capacity; // a whole number of rows
} Stack;

// References that the collector must update.
typedef struct Holder {
  uint64_t *column;
  Stack *stack; // may be NULL
  const Type *type;
} Holder;

typedef struct Place {
  uint64_t *column;
  Stack *stack; // NULL unless its storage is a stack
  const Type *type;
  Storage storage;
} Place;

// A set of lanes.
typedef struct Group {
  Lane *lanes;
  uint32_t count;
  bool is_row; // there are several, and each is the one before it plus 1
} Group;

typedef struct Machine Machine;
typedef struct Step Step;
typedef struct Loop Loop;
typedef struct LoopUse LoopUse;

// Runs a step for a group, and gives the number of lanes that did not trap. If any did, those that
// are left are in `Machine.survivors`.
typedef uint32_t StepRunner(Machine *vm, const Step *step, Group group);

// The actions below these are the KernelIds: element-wise ops on scalars, and moves.
enum {
  ACTION_SELECT = KERNEL_COUNT, // on scalars
  ACTION_SPILL,                 // makes room for a push
  ACTION_RELOAD,                // a pop
  ACTION_RUN,                   // it has a StepRunner
  // These have one too, but a lane that is alone does without.
  ACTION_READ_FIELD,
  ACTION_WRITE_REF, // of anything but a tensor, which becomes shared
  ACTION_LOAD,      // or extract
  ACTION_STORE,
  ACTION_ASSERT,
  // A block's exit is the step after its last.
  ACTION_GOTO, // also a halt, and a tail call of a function
  ACTION_BRANCH,
  ACTION_CHOOSE, // a switch, a match, or a tail call of a closure
  ACTION_CALL,   // pushes a return address
  ACTION_RETURN,
};

struct Step {
  uint16_t action;
  uint16_t kernel; // of an element-wise op on arrays: a KernelId or ACTION_SELECT
  uint16_t donor;  // if not 0, operand `donor - 1` is a tensor that nothing reads afterwards
  uint64_t *out;
  uint64_t *x, *y; // the first and last operands
  union {
    uint64_t *const *operands;
    Stack *stack;
    const Loop *loop;
  };
  StepRunner *run;
  const Instr *instr;
};

typedef struct Code {
  Group waiting;
  const Step *steps, *steps_end; // NULL until the block is translated
  uint64_t cost;
  const Exit *exit;
  Test test;
  BlockId next, otherwise; // where a goto, call or branch leads; 0 for a closure
  BlockId return_address;
  const uint64_t *x, *y; // the exit's subject, the operands of its test, or the closure to call
} Code;

typedef struct TraceLink {
  struct TraceLink *previous;
  const Type *type;
  const uint64_t *cells;
  bool is_draw;
} TraceLink;

typedef struct LaneState {
  const Input *input;
  Outcome *outcome;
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

  Place *places;      // by variable
  Code *codes;        // by block
  LoopUse *loop_uses; // by variable; NULL until a fused region is translated
  VEC(Holder) holders;
  VEC(Holder) constants; // one cell for each tensor const, which is 0 until a lane needs it
  VEC(Stack *) stacks;
  VEC(uint64_t *) free_columns; // for temporaries; never empty
  Step *free_steps, *free_steps_end;
  uint64_t *sink;       // the column of variables that nothing reads
  uint64_t *spare;      // a column for a step's own use
  uint64_t **arguments; // a column for each formal of @main that holds something mutable; or NULL
  Lane *survivors;
  Stack returns;

  // The batch.
  LaneState *lanes;
  uint32_t lane_count, running;
  uint32_t row; // the length of a stack's rows
  uint64_t *spent;
  Heap heap;
  uint32_t collect_at;        // the heap's top
  uint32_t early_collections; // those still to run however little has been allocated
};

// places.c
void vm_place_variables(Machine *vm);
// translate.c
void vm_translate(Machine *vm, BlockId id);
// import.c: gives each lane its arguments.
void vm_import_inputs(Machine *vm, Group all);
// export.c: ends the lanes and makes their outcomes.
void vm_end_lanes(Machine *vm, Group group, RunEnd end, uint64_t assert_code);
// collect.c: runs between blocks, when no temporary holds anything.
void vm_collect(Machine *vm);
// batch.c: doubles its depth.
void vm_grow_stack(Machine *vm, Stack *stack);

static inline uint64_t *vm_new_column(Machine *vm) {
  return ARENA_ARRAY(vm->arena, uint64_t, vm->width);
}

// Pushes each lane's cell of `column`, or `cell` if there is no column.
__attribute__((always_inline)) static inline void
stack_push(Machine *vm, Stack *stack, Group group, const uint64_t *column, uint64_t cell) {
  uint32_t row = vm->row, capacity = stack->capacity, *ends = stack->ends;
  uint64_t *cells = stack->cells;
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    uint32_t end = ends[lane];
    if (UNLIKELY(end >= capacity)) {
      vm_grow_stack(vm, stack);
      capacity = stack->capacity;
      cells = stack->cells;
    }
    cells[end] = column ? column[lane] : cell;
    ends[lane] = end + row;
  }
}

#endif
