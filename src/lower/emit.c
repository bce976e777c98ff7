#include "src/lower/emit.h"

void emit_move(Emitter *e, VarId to, VarId from) {
  emit_instr(e, INSTR_MOVE, to, (VarList){arena_copy(e->p->arena, &from, sizeof from), 1});
}

VarId emit_const(Emitter *e, TypeId type, uint64_t cell) {
  VarId var = emit_var(e, type, NULL);
  const Attrs *attrs = arena_copy(e->p->arena, &(Attrs){.cell = cell}, sizeof(Attrs));
  emit_instr(e, OP_CONST, var, (VarList){0})->attrs = attrs;
  return var;
}

VarId emit_binary(Emitter *e, OpKind kind, TypeId type, VarId x, VarId y) {
  static const Attrs none;
  VarId var = emit_var(e, type, NULL), inputs[] = {x, y};
  emit_instr(e, kind, var, (VarList){arena_copy(e->p->arena, inputs, sizeof inputs), 2})->attrs =
      &none;
  return var;
}

void emit_transfer(Emitter *e, VarList sources, const VarId *destinations, VarList dying) {
  uint32_t added = e->p->vars.count - e->marks.count;
  VEC_RESERVE(e->scratch, &e->marks, added);
  TransferMarks *marks = e->marks.at;
  memset(marks + e->marks.count, 0, added * sizeof *marks);
  e->marks.count += added;
  for (uint32_t i = 0; i < sources.count; i++)
    marks[sources.at[i]].is_source = true;
  for (uint32_t i = 0; i < dying.count; i++)
    marks[dying.at[i]].dies = true;

  e->detours.count = 0;
  for (uint32_t i = 0; i < sources.count; i++) {
    VarId from = sources.at[i], to = destinations[i];
    if (from == to && marks[to].dies) {
      marks[to].dies = false; // it is where it should be
    } else if (from == to || !marks[to].is_source) {
      emit_move(e, to, from);
    } else {
      // Pushing now would hide a value that is still to be read or popped.
      VarId detour = emit_var(e, e->p->vars.at[to].type, NULL);
      emit_move(e, detour, from);
      VEC_PUSH(e->scratch, &e->detours, detour);
      VEC_PUSH(e->scratch, &e->detours, to);
    }
  }
  for (uint32_t i = 0; i < dying.count; i++) {
    if (marks[dying.at[i]].dies)
      emit_pop(e, dying.at[i]);
    marks[dying.at[i]].dies = false;
  }
  for (uint32_t i = 0; i < e->detours.count; i += 2) {
    emit_move(e, e->detours.at[i + 1], e->detours.at[i]);
    emit_pop(e, e->detours.at[i]);
  }
  for (uint32_t i = 0; i < sources.count; i++)
    marks[sources.at[i]].is_source = false;
}

BlockId emit_block(Emitter *e) {
  StackProgram *p = e->p;
  VEC_PUSH(p->arena, &p->blocks, (Block){.first = p->instrs.count, .routine = e->routine});
  return p->blocks.count - 1;
}

void emit_exit(Emitter *e, Exit exit) {
  Block *block = &VEC_LAST(&e->p->blocks);
  block->count = e->p->instrs.count - block->first;
  block->exit = exit;
}

BlockId *emit_targets(Emitter *e, uint32_t count) {
  return ARENA_ARRAY(e->p->arena, BlockId, count);
}
