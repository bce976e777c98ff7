// A branch or a loop around some neighbouring ops. What they define for later ops is yielded.
#include "harness/targets/mlir/mutate/mutation.h"

enum { LONGEST_RUN = 6 };

typedef struct Run {
  Place place;
  MlirOp *end;
  MlirValues escaping;
  MlirValues others; // for each of those, one of its type that stands before the run
  bool is_affine;
} Run;

static bool starts_run(const Place *place) {
  return place->takes_ops && place->op->next && !word_is(place->op->name, "arith.constant") &&
         !word_is(place->op->name, "linalg.index");
}

// An operand of the run that it does not define, as a destination or an accumulator would be.
static MlirValue *operand_of_type(Mutation *m, const Run *run, const MlirType *type) {
  MlirValue *chosen = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < run->place.visible.count; i++) {
    MlirValue *value = run->place.visible.at[i];
    if (value->type == type && tree_visit_uses(run->place.op, run->end, value, NULL) &&
        !rng_below(m->rng, ++count))
      chosen = value;
  }
  return chosen;
}

static bool pick_run(Mutation *m, Run *run) {
  *run = (Run){0};
  if (!tree_pick_place(m, starts_run, &run->place))
    return false;
  run->end = run->place.op->next;
  for (uint32_t more = rng_below(m->rng, LONGEST_RUN); more-- && run->end->next;)
    run->end = run->end->next;
  for (const MlirOp *op = run->place.op; op != run->end; op = op->next) {
    for (uint32_t i = 0; i < op->results.count; i++) {
      MlirValue *value = op->results.at[i];
      if (tree_visit_uses(m->function, m->function->next, value, NULL) ==
          tree_visit_uses(run->place.op, run->end, value, NULL))
        continue;
      MlirValue *other = operand_of_type(m, run, value->type);
      other = other ? other : tree_other_value(m, &run->place, value->type, NULL);
      if (!other)
        return false;
      VEC_PUSH(m->arena, &run->escaping, value);
      VEC_PUSH(m->arena, &run->others, other);
    }
  }
  run->is_affine = strstr(m->seed, "\"affine.") && rng_percent(m->rng, 75);
  return true;
}

static MlirOp *new_yield(Mutation *m, const Run *run, MlirValues values) {
  return tree_new_op(m, run->is_affine ? "affine.yield" : "scf.yield", values, NULL);
}

// The wrapper takes the run's place and its users, and gets the run as its first region.
static MlirBlock *enclose(Mutation *m, const Run *run, MlirOp *wrapper) {
  tree_replace_ops(&run->place, run->end, wrapper);
  for (uint32_t i = 0; i < run->escaping.count; i++) {
    VEC_PUSH(m->arena, &wrapper->results, tree_new_value(m, run->escaping.at[i]->type));
    tree_visit_uses(m->function, m->function->next, run->escaping.at[i], wrapper->results.at[i]);
  }
  return tree_add_region(m, wrapper, run->place.op, new_yield(m, run, run->escaping));
}

static MlirOp *new_affine_if(Mutation *m, const Run *run) {
  static const char *const conditions[] = {"d0 - 1 >= 0", "-d0 + 2 >= 0", "d0 mod 2 == 0",
                                           "d0 - 1 == 0", "d0 >= 0"};
  MlirValue *index = tree_other_value(m, &run->place, tree_type(m, "index"), NULL);
  MlirOp *op = tree_new_op(m, "affine.if", VALUES(m, index), NULL);
  op->attributes =
      mlir_word(arena_printf(m->arena, "condition = affine_set<(d0) : (%s)>", PICK(m, conditions)));
  return op;
}

static MlirOp *new_scf_if(Mutation *m, const Run *run) {
  MlirType *bit = tree_type(m, "i1");
  MlirValue *condition = rng_percent(m->rng, 60) ? tree_parameter(m, bit) : NULL;
  condition = condition ? condition : tree_other_value(m, &run->place, bit, NULL);
  return tree_new_op(m, "scf.if", VALUES(m, condition), NULL);
}

bool tree_wrap_in_branch(Mutation *m) {
  Run run;
  if (!pick_run(m, &run))
    return false;
  MlirOp *branch = run.is_affine ? new_affine_if(m, &run) : new_scf_if(m, &run);
  enclose(m, &run, branch);
  if (run.others.count)
    tree_add_region(m, branch, NULL, new_yield(m, &run, run.others));
  else
    VEC_PUSH(m->arena, &branch->regions, ARENA_ZEROED(m->arena, MlirRegion, 1));
  return true;
}

typedef struct Bounds {
  uint32_t first, end, step;
} Bounds;

static MlirOp *new_affine_for(Mutation *m, const Run *run, Bounds bounds) {
  MlirOp *op = tree_new_op(m, "affine.for", NO_VALUES, NULL);
  op->properties = mlir_word(
      arena_printf(m->arena,
                   "lowerBoundMap = affine_map<() -> (%u)>, operandSegmentSizes = array<i32: 0, 0, "
                   "%u>, step = %u : index, upperBoundMap = affine_map<() -> (%u)>",
                   bounds.first, run->others.count, bounds.step, bounds.end));
  return op;
}

static MlirOp *new_scf_for(Mutation *m, const Run *run, Bounds bounds) {
  MlirValue *first = tree_index(m, bounds.first), *end = tree_index(m, bounds.end + 1);
  MlirValue *step = tree_index(m, bounds.step);
  MlirValue *any = rng_percent(m->rng, 35) ? tree_parameter(m, end->type) : NULL;
  if (any)
    end = tree_insert(&run->place, tree_new_op(m, "arith.remui", VALUES(m, any, end), end->type));
  else
    end = tree_index(m, bounds.end);
  return tree_new_op(m, "scf.for", VALUES(m, first, end, step), NULL);
}

bool tree_wrap_in_loop(Mutation *m) {
  static const Bounds usual[] = {{0, 0, 1}, {0, 1, 1}, {0, 2, 1}, {0, 2, 1}, {0, 3, 1},
                                 {0, 4, 1}, {1, 4, 1}, {0, 4, 2}, {0, 5, 2}, {1, 8, 3}};
  Run run;
  if (!pick_run(m, &run))
    return false;
  MlirType *index = tree_type(m, "index");
  const MlirValue *replaced = rng_percent(m->rng, 35) ? operand_of_type(m, &run, index) : NULL;
  MlirOp *loop = (run.is_affine ? new_affine_for : new_scf_for)(m, &run, PICK(m, usual));
  MlirBlock *body = enclose(m, &run, loop);
  VEC_PUSH(m->arena, &body->arguments, tree_new_value(m, index));
  if (replaced)
    tree_visit_uses(body->first, NULL, replaced, body->arguments.at[0]);
  for (uint32_t i = 0; i < run.others.count; i++) {
    MlirValue *start = run.others.at[i], *carried = tree_new_value(m, start->type);
    VEC_PUSH(m->arena, &loop->operands, start);
    VEC_PUSH(m->arena, &body->arguments, carried);
    if (start->type != index && rng_percent(m->rng, 70))
      tree_visit_uses(body->first, NULL, start, carried);
  }
  return true;
}
