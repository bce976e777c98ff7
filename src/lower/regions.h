// What the lowering of regions shares with that of loops.
#ifndef LOWER_REGIONS_H
#define LOWER_REGIONS_H

#include "src/lower/lifetimes.h"
#include "src/lower/routines.h"

typedef struct Lowering {
  const Module *m;
  Emitter e;
  Routines routines;
  Lifetimes lives;
  bool tail_calls, main_is_called;
  VarId *vars;          // by value
  ValueId *first_dying; // by op: a list of the owned values whose last user it is
  ValueId *next_dying;  // by value
  OpId *dies_at;        // by value: the op on whose list it was put last
  IdVec dying;          // the variables that one transfer pops
  uint64_t arm_pops_left;
} Lowering;

// What a region does with the values that it yields.
typedef struct Ending {
  const VarId *destinations; // NULL if it returns them from the routine
  Exit *test;                // if not NULL, the first value is the subject of this exit instead
} Ending;

// Leaves its last block open, unless it returns.
void lower_region(Lowering *l, RegionId region, Ending ending);
void lower_for(Lowering *l, OpId id);
void lower_while(Lowering *l, OpId id);

static inline VarList vars_of(Lowering *l, const ValueId *values, uint32_t count) {
  VarId *vars = ARENA_ARRAY(l->e.p->arena, VarId, count);
  for (uint32_t i = 0; i < count; i++)
    vars[i] = l->vars[values[i]];
  return (VarList){vars, count};
}

static inline void note_death(Lowering *l, ValueId value, OpId last_user) {
  l->dies_at[value] = last_user;
  l->next_dying[value] = l->first_dying[last_user];
  l->first_dying[last_user] = value;
}

// With no last user, the value is popped at once.
static inline void die_at(Lowering *l, ValueId value, OpId last_user) {
  emit_pop_if(&l->e, !last_user, l->vars[value]);
  note_death(l, value, last_user);
}

// For values that have just been pushed, in the region that defines them.
static inline void bind_values(Lowering *l, const ValueId *values, VarList vars) {
  for (uint32_t i = 0; i < vars.count; i++) {
    l->vars[values[i]] = vars.at[i];
    die_at(l, values[i], l->lives.values[values[i]].last_user);
  }
}

static inline void pop_dying(Lowering *l, OpId op) {
  for (ValueId value = l->first_dying[op]; value; value = l->next_dying[value])
    emit_pop(&l->e, l->vars[value]);
}

static inline IdVec list_dying(Lowering *l, OpId op) {
  IdVec dying = ids_with_room(l->e.scratch, 8);
  for (ValueId value = l->first_dying[op]; value; value = l->next_dying[value])
    VEC_PUSH(l->e.scratch, &dying, value);
  return dying;
}

static inline void emit_goto(Lowering *l, const BlockId *target) {
  emit_exit(&l->e, (Exit){.kind = EXIT_GOTO, .target_count = 1, .targets = target});
}

#endif
