#include "src/passes/twins.h"

TwinTable twins_new(Arena *arena, const Module *m) {
  uint32_t size = 16;
  while (size <= m->op_count + m->op_count / 4)
    size *= 2;
  return (TwinTable){m, ARENA_ZEROED(arena, Twin, size), size - 1};
}

static uint32_t hash_op(const Module *m, const Op *op) {
  uint64_t type = op->result_count ? value_type_id(m, op->results[0]) : 0;
  uint64_t hash = type << 8 | op->kind;
  if (op_table[op->kind].attrs)
    hash = hash_add(hash_add(0, hash), op_attrs_hash(m, op));
  if (kind_has(op->kind, TRAIT_COMMUTATIVE)) {
    hash = hash_add(hash, min_u64(op->operands[0], op->operands[1]) << 32);
    return hash_add(hash, max_u64(op->operands[0], op->operands[1])) >> 16;
  }
  for (uint32_t i = 0; i < op->operand_count; i++)
    hash = hash_add(hash, (uint64_t)op->operands[i] << 32);
  return hash_add(hash, 0) >> 16;
}

static bool operands_match(const Op *a, const Op *b) {
  if (kind_has(a->kind, TRAIT_COMMUTATIVE) && a->operands[0] == b->operands[1] &&
      a->operands[1] == b->operands[0])
    return true;
  for (uint32_t i = 0; i < a->operand_count; i++)
    if (a->operands[i] != b->operands[i])
      return false;
  return true;
}

static bool same_types(const Module *m, const ValueId *a, const ValueId *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (value_type_id(m, a[i]) != value_type_id(m, b[i]))
      return false;
  return true;
}

static bool alike_but_for_operands(const Module *m, const Op *a, const Op *b) {
  return a->kind == b->kind && a->operand_count == b->operand_count &&
         a->result_count == b->result_count && a->region_count == b->region_count &&
         same_types(m, a->results, b->results, a->result_count) && op_attrs_equal(m, a, b);
}

static bool are_twins(const Module *m, const Op *a, const Op *b) {
  return alike_but_for_operands(m, a, b) && operands_match(a, b);
}

Twin *twins_find(TwinTable *table, OpId id) {
  const Module *m = table->module;
  const Op *op = ir_op(m, id);
  uint32_t hash = hash_op(m, op);
  for (uint32_t at = hash;; at++) {
    Twin *slot = &table->slots[at & table->mask];
    if (!slot->op)
      slot->hash = hash;
    if (!slot->op || (slot->hash == hash && are_twins(m, ir_op(m, slot->op), op)))
      return slot;
  }
}

static void pair_values(ValueId *counterparts, const ValueId *a, const ValueId *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    counterparts[a[i]] = b ? b[i] : 0;
}

static bool regions_match(const Module *m, const Region *a, const Region *b,
                          ValueId *counterparts) {
  if (a->param_count != b->param_count || !same_types(m, a->params, b->params, a->param_count))
    return false;
  pair_values(counterparts, a->params, b->params, a->param_count);
  // Only a terminator matches a terminator, so the two end together.
  OpId x = a->first, y = b->first;
  for (; x && twins_match_throughout(m, x, y, counterparts);
       x = ir_op(m, x)->next, y = ir_op(m, y)->next)
    pair_values(counterparts, ir_op(m, x)->results, ir_op(m, y)->results,
                ir_op(m, x)->result_count);
  pair_values(counterparts, a->params, NULL, a->param_count);
  for (OpId paired = a->first; paired != x; paired = ir_op(m, paired)->next)
    pair_values(counterparts, ir_op(m, paired)->results, NULL, ir_op(m, paired)->result_count);
  return !x;
}

bool twins_match_throughout(const Module *m, OpId a_id, OpId b_id, ValueId *counterparts) {
  const Op *a = ir_op(m, a_id), *b = ir_op(m, b_id);
  if (a->kind == OP_CLOSURE || !alike_but_for_operands(m, a, b))
    return false;
  for (uint32_t i = 0; i < a->operand_count; i++) {
    ValueId inner = counterparts[a->operands[i]];
    if (b->operands[i] != (inner ? inner : a->operands[i]))
      return false;
  }
  for (uint32_t r = 0; r < a->region_count; r++)
    if (!regions_match(m, ir_region(m, a->regions[r]), ir_region(m, b->regions[r]), counterparts))
      return false;
  return true;
}
