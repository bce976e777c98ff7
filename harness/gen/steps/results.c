// The end of a region. A bug in an op shows only if its value reaches the observation, so the
// values that nothing has used become results, or are folded into one, or are written somewhere.
#include "harness/gen/rules.h"

static bool is_leftover(const Gen *g, ValueId value) {
  return !gen_fact(g, value)->used;
}

// Gives a container or function a use, whose results then wait for their own.
static void open_up(Gen *g, ValueId value) {
  const Type *type = gen_type_of(g, value);
  if (type->kind == TYPE_FUNCTION) {
    gen_apply(g, value);
  } else if (type->kind == TYPE_TUPLE) {
    for (uint32_t i = 0; i < type->member_count && gen_has_op(g, OP_PROJECT); i++)
      if (!gen_one_in(g, 3))
        gen_unpack(g, OP_PROJECT, &value, 1, i);
  } else if (type->kind != TYPE_SUM) {
    gen_read_from(g, value);
  }
}

// The open place that takes the value with the fewest ops and the least loss, or NULL.
static ValueId *best_place(Gen *g, Values *results, uint32_t open, ValueId value) {
  const Type *type = gen_type_of(g, value);
  // A rank holds the score, then random bits that break ties, then the place.
  uint64_t ties = rng_next(&g->rng), best = 0;
  for (uint32_t i = 0; i < results->count; i++, ties >>= 4) {
    const Type *place = gen_type_of(g, results->at[i]);
    bool suits = (open >> i & 1) & (place->kind <= TYPE_TENSOR) & (results->at[i] != value);
    uint32_t score = 1 + (place->elem != ELEM_BOOL) * 2 + (place->elem == type->elem) * 4 +
                     shapes_equal(&place->shape, &type->shape) * 4 + (place->kind == TYPE_SCALAR);
    best = max_u64(best, (score << 8 | (ties & 0xf) << 4 | i) & mask_if(suits));
  }
  return best ? &results->at[best & 0xf] : NULL;
}

static bool fold_into(Gen *g, ValueId *place, ValueId value) {
  const Type *type = gen_type_of(g, *place);
  bool as_scalar =
      gen_has(g, FEATURE_BROADCASTING) && gen_type_of(g, value)->cell_count != type->cell_count;
  OpKind combine = type->elem == ELEM_BOOL || (elem_is_int(type->elem) && gen_one_in(g, 3)) ? OP_XOR
                   : gen_one_in(g, 4)                                                       ? OP_SUB
                                      : OP_ADD;
  if (!gen_allows_on(g, combine, *place))
    return false;
  ValueId part = gen_coerce(g, value, as_scalar ? type->elem : value_type_id(g->m, *place));
  ValueId folded = gen_binary(g, combine, *place, part);
  if (folded)
    gen_fact(g, *place = folded)->used = true;
  return folded;
}

// Into a buffer or ref that may outlive the region.
static bool write_out(Gen *g, Scope scope, ValueId value) {
  const Type *type = gen_type_of(g, value);
  ValueId target = gen_find_among(g, KINDS_MUTABLE, ELEM_SET(type->elem));
  if (!target || (scope.first < g->pool.count && value_region(g->m, target) == g->at.region &&
                  value_op(g->m, target)))
    return false;
  const Type *place = gen_type_of(g, target);
  bool written = false;
  if (place->kind == TYPE_BUFFER) {
    bool as_is = shapes_equal(&type->shape, &place->shape);
    ValueId part = as_is ? value : gen_coerce(g, value, place->elem);
    written =
        gen_write_all(g, OP_INPLACE, place->elem == ELEM_BOOL ? OP_XOR : OP_ADD, target, part);
  } else if (place->members[0] == value_type_id(g->m, value)) {
    OpKind kind = place->kind == TYPE_REF ? OP_REF_WRITE : OP_LIST_APPEND;
    written = gen_has_op(g, kind) &&
              gen_effect(g, kind, (ValueId[]){target, gen_tame(g, value)}, 2, NULL);
  }
  return written;
}

