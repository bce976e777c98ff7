#include "harness/targets/worker/subset.h"

#include "src/ir/clone.h"
#include "src/ir/expand/expand.h"

void subset_restrict(Profile *profile) {
  static const OpKind missing[] = {OP_CONSTRUCT, OP_MATCH, OP_FUNC_REF, OP_CLOSURE,
                                   OP_APPLY,     OP_PRINT, OP_RAND,     OP_ALL_REDUCE};
  static const Feature wide_features[] = {
      FEATURE_RANK_ZERO,      FEATURE_HIGH_RANKS,        FEATURE_EMPTY_AXES,
      FEATURE_DYNAMIC_SHAPES, FEATURE_DYNAMIC_SIGNATURE, FEATURE_ROUNDING,
      FEATURE_MIXED_PRODUCTS, FEATURE_MODEL_BLOCKS,      FEATURE_VARYING_SIZES};
  for (size_t i = 0; i < COUNT_OF(missing); i++)
    profile->op_off[missing[i]] = true;
  profile->feature_off[FEATURE_RECURSION] = profile->feature_off[FEATURE_OPAQUE] = true;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    profile->wide.ops[kind] = kind_is_composite(kind) || kind == OP_DIM || kind == OP_CAST;
  for (size_t i = 0; i < COUNT_OF(wide_features); i++)
    profile->wide.features[wide_features[i]] = true;
  profile->wide.elems =
      ELEM_SET(ELEM_I16) | ELEM_SET(ELEM_F16) | ELEM_SET(ELEM_F8E4M3FN) | ELEM_SET(ELEM_F8E5M2);
  profile->liberties = LIBERTIES_OF_ARRAYS;
  profile->avoided |= HAZARD_TRAP | HAZARD_BAD_STEP | HAZARD_LOOP_OVERFLOW | HAZARD_ROUNDING |
                      HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
                      HAZARD_NEGATIVE_ZERO | HAZARD_LIBRARY_MATH;
}

const Module *subset_expanded(Arena *arena, const Module *m,
                              bool (*keeps)(const Module *m, const Op *op)) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && kind_is_composite(ir_op(m, id)->kind) && !keeps(m, ir_op(m, id))) {
      Module *copy = module_copy(arena, m);
      module_expand(copy, keeps);
      return copy;
    }
  return m;
}

enum { SUBSET_FUEL = 20000000 };
enum { UNSEEN, OPEN, FIRST_HEIGHT };

typedef struct Survey {
  const Target *target;
  const Module *m;
  uint32_t kinds;
  uint32_t *funcs; // UNSEEN, OPEN, or FIRST_HEIGHT plus the nesting inside the function
  Diag *diag;
} Survey;

static bool refuse(const Survey *s, const char *what, const char *name) {
  return diag_fail(s->diag, "the target %s cannot express %s '%s'", s->target->class->name, what,
                   name);
}

static bool takes_type(const Survey *s, TypeId id, uint32_t kinds) {
  const Type *type = ir_type(s->m, id);
  if (!(kinds >> type->kind & 1) ||
      (type_has_cells(type) && !elem_in(type->elem, ELEMS_BASIC | s->target->profile.wide.elems)))
    return false;
  for (uint32_t i = 0; i < type->member_count; i++)
    if (!takes_type(s, type->members[i], kinds))
      return false;
  return true;
}

static bool check_type(const Survey *s, TypeId type, uint32_t kinds, const char *what) {
  if (takes_type(s, type, kinds))
    return true;
  Arena arena = {0};
  Text name = {.arena = &arena};
  type_print(&name, &s->m->types, type);
  refuse(s, what, text_string(&name));
  arena_destroy(&arena);
  return false;
}

