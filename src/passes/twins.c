#include "src/passes/twins.h"

enum { LONGEST_CHAIN = 4, FIRST_HASHED = 32 };

TwinTable twins_new(Arena *arena, const Module *m) {
  TwinTable table = {.arena = arena, .module = m, .slot_count = 1};
  table.slots = ARENA_ARRAY(arena, Twin, ir_op_limit(m));
  table.chains = ARENA_ZEROED(arena, uint32_t, ir_value_limit(m));
  map_reserve(arena, &table.hashed, FIRST_HASHED);
  return table;
}

static uint64_t hash_op(const Module *m, const Op *op) {
  uint64_t type = op->result_count ? value_type_id(m, op->results[0]) : 0;
  uint64_t hash = hash_add(hash_add(type, (uint64_t)op->kind << 32), op_attrs_hash(m, op));
  if (kind_has(op->kind, TRAIT_COMMUTATIVE))
    return hash_add(hash, hash_add(0, op->operands[0]) + hash_add(0, op->operands[1]));
  for (uint32_t i = 0; i < op->operand_count; i++)
    hash = hash_add(hash, op->operands[i]);
  return hash;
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

static uint32_t new_slot(TwinTable *table) {
  table->slots[table->slot_count] = (Twin){0};
  return table->slot_count++;
}

// The owner may have left a slot empty.
static bool slot_suits(const TwinTable *table, uint32_t slot, const Op *op) {
  OpId other = table->slots[slot].op;
  return other && are_twins(table->module, ir_op(table->module, other), op);
}

Twin *twins_find(TwinTable *table, OpId id) {
  const Op *op = ir_op(table->module, id);
  ValueId newest = 0;
  FOR_FIXED_OPERANDS(i)
    newest = max_u64(newest, op->operands[i]);
  for (uint32_t i = FIXED_OPERANDS; i < op->operand_count; i++)
    newest = max_u64(newest, op->operands[i]);
  uint32_t *link = &table->chains[newest];
  for (uint32_t length = 0; newest && length < LONGEST_CHAIN; length++) {
    if (!*link)
      return &table->slots[*link = new_slot(table)];
    if (slot_suits(table, *link, op))
      return &table->slots[*link];
    link = &table->slots[*link].next;
  }
  for (uint64_t key = hash_op(table->module, op);; key++) {
    uint64_t *slot = map_slot(table->arena, &table->hashed, key);
    if (!*slot)
      return &table->slots[*slot = new_slot(table)];
    if (!table->slots[*slot].op || slot_suits(table, *slot, op))
      return &table->slots[*slot];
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
