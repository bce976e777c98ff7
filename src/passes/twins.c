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

static bool are_twins(const Module *m, const Op *a, const Op *b) {
  if (a->kind != b->kind || a->operand_count != b->operand_count ||
      a->result_count != b->result_count || !operands_match(a, b))
    return false;
  for (uint32_t i = 0; i < a->result_count; i++)
    if (value_type_id(m, a->results[i]) != value_type_id(m, b->results[i]))
      return false;
  return op_attrs_equal(m, a, b);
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
