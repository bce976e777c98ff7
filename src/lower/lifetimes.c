#include "src/lower/lifetimes.h"

Lifetimes lifetimes_new(Arena *arena, const Module *m) {
  Lifetimes l = {.m = m,
                 .arena = arena,
                 .values = ARENA_ARRAY(arena, ValueLife, ir_value_limit(m)),
                 .spans = ARENA_ARRAY(arena, OpSpan, ir_op_limit(m)),
                 .regions = ARENA_ARRAY(arena, RegionLife, ir_region_limit(m))};
  l.values[0] = (ValueLife){.uses = ARENA_ARRAY(arena, uint32_t, 1)};
  l.regions[0] = (RegionLife){0};
  return l;
}

// Value 0 stands for the result of an op that has none, and the operand likewise.
static inline void define(Lifetimes *l, ValueId value, RegionId home) {
  l->values[value] =
      (ValueLife){.uses = ARENA_ARRAY(l->arena, uint32_t, value_use_count(l->m, value) + 1),
                  .birth = l->position,
                  .home = home};
}

static inline void note_use(Lifetimes *l, ValueId value, bool counts) {
  ValueLife *life = &l->values[value];
  life->uses[life->use_count] = l->position;
  life->use_count += counts;
  life->last_user = l->regions[life->home].current;
}

// Each open closure captures the value, unless it holds its definition or an earlier use.
static void capture(Lifetimes *l, ValueId value) {
  const ValueLife *life = &l->values[value];
  uint32_t seen = life->use_count ? life->uses[life->use_count - 1] : life->birth;
  for (uint32_t i = l->open_closures.count; i-- > 0;) {
    OpId closure = l->open_closures.at[i];
    if (l->spans[closure].start < seen)
      break;
    VEC_PUSH(l->arena, &l->regions[ir_op(l->m, closure)->regions[0]].captures, value);
  }
}

static inline void note_operands(Lifetimes *l, const Op *op) {
  if (l->open_closures.count) {
    for (uint32_t i = 0; i < op->operand_count; i++) {
      capture(l, op->operands[i]);
      note_use(l, op->operands[i], true);
    }
    return;
  }
  const ValueId *operands = ids_or_zero(op->operands, op->operand_count);
  uint32_t last = op->operand_count - (op->operand_count > 0);
  note_use(l, operands[0], op->operand_count > 0);
  for (uint32_t i = 1; i < last; i++)
    note_use(l, operands[i], true);
  note_use(l, operands[last], last > 0);
}

static void survey(Lifetimes *l, RegionId id) {
  const Module *m = l->m;
  const Region *region = ir_region(m, id);
  RegionLife *life = &l->regions[id];
  *life = (RegionLife){0};
  l->position++;
  for (uint32_t i = 0; i < region->param_count; i++)
    define(l, region->params[i], id);
  FOR_OPS(op_id, m, id) {
    const Op *op = ir_op(m, op_id);
    life->current = op_id;
    life->op_count++;
    l->spans[op_id].start = ++l->position;
    note_operands(l, op);
    if (op->region_count) {
      if (op->kind == OP_CLOSURE)
        VEC_PUSH(l->arena, &l->open_closures, op_id);
      for (uint32_t i = 0; i < op->region_count; i++)
        survey(l, op->regions[i]);
      l->open_closures.count -= op->kind == OP_CLOSURE;
    }
    l->spans[op_id].end = l->position;
    define(l, *ids_or_zero(op->results, op->result_count), id);
    for (uint32_t i = 1; i < op->result_count; i++)
      define(l, op->results[i], id);
  }
}

void lifetimes_add(Lifetimes *l, FuncId func) {
  survey(l, ir_func(l->m, func)->body);
}

uint32_t lifetimes_last_use(const Lifetimes *l, ValueId value, uint32_t end) {
  const ValueLife *life = &l->values[value];
  uint32_t low = 0, high = life->use_count;
  if (high && life->uses[high - 1] <= end)
    return life->uses[high - 1];
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (life->uses[middle] <= end)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? life->uses[low - 1] : 0;
}

OpId lifetimes_last_user(const Lifetimes *l, ValueId value, RegionId id) {
  const Region *region = ir_region(l->m, id);
  uint32_t use = lifetimes_last_use(l, value, l->spans[region->last].end);
  if (use < l->spans[region->first].start)
    return 0;
  RegionLife *life = &l->regions[id];
  if (!life->ops) {
    OpId *next = life->ops = ARENA_ARRAY(l->arena, OpId, life->op_count);
    FOR_OPS(op, l->m, id)
      *next++ = op;
  }
  uint32_t low = 0, high = life->op_count - 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (l->spans[life->ops[middle]].end < use)
      low = middle + 1;
    else
      high = middle;
  }
  return life->ops[low];
}
