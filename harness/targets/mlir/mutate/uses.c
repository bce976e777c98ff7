// Who uses which value. A pass that is wrong often fires on what is nearly its pattern: with
// another operand, with one more user, or beside a twin.
#include "harness/targets/mlir/mutate/mutation.h"

bool tree_observe(Mutation *m, const Place *place, MlirValue *value) {
  MlirBlock *body = mlir_body(m->function);
  if (!tree_element(m, value->type))
    return false;
  if (place->block == body && value->type->kind != TYPE_BUFFER &&
      word_is(body->last->name, "func.return") && tree_owns_signature(m)) {
    VEC_PUSH(m->arena, &body->last->operands, value);
    return true;
  }
  MlirOp *function;
  if (place->is_in_order)
    tree_insert(place, tree_call_new(m, VALUES(m, value), NO_VALUES, &function));
  return place->is_in_order;
}

static bool has_operands(const Place *place) {
  return place->op->operands.count;
}

static bool alter_operand(Mutation *m, const Place *place, MlirOp *op) {
  MlirValue **first = &op->operands.at[rng_below(m->rng, op->operands.count)];
  MlirValue **second = &op->operands.at[rng_below(m->rng, op->operands.count)], *old = *first;
  bool are_alike = *second != old && (*second)->type == old->type;
  MlirValue *other = are_alike ? *second : tree_other_value(m, place, old->type, old);
  if (are_alike && rng_percent(m->rng, 60))
    *second = old;
  *first = other ? other : old;
  return other;
}

bool tree_change_operand(Mutation *m) {
  Place place;
  return tree_pick_place(m, has_operands, &place) && alter_operand(m, &place, place.op);
}

static bool gives_values(const Place *place) {
  const MlirOp *op = place->op;
  return op->results.count && op->next && place->is_in_order &&
         !word_is(op->name, "arith.constant");
}

// The use stands right behind the op, or after others that may have overwritten the value.
bool tree_add_use(Mutation *m) {
  Place place;
  if (!tree_pick_place(m, gives_values, &place))
    return false;
  MlirValue *value = place.op->results.at[rng_below(m->rng, place.op->results.count)];
  tree_advance(m, &place, 1 + rng_below(m->rng, 4));
  return tree_observe(m, &place, value);
}

// Two of bufferization's ops on one value would break the promise `restrict`.
static bool may_have_twin(const Place *place) {
  const MlirOp *op = place->op;
  return op->next && place->takes_ops && op->operands.count + op->regions.count &&
         !op_name_starts(op, "bufferization.") && !word_is(op->name, "memref.dealloc");
}

bool tree_add_twin(Mutation *m) {
  Place place;
  if (!tree_pick_place(m, may_have_twin, &place))
    return false;
  const MlirOp *original = place.op;
  MlirOp *twin = tree_clone(m, original);
  tree_advance(m, &place, 1 + rng_below(m->rng, 3));
  bool is_altered = rng_percent(m->rng, 35) && tree_alter_attribute(m, twin);
  if (!is_altered && twin->operands.count && rng_percent(m->rng, 60))
    alter_operand(m, &place, twin);
  tree_insert(&place, twin);
  for (uint32_t i = 0; i < twin->results.count; i++)
    if (rng_percent(m->rng, 25) || !tree_observe(m, &place, twin->results.at[i]))
      tree_visit_uses(place.op, NULL, original->results.at[i], twin->results.at[i]);
  return true;
}

// An affine op takes an index only from another affine op.
static MlirOp *shifted_index(Mutation *m, MlirValue *index) {
  static const char *const results[] = {"d0 + 1",        "d0 - 1",       "d0 * 2",  "d0 mod 2",
                                        "d0 floordiv 2", "d0 ceildiv 2", "d0 mod 3"};
  MlirOp *op = tree_new_op(m, "affine.apply", VALUES(m, index), index->type);
  op->properties =
      mlir_word(arena_printf(m->arena, "map = affine_map<(d0) -> (%s)>", PICK(m, results)));
  return op;
}

static bool may_follow_op(const Place *place) {
  return place->takes_ops && has_operands(place);
}

// An op comes between a value and its user.
bool tree_add_arithmetic(Mutation *m) {
  static const char *const of_integers[] = {"arith.addi", "arith.subi",  "arith.muli",
                                            "arith.andi", "arith.minsi", "arith.maxsi"};
  static const char *const of_floats[] = {"arith.addf", "arith.subf", "arith.mulf",
                                          "arith.maximumf"};
  Place place;
  if (!tree_pick_place(m, may_follow_op, &place))
    return false;
  MlirValue **operand = &place.op->operands.at[rng_below(m->rng, place.op->operands.count)];
  MlirType *type = (*operand)->type;
  const MlirType *element = tree_element(m, type);
  if (element == type && type->elem == ELEM_INDEX && op_name_starts(place.op, "affine.")) {
    *operand = tree_insert(&place, shifted_index(m, *operand));
    return true;
  }
  // Passes on tensors seldom expect arith there.
  bool fits =
      element && (element == type || type->is_vector) && !strchr("su", *element->text.chars);
  MlirValue *other = fits ? tree_other_value(m, &place, type, NULL) : NULL;
  if (!other)
    return false;
  const char *name = elem_is_float(type->elem) ? PICK(m, of_floats) : PICK(m, of_integers);
  *operand = tree_insert(&place, tree_new_op(m, name, VALUES(m, *operand, other), type));
  return true;
}
