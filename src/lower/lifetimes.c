#include "src/lower/lifetimes.h"

enum { NEAR_LEVELS = 4 }; // of nesting; the op around a deeper use is found by its position

// Value 0 stands for the missing operands and results of ops, and has one event for all.
Lifetimes lifetimes_new(Arena *arena, const Module *m) {
  Lifetimes l = {
      .m = m,
      .arena = arena,
      .values = ARENA_ARRAY(arena, ValueLife, ir_value_limit(m)),
      .events = ARENA_ARRAY(arena, uint32_t, (size_t)m->uses.count + ir_value_limit(m) + 1),
      .event_count = 1,
      .spans = ARENA_ARRAY(arena, OpSpan, ir_op_limit(m)),
      .ops_by_position = ARENA_ARRAY(arena, OpId, (size_t)ir_op_limit(m) + ir_region_limit(m)),
      .regions = ARENA_ARRAY(arena, RegionLife, ir_region_limit(m))};
  l.values[0] = (ValueLife){0};
  l.regions[0] = (RegionLife){0};
  return l;
}

static inline void define(Lifetimes *l, ValueId value, RegionId home) {
  uint32_t exists = (uint32_t)mask_if(value), first = l->event_count & exists;
  l->event_count += (value_use_count(l->m, value) + 1) & exists;
  l->events[first] = l->position;
  l->values[value] = (ValueLife){first, first, home, 0};
}

static inline void note_use(const Lifetimes *l, ValueId value, uint32_t position) {
  ValueLife *life = &l->values[value];
  uint32_t last = life->last + (value != 0);
  life->last = last;
  life->last_user = l->regions[life->home].current;
  l->events[last] = position;
}

// Each open closure captures the value, unless it holds its definition or an earlier use.
static void capture(Lifetimes *l, ValueId value) {
  uint32_t seen = l->events[l->values[value].last];
  for (uint32_t i = l->open_closures.count; i-- > 0;) {
    OpId closure = l->open_closures.at[i];
    if (l->spans[closure].start < seen)
      break;
    VEC_PUSH(l->arena, &l->regions[ir_op(l->m, closure)->regions[0]].captures, value);
  }
}

static inline void note_operands(Lifetimes *l, const Op *op) {
  uint32_t position = l->position, done = 0;
  if (!l->open_closures.count) {
    FOR_FIXED_OPERANDS(i)
      note_use(l, op->operands[i], position);
    done = FIXED_OPERANDS;
  }
  for (uint32_t i = done; i < op->operand_count; i++) {
    capture(l, op->operands[i]);
    note_use(l, op->operands[i], position);
  }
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
    l->ops_by_position[l->position] = op_id;
    note_operands(l, op);
    if (op->region_count) {
      if (op->kind == OP_CLOSURE)
        VEC_PUSH(l->arena, &l->open_closures, op_id);
      for (uint32_t i = 0; i < op->region_count; i++)
        survey(l, op->regions[i]);
      l->open_closures.count -= op->kind == OP_CLOSURE;
    }
    l->spans[op_id].end = l->position;
    define(l, op->results[0], id);
    for (uint32_t i = 1; i < op->result_count; i++)
      define(l, op->results[i], id);
  }
}

void lifetimes_add(Lifetimes *l, FuncId func) {
  survey(l, ir_func(l->m, func)->body);
}

uint32_t lifetimes_last_use(const Lifetimes *l, ValueId value, uint32_t end) {
  const ValueLife *life = &l->values[value];
  const uint32_t *events = l->events;
  uint32_t low = life->first, high = life->last;
  if (events[high] <= end)
    return events[high];
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    low = (uint32_t)pick_if(events[middle] <= end, middle, low);
    high = (uint32_t)pick_if(events[middle] <= end, high, middle);
  }
  return events[low];
}

OpId lifetimes_last_user(const Lifetimes *l, ValueId value, RegionId id) {
  const Region *region = ir_region(l->m, id);
  uint32_t use = lifetimes_last_use(l, value, l->spans[region->last].end);
  if (use < l->spans[region->first].start)
    return 0;
  OpId user = l->ops_by_position[use];
  for (uint32_t level = 0; level < NEAR_LEVELS; level++, user = op_parent(l->m, user))
    if (ir_op(l->m, user)->parent == id)
      return user;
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
