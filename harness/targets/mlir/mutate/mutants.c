// The tool verifies all the mutants of a batch in one launch. One that is invalid, or undefined on
// its first input, gives way to one with fewer changes, and in the end to its seed. So the passes
// never see it, and it can be no finding.
#include "harness/targets/mlir/mutate/mutants.h"

#include "harness/gen/gen.h"
#include "harness/targets/mlir/files/smaller.h"
#include "harness/targets/mlir/files/source.h"
#include "harness/targets/mlir/mutate/mutation.h"
#include "harness/targets/mlir/reduce/candidate.h"
#include "oracle/smt/prove.h"

// What a campaign gives a generated program, and the arrays that it gets through with that.
enum { MUTANT_FUEL = 200000, MOST_CELLS = 1 << 14 };
// A program that needs more costs more than the tool does, and gets only one input.
enum { QUICK_FUEL = 20000 };
#define NEVER_JUDGED UINT64_MAX

static const uint8_t most_changes_in_round[] = {4, 2, 1, 0};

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

// The fuel that the case needs for its first input, or NEVER_JUDGED. `seed` may have some of the
// user's inputs.
static uint64_t give_first_input(Target *target, Rng *rng, const Case *seed, Case *c) {
  Arena *scratch = &((Mlir *)target->state)->program;
  if (!is_small(c->module))
    return NEVER_JUDGED;
  arena_reset(scratch);
  if (seed->inputs.count && signatures_match(seed->module, c->module, scratch))
    VEC_PUSH(c->module->arena, &c->inputs, seed->inputs.at[rng_below(rng, seed->inputs.count)]);
  else
    gen_inputs(c, rng, &target->profile, 1);
  Case defined = *c;
  uint64_t fuel = mlir_keep_defined_inputs(target, scratch, MUTANT_FUEL, &defined);
  return defined.inputs.count ? fuel : NEVER_JUDGED;
}

// The styles of inputs come in a fixed order, and the late ones have the corners.
static void give_more_inputs(const Target *target, Rng *rng, Case *c) {
  uint32_t count = target->input_count;
  gen_inputs(c, rng, &target->profile, rng_percent(rng, 25) ? 3 * count : count - 1);
  while (c->inputs.count > count) {
    uint32_t dropped = 1 + rng_below(rng, c->inputs.count - 1);
    c->inputs.at[dropped] = VEC_POP(&c->inputs);
  }
}

static uint64_t make_case(Target *target, Arena *arena, Rng *rng, MlirSource source,
                          const Case *seed, Case *c) {
  return source.generic && mlir_case_of_source(target, arena, source, c)
             ? give_first_input(target, rng, seed, c)
             : NEVER_JUDGED;
}

// It does not depend on the batch, so that a campaign's seed gives the same mutants on any number
// of jobs.
static uint64_t fuel_of(Target *target, MlirSource source, const Case *seed) {
  Mlir *mlir = target->state;
  Rng rng = rng_seeded(0);
  Case c;
  uint64_t fuel = make_case(target, &mlir->mutants->scratch, &rng, source, seed, &c);
  mlir->imports.count = mlir->mutants->import_count;
  return fuel;
}

// Takes the largest form of the seed that is quick, or else the quickest. A seed that cannot be
// judged in any form is only compiled.
static void fit_seed(Target *target, Seed *seed, const Case *c) {
  Mlir *mlir = target->state;
  Arena *scratch = &mlir->mutants->scratch;
  MlirSource form = seed->source;
  uint64_t least = fuel_of(target, form, c);
  if (least <= QUICK_FUEL || !form.generic)
    return;
  Strings copies = mlir_smaller_copies(mlir, scratch, form.generic);
  for (uint32_t i = 0; i < copies.count && least > QUICK_FUEL; i++) {
    form.generic = copies.at[i];
    uint64_t fuel = fuel_of(target, form, c);
    if (fuel < least)
      seed->source.generic = arena_printf(&target->arena, "%s", form.generic);
    least = min_u64(least, fuel);
  }
  seed->source.entry = least == NEVER_JUDGED ? NULL : form.entry;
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
    uint64_t fuel = make_case(target, &all->arena, rng, source, seed, &mutant);
    if (fuel == NEVER_JUDGED) {
      VEC_PUSH(&all->arena, &left, open.at[i]);
      continue;
    }
    if (fuel <= QUICK_FUEL && main_signature(mutant.module).param_count)
      give_more_inputs(target, rng, &mutant);
    *seed = mutant;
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
