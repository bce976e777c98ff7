// The form in which the oracle runs a program: each op is linked to the next, and each value has a
// slot in the frame of its function or closure.
#ifndef ORACLE_CODE_H
#define ORACLE_CODE_H

#include "oracle/arithmetic.h"
#include "oracle/oracle.h"

// See span.h. 0 for a value that no watched float arithmetic produced.
typedef uint64_t Span;

typedef struct Slot {
  union {
    uint64_t cell; // a scalar
    Datum *datum;  // anything else
  };
  Span span;
} Slot;

typedef struct Operand {
  uint32_t slot;
  Elem scalar; // its type if it is a scalar, else ELEM_NONE
} Operand;

// The ways to run an op. Those up to ACTION_DATA have no regions and call nothing.
typedef enum Action {
  ACTION_CONSTANT,
  ACTION_SCALAR, // a unary, binary or comparing op on scalars
  ACTION_CELLS,  // any other op on scalars and arrays
  ACTION_DATA,   // an op on tuples, lists, refs or sums, or an assert
  ACTION_IF,
  ACTION_SWITCH,
  ACTION_MATCH,
  ACTION_ENTER, // while and fused: the operands go to the first region
  ACTION_FOR,
  ACTION_CLOSURE,
  ACTION_CALL,
  ACTION_LEAVE, // the yield of a branch or fused region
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
  uint32_t result; // the slot of the first; the others follow
  uint32_t operand_count;
  uint64_t fuel;
  const Instruction *next;
  const Attrs *attrs;
  union {
    const Type *type;   // of the result, for ACTION_CELLS and ACTION_DATA
    uint32_t arm_count; // with `arms`
  };
  union {
    uint64_t constant; // the cell or Datum of a slot
    RowFunction *row;
    const char *constructor_name;
    const Arm *arms;
    const Body *body;         // NULL for an apply
    const Instruction *owner; // of a yield
  };
  Operand operands[]; // FIXED_OPERANDS or more
};

struct Oracle {
  Arena *arena;
  const Module *module;
  const Body *main;
};

// Sets the action, the fuel and the last two members of an op without regions that is no call,
// terminator or func_ref. A zeroed Type stands for none. Of the first operand's, only the shape and
// the cell count are used.
void oracle_prepare_plain(Arena *arena, Instruction *in, const Type *result_type,
                          const Type *first_type);

#endif
