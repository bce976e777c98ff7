// Where a change may go, and which values it may use there.
#include "harness/targets/mlir/mutate/mutation.h"

typedef struct Walk {
  Mutation *m;
  PlaceTest *test;
  MlirValues visible;
  uint32_t fitting;
  Place *chosen;
} Walk;

// No verifier checks that the body of a named linalg op is what its name says, or that a reduction
// may go in any order. A change there would break a promise that the passes rely on.
static bool has_fixed_body(const MlirOp *op) {
  if (word_is(op->name, "linalg.generic"))
    return mlir_word_contains(mlir_attribute(op, "iterator_types"), "reduction");
  return (op_name_starts(op, "linalg.") && !word_is(op->name, "linalg.map")) ||
         word_is(op->name, "scf.reduce") || word_is(op->name, "memref.generic_atomic_rmw");
}

static bool takes_ops(const MlirOp *op) {
  return !word_is(op->name, "vector.mask") && !word_is(op->name, "scf.forall.in_parallel");
}

static bool runs_in_order(const MlirOp *op) {
  static const char *const names[] = {"scf.for",    "scf.if",
                                      "scf.while",  "scf.index_switch",
                                      "affine.for", "scf.execute_region",
                                      "affine.if",  "memref.alloca_scope"};
  return mlir_is_one_of(op->name, names, COUNT_OF(names));
}

static void show(Arena *arena, MlirValues *visible, const MlirValues *values) {
  for (uint32_t i = 0; i < values->count; i++)
    VEC_PUSH(arena, visible, values->at[i]);
}

// Of several blocks, only the first is known to dominate the others.
static void walk_region(Walk *w, const MlirRegion *region, Place place) {
  uint32_t outer = w->visible.count, dominating = outer;
  for (uint32_t i = 0; i < region->blocks.count; i++) {
    place.block = region->blocks.at[i];
    w->visible.count = dominating;
    show(w->m->arena, &w->visible, &place.block->arguments);
    for (place.op = place.block->first; place.op; place.op = place.op->next) {
      place.visible = w->visible;
      if (w->test(&place) && !rng_below(w->m->rng, ++w->fitting)) {
        *w->chosen = place;
        w->chosen->visible = tree_values(w->m, w->visible.at, w->visible.count);
      }
      for (uint32_t k = 0; k < place.op->regions.count && !has_fixed_body(place.op); k++)
        walk_region(w, place.op->regions.at[k],
                    (Place){.takes_ops = takes_ops(place.op),
                            .is_in_order = place.is_in_order && runs_in_order(place.op)});
      show(w->m->arena, &w->visible, &place.op->results);
    }
    dominating = i ? dominating : w->visible.count;
  }
  w->visible.count = outer;
}

bool tree_pick_place(Mutation *m, PlaceTest *test, Place *place) {
  Walk w = {m, test, .chosen = place};
  walk_region(&w, m->function->regions.at[0], (Place){.takes_ops = true, .is_in_order = true});
  return w.fitting;
}

void tree_advance(Mutation *m, Place *place, uint32_t steps) {
  for (; steps-- && place->op->next; place->op = place->op->next)
    show(m->arena, &place->visible, &place->op->results);
}

MlirValue *tree_pick_visible(Mutation *m, const Place *place, const MlirType *type,
                             const MlirValue *except) {
  MlirValue *chosen = NULL;
  uint32_t fitting = 0;
  bool favours_near = rng_percent(m->rng, 50);
  for (uint32_t i = 0; i < place->visible.count; i++) {
    MlirValue *value = place->visible.at[i];
    if (value->type != type || value == except)
      continue;
    fitting += !favours_near || fitting < 2;
    chosen = rng_below(m->rng, fitting) ? chosen : value;
  }
  return chosen;
}

uint32_t tree_visit_uses(MlirOp *first, const MlirOp *end, const MlirValue *value,
                         MlirValue *heir) {
  uint32_t count = 0;
  for (MlirOp *op = first; op != end; op = op->next) {
    for (uint32_t i = 0; i < op->operands.count; i++) {
      count += op->operands.at[i] == value;
      if (heir && op->operands.at[i] == value)
        op->operands.at[i] = heir;
    }
    for (uint32_t i = 0; i < op->regions.count; i++)
      for (uint32_t k = 0; k < op->regions.at[i]->blocks.count; k++)
        count += tree_visit_uses(op->regions.at[i]->blocks.at[k]->first, NULL, value, heir);
  }
  return count;
}
