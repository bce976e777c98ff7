// The tool verifies all the mutants of a batch in one launch. One that is invalid, or undefined on
// all its inputs, gives way to one with fewer changes, and in the end to its seed. So the passes
// never see it, and it can be no finding.
#include "harness/targets/mlir/mutate/mutants.h"

#include "harness/gen/gen.h"
#include "harness/targets/mlir/mutate/mutation.h"
#include "harness/targets/mlir/reduce/candidate.h"
#include "harness/targets/mlir/reduce/cuts.h"
#include "harness/targets/mlir/source.h"
#include "oracle/smt/prove.h"

// What a campaign gives a generated program, and the arrays that it gets through with that.
enum { MUTANT_FUEL = 200000, MOST_CELLS = 1 << 14 };

static const uint8_t most_changes_in_round[] = {4, 2, 1, 0};

// Kernels of real sizes are too slow for a campaign. In each of these ways, a size above `most`
// becomes `least` plus its remainder by `period`, which keeps the small differences of a
// convolution's sizes.
static const struct {
  uint32_t most, least, period;
} shrinkings[] = {{16, 8, 8}, {8, 4, 4}, {8, 8, 1}, {4, 4, 1}, {2, 2, 1}};

typedef struct Seed {
  MlirSource source; // its `generic` is NULL if the tool does not take it by itself
  const char *function;
} Seed;

struct Mutants {
  Arena arena, scratch;  // for one batch, and for one of its rounds
  uint32_t import_count; // those of the seeds
  Seed **seeds;          // for each of them, once it is drawn
};

static bool is_small(const Module *m) {
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (value_type(m, value)->cell_count > MOST_CELLS)
      return false;
  return true;
}

// Tells whether the case has an input that can be judged. `seed` may have some of the user's.
static bool give_inputs(Target *target, Rng *rng, const Case *seed, Case *c) {
  Arena *scratch = &((Mlir *)target->state)->program;
  if (!is_small(c->module))
    return false;
  arena_reset(scratch);
  if (seed->inputs.count && signatures_match(seed->module, c->module, scratch))
    VEC_PUSH(c->module->arena, &c->inputs, seed->inputs.at[rng_below(rng, seed->inputs.count)]);
  // The order of the styles is fixed, and the later ones have the corners.
  bool has_parameters = main_signature(c->module).param_count;
  uint32_t drawn = rng_percent(rng, 25) ? 3 * target->input_count : target->input_count;
  if (has_parameters || !c->inputs.count)
    gen_inputs(c, rng, &target->profile, has_parameters ? drawn : 1);
  while (c->inputs.count > target->input_count) {
    uint32_t dropped = rng_below(rng, c->inputs.count);
    c->inputs.at[dropped] = VEC_POP(&c->inputs);
  }
  Case defined = *c;
  mlir_keep_defined_inputs(target, scratch, MUTANT_FUEL, &defined);
  return defined.inputs.count;
}

static bool make_case(Target *target, Arena *arena, Rng *rng, MlirSource source, const Case *seed,
                      Case *c) {
  return source.generic && mlir_case_of_source(target, arena, source, c) &&
         give_inputs(target, rng, seed, c);
}

// It does not depend on the batch, so that a campaign's seed gives the same mutants on any number
// of jobs.
static bool can_be_judged(Target *target, MlirSource source, const Case *seed) {
  Mlir *mlir = target->state;
  Rng rng = rng_seeded(0);
  Case c;
  bool can = make_case(target, &mlir->mutants->scratch, &rng, source, seed, &c);
  mlir->imports.count = mlir->mutants->import_count;
  return can;
}

static const char *shrunk(Arena *arena, const char *generic, size_t way) {
  IdVec sizes = mlir_sizes_in(arena, generic);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.at[i] > shrinkings[way].most)
      generic = mlir_with_size(arena, generic, sizes.at[i],
                               shrinkings[way].least + sizes.at[i] % shrinkings[way].period);
  return generic;
}

// A seed that cannot be judged at any size is only compiled.
static void fit_seed(Target *target, Seed *seed, const Case *c) {
  Mlir *mlir = target->state;
  Arena *scratch = &mlir->mutants->scratch;
  if (!seed->source.generic || can_be_judged(target, seed->source, c))
    return;
  const char *texts[COUNT_OF(shrinkings)];
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    texts[i] = shrunk(scratch, seed->source.generic, i);
  uint32_t count = texts[COUNT_OF(texts) - 1] == seed->source.generic ? 0 : COUNT_OF(texts);
  mlir_reprint(mlir, scratch, OPT_GENERIC, texts, count);
  for (uint32_t i = 0; i < count; i++) {
    if (can_be_judged(target, (MlirSource){texts[i], seed->source.entry, seed->source.ordinal},
                      c)) {
      seed->source.generic = arena_printf(&target->arena, "%s", texts[i]);
      return;
    }
  }
  seed->source.entry = NULL;
}

