// Mutations of single ops.
#include "harness/mutate/mutation.h"
#include "src/ir/clone.h"
#include "src/ir/typing.h"

enum { MOST_INSERTED = 10, FARTHEST_MOVE = 8, MOST_DELETED = 3 };

bool mutation_insert(Mutation *mu) {
  OpId before = mutation_pick_op(mu, NULL);
  if (before)
    gen_insert(mu->m, before, 1 + rng_below(mu->rng, MOST_INSERTED), mu->rng, mu->profile,
               mu->scratch);
  return before != 0;
}

static bool delete_op(Mutation *mu, OpId id) {
  const Op *op = ir_op(mu->m, id);
  ValueId *substitutes = ARENA_ZEROED(mu->scratch, ValueId, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (value_use_count(mu->m, op->results[i]) &&
        !(substitutes[i] = mutation_find_value(mu, id, value_type_id(mu->m, op->results[i]))))
      return false;
  op_replace(mu->m, id, substitutes);
  return true;
}

static bool is_referred_to(const Module *m, FuncId func) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && op_table[ir_op(m, id)->kind].attrs & ATTR_CALLEE &&
        ir_op(m, id)->attrs.callee == func)
      return true;
  return false;
}

bool mutation_delete(Mutation *mu) {
  FuncId func = 1 + rng_below(mu->rng, ir_func_limit(mu->m) - 1);
  if (func_exists(mu->m, func) && func != module_main(mu->m) && !is_referred_to(mu->m, func)) {
    func_erase(mu->m, func);
    return true;
  }
  uint32_t deleted = 0;
  for (OpId id = mutation_pick_op(mu, mutation_is_not_terminator);
       id && deleted < MOST_DELETED && delete_op(mu, id); deleted++)
    id = rng_percent(mu->rng, 50) ? ir_op(mu->m, id)->previous : 0;
  return deleted > 0;
}

// The copy lands a little later, so that a write may lie between the two.
bool mutation_duplicate(Mutation *mu) {
  Module *m = mu->m;
  OpId original = mutation_pick_op(mu, mutation_is_not_terminator);
  if (!original)
    return false;
  OpId before = ir_op(m, original)->next;
  for (uint32_t steps = rng_below(mu->rng, FARTHEST_MOVE); steps && ir_op(m, before)->next; steps--)
    before = ir_op(m, before)->next;
  Cloner cloner = cloner_new(m, m, mu->scratch);
  Builder here = builder_before(m, before);
  OpId copy = clone_op(&cloner, &here, original);
  if (ir_op(m, copy)->result_count)
    mutation_use_value(mu, copy,
                       ir_op(m, copy)->results[rng_below(mu->rng, ir_op(m, copy)->result_count)]);
  return true;
}

static bool feeds(const Module *m, OpId earlier, OpId later) {
  const Op *op = ir_op(m, earlier);
  for (uint32_t i = 0; i < op->result_count; i++)
    FOR_USES(use, m, op->results[i])
      if (op_ancestor_in(m, use_op(m, use), op->parent) == later)
        return true;
  return false;
}

// Only the order of definitions and uses is kept: a move past a write makes a new program.
bool mutation_move(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, mutation_is_not_terminator);
  bool down = rng_percent(mu->rng, 50), moved = false;
  for (uint32_t steps = 1 + rng_below(mu->rng, FARTHEST_MOVE); id && steps; steps--) {
    OpId earlier = down ? id : ir_op(m, id)->previous, later = down ? ir_op(m, id)->next : id;
    if (!earlier || !ir_op(m, later)->next || feeds(m, earlier, later))
      break;
    Builder before = builder_before(m, earlier);
    op_move(&before, later);
    moved = true;
  }
  return moved;
}

static bool has_two_operands(const Module *m, const Op *op) {
  (void)m;
  return op->operand_count >= 2;
}

bool mutation_swap_operands(Mutation *mu) {
  OpId id = mutation_pick_op(mu, has_two_operands);
  const Op *op = ir_op(mu->m, id);
  uint32_t i = rng_below(mu->rng, op->operand_count);
  uint32_t k = rng_below(mu->rng, op->operand_count);
  if (!id || op->operands[i] == op->operands[k] ||
      value_type_id(mu->m, op->operands[i]) != value_type_id(mu->m, op->operands[k]))
    return false;
  ValueId first = op->operands[i];
  op_set_operand(mu->m, id, i, op->operands[k]);
  op_set_operand(mu->m, id, k, first);
  return true;
}

