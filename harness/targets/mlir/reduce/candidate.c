#include "harness/targets/mlir/reduce/candidate.h"

#include "harness/gen/gen.h"
#include "harness/targets/mlir/files/source.h"

// New parameters get so many values. Half of them stand beside the parent's other arguments.
enum { NEW_INPUTS = 8 };

void mlir_reprint(const Mlir *mlir, Arena *arena, OptFlags flags, const char **texts,
                  uint32_t count) {
  for (uint32_t done = 0; done < count;)
    done +=
        mlir_run_on_each(mlir, arena, "", flags | OPT_UNREGISTERED, texts + done, count - done, 0);
}

uint64_t mlir_keep_defined_inputs(const Target *target, Arena *arena, uint64_t fuel, Case *c) {
  InputVec kept = {0};
  uint64_t most = 0;
  Hazards undefined = target->profile.avoided & ~HAZARD_LIBRARY_MATH;
  OracleOptions options = {.fuel = fuel,
                           .watched = undefined,
                           .poisoned = target->profile.poisoned,
                           .liberties = target->profile.liberties};
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome outcome;
    ArenaMark mark = arena_mark(arena);
    oracle_run(oracle_new(arena, c->module), &c->inputs.at[i], &options, &outcome);
    arena_release(arena, mark);
    if (!outcome_finished(&outcome) || (outcome.hazards & undefined))
      continue;
    VEC_PUSH(arena, &kept, c->inputs.at[i]);
    most = max_u64(most, outcome.fuel_used);
  }
  c->inputs = kept;
  return most;
}

// An input passes through its text, which checks it against the new signature.
static void inherit_input(Arena *arena, const IdVec *origins, const Input *old, const Input *fresh,
                          Case *c) {
  Input mixed = {.arguments = ARENA_ARRAY(arena, Datum *, origins->count),
                 .argument_count = origins->count};
  for (uint32_t i = 0; i < origins->count; i++) {
    bool is_old = origins->at[i] < old->argument_count;
    if (!is_old && !fresh)
      return;
    mixed.arguments[i] = is_old ? old->arguments[origins->at[i]] : fresh->arguments[i];
  }
  const char *text = input_string(arena, &mixed);
  Signature signature = main_signature(c->module);
  inputs_parse(&c->module->types, &signature, &(Source){"input", text, strlen(text)}, &c->inputs,
               &(Diag){0});
}

static void give_inputs(const Target *target, Arena *arena, const Case *parent,
                        Candidate *candidate) {
  Case *c = &candidate->c, fresh = *c;
  const IdVec *origins = &candidate->origins;
  uint32_t param_count = main_signature(c->module).param_count;
  uint32_t inherited = param_count && param_count == origins->count ? parent->inputs.count : 0;
  for (uint32_t i = 0; i < inherited; i++)
    inherit_input(arena, origins, &parent->inputs.at[i], NULL, c);
  if (c->inputs.count)
    return;
  Rng rng = rng_seeded(0);
  gen_inputs(&fresh, &rng, &target->profile, param_count ? NEW_INPUTS : 1);
  for (uint32_t i = 0; i < fresh.inputs.count; i++) {
    if (inherited && i % 2 == 0)
      inherit_input(arena, origins, &parent->inputs.at[i / 2 % inherited], &fresh.inputs.at[i], c);
    else
      VEC_PUSH(arena, &c->inputs, fresh.inputs.at[i]);
  }
}

bool mlir_cast_candidate(const Casting *casting, Arena *arena, const Case *parent,
                         Candidate *candidate) {
  Case *c = &candidate->c;
  MlirSource source = {candidate->text, candidate->entry, candidate->ordinal};
  Import *import = mlir_import_source(casting->target, arena, source, c);
  if (!import)
    return false;
  import->is_bare = casting->is_bare;
  import->is_batchable = casting->is_batchable;
  c->passes = parent->passes;
  give_inputs(casting->target, arena, parent, candidate);
  if (casting->fuel)
    mlir_keep_defined_inputs(casting->target, arena, casting->fuel, c);
  return c->inputs.count;
}
