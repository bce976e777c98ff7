// The fuzz entry: its input is a case, and it runs the campaign's test on it.
#include "harness/check/check.h"
#include "harness/engines/afl_map.h"
#include "harness/engines/blocks.h"
#include "harness/engines/compared.h"
#include "harness/engines/entry.h"
#include "harness/engines/outbox.h"
#include "harness/engines/settings.h"
#include "harness/guide/guide.h"

#include <stdio.h>
#include <stdlib.h>

// An input that asks for more memory than this is no use to an engine.
enum { CASE_MEMORY = 16 << 20 };

// The engines' interface has no argument for state.
static EngineSettings settings;
static Checker checker;
static Outbox outbox;
// Reads the pipelines. For another compiler it is offline, or each new one would cost a run of
// that.
static Target *reader = &settings.target;

static bool cover_other_compiler(Diag *diag) {
  static Target offline;
  Target *target = &settings.target;
  if (target->class == &target_builtin)
    return true;
  if (!target->class->cover)
    return diag_fail(diag, "the target %s gives no coverage", target->class->name);
  TargetOptions options = target->options;
  options.offline = true;
  reader = &offline;
  return target->class->cover(target, diag) && blocks_open(diag) &&
         target_open(reader, &options, diag);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  engine_settings_read(&settings, true);
  settings.arena.limit = CASE_MEMORY * 16;
  Diag diag;
  const char *folder = getenv(OUTBOX_VARIABLE);
  if (!checker_init(&checker, &settings.target, &diag) || !cover_other_compiler(&diag) ||
      (folder && !outbox_open(&outbox, folder, &diag))) {
    fprintf(stderr, "passfuzz: %s\n", diag.message);
    _Exit(2);
  }
  checker.stats = outbox.stats;
  checker.settings.mode = CHECK_SAMPLED;
  checker.settings.source_fuel = MUTANT_FUEL;
  return 0;
}

static bool read_case(const uint8_t *data, size_t size, Case *c) {
  Diag diag;
  Source source = {"input", arena_string(&settings.arena, (const char *)data, size), size};
  if (!case_parse(&settings.arena, &settings.scratch, &source, c, &diag) || c->source ||
      !case_may_be_for(c, &settings.target) || !target_accepts(&settings.target, c, &diag) ||
      settings.arena.used_bytes > CASE_MEMORY)
    return false;
  if (settings.recipe.passes)
    c->passes = settings.recipe.passes;
  if (!c->inputs.count)
    gen_inputs_for_bare_case(c, &settings.target, 0);
  return !c->passes || (c->passes = target_pipeline(reader, &settings.arena, c->passes, &diag));
}

// What -use_counters=0 is to libFuzzer: only a new edge makes a case worth keeping.
static void forget_afl_counts(void) {
  typedef uint8_t Counts __attribute__((vector_size(16), aligned(1), may_alias));
  if (!afl_has_map())
    return;
  Counts *counts = (Counts *)__afl_area_ptr;
  for (size_t i = 0, end = __afl_map_size / sizeof *counts; i < end; i++)
    counts[i] = (Counts)(counts[i] != 0) & 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  arena_reset(&settings.arena);
  Case c;
  if (!read_case(data, size, &c))
    return 0;
  Trial trial = {.c = &c};
  check_batch(&checker, &trial, 1);
  if (settings.target.coverage)
    blocks_show(hash_bytes((const char *)data, size), trial_pays(&trial) ? trial.new_code : 0);
  forget_afl_counts();
  if (!trial_failed(&trial))
    return 0;
  if (outbox.folder) {
    outbox_put(&outbox, &trial.failure, c.passes, (Word){(const char *)data, size});
    return 0;
  }
  fprintf(stderr, "passfuzz: %s in %s: %s\n", failure_kind_name(trial.failure.kind),
          trial.failure.culprit, trial.failure.detail);
  abort();
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned int seed) {
  arena_reset(&settings.arena);
  compared_give_hints(&settings.recipe.profile);
  Text mutant = mutate_text(&settings.mutator, &settings.arena, (Word){(const char *)data, size},
                            (Word){(const char *)other, other_size}, most, seed);
  if (mutant.length)
    memcpy(out, mutant.chars, mutant.length);
  return mutant.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned int seed) {
  return LLVMFuzzerCustomCrossOver(data, size, NULL, 0, data, most, seed);
}