static bool check_op(const Survey *s, const Op *op) {
  const Profile *profile = &s->target->profile;
  const char *name = op_table[op->kind].name;
  if (!profile_has_op(profile, op->kind))
    return refuse(s, "the op", name);
  if (op_table[op->kind].attrs & ATTR_COMBINE && !profile_has_op(profile, op->attrs.combine))
    return refuse(s, "the op", op_table[op->attrs.combine].name);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!check_type(s, value_type_id(s->m, op->results[i]), s->kinds, "the type"))
      return false;
  for (uint32_t i = 0; profile->refuses && i < op->operand_count + op->result_count; i++) {
    const Type *type = value_type(s->m, i < op->operand_count ? op->operands[i]
                                                              : op->results[i - op->operand_count]);
    if (type_has_cells(type) && profile->refuses(op->kind, type->kind, type->elem))
      return diag_fail(s->diag, "the target %s cannot express the op '%s' on '%s'",
                       s->target->class->name, name, elem_name(type->elem));
  }
  return true;
}

static bool survey_region(Survey *s, RegionId region, uint32_t depth, uint32_t *deepest);

static bool survey_func(Survey *s, FuncId func, uint32_t depth, uint32_t *deepest) {
  if (s->funcs[func] == OPEN)
    return !s->target->profile.feature_off[FEATURE_RECURSION] ||
           refuse(s, "the recursion of", ir_func(s->m, func)->name);
  if (s->funcs[func] == UNSEEN) {
    s->funcs[func] = OPEN;
    uint32_t reached = depth;
    if (!survey_region(s, ir_func(s->m, func)->body, depth, &reached))
      return false;
    s->funcs[func] = FIRST_HEIGHT + reached - depth;
  }
  *deepest = (uint32_t)max_u64(*deepest, depth + s->funcs[func] - FIRST_HEIGHT);
  return true;
}

static bool survey_region(Survey *s, RegionId region, uint32_t depth, uint32_t *deepest) {
  *deepest = (uint32_t)max_u64(*deepest, depth);
  FOR_OPS(id, s->m, region) {
    if (*deepest > SUBSET_MAX_DEPTH)
      return diag_fail(s->diag, "the target %s takes regions and calls at most %d deep",
                       s->target->class->name, SUBSET_MAX_DEPTH);
    const Op *op = ir_op(s->m, id);
    if (!check_op(s, op))
      return false;
    if (op_table[op->kind].attrs & ATTR_CALLEE &&
        !survey_func(s, (FuncId)op->attrs.callee, depth + 1, deepest))
      return false;
    for (uint32_t i = 0; i < op->region_count; i++)
      if (!survey_region(s, op->regions[i], depth + 1, deepest))
        return false;
  }
  return true;
}

bool subset_accepts(const Target *target, Arena *scratch, const Module *m, uint32_t kinds,
                    Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  Survey s = {target, m, kinds, ARENA_ZEROED(scratch, uint32_t, ir_func_limit(m)), diag};
  const Func *entry = ir_func(m, module_main(m));
  const Region *body = ir_region(m, entry->body);
  // A list is copied on its way in or out, so its identity and its changes would be lost.
  uint32_t passed = kinds & ~(1U << TYPE_LIST | 1U << TYPE_REF), deepest = 0;
  bool accepted = survey_func(&s, module_main(m), 0, &deepest);
  for (uint32_t i = 0; accepted && i < body->param_count; i++)
    accepted = check_type(&s, value_type_id(m, body->params[i]), passed, "an argument of type");
  for (uint32_t i = 0; accepted && i < entry->result_count; i++)
    accepted = check_type(&s, entry->results[i], passed, "a result of type");
  arena_release(scratch, mark);
  return accepted;
}

bool subset_run(Oracle *oracle, const Input *input, const Profile *profile, Outcome *outcome) {
  *outcome = (Outcome){0};
  OracleOptions options = {.fuel = SUBSET_FUEL,
                           .watched = profile->avoided,
                           .poisoned = profile->poisoned,
                           .liberties = profile->liberties};
  oracle_run(oracle, input, &options, outcome);
  return outcome->end == END_RETURNED && !(outcome->hazards & profile->avoided);
}
