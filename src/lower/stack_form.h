// The stack form: blocks of instructions in which every variable has a stack of its own.
//
// An instruction reads the tops of its inputs, then pushes its output or replaces that top. A
// caller pushes the formals of its callee. The callee pops them and pushes its results, which the
// caller pops. docs/vm.md describes the text.
#ifndef LOWER_STACK_FORM_H
#define LOWER_STACK_FORM_H

#include "src/ir/datum_text.h"
#include "src/ir/ir.h"

typedef uint32_t VarId, BlockId, RoutineId; // 0 is none

// In order of cost.
typedef enum Storage {
  STORAGE_NONE,      // never read
  STORAGE_CONSTANT,  // only ever holds one constant
  STORAGE_TEMPORARY, // never outlives a block
  STORAGE_REGISTER,  // never holds two values at once
  STORAGE_STACK,     // a stack with a cached top
  STORAGE_COUNT
} Storage;

typedef struct Var {
  TypeId type;
  Storage storage;
  const char *name; // may be NULL
} Var;

typedef struct VarList {
  const VarId *at;
  uint32_t count;
} VarList;

// An instruction's kind is one of these, OP_CLOSURE, or an OpKind whose rule is below RULE_CALL
// other than OP_FUNC_REF.
enum { INSTR_MOVE = OP_KIND_COUNT, INSTR_POP, INSTR_REMOVED };

typedef struct Instr {
  uint8_t kind;
  bool updates;      // replaces the top of its output, and does not push
  bool fused;        // belongs to a fused region
  VarId output;      // for a pop, the variable that it pops
  RoutineId closure; // the routine of an OP_CLOSURE, whose inputs are the captured values
  uint32_t input_count;
  const VarId *inputs; // stack_no_inputs if there are none
  const Attrs *attrs;
} Instr;

extern const VarId stack_no_inputs[1];

typedef enum ExitKind {
  EXIT_GOTO,
  EXIT_BRANCH, // to the first target if the subject holds, else to the second
  EXIT_SWITCH,
  EXIT_MATCH,
  EXIT_CALL,   // pushes its target as the return address; with no target, a tail call
  EXIT_RETURN, // pops a return address and goes there
  EXIT_HALT,   // ends the run with the results of @main
} ExitKind;

typedef struct Exit {
  ExitKind kind;
  bool pops; // pops the subject once it is read
  VarId subject;
  RoutineId callee;
  uint32_t target_count;
  const BlockId *targets;
  const VarList *fields; // for each target of a match, the variables that it pushes
} Exit;

typedef struct Block {
  uint32_t first, count; // its stretch of StackProgram.instrs
  RoutineId routine;
  Exit exit;
} Block;

typedef enum RoutineKind {
  ROUTINE_FUNCTION,
  // How values of one function type are called. It has no blocks: calling it runs the closure in
  // its first formal.
  ROUTINE_CONVENTION,
  ROUTINE_CLOSURE, // has the formals and results of its convention
} RoutineKind;

typedef struct Routine {
  RoutineKind kind;
  const char *name; // may be NULL
  BlockId entry;
  RoutineId convention;
  VarList formals, results;
  VarList captures; // pushed on entry to a closure
} Routine;

// Item 0 of vars, blocks and routines is unused. Blocks are in the order in which they should run.
typedef struct StackProgram {
  Arena *arena;
  const TypeTable *types;
  VEC(Var) vars;
  VEC(Instr) instrs;
  VEC(Block) blocks;
  VEC(Routine) routines;
  RoutineId main;
  bool names_are_unique;
} StackProgram;

StackProgram *stack_program_new(Arena *arena, const TypeTable *types);
// Of @main. It lives in the program's arena.
Signature stack_signature(const StackProgram *p);

static inline const Type *var_type(const StackProgram *p, VarId var) {
  return type_get(p->types, p->vars.at[var].type);
}

static inline bool instr_is_op(const Instr *instr) {
  return instr->kind < OP_KIND_COUNT;
}

// The kinds of instructions and the numbers of their inputs follow no pattern, and a test runs most
// of them only once, so wrongly guessed branches would take most of the time. Walks over
// instructions therefore visit the first and the last input, which may be the same or variable 0,
// loop only over those between, and choose with pick_if.
static inline VarId instr_last_input(const Instr *instr) {
  return instr->inputs[instr->input_count - (instr->input_count > 0)];
}

// What Instr.inputs holds for a list.
static inline const VarId *instr_inputs_of(VarList inputs) {
  return inputs.count ? inputs.at : stack_no_inputs;
}

static inline Instr instr_pop(VarId var) {
  return (Instr){.kind = INSTR_POP, .output = var, .inputs = stack_no_inputs};
}

#endif
