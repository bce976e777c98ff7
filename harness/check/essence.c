#include "harness/check/essence.h"

#include "src/support/map.h"

#define SIDE_EFFECTS (TRAIT_WRITES | TRAIT_TRAPS | TRAIT_ORDERED | TRAIT_CALLS | TRAIT_TERMINATOR)

typedef struct Essence {
  const Module *m;
  bool *is_constant, *is_used; // by value
  bool *stays;                 // by op
  uint32_t *numbers, next_number;
  uint64_t hash;
} Essence;

static bool folds(const Essence *e, const Op *op) {
  OpFamily family = op_table[op->kind].family;
  bool all_constant = (family == FAMILY_ELEMENTWISE || family == FAMILY_ARRAY) &&
                      op->result_count == 1 && !kind_has(op->kind, SIDE_EFFECTS) &&
                      value_type(e->m, op->results[0])->kind != TYPE_BUFFER;
  for (uint32_t i = 0; all_constant && i < op->operand_count; i++)
    all_constant = e->is_constant[op->operands[i]];
  return all_constant;
}

// Marks the constants, and the ops with side effects. Tells whether the region has any of those.
static bool look_forward(Essence *e, RegionId region) {
  bool has_effect = false;
  FOR_OPS(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    e->stays[id] = kind_has(op->kind, SIDE_EFFECTS);
    for (uint32_t i = 0; i < op->region_count; i++)
      e->stays[id] |= look_forward(e, op->regions[i]);
    has_effect |= e->stays[id] && !kind_has(op->kind, TRAIT_TERMINATOR);
    if (folds(e, op))
      e->is_constant[op->results[0]] = true;
  }
  return has_effect;
}

static void mark_used(Essence *e, RegionId region) {
  FOR_OPS_REVERSE(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    for (uint32_t i = 0; i < op->result_count; i++)
      e->stays[id] |= e->is_used[op->results[i]] && !e->is_constant[op->results[i]];
    if (!e->stays[id])
      continue;
    for (uint32_t i = op->region_count; i-- > 0;)
      mark_used(e, op->regions[i]);
    for (uint32_t i = 0; i < op->operand_count; i++)
      e->is_used[op->operands[i]] = true;
  }
}

static void add(Essence *e, uint64_t number) {
  e->hash = hash_add(e->hash, number);
}

// Values are numbered as they come, so the ids that a pass gives them do not matter.
static void add_definitions(Essence *e, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    e->numbers[values[i]] = ++e->next_number;
    add(e, value_type_id(e->m, values[i]));
  }
}

static void add_region(Essence *e, RegionId region) {
  add_definitions(e, ir_region(e->m, region)->params, ir_region(e->m, region)->param_count);
  FOR_OPS(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    if (!e->stays[id])
      continue;
    add(e, op->kind);
    add(e, op_attrs_hash(e->m, op));
    for (uint32_t i = 0; i < op->operand_count; i++)
      add(e, (uint64_t)value_type_id(e->m, op->operands[i]) << 32 | e->numbers[op->operands[i]]);
    for (uint32_t i = 0; i < op->region_count; i++)
      add_region(e, op->regions[i]);
    add_definitions(e, op->results, op->result_count);
  }
}

uint64_t essence_hash(const Module *m, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  Essence e = {.m = m,
               .is_constant = ARENA_ZEROED(scratch, bool, ir_value_limit(m)),
               .is_used = ARENA_ZEROED(scratch, bool, ir_value_limit(m)),
               .stays = ARENA_ZEROED(scratch, bool, ir_op_limit(m)),
               .numbers = ARENA_ZEROED(scratch, uint32_t, ir_value_limit(m))};
  FOR_FUNCS(func, m) {
    look_forward(&e, ir_func(m, func)->body);
    mark_used(&e, ir_func(m, func)->body);
    add_region(&e, ir_func(m, func)->body);
  }
  arena_release(scratch, mark);
  return e.hash;
}
