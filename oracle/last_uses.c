#include "oracle/last_uses.h"

typedef struct Finder {
  Arena *arena;
  const Module *m;
  bool *is_last;       // for each use
  bool *is_used_later; // for each value
  IdVec noted;         // the values of which that is true, in the order in which it became so
} Finder;

// Whether the use runs at most once for each time that its value is made.
static bool runs_once(const Module *m, OpId user, ValueId value) {
  for (; ir_op(m, user)->parent != value_region(m, value); user = op_parent(m, user))
    if (!kind_has(ir_op(m, op_parent(m, user))->kind, TRAIT_BRANCH))
      return false;
  return true;
}

static void set_noted(Finder *f, uint32_t first, bool is_used_later) {
  for (uint32_t i = first; i < f->noted.count; i++)
    f->is_used_later[f->noted.at[i]] = is_used_later;
}

static void walk_backward(Finder *f, RegionId region) {
  FOR_OPS_REVERSE(id, f->m, region) {
    const Op *op = ir_op(f->m, id);
    uint32_t first = f->noted.count;
    for (uint32_t i = 0; i < op->region_count; i++) {
      // No arm of a branch runs after another.
      uint32_t first_of_arm = f->noted.count;
      walk_backward(f, op->regions[i]);
      set_noted(f, first_of_arm, false);
    }
    set_noted(f, first, true);
    for (uint32_t i = op->operand_count; i--;) {
      ValueId value = op->operands[i];
      if (f->is_used_later[value] || value_type(f->m, value)->kind != TYPE_TENSOR)
        continue;
      f->is_last[op->first_use + i] = runs_once(f->m, id, value);
      f->is_used_later[value] = true;
      VEC_PUSH(f->arena, &f->noted, value);
    }
  }
}

const bool *last_uses_of_tensors(Arena *arena, const Module *m) {
  for (OpId op = 1; op < ir_op_limit(m); op++)
    if (ir_op(m, op)->kind == OP_CLOSURE)
      return NULL;
  Finder f = {.arena = arena,
              .m = m,
              .is_last = ARENA_ZEROED(arena, bool, m->uses.count),
              .is_used_later = ARENA_ZEROED(arena, bool, ir_value_limit(m))};
  FOR_FUNCS(func, m)
    walk_backward(&f, ir_func(m, func)->body);
  return f.is_last;
}
