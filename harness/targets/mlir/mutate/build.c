// New ops, regions and functions.
#include "harness/targets/mlir/mutate/mutation.h"

#include <ctype.h>

MlirValues tree_values(Mutation *m, MlirValue *const *values, uint32_t count) {
  return (MlirValues){arena_copy(m->arena, values, count * sizeof(MlirValue *)), count, count};
}

MlirType *tree_type(Mutation *m, const char *text) {
  return mlir_type(&m->draft.syntax, mlir_word(text));
}

MlirValue *tree_new_value(Mutation *m, MlirType *type) {
  return arena_copy(m->arena, &(MlirValue){.type = type}, sizeof(MlirValue));
}

MlirOp *tree_new_op(Mutation *m, const char *name, MlirValues operands, MlirType *result) {
  MlirOp *op = ARENA_ZEROED(m->arena, MlirOp, 1);
  op->name = mlir_word(name);
  op->operands = tree_values(m, operands.at, operands.count);
  if (result)
    VEC_PUSH(m->arena, &op->results, tree_new_value(m, result));
  return op;
}

MlirBlock *tree_add_region(Mutation *m, MlirOp *op, MlirOp *first, MlirOp *terminator) {
  MlirRegion *region = ARENA_ZEROED(m->arena, MlirRegion, 1);
  MlirBlock *block = ARENA_ZEROED(m->arena, MlirBlock, 1);
  VEC_PUSH(m->arena, &op->regions, region);
  VEC_PUSH(m->arena, &region->blocks, block);
  MlirOp **link = &block->first;
  for (*link = first; *link;)
    link = &(*link)->next;
  *link = block->last = terminator;
  return block;
}

static MlirOp **link_to(const Place *place) {
  MlirOp **link = &place->block->first;
  while (*link != place->op)
    link = &(*link)->next;
  return link;
}

MlirValue *tree_insert(const Place *place, MlirOp *op) {
  *link_to(place) = op;
  op->next = place->op;
  return op->results.count ? op->results.at[0] : NULL;
}

// The ops from the place up to `end` leave the block, as a list of their own.
void tree_replace_ops(const Place *place, MlirOp *end, MlirOp *op) {
  MlirOp *last = place->op;
  while (last->next != end)
    last = last->next;
  *link_to(place) = op;
  op->next = end;
  last->next = NULL;
}

static MlirValues twins_of(Mutation *m, Map *twins, const MlirValues *values, bool defines) {
  MlirValues copy = tree_values(m, values->at, values->count);
  for (uint32_t i = 0; i < copy.count; i++) {
    uint64_t *twin = map_slot(m->arena, twins, (uintptr_t)copy.at[i]);
    if (defines)
      *twin = (uintptr_t)tree_new_value(m, copy.at[i]->type);
    copy.at[i] = *twin ? (MlirValue *)(uintptr_t)*twin : copy.at[i];
  }
  return copy;
}

static MlirOp *clone_op(Mutation *m, Map *twins, const MlirOp *op);

static MlirRegion *clone_region(Mutation *m, Map *twins, const MlirRegion *region) {
  MlirRegion *copy = ARENA_ZEROED(m->arena, MlirRegion, 1);
  for (uint32_t i = 0; i < region->blocks.count; i++) {
    MlirBlock *block = ARENA_ZEROED(m->arena, MlirBlock, 1);
    VEC_PUSH(m->arena, &copy->blocks, block);
    block->arguments = twins_of(m, twins, &region->blocks.at[i]->arguments, true);
    MlirOp **link = &block->first;
    for (const MlirOp *op = region->blocks.at[i]->first; op; op = op->next, link = &(*link)->next)
      *link = block->last = clone_op(m, twins, op);
  }
  return copy;
}

static MlirOp *clone_op(Mutation *m, Map *twins, const MlirOp *op) {
  MlirOp *copy = ARENA_ARRAY(m->arena, MlirOp, 1);
  *copy = (MlirOp){.name = op->name,
                   .properties = op->properties,
                   .attributes = op->attributes,
                   .operands = twins_of(m, twins, &op->operands, false),
                   .successors = op->successors};
  for (uint32_t i = 0; i < op->regions.count; i++)
    VEC_PUSH(m->arena, &copy->regions, clone_region(m, twins, op->regions.at[i]));
  copy->results = twins_of(m, twins, &op->results, true);
  return copy;
}

MlirOp *tree_clone(Mutation *m, const MlirOp *op) {
  return clone_op(m, &(Map){0}, op);
}

bool tree_owns_signature(const Mutation *m) {
  Word name = mlir_symbol_attribute(m->function, "sym_name");
  for (const char *at = m->seed; (at = strchr(at, '@'));) {
    at += 1 + (at[1] == '"');
    if (strncmp(at, name.chars, name.length) == 0 && !isalnum((unsigned char)at[name.length]) &&
        at[name.length] != '_')
      return false;
  }
  return mlir_is_func(m->function);
}

MlirOp *tree_call_new(Mutation *m, MlirValues arguments, MlirValues results, MlirOp **function) {
  const char *name;
  do
    name = arena_printf(m->arena, "added_%u", m->new_symbols++);
  while (strstr(m->seed, name));
  Text properties = {.arena = m->arena};
  text_add(&properties, "function_type = ");
  mlir_print_types(&properties, &arguments);
  text_add(&properties, " -> ");
  mlir_print_types(&properties, &results);
  text_printf(&properties, ", sym_name = \"%s\", sym_visibility = \"private\"", name);
  MlirOp *callee = *function = tree_new_op(m, "func.func", NO_VALUES, NULL);
  callee->properties = mlir_word(text_string(&properties));
  VEC_PUSH(m->arena, &callee->regions, ARENA_ZEROED(m->arena, MlirRegion, 1));
  callee->next = m->function->next;
  m->function->next = callee;
  MlirOp *call = tree_new_op(m, "func.call", arguments, NULL);
  call->properties = mlir_word(arena_printf(m->arena, "callee = @%s", name));
  call->results = results;
  return call;
}
