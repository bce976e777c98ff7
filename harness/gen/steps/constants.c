// Constants. They count as used from the start, so that nothing is built just to keep one live.
#include "harness/gen/numbers.h"
#include "harness/gen/rules.h"

static ValueId emit_const(Gen *g, TypeId type, const Attrs *attrs, Range range) {
  ValueId value = gen_emit(g, OP_CONST, type, NULL, 0, attrs, range);
  gen_fact(g, value)->used = true;
  return value;
}

ValueId gen_splat(Gen *g, TypeId id, uint64_t cell) {
  const Type *type = ir_type(g->m, id);
  Range range = range_of_cell(&g->bounds, type->elem, cell);
  if (type->kind == TYPE_SCALAR)
    return emit_const(g, id, &(Attrs){.cell = cell}, range);
  if (type->kind == TYPE_TENSOR) {
    uint64_t *cells = ARENA_ARRAY(g->m->arena, uint64_t, type->cell_count);
    for (uint32_t i = 0; i < type->cell_count; i++)
      cells[i] = cell;
    return emit_const(g, id, &(Attrs){.cells = cells}, range);
  }
  bool alloc = gen_allows(g, OP_ALLOC, TYPE_BUFFER, type->elem);
  TypeId source =
      alloc ? type->elem : type_shaped(&g->m->types, TYPE_TENSOR, type->elem, type->shape);
  ValueId filling = gen_splat(g, source, cell);
  return gen_hidden(g, alloc ? OP_ALLOC : OP_TO_BUFFER, id, &filling, 1, NULL, range);
}

ValueId gen_small(Gen *g, Elem elem, int32_t number) {
  if (number < 0 || number >= SMALL_CONST_END)
    return gen_splat(g, elem, cell_from_small(elem, number));
  ValueId *shared = &g->small_consts[elem][number];
  if (!gen_in_scope(g, *shared) || !gen_chance(g, CHANCE_SHARE_CONST))
    *shared = gen_splat(g, elem, cell_from_small(elem, number));
  return *shared;
}

ValueId gen_small_beside(Gen *g, ValueId x, int32_t number) {
  const Type *type = gen_type_of(g, x);
  if (type->kind == TYPE_SCALAR || gen_has(g, FEATURE_BROADCASTING))
    return gen_small(g, type->elem, number);
  return gen_splat(g, value_type_id(g->m, x), cell_from_small(type->elem, number));
}

uint64_t gen_corner_cell(Gen *g, Elem elem) {
  if (g->profile.hint_count && gen_one_in(g, 2))
    return number_hinted(&g->rng, elem, g->profile.hints, g->profile.hint_count);
  return number_extreme(&g->rng, elem);
}

static uint64_t draw_cell(Gen *g, Elem elem) {
  static const int32_t neutral[] = {0, 0, 0, 1, 1, 1, -1, 2};
  if (elem == ELEM_BOOL)
    return gen_below(g, 2);
  bool bounded = gen_is_bounded(g, elem);
  if (gen_chance(g, CHANCE_NEUTRAL_CONST)) {
    int32_t number = neutral[gen_below(g, COUNT_OF(neutral))];
    if (!number && elem_is_float(elem) && !g->bounds.no_negative_zero && gen_one_in(g, 3))
      return cell_from_double(elem, -0.0);
    return cell_from_small(elem, number);
  }
  if (!bounded && gen_chance(g, CHANCE_EXTREME_CONST))
    return gen_corner_cell(g, elem);
  if (!bounded && gen_chance(g, CHANCE_ECHO_CONST))
    return number_near(&g->rng, elem, g->echo_elem, g->echo_cell);
  if (bounded && elem_is_float(elem) && !elem_in(elem, g->bounds.cramped) && gen_one_in(g, 6))
    return cell_from_double(elem, gen_between(g, -3, 9) * 0.5);
  return number_ordinary(&g->rng, &g->bounds, elem);
}

uint64_t gen_cell(Gen *g, Elem elem) {
  g->echo_cell = draw_cell(g, elem);
  g->echo_elem = elem;
  return g->echo_cell;
}

ValueId gen_corners(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  if (type->elem == ELEM_BOOL || gen_is_bounded(g, type->elem))
    return 0;
  uint64_t *cells = ARENA_ARRAY(g->m->arena, uint64_t, type->cell_count);
  for (uint32_t i = 0; i < type->cell_count; i++)
    cells[i] = gen_one_in(g, 3) ? gen_cell(g, type->elem) : number_extreme(&g->rng, type->elem);
  return emit_const(g, id, &(Attrs){.cells = cells}, RANGE_ANY);
}

ValueId gen_constant(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  uint64_t first = gen_cell(g, type->elem);
  if (type->kind == TYPE_SCALAR || !type->cell_count || gen_chance(g, CHANCE_SPLAT))
    return gen_splat(g, id, first);
  // Nearly a splat, at times: code that looks at one element only takes it for one.
  bool nearly_splat = gen_one_in(g, 5);
  uint64_t *cells = ARENA_ARRAY(g->m->arena, uint64_t, type->cell_count);
  Range range = range_of_cell(&g->bounds, type->elem, first);
  cells[0] = first;
  for (uint32_t i = 1; i < type->cell_count; i++) {
    bool same = nearly_splat && i + 1 < type->cell_count;
    cells[i] = same ? first : number_ordinary(&g->rng, &g->bounds, type->elem);
    range = range_union(range, range_of_cell(&g->bounds, type->elem, cells[i]));
  }
  return emit_const(g, id, &(Attrs){.cells = cells}, range);
}

void gen_const_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId value = gen_constant(g, gen_cells_type(g, KINDS_PURE, ELEMS_ALL));
  // The next ops compute on it, which makes a stretch that folds.
  gen_fact(g, value)->used = false;
}
