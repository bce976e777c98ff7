#include "src/lower/stack_form.h"

const VarId stack_no_inputs[1];

StackProgram *stack_program_new(Arena *arena, const TypeTable *types) {
  StackProgram *p = ARENA_ARRAY(arena, StackProgram, 1);
  *p = (StackProgram){.arena = arena, .types = types};
  VEC_PUSH(arena, &p->vars, (Var){0});
  VEC_RESERVE(arena, &p->instrs, 1); // so that empty blocks have somewhere to point
  VEC_PUSH(arena, &p->blocks, (Block){0});
  VEC_PUSH(arena, &p->routines, (Routine){0});
  return p;
}

static const TypeId *types_of(const StackProgram *p, VarList vars) {
  TypeId *types = ARENA_ARRAY(p->arena, TypeId, vars.count);
  for (uint32_t i = 0; i < vars.count; i++)
    types[i] = p->vars.at[vars.at[i]].type;
  return types;
}

Signature stack_signature(const StackProgram *p) {
  const Routine *main = &p->routines.at[p->main];
  return (Signature){types_of(p, main->formals), types_of(p, main->results), main->formals.count,
                     main->results.count};
}
