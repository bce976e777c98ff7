// The form in which the oracle runs a program: each op is linked to the next, and each value has a
// slot in the frame of its function or closure.
#ifndef ORACLE_CODE_H
#define ORACLE_CODE_H

#include "oracle/arithmetic.h"
#include "oracle/oracle.h"

typedef struct Slot {
  union {
    uint64_t cell; // a scalar
    Datum *datum;  // anything else
  };
  Mark mark; // of a scalar; for that of a tensor, see last_uses.h
} Slot;

typedef struct Operand {
  uint32_t slot;
  Elem scalar; // its type if it is a scalar, else ELEM_NONE
} Operand;

// The ways to run an op.
typedef enum Action {
  ACTION_CONSTANT,
  ACTION_SCALAR, // a unary, binary or comparing op on scalars
  ACTION_LOAD,   // with ACTION_STORE, the commonest of ACTION_CELLS in a kernel
  ACTION_STORE,
  ACTION_CELLS, // any other op on scalars and arrays
  ACTION_SHARE, // no op; see last_uses.h
  ACTION_DATA,  // an op on tuples, lists, refs or sums, or an assert or assume
  ACTION_EXTERNAL,
  ACTION_IF,
  ACTION_SWITCH,
  ACTION_MATCH,
  ACTION_ENTER, // while, fused and blocks: the operands go to the first region
  ACTION_SCOPE,
  ACTION_FOR,
  ACTION_CLOSURE,
  ACTION_CALL,
  ACTION_LEAVE, // the yield of a branch, a fused region or a block
  ACTION_LEAVE_SCOPE,
  ACTION_JUMP,
  ACTION_FOR_NEXT,
  ACTION_WHILE_TEST,
  ACTION_WHILE_NEXT,
  ACTION_RETURN,
} Action;

typedef struct Instruction Instruction;

typedef struct Arm {
  const Instruction *first;
  uint32_t params; // the slot of the first; the others follow
  RegionId region;
} Arm;

typedef struct Capture {
  uint32_t outer, inner; // slots
} Capture;

// A function or a closure. Its parameters have the first slots.
typedef struct Body {
  Arm arm;
  uint32_t slot_count;
  uint32_t capture_count;
  const Capture *captures;
  bool takes_itself; // a closure's first parameter
} Body;

typedef struct Closure {
  Datum datum;
  const Body *body;
  Slot captured[];
} Closure;

struct Instruction {
  Action action : 8;
  OpKind kind : 8;
  bool is_tail_call;
  bool may_give_mutable; // which an observer is told of
  OpId id;
  bool is_dynamic;  // an operand or the result has a dynamic size
  bool is_last_use; // of the tensor that an insert takes
  uint32_t result;  // the slot of the first; the others follow
  uint32_t operand_count;
  uint32_t fuel; // without that for the elements of arrays
  const Instruction *next;
  const Attrs *attrs;
  union {
    const Type *type;                // of the result, for ACTION_CELLS and ACTION_DATA
    uint32_t arm_count;              // with `arms`
    const Type *const *result_types; // of an external call, with NULL after the last
    uint32_t spare_slots; // of a jump: the first of those through which its arguments pass
  };
  union {
    uint64_t constant; // the cell or Datum of a slot
    RowFunction *row;
    const char *name; // of a constructor or an external function
    const Arm *arms;
    const Body *body;         // NULL for an apply
    const Instruction *owner; // of a yield or jump
  };
  Operand operands[]; // at least one
};

// Where a value is found: in this slot of the body that is nested in `level` closures.
typedef struct Place {
  uint32_t slot, level;
} Place;

struct Oracle {
  Arena *arena;
  const Module *module;
  const Body *main;
  const Place *places; // for each value
  bool needs_memory;   // see Run.memory
};

// Sets the action and the last two members of a plain op other than func_ref. A zeroed Type stands
// for no result.
void oracle_prepare_plain(Arena *arena, Instruction *in, const Type *result_type);

#endif
