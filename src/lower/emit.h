// Writing stack form: instructions, blocks, and the moves that pass values between them.
#ifndef LOWER_EMIT_H
#define LOWER_EMIT_H

#include "src/lower/stack_form.h"

// The numbers of the last transfers that used a variable in each way.
typedef struct TransferMarks {
  uint32_t is_source, dies;
} TransferMarks;

typedef struct Emitter {
  StackProgram *p;
  Arena *scratch;
  RoutineId routine;
  TransferMarks *marks; // by variable
  uint32_t mark_count, transfer_count;
  IdVec detours;
} Emitter;

// Until allocation, every variable is a stack.
static inline VarId emit_var(Emitter *e, TypeId type, const char *name) {
  StackProgram *p = e->p;
  VEC_RESERVE(p->arena, &p->vars, 1);
  p->vars.at[p->vars.count] = (Var){type, STORAGE_STACK, name};
  return p->vars.count++;
}

// The pointer is valid until the next instruction.
static inline Instr *emit_instr(Emitter *e, uint32_t kind, VarId output, VarList inputs) {
  StackProgram *p = e->p;
  VEC_RESERVE(p->arena, &p->instrs, 1);
  Instr *instr = &p->instrs.at[p->instrs.count++];
  *instr = (Instr){.kind = (uint8_t)kind,
                   .output = output,
                   .input_count = inputs.count,
                   .inputs = instr_inputs_of(inputs)};
  return instr;
}

static inline void emit_pop_if(Emitter *e, bool pops, VarId var) {
  StackProgram *p = e->p;
  VEC_RESERVE(p->arena, &p->instrs, 1);
  p->instrs.at[p->instrs.count] = instr_pop(var);
  p->instrs.count += pops;
}

static inline void emit_pop(Emitter *e, VarId var) {
  emit_pop_if(e, true, var);
}

void emit_move(Emitter *e, VarId to, VarId from);
// These push a new variable.
VarId emit_const(Emitter *e, TypeId type, uint64_t cell);
VarId emit_binary(Emitter *e, OpKind kind, TypeId type, VarId x, VarId y);

// Pushes each source onto its destination, all at once, and pops the dying variables. A destination
// may be a source too, and then may be dying: the pop is of its old value.
void emit_transfer(Emitter *e, VarList sources, const VarId *destinations, VarList dying);

// Starts a block. The one before it must have ended.
BlockId emit_block(Emitter *e);
// Ends the block. The caller may fill the targets later.
void emit_exit(Emitter *e, Exit exit);
BlockId *emit_targets(Emitter *e, uint32_t count);

#endif
