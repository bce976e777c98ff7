// Reads, writes and calls between the ops that a pass wants to bring together.
#include "harness/targets/mlir/mutate/mutation.h"

// Each load has the operands and attributes of its store, less the value.
static const char *const accesses[][2] = {{"memref.load", "memref.store"},
                                          {"affine.load", "affine.store"},
                                          {"vector.load", "vector.store"},
                                          {"affine.vector_load", "affine.vector_store"}};

static const char *const *access_names(const MlirOp *op) {
  for (size_t i = 0; i < COUNT_OF(accesses); i++)
    if (mlir_is_one_of(op->name, accesses[i], 2))
      return accesses[i];
  return NULL;
}

// A memref that has become a tensor must not be written, and the reader does not check that.
static bool may_write(const Mutation *m) {
  return !strstr(m->seed, "bufferization.to_tensor");
}

static bool is_access(const Place *place) {
  return place->is_in_order && place->op->next && access_names(place->op);
}

// One more access to the same element, or to one near it.
bool tree_add_access(Mutation *m) {
  Place place;
  if (!may_write(m) || !tree_pick_place(m, is_access, &place))
    return false;
  const MlirOp *model = place.op;
  const char *const *names = access_names(model);
  uint32_t skipped = !model->results.count;
  MlirType *type = (skipped ? model->operands : model->results).at[0]->type;
  tree_advance(m, &place, rng_below(m->rng, 4));
  MlirValue *stored = rng_percent(m->rng, 65) ? tree_other_value(m, &place, type, NULL) : NULL;
  MlirOp *op = tree_new_op(m, names[stored != NULL], stored ? VALUES(m, stored) : NO_VALUES,
                           stored ? NULL : type);
  for (uint32_t i = skipped; i < model->operands.count; i++) {
    MlirValue *same = model->operands.at[i];
    MlirValue *other =
        rng_percent(m->rng, 15) ? tree_pick_visible(m, &place, same->type, same) : NULL;
    VEC_PUSH(m->arena, &op->operands, other ? other : same);
  }
  op->properties = model->properties;
  op->attributes = model->attributes;
  if (rng_percent(m->rng, 30))
    tree_alter_attribute(m, op);
  MlirValue *loaded = tree_insert(&place, op);
  if (loaded)
    tree_observe(m, &place, loaded);
  return true;
}

static bool is_array(const MlirValue *value) {
  const MlirType *type = value->type;
  return type->kind == TYPE_BUFFER || (type->kind == TYPE_TENSOR && !type->is_vector);
}

static bool uses_array(const Place *place) {
  bool uses = false;
  for (uint32_t i = 0; i < place->op->operands.count; i++)
    uses |= is_array(place->op->operands.at[i]);
  return uses && place->is_in_order;
}

// One of an op's operands. NULL if there is none such, or passfuzz does not know its elements.
static MlirValue **pick_array(Mutation *m, Place *place) {
  if (!may_write(m) || !tree_pick_place(m, uses_array, place))
    return NULL;
  for (;;) {
    MlirValue **array = &place->op->operands.at[rng_below(m->rng, place->op->operands.count)];
    if (is_array(*array))
      return tree_element(m, (*array)->type) ? array : NULL;
  }
}

bool tree_add_write(Mutation *m) {
  Place place;
  MlirValue **array = pick_array(m, &place);
  MlirType *type = array ? (*array)->type : NULL;
  MlirValue *value = type ? tree_other_value(m, &place, tree_element(m, type), NULL) : NULL;
  if (!value)
    return false;
  MlirValues operands = VALUES(m, value, *array);
  for (uint32_t axis = 0; axis < type->rank; axis++)
    VEC_PUSH(m->arena, &operands,
             tree_index(m, type->dims[axis] > 0 ? rng_below(m->rng, type->dims[axis]) : 0));
  if (type->kind == TYPE_TENSOR) {
    *array = tree_insert(&place, tree_new_op(m, "tensor.insert", operands, type));
    return true;
  }
  tree_advance(m, &place, rng_below(m->rng, 2));
  tree_insert(&place, tree_new_op(m, "memref.store", operands, NULL));
  return true;
}

// A function with no body reads the array, and overwrites it if it is a memref.
bool tree_add_call(Mutation *m) {
  Place place;
  MlirValue **array = pick_array(m, &place);
  if (!array)
    return false;
  MlirOp *function;
  tree_advance(m, &place, rng_below(m->rng, 2));
  tree_insert(&place, tree_call_new(m, VALUES(m, *array), NO_VALUES, &function));
  return true;
}

static bool may_be_outlined(const Place *place) {
  const MlirOp *op = place->op;
  return place->is_in_order && op->next && op->operands.count && !op->regions.count &&
         !op_name_starts(op, "bufferization.") && !op_name_starts(op, "memref.alloc") &&
         !word_is(op->name, "memref.dealloc");
}

// The op moves into a function of its own, where an analysis of the caller cannot see it.
bool tree_outline_op(Mutation *m) {
  Place place;
  if (!tree_pick_place(m, may_be_outlined, &place))
    return false;
  MlirOp *function, *op = place.op;
  tree_replace_ops(&place, op->next, tree_call_new(m, op->operands, op->results, &function));
  MlirOp *moved = tree_clone(m, op);
  for (uint32_t i = 0; i < moved->operands.count; i++)
    moved->operands.at[i] = tree_new_value(m, moved->operands.at[i]->type);
  function->regions.count = 0;
  tree_add_region(m, function, moved, tree_new_op(m, "func.return", moved->results, NULL))
      ->arguments = tree_values(m, moved->operands.at, moved->operands.count);
  return true;
}
