// The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY.
#include "harness/engines/compared.h"
#include "harness/engines/settings.h"

#include <stdlib.h>

enum { SPLICE_PERCENT = 25, MUTANTS_PER_TURN = 48 };

typedef struct AflMutator {
  EngineSettings settings;
  Rng rng;
} AflMutator;

AflMutator *afl_custom_init(void *afl, unsigned int seed);
size_t afl_custom_fuzz(AflMutator *self, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t most);
uint32_t afl_custom_fuzz_count(AflMutator *self, const uint8_t *data, size_t size);
void afl_custom_deinit(AflMutator *self);

AflMutator *afl_custom_init(void *afl, unsigned int seed) {
  (void)afl;
  AflMutator *self = calloc(1, sizeof *self);
  if (self) {
    engine_settings_read(&self->settings, false);
    self->rng = rng_seeded(seed);
  }
  return self;
}

size_t afl_custom_fuzz(AflMutator *self, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t most) {
  arena_reset(&self->settings.arena);
  compared_give_hints(&self->settings.recipe.profile);
  Word donor = {(const char *)other,
                other && rng_percent(&self->rng, SPLICE_PERCENT) ? other_size : 0};
  Text mutant =
      mutate_text(&self->settings.mutator, &self->settings.arena, (Word){(const char *)data, size},
                  donor, min_u64(most, ENGINE_MOST_BYTES), rng_next(&self->rng));
  *out = mutant.length ? (uint8_t *)mutant.chars : data;
  return mutant.length;
}

// AFL++ would make thousands, as suits byte flips, and in a short run never get round its queue.
uint32_t afl_custom_fuzz_count(AflMutator *self, const uint8_t *data, size_t size) {
  (void)self, (void)data, (void)size;
  return MUTANTS_PER_TURN;
}

void afl_custom_deinit(AflMutator *self) {
  target_close(&self->settings.target);
  arena_destroy(&self->settings.arena);
  arena_destroy(&self->settings.scratch);
  free(self);
}
