// Changes to the syntax tree of a user's function. They know types and dominance, and little else
// of any op, so the tool has to verify the result. The reader then says anew what it means.
#ifndef MLIR_MUTATE_MUTATION_H
#define MLIR_MUTATE_MUTATION_H

#include "harness/targets/mlir/reduce/draft.h"
#include "src/support/rng.h"

typedef struct Mutation {
  Draft draft;
  Arena *arena;
  Rng *rng;
  const char *seed; // its text
  MlirOp *function; // the one that is being changed
  uint32_t new_symbols;
} Mutation;

// An op of the function.
typedef struct Place {
  MlirOp *op;
  MlirBlock *block;
  MlirValues visible; // what the op may use
  bool takes_ops;     // its block may hold any op
  bool is_in_order;   // no op around it may run its body in another order
} Place;

typedef bool PlaceTest(const Place *place);
// Tells whether it has changed anything.
typedef bool Change(Mutation *m);

#define PICK(m, array) ((array)[rng_below((m)->rng, COUNT_OF(array))])
#define VALUES(m, ...)                                                                             \
  tree_values(m, (MlirValue *[]){__VA_ARGS__}, COUNT_OF(((MlirValue *[]){__VA_ARGS__})))
#define NO_VALUES ((MlirValues){0})

// mutate.c
// The generic text with up to `count` changes. `entry` names the function that gets most of them,
// and may be NULL.
const char *mlir_mutate_text(Arena *arena, Rng *rng, const char *generic, const char *entry,
                             uint32_t count);

// places.c
bool tree_pick_place(Mutation *m, PlaceTest *test, Place *place);
// Moves on by up to so many ops in its block.
void tree_advance(Mutation *m, Place *place, uint32_t steps);
// One that is not `except`, and most likely a near one; or NULL.
MlirValue *tree_pick_visible(Mutation *m, const Place *place, const MlirType *type,
                             const MlirValue *except);
// Counts the uses from `first` up to `end`, in regions too. With an `heir`, that takes them over.
uint32_t tree_visit_uses(MlirOp *first, const MlirOp *end, const MlirValue *value, MlirValue *heir);

static inline bool op_name_starts(const MlirOp *op, const char *prefix) {
  return mlir_starts_with(op->name.chars, prefix);
}

// build.c
MlirValues tree_values(Mutation *m, MlirValue *const *values, uint32_t count);
MlirType *tree_type(Mutation *m, const char *text);
MlirValue *tree_new_value(Mutation *m, MlirType *type);
// `result` may be NULL. The op stands nowhere yet.
MlirOp *tree_new_op(Mutation *m, const char *name, MlirValues operands, MlirType *result);
// Adds a region of one block, which holds the ops from `first` on and then `terminator`.
MlirBlock *tree_add_region(Mutation *m, MlirOp *op, MlirOp *first, MlirOp *terminator);
// Puts `op` before that of the place, and returns its first result, if any.
MlirValue *tree_insert(const Place *place, MlirOp *op);
void tree_replace_ops(const Place *place, MlirOp *end, MlirOp *op);
MlirOp *tree_clone(Mutation *m, const MlirOp *op);
// Whether nothing calls the function, so that it may get more parameters and results.
bool tree_owns_signature(const Mutation *m);
// Gives a call of a new private function, which has no body yet.
MlirOp *tree_call_new(Mutation *m, MlirValues arguments, MlirValues results, MlirOp **function);

// constants.c
// The type of its elements, or itself. NULL if it is no number or array of those.
MlirType *tree_element(Mutation *m, MlirType *type);
// These stand at the start of the function. NULL where there is none such.
MlirValue *tree_constant(Mutation *m, MlirType *type);
MlirValue *tree_index(Mutation *m, int64_t number);
MlirValue *tree_parameter(Mutation *m, MlirType *type);
// A visible value that is not `except`, or else a new one.
MlirValue *tree_other_value(Mutation *m, const Place *place, MlirType *type,
                            const MlirValue *except);
Change tree_change_constant;

// attributes.c
bool tree_alter_attribute(Mutation *m, MlirOp *op);
Change tree_change_attribute, tree_change_op_kind;

// uses.c
// Makes the value show in the function's results, or in a call before the place.
bool tree_observe(Mutation *m, const Place *place, MlirValue *value);
Change tree_change_operand, tree_add_use, tree_add_twin, tree_add_arithmetic;

// effects.c
Change tree_add_access, tree_add_write, tree_add_call, tree_outline_op;

// regions.c
Change tree_wrap_in_branch, tree_wrap_in_loop;

// types.c
Change tree_cast_parameter;
// These come last, since they change the text of types in place.
Change tree_change_size, tree_change_element_type;

#endif