static bool has_operands(const Module *m, const Op *op) {
  (void)m;
  return op->operand_count > 0;
}

bool mutation_rewire(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, has_operands);
  if (!id)
    return false;
  uint32_t index = rng_below(mu->rng, ir_op(m, id)->operand_count);
  ValueId old = ir_op(m, id)->operands[index];
  const Type *type = value_type(m, old);
  Builder here = builder_before(m, id);
  ValueId other =
      type->kind <= TYPE_TENSOR && !type->dynamic_count && rng_percent(mu->rng, 40)
          ? build_const(&here, value_type_id(m, old), mutation_draw_cell(mu, type->elem, 0))
          : mutation_find_value(mu, id, value_type_id(m, old));
  if (other)
    op_set_operand(m, id, index, other);
  return other && other != old;
}

static bool has_simple_rule(const Module *m, const Op *op) {
  (void)m;
  return kind_is_plain(op->kind) && op->operand_count && op->kind != OP_GLOBAL;
}

// One with the same rule.
static OpKind draw_kind(Mutation *mu, OpKind old) {
  OpKind kind;
  bool is_wide = profile_is_wide(mu->profile) || kind_has(old, TRAIT_WIDE);
  do
    kind = (OpKind)rng_below(mu->rng, is_wide ? OP_KIND_COUNT : OP_BASIC_COUNT);
  while (op_table[kind].rule != op_table[old].rule);
  return kind;
}

// The same amount of padding, at other ends.
static const Window *shifted_window(Mutation *mu, const Window *window, uint32_t axis) {
  Window *shifted = arena_copy(mu->m->arena, window, sizeof *window);
  int32_t shift = rng_percent(mu->rng, 50) ? 1 : -1;
  shifted->low[axis] += shift;
  shifted->high[axis] -= shift;
  return shifted;
}

// Another op with the same rule, or other attributes, if the typing rule then gives the same type.
bool mutation_change_op(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, has_simple_rule);
  if (!id)
    return false;
  const Op *op = ir_op(m, id);
  const OpInfo *info = &op_table[op->kind];
  const Type *first = value_type(m, op->operands[0]);
  Attrs attrs = op->attrs;
  OpKind kind = info->attrs && !kind_is_composite(op->kind) ? op->kind : draw_kind(mu, op->kind);
  if (info->attrs & ATTR_COMBINE && rng_percent(mu->rng, 70)) {
    attrs.combine = draw_kind(mu, attrs.combine);
  } else if (info->attrs & ATTR_STEPS) {
    attrs.steps[rng_below(mu->rng, first->shape.rank)] ^= 3;
  } else if (info->attrs & ATTR_PERM) {
    uint32_t axis = rng_below(mu->rng, first->shape.rank);
    attrs.perm[0] = op->attrs.perm[axis];
    attrs.perm[axis] = op->attrs.perm[0];
  } else if (info->attrs & ATTRS_OF_WINDOW) {
    attrs.window = shifted_window(mu, attrs.window, rng_below(mu->rng, first->shape.rank));
  } else if (info->attrs & ~(ATTR_COMBINE | ATTR_HAZARD)) {
    attrs.number = rng_below(mu->rng, 4);
  }
  attrs.flags &= kind_flags(kind, value_type(m, op->operands[kind == OP_SELECT])->elem);
  TypeId declared = op->result_count ? value_type_id(m, op->results[0]) : 0;
  Typing typing = op_result_type(m, kind, op->operands, op->operand_count, &attrs, declared);
  if (typing.error || typing.result != declared || !profile_has_op(mu->profile, kind) ||
      op_table[kind].attrs != info->attrs ||
      (kind == op->kind &&
       op_attrs_equal(m, op, &(Op){.kind = kind, .results = op->results, .attrs = attrs})) ||
      !profile_allows(mu->profile, info->attrs & ATTR_COMBINE ? attrs.combine : kind, first->kind,
                      first->elem))
    return false;
  op_set_kind(m, id, kind, &attrs);
  return true;
}

bool mutation_observe(Mutation *mu) {
  Module *m = mu->m;
  const Op *op = ir_op(m, mutation_pick_op(mu, mutation_is_not_terminator));
  if (!op->result_count)
    return false;
  uint64_t edits = m->edit_count;
  ValueId value = op->results[rng_below(mu->rng, op->result_count)];
  mutation_use_value(mu, value_op(m, value), value);
  return m->edit_count != edits;
}
