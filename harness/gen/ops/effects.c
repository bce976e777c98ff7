// Prints, draws, asserts and all_reduce.
#include "harness/gen/rules.h"

void gen_print_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  gen_effect(g, kind, &x, 1, NULL);
}

void gen_rand_rule(Gen *g, OpKind kind) {
  TypeId id = gen_cells_type(g, KINDS_PURE, ELEMS_ALL);
  const Type *type = ir_type(g->m, id);
  Range range = type->elem == ELEM_BOOL ? g->bounds.tame[ELEM_BOOL] : RANGE_ANY;
  if (elem_is_float(type->elem) && gen_is_bounded(g, type->elem)) {
    range = (Range){0, 1, g->bounds.rounds ? 0 : 8};
    if (!range_fits(&g->bounds, type->elem, range))
      return;
  }
  if (gen_allows(g, kind, type->kind, type->elem))
    gen_emit(g, kind, id, NULL, 0, NULL, range);
}

// True on every input, which only a range analysis could tell.
static ValueId truth(Gen *g) {
  Elem elem = gen_elem(g, TYPE_SCALAR, g->counting);
  ValueId holds = 0;
  if (elem && !gen_one_in(g, 8)) {
    ValueId x = gen_value(g, elem);
    // A wider range may be the tame one, out of which a buffer can drift.
    x = range_within(gen_range(g, x), -100, 100) ? x : gen_confine(g, x, 0, 7);
    Range range = gen_range(g, x);
    bool upper = gen_one_in(g, 2);
    holds =
        gen_binary(g, upper ? OP_LE : OP_GE, x, gen_small(g, elem, upper ? range.high : range.low));
  }
  return holds ? holds : gen_small(g, ELEM_BOOL, 1);
}

void gen_assert_rule(Gen *g, OpKind kind) {
  if (!gen_can_make(g, TYPE_SCALAR, ELEM_BOOL))
    return;
  if (kind == OP_ASSUME) {
    ValueId holds = gen_make_private(g, truth(g));
    gen_effect(g, kind, &holds, 1, &(Attrs){.hazard = HAZARD_INDEX_PRECONDITION});
    return;
  }
  ValueId condition = g->may_trap ? gen_condition(g) : truth(g);
  gen_effect(g, kind, &condition, 1, &(Attrs){.code = gen_between(g, 1, 9)});
}

void gen_all_reduce_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_PURE);
  OpKind combine = x ? gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, x) : OP_KIND_COUNT;
  if (combine == OP_KIND_COUNT)
    return;
  x = gen_guard_fold(g, combine, x, ALL_REDUCE_REPLICAS);
  Range range =
      range_of_fold(combine, gen_type_of(g, x)->elem, gen_range(g, x), ALL_REDUCE_REPLICAS);
  gen_emit(g, kind, 0, &x, 1, &(Attrs){.channel = ++g->channels, .combine = combine}, range);
}
