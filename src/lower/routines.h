// The routines that a program needs, made when they are first named, and their calling conventions.
//
// All routines share their result variables, one for each position and type, so that a tail call
// leaves its results where the caller's caller expects them. Closures share their formals likewise.
#ifndef LOWER_ROUTINES_H
#define LOWER_ROUTINES_H

#include "src/lower/emit.h"

// What a routine is made from.
typedef struct Origin {
  FuncId func;   // a function, or the one that the closure of a func_ref calls
  RegionId body; // 0 for a convention or a func_ref
} Origin;

typedef struct Routines {
  Emitter *emitter;
  const Module *m;
  VEC(Origin) origins; // by routine
  Map made;
} Routines;

Routines routines_new(Emitter *emitter, const Module *m);
RoutineId routines_function(Routines *r, FuncId id);
RoutineId routines_convention(Routines *r, TypeId function_type);
// A closure without captures that calls the function.
RoutineId routines_func_ref(Routines *r, FuncId func, TypeId function_type);
RoutineId routines_closure(Routines *r, RegionId body, TypeId function_type, const IdVec *captures);

// A new variable with the value's type and name.
static inline VarId routines_var_for(Routines *r, ValueId id) {
  const Value *value = &r->m->values.at[id];
  return emit_var(r->emitter, value->type, value->name ? r->m->names.at[value->name] : NULL);
}
VarList routines_vars_for(Routines *r, const ValueId *values, uint32_t count);

#endif
