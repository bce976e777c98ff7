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

static void emit_detour(Emitter *e, VarId to, VarId from) {
  VarId detour = emit_var(e, e->p->vars.at[to].type, NULL);
  emit_move(e, detour, from);
  VEC_PUSH(e->scratch, &e->detours, detour);
  VEC_PUSH(e->scratch, &e->detours, to);
}

void emit_transfer(Emitter *e, VarList sources, const VarId *destinations, VarList dying) {
  if (e->mark_count < e->p->vars.count) {
    e->mark_count = e->p->vars.capacity;
    e->marks = ARENA_ZEROED(e->scratch, TransferMarks, e->mark_count);
  }
  TransferMarks *marks = e->marks;
  uint32_t now = ++e->transfer_count;
  for (uint32_t i = 0; i < sources.count; i++)
    marks[sources.at[i]].is_source = now;
  for (uint32_t i = 0; i < dying.count; i++)
    marks[dying.at[i]].dies = now;

  e->detours.count = 0;
  for (uint32_t i = 0; i < sources.count; i++) {
    VarId from = sources.at[i], to = destinations[i];
    if (from == to && marks[to].dies == now)
      marks[to].dies = 0; // it is where it should be
    else if (from == to || marks[to].is_source != now)
      emit_move(e, to, from);
    else
      emit_detour(e, to, from); // pushing now would hide a value that is still to be read or popped
  }
  for (uint32_t i = 0; i < dying.count; i++) {
    emit_pop_if(e, marks[dying.at[i]].dies == now, dying.at[i]);
    marks[dying.at[i]].dies = 0;
  }
  for (uint32_t i = 0; i < e->detours.count; i += 2) {
    emit_move(e, e->detours.at[i + 1], e->detours.at[i]);
    emit_pop(e, e->detours.at[i]);
  }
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
