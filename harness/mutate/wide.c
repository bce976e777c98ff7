// Mutations that only a profile with wide parts gets.
#include "harness/mutate/mutation.h"
#include "harness/reduce/retype.h"
#include "src/ir/clone.h"
#include "src/ir/expand/expand.h"
#include "src/ir/typing.h"
#include "src/ir/verify.h"

static bool may_have_flags(const Module *m, const Op *op) {
  return op_allowed_flags(m, op) != 0;
}

bool mutation_flag(Mutation *mu) {
  OpId id = mutation_pick_op(mu, may_have_flags);
  if (!id)
    return false;
  const Op *op = ir_op(mu->m, id);
  // The calls of one external function must agree, and a target has only some parallel loops.
  Flags may_gain =
      op_allowed_flags(mu->m, op) & profile_flags(mu->profile) & (FLAGS_OF_INTS | FLAGS_FAST_MATH);
  Attrs attrs = op->attrs;
  attrs.flags ^= (may_gain | (attrs.flags & ~FLAG_PURE)) & rng_next(mu->rng);
  if (attrs.flags == op->attrs.flags)
    return false;
  op_set_kind(mu->m, id, op->kind, &attrs);
  return true;
}

// Whether the program verifies, and the profile has its ops from `first_new` on.
static bool is_allowed(Mutation *mu, Module *m, OpId first_new) {
  for (OpId id = first_new; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op_is_erased(m, id))
      continue;
    ValueId first = op->operand_count ? op->operands[op->kind == OP_SELECT] : 0;
    const Type *type = value_type(m, first || !op->result_count ? first : op->results[0]);
    if (!profile_has_op(mu->profile, op->kind) ||
        (kind_is_plain(op->kind) && elem_in(type->elem, op_table[op->kind].elems) &&
         !profile_allows(mu->profile, op->kind, type->kind, type->elem)))
      return false;
  }
  Flaw flaw;
  return module_verify(m, mu->scratch, &flaw);
}

static bool is_composite(const Module *m, const Op *op) {
  (void)m;
  return kind_is_composite(op->kind);
}

// The ops of an expansion are what other mutations make near misses of.
bool mutation_expand(Mutation *mu) {
  OpId id = mutation_pick_op(mu, is_composite);
  if (!id)
    return false;
  Arena arena = {0};
  Module *trial = module_copy(&arena, mu->m);
  op_expand(trial, id);
  bool is_possible = is_allowed(mu, trial, ir_op_limit(mu->m));
  arena_destroy(&arena);
  if (is_possible)
    op_expand(mu->m, id);
  return is_possible;
}

static bool gives_cells(const Module *m, const Op *op) {
  return op->result_count && type_has_cells(value_type(m, op->results[0]));
}

bool mutation_elem(Mutation *mu) {
  OpId id = mutation_pick_op(mu, gives_cells);
  Elem from = id ? value_type(mu->m, ir_op(mu->m, id)->results[0])->elem : ELEM_NONE;
  Elem to =
      rng_between(mu->rng, ELEM_BOOL, rng_percent(mu->rng, 85) ? ELEM_ODD_START - 1 : ELEM_END - 1);
  if (from == to || elem_table[from].class != elem_table[to].class ||
      !elem_in(to, profile_elems(mu->profile)))
    return false;
  Arena arena = {0};
  Case trial = case_copy(&arena, mu->c);
  case_change_elem(&trial, from, to);
  // Sum types keep their fields, which the inputs' data would no longer match.
  bool is_possible = !mu->m->types.sums.count && is_allowed(mu, trial.module, 1);
  arena_destroy(&arena);
  if (is_possible)
    case_change_elem(mu->c, from, to);
  return is_possible;
}

static bool gives_array(const Module *m, const Op *op) {
  return op->result_count && value_type(m, op->results[0])->shape.rank;
}

// Puts an op on the way from an array to its users, with one of its sizes hidden. The generator's
// own insertions know only static types.
bool mutation_hide_size(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, gives_array);
  ValueId array = id ? ir_op(m, id)->results[0] : 0;
  const Type *type = value_type(m, array);
  OpKind kind = rng_below(mu->rng, OP_KIND_COUNT);
  while (op_table[kind].rule != RULE_UNARY && op_table[kind].rule != RULE_BINARY)
    kind = rng_below(mu->rng, OP_KIND_COUNT);
  if (!id || !value_use_count(m, array) || !profile_has(mu->profile, FEATURE_DYNAMIC_SHAPES) ||
      !profile_allows(mu->profile, OP_CAST, type->kind, type->elem) ||
      !profile_allows(mu->profile, kind, type->kind, type->elem))
    return false;
  Shape shape = type->shape;
  shape.dims[rng_below(mu->rng, shape.rank)] = DIM_DYNAMIC;
  Builder after = builder_after(m, id);
  ValueId hidden = build_value(
      &after, OP_CAST, type_shaped(&m->types, type->kind, type->elem, shape), &array, 1, NULL);
  ValueId changed = op_table[kind].rule == RULE_UNARY ? build_unary(&after, kind, hidden)
                                                      : build_binary(&after, kind, hidden, hidden);
  value_replace_uses(m, array,
                     build_value(&after, OP_CAST, value_type_id(m, array), &changed, 1, NULL));
  op_set_operand(m, value_op(m, hidden), 0, array);
  return true;
}
