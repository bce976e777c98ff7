#include "src/lower/routines.h"

typedef enum Made { MADE_FUNCTION, MADE_FUNC_REF, MADE_CONVENTION, MADE_FORMAL, MADE_RESULT } Made;

static uint64_t key_of(Made what, uint32_t id, uint32_t position) {
  return (uint64_t)id << 32 | position << 3 | what;
}

static uint32_t remember(Routines *r, uint64_t key, uint32_t id) {
  *map_slot(r->emitter->scratch, &r->made, key) = id;
  return id;
}

Routines routines_new(Emitter *emitter, const Module *m) {
  Routines r = {.emitter = emitter, .m = m};
  VEC_PUSH(emitter->scratch, &r.origins, (Origin){0});
  map_reserve(emitter->scratch, &r.made, 24);
  return r;
}

VarList routines_vars_for(Routines *r, const ValueId *values, uint32_t count) {
  VarId *vars = ARENA_ARRAY(r->emitter->p->arena, VarId, count);
  for (uint32_t i = 0; i < count; i++)
    vars[i] = routines_var_for(r, values[i]);
  return (VarList){vars, count};
}

static VarId shared_var(Routines *r, Made what, TypeId type, uint32_t position) {
  uint64_t *var = map_slot(r->emitter->scratch, &r->made, key_of(what, type, position));
  if (!*var)
    *var = emit_var(r->emitter, type, what == MADE_RESULT ? "result" : position ? "arg" : "self");
  return (VarId)*var;
}

static VarList result_vars(Routines *r, const TypeId *types, uint32_t count) {
  VarId *vars = ARENA_ARRAY(r->emitter->p->arena, VarId, count);
  for (uint32_t i = 0; i < count; i++)
    vars[i] = shared_var(r, MADE_RESULT, types[i], i);
  return (VarList){vars, count};
}

static RoutineId add(Routines *r, Routine routine, Origin origin) {
  StackProgram *p = r->emitter->p;
  VEC_PUSH(p->arena, &p->routines, routine);
  VEC_PUSH(r->emitter->scratch, &r->origins, origin);
  return p->routines.count - 1;
}

RoutineId routines_function(Routines *r, FuncId id) {
  uint64_t key = key_of(MADE_FUNCTION, id, 0);
  RoutineId known = (RoutineId)map_get(&r->made, key);
  if (known)
    return known;
  const Func *func = ir_func(r->m, id);
  const Region *body = ir_region(r->m, func->body);
  Routine routine = {.kind = ROUTINE_FUNCTION, .name = func->name};
  routine.formals = routines_vars_for(r, body->params, body->param_count);
  routine.results = result_vars(r, func->results, func->result_count);
  return remember(r, key, add(r, routine, (Origin){id, func->body}));
}

RoutineId routines_convention(Routines *r, TypeId function_type) {
  uint64_t key = key_of(MADE_CONVENTION, function_type, 0);
  RoutineId known = (RoutineId)map_get(&r->made, key);
  if (known)
    return known;
  const Type *type = ir_type(r->m, function_type);
  VarId *formals = ARENA_ARRAY(r->emitter->p->arena, VarId, type->param_count + 1);
  for (uint32_t i = 0; i <= type->param_count; i++)
    formals[i] = shared_var(r, MADE_FORMAL, i ? type->members[i - 1] : function_type, i);
  Routine routine = {.kind = ROUTINE_CONVENTION,
                     .formals = {formals, type->param_count + 1},
                     .results = result_vars(r, type->members + type->param_count,
                                            type->member_count - type->param_count)};
  return remember(r, key, add(r, routine, (Origin){0}));
}

static RoutineId add_closure(Routines *r, TypeId function_type, VarList captures, Origin origin) {
  RoutineId convention = routines_convention(r, function_type);
  Routine routine = r->emitter->p->routines.at[convention];
  routine.kind = ROUTINE_CLOSURE;
  routine.convention = convention;
  routine.captures = captures;
  return add(r, routine, origin);
}

RoutineId routines_func_ref(Routines *r, FuncId func, TypeId function_type) {
  uint64_t key = key_of(MADE_FUNC_REF, func, 0);
  RoutineId known = (RoutineId)map_get(&r->made, key);
  return known ? known
               : remember(r, key, add_closure(r, function_type, (VarList){0}, (Origin){func, 0}));
}

RoutineId routines_closure(Routines *r, RegionId body, TypeId function_type,
                           const IdVec *captures) {
  VarList vars = routines_vars_for(r, captures->at, captures->count);
  return add_closure(r, function_type, vars, (Origin){0, body});
}
