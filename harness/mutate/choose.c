// Random places and values for the mutations.
#include "harness/gen/numbers.h"
#include "harness/mutate/mutation.h"

enum { PICK_TRIES = 64, LOOK_BACK = 48, LOOK_AHEAD = 12, DEEPEST_BUILT_VALUE = 6 };

OpId mutation_pick_op(Mutation *mu, bool (*suits)(const Module *m, const Op *op)) {
  const Module *m = mu->m;
  for (uint32_t tries = 0; tries < PICK_TRIES; tries++) {
    OpId id = 1 + rng_below(mu->rng, ir_op_limit(m) - 1);
    if (!op_is_erased(m, id) && ir_op(m, op_parent(m, id))->kind != OP_FUSED &&
        (!suits || suits(m, ir_op(m, id))))
      return id;
  }
  return 0;
}

bool mutation_is_not_terminator(const Module *m, const Op *op) {
  (void)m;
  return op->next != 0;
}

ValueId mutation_find_value(Mutation *mu, OpId before, TypeId type) {
  IdVec values = values_in_scope(mu->scratch, mu->m, before, type, LOOK_BACK);
  return values.count ? values.at[rng_below(mu->rng, values.count)] : 0;
}

uint64_t mutation_draw_cell(Mutation *mu, Elem elem, uint64_t old) {
  uint32_t choice = rng_below(mu->rng, 10);
  if (choice < 3 && mu->profile->hint_count)
    return number_hinted(mu->rng, elem, mu->profile->hints, mu->profile->hint_count);
  if (choice < 5)
    return number_extreme(mu->rng, elem);
  if (choice < 7)
    return number_near(mu->rng, elem, elem, old);
  if (choice < 9)
    return cell_from_small(elem, rng_between(mu->rng, -2, 17));
  uint64_t flipped = old ^ 1ULL << rng_below(mu->rng, elem_bits(elem));
  return elem_is_float(elem) ? flipped : cell_from_int(elem, (int64_t)flipped);
}

static ValueId get_value(Mutation *mu, OpId before, TypeId id, uint32_t depth);

// NULL if one of them cannot be had.
static ValueId *get_values(Mutation *mu, OpId before, const TypeId *types, uint32_t count,
                           uint32_t depth) {
  ValueId *values = ARENA_ARRAY(mu->scratch, ValueId, count);
  for (uint32_t i = 0; i < count; i++)
    if (!(values[i] = get_value(mu, before, types[i], depth + 1)))
      return NULL;
  return values;
}

static ValueId build_closure(Mutation *mu, OpId before, TypeId id, uint32_t depth) {
  Module *m = mu->m;
  const Type *type = ir_type(m, id);
  uint32_t result_count = type->member_count - type->param_count;
  const ValueId *results =
      get_values(mu, before, type->members + type->param_count, result_count, depth);
  if (!results)
    return 0;
  Builder here = builder_before(m, before);
  const Op *closure = ir_op(m, build_op(&here, &(OpSpec){.kind = OP_CLOSURE,
                                                         .result_types = &id,
                                                         .result_count = 1,
                                                         .region_count = 1}));
  region_add_param(m, closure->regions[0], id);
  for (uint32_t i = 0; i < type->param_count; i++)
    region_add_param(m, closure->regions[0], type->members[i]);
  Builder body = builder_at_end(m, closure->regions[0]);
  build_statement(&body, OP_YIELD, results, result_count);
  return closure->results[0];
}

static ValueId get_value(Mutation *mu, OpId before, TypeId id, uint32_t depth) {
  ValueId found = mutation_find_value(mu, before, id);
  if (found || depth > DEEPEST_BUILT_VALUE)
    return found;
  const Type *type = ir_type(mu->m, id);
  Builder here = builder_before(mu->m, before);
  if (type->dynamic_count)
    return 0;
  if (type_has_cells(type)) {
    ValueId constant = build_const(&here, type->kind == TYPE_TENSOR ? id : type->elem,
                                   cell_from_small(type->elem, rng_between(mu->rng, 0, 4)));
    return type->kind == TYPE_BUFFER ? build_value(&here, OP_ALLOC, id, &constant, 1, NULL)
                                     : constant;
  }
  if (type->kind == TYPE_FUNCTION)
    return build_closure(mu, before, id, depth);
  Attrs attrs = {.constructor = rng_below(mu->rng, type->constructor_count)};
  const Constructor *constructor =
      type->kind == TYPE_SUM ? &type->constructors[attrs.constructor] : NULL;
  uint32_t count = constructor ? constructor->field_count : type->member_count;
  const ValueId *items =
      get_values(mu, before, constructor ? constructor->fields : type->members, count, depth);
  static const OpKind makers[] = {[TYPE_TUPLE] = OP_TUPLE,
                                  [TYPE_LIST] = OP_LIST,
                                  [TYPE_REF] = OP_REF_NEW,
                                  [TYPE_SUM] = OP_CONSTRUCT};
  return items ? build_value(&here, makers[type->kind], id, items, count, &attrs) : 0;
}

ValueId mutation_get_value(Mutation *mu, OpId before, TypeId type) {
  return get_value(mu, before, type, 0);
}

void mutation_use_value(Mutation *mu, OpId from, ValueId value) {
  Module *m = mu->m;
  OpId id = ir_op(m, from)->next;
  for (uint32_t steps = 0; id && steps < LOOK_AHEAD; steps++, id = ir_op(m, id)->next) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      if (value_type_id(m, op->operands[i]) == value_type_id(m, value) &&
          rng_percent(mu->rng, 50)) {
        op_set_operand(m, id, i, value);
        return;
      }
    }
  }
  const Type *type = value_type(m, value);
  Builder after = builder_after(m, from);
  if (type_has_cells(type) && profile_allows(mu->profile, OP_PRINT, type->kind, type->elem))
    build_statement(&after, OP_PRINT, &value, 1);
}
