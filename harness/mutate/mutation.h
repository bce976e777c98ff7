// What the mutations share. Each one tells whether it found something to change.
#ifndef MUTATE_MUTATION_H
#define MUTATE_MUTATION_H

#include "harness/mutate/mutate.h"
#include "src/ir/edit.h"

typedef struct Mutation {
  const Mutator *mutator;
  const Profile *profile;
  Case *c;
  Module *m;
  Rng *rng;
  Arena *scratch;
} Mutation;

bool mutation_insert(Mutation *mu);
bool mutation_delete(Mutation *mu);
bool mutation_duplicate(Mutation *mu);
bool mutation_move(Mutation *mu);
bool mutation_swap_operands(Mutation *mu);
bool mutation_rewire(Mutation *mu);
bool mutation_change_op(Mutation *mu);
bool mutation_widen(Mutation *mu);
bool mutation_observe(Mutation *mu);
bool mutation_wrap(Mutation *mu);
bool mutation_splice(Mutation *mu);
bool mutation_constant(Mutation *mu);
bool mutation_input(Mutation *mu);
bool mutation_pipeline(Mutation *mu);
bool mutation_flag(Mutation *mu);
bool mutation_expand(Mutation *mu);
bool mutation_elem(Mutation *mu);
bool mutation_hide_size(Mutation *mu);

// A random op that `suits` (which may be NULL), outside fused regions, whose rules are strict. 0 if
// none turns up.
OpId mutation_pick_op(Mutation *mu, bool (*suits)(const Module *m, const Op *op));
bool mutation_is_not_terminator(const Module *m, const Op *op);
// A random value of that type that is in scope before the op, or 0.
ValueId mutation_find_value(Mutation *mu, OpId before, TypeId type);
// The same, or else one that it builds there. 0 for a sum or dynamic type that it cannot build.
ValueId mutation_get_value(Mutation *mu, OpId before, TypeId type);
// Makes an op after `from` use the value, or else prints it, so that it is not dead.
void mutation_use_value(Mutation *mu, OpId from, ValueId value);
// A number of that type: an extreme, a hint, or one near `old`.
uint64_t mutation_draw_cell(Mutation *mu, Elem elem, uint64_t old);

#endif