static void prepare_seeds(Target *target, const Case *cases, uint32_t count) {
  Mlir *mlir = target->state;
  Mutants *all = mlir->mutants;
  const char **texts = ARENA_ARRAY(&all->arena, const char *, count);
  IdVec new = {0};
  for (uint32_t i = 0; i < count; i++) {
    const Import *import = &mlir->imports.at[cases[i].origin - 1];
    Seed **seed = &all->seeds[cases[i].origin - 1];
    if (*seed)
      continue;
    *seed = ARENA_ARRAY(&target->arena, Seed, 1);
    **seed = (Seed){{NULL, import->entry, import->alone ? 0 : import->ordinal}, import->entry};
    texts[new.count] = import->alone ? import->alone : import->module;
    VEC_PUSH(&all->arena, &new, i);
  }
  mlir_reprint(mlir, &all->arena, OPT_GENERIC, texts, new.count);
  for (uint32_t i = 0; i < new.count; i++) {
    Seed *seed = all->seeds[cases[new.at[i]].origin - 1];
    seed->source.generic = texts[i] ? arena_printf(&target->arena, "%s", texts[i]) : NULL;
    if (seed->source.entry)
      fit_seed(target, seed, &cases[new.at[i]]);
    arena_reset(&all->scratch);
  }
}

// Returns the cases that are still their seeds.
static IdVec run_round(Target *target, Rng *rng, Case *cases, IdVec open, uint32_t most_changes) {
  Mlir *mlir = target->state;
  Mutants *all = mlir->mutants;
  const char **texts = ARENA_ARRAY(&all->arena, const char *, open.count);
  for (uint32_t i = 0; i < open.count; i++) {
    const Seed *seed = all->seeds[cases[open.at[i]].origin - 1];
    uint32_t changes = most_changes ? 1 + rng_below(rng, most_changes) : 0;
    texts[i] = arena_printf(
        &all->arena, "%s",
        mlir_mutate_text(&all->scratch, rng, seed->source.generic, seed->function, changes));
    arena_reset(&all->scratch);
  }
  mlir_reprint(mlir, &all->arena, OPT_GENERIC, texts, open.count);
  IdVec left = {0};
  for (uint32_t i = 0; i < open.count; i++) {
    Case *seed = &cases[open.at[i]], mutant;
    MlirSource source = all->seeds[seed->origin - 1]->source;
    source.generic = texts[i];
    if (make_case(target, &all->arena, rng, source, seed, &mutant))
      *seed = mutant;
    else
      VEC_PUSH(&all->arena, &left, open.at[i]);
  }
  return left;
}

static Mutants *start_batch(Target *target) {
  Mlir *mlir = target->state;
  if (!mlir->mutants) {
    mlir->mutants = ARENA_ZEROED(&target->arena, Mutants, 1);
    mlir->mutants->import_count = mlir->imports.count;
    mlir->mutants->seeds = ARENA_ZEROED(&target->arena, Seed *, mlir->imports.count);
  }
  mlir->imports.count = mlir->mutants->import_count;
  arena_reset(&mlir->mutants->arena);
  return mlir->mutants;
}

void mlir_mutate(Target *target, Rng *rng, Case *cases, uint32_t count) {
  Mutants *all = start_batch(target);
  prepare_seeds(target, cases, count);
  IdVec open = {0};
  for (uint32_t i = 0; i < count; i++)
    if (all->seeds[cases[i].origin - 1]->source.generic)
      VEC_PUSH(&all->arena, &open, i);
  for (size_t i = 0; i < COUNT_OF(most_changes_in_round) && open.count; i++)
    open = run_round(target, rng, cases, open, most_changes_in_round[i]);
  // What is left runs as `check` would run it.
  for (Case *c = cases; c < cases + count; c++) {
    if (c->source)
      continue;
    *c = case_copy(&all->arena, c);
    c->source = mlir_source_of(target->state, &all->arena, c);
    if (!c->inputs.count)
      gen_inputs(c, rng, &target->profile, 1);
  }
}

void mlir_destroy_mutants(Mlir *mlir) {
  if (mlir->mutants) {
    arena_destroy(&mlir->mutants->arena);
    arena_destroy(&mlir->mutants->scratch);
  }
}