// `open` has a bit for each result that may change.
static void absorb_leftovers(Gen *g, Scope scope, Values *results, uint32_t open) {
  // Opening a container makes new leftovers, which may be containers that were opened before.
  uint32_t openings = 4 + (g->pool.count - scope.first) / 8;
  for (uint32_t i = scope.first; i < g->pool.count; i++) {
    ValueId value = g->pool.at[i];
    // An unused parameter is worth having, and a written one is seen from outside.
    if (!is_leftover(g, value) || !value_op(g->m, value) || !gen_chance(g, CHANCE_KEEP_LIVE))
      continue;
    if (!type_has_cells(gen_type_of(g, value))) {
      if (openings) {
        openings--;
        open_up(g, value);
      }
      continue;
    }
    uint32_t first_new = g->pool.count;
    ValueId *place = best_place(g, results, open, value);
    if (!(place && fold_into(g, place, value)) && !write_out(g, scope, value) &&
        gen_allows_on(g, OP_PRINT, value) && gen_chance(g, CHANCE_PRINT_LEFTOVER))
      gen_effect(g, OP_PRINT, &value, 1, NULL);
    while (first_new < g->pool.count)
      gen_fact(g, g->pool.at[first_new++])->used = true;
  }
  for (uint32_t i = 0; i < results->count; i++)
    if (open >> i & 1)
      results->at[i] = gen_tame(g, results->at[i]);
}

static ValueId leftover_of_type(const Gen *g, Scope scope, TypeId type) {
  for (uint32_t i = g->pool.count; i-- > scope.first;) {
    ValueId value = g->pool.at[i];
    if (value_type_id(g->m, value) == type && is_leftover(g, value) && value_op(g->m, value))
      return value;
  }
  return 0;
}

void gen_results_for(Gen *g, Scope scope, const Types *types, Values *results) {
  uint32_t open = 0;
  results->count = types->count;
  for (uint32_t i = 0; i < types->count; i++) {
    if (results->at[i])
      continue;
    ValueId value = leftover_of_type(g, scope, types->at[i]);
    if (!value && i && types->at[i] == types->at[i - 1] && gen_chance(g, CHANCE_REPEAT_VALUE))
      value = results->at[i - 1];
    results->at[i] = value ? value : gen_value(g, types->at[i]);
    gen_fact(g, results->at[i])->used = true;
    open |= 1U << i;
  }
  absorb_leftovers(g, scope, results, open);
}

static bool may_leave(const Gen *g, ValueId value, KindSet kinds) {
  const Type *type = gen_type_of(g, value);
  return kinds >> type->kind & 1 && (kinds & 1 << TYPE_FUNCTION || !type->holds_function) &&
         (kinds & KINDS_BUFFER || !type->holds_mutable);
}

void gen_free_results(Gen *g, Scope scope, uint32_t least, uint32_t most, KindSet kinds,
                      Values *results) {
  uint32_t first = results->count;
  for (uint32_t i = g->pool.count; i-- > scope.first && results->count - first < most;) {
    ValueId value = g->pool.at[i];
    if (is_leftover(g, value) && value_op(g->m, value) && may_leave(g, value, kinds)) {
      values_add(results, value);
      gen_fact(g, value)->used = true;
    }
  }
  while (results->count - first < least) {
    ValueId value = gen_any(g);
    values_add(results, may_leave(g, value, kinds)
                            ? value
                            : gen_value(g, gen_elem(g, TYPE_SCALAR, ELEMS_ALL)));
  }
  absorb_leftovers(g, scope, results, (1U << results->count) - (1U << first));
  if (results->count > first && gen_chance(g, CHANCE_REPEAT_VALUE))
    values_add(results, results->at[first + gen_below(g, results->count - first)]);
  if (most && gen_chance(g, CHANCE_PASS_THROUGH)) {
    ValueId value = gen_any(g);
    if (may_leave(g, value, kinds))
      values_add(results, gen_tame(g, value));
  }
}
