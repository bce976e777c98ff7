#include "harness/targets/survey.h"

#include "src/support/map.h"

#include <ctype.h>

enum {
  // The first looks are free. After them, a pass that is due gets one batch in DUE_PERIOD.
  FREE_LOOKS = 8,
  DUE_PERIOD = 4,
  USUAL_PERIOD = 32,
  // Where each program has a pipeline of its own, so many of them count as one batch.
  PROGRAMS_AS_A_BATCH = 64,
};

static bool is_named(const Target *target, const char *name) {
  const char *passes = target->options.passes ? target->options.passes : target->options.pool;
  return passes && strstr(passes, name);
}

uint32_t survey_size(Survey *survey, const Trial *first, uint32_t count, uint32_t usual) {
  Checker *checker = first->checker;
  const Target *target = checker->target;
  const char *passes = first->c->passes;
  if (!checker->stats || checker->settings.mode != CHECK_SAMPLED || !passes || !*passes)
    return 0;
  WordVec items = pipeline_split(&checker->arena, passes);
  IdVec silent = {0};
  uint32_t scale = target->mixes_pipelines && !target->options.passes ? PROGRAMS_AS_A_BATCH : 1;
  bool is_due = survey->batches++ % (scale * USUAL_PERIOD) == 0 || survey->looks < FREE_LOOKS;
  bool is_awaited = false, is_new = false;
  for (uint32_t i = 0; i < items.count; i++) {
    int index = registry_find(&target->registry, target_item_name(items.at[i]), NULL);
    if (index < 0 || target->registry.passes[index]->role != ROLE_PASS ||
        survey->passes[index].has_fired)
      continue;
    VEC_PUSH(&checker->arena, &silent, (uint32_t)index);
    is_due |= ++survey->passes[index].batches >= survey->passes[index].next_look;
    if (is_named(target, target->registry.passes[index]->name)) {
      is_awaited = true;
      is_new |= survey->passes[index].programs_seen < FREE_LOOKS * target->batch_size;
    }
  }
  bool can_afford = survey->looks < FREE_LOOKS + survey->batches / (scale * DUE_PERIOD);
  if (!is_new && !((is_due || is_awaited) && can_afford))
    return 0;
  survey->looks++;
  uint32_t size = is_awaited ? count : min_u64(usual, count);
  for (uint32_t i = 0; i < silent.count; i++) {
    survey->passes[silent.at[i]].next_look = 2 * survey->passes[silent.at[i]].batches;
    survey->passes[silent.at[i]].programs_seen += size;
  }
  return size;
}

void survey_count(Survey *survey, Trial *trial, Word name, PassEffect effect) {
  trial_count_pass(trial, name, effect);
  if (effect != EFFECT_BEYOND_CLEANUP)
    return;
  int index = registry_find(&trial->checker->target->registry, name, NULL);
  if (index >= 0)
    survey->passes[index].has_fired = true;
}

typedef struct Hasher {
  Arena *scratch;
  Map values; // from the hash of a name to what stands for its value
  uint64_t value_count;
} Hasher;

// A name that stands before a colon or an equals sign is being defined.
static uint64_t hash_line(Hasher *h, const char *at, const char *end, bool is_constant) {
  uint64_t hash = 0, defined = 0;
  for (const char *name; (name = memchr(at, '%', (size_t)(end - at)));) {
    hash = hash_add(hash, hash_bytes(at, (size_t)(name - at)));
    for (at = name + 1; isalnum((unsigned char)*at) || *at == '_' || *at == '.';)
      at++;
    uint64_t key = hash_bytes(name, (size_t)(at - name));
    char next = at[*at == ' '];
    if (is_constant)
      hash = 0, defined = key;
    else if (next == ':' || next == '=')
      *map_slot(h->scratch, &h->values, key) = ++h->value_count;
    else
      hash = hash_add(hash, *map_slot(h->scratch, &h->values, key));
  }
  hash = hash_add(hash, hash_bytes(at, (size_t)(end - at)));
  if (defined)
    *map_slot(h->scratch, &h->values, defined) = hash;
  return hash;
}

uint64_t survey_hash(Arena *scratch, Word text, const char *constant_op) {
  ArenaMark mark = arena_mark(scratch);
  Hasher h = {.scratch = scratch};
  uint64_t hash = 0;
  for (const char *at = text.chars, *end = at + text.length; at < end;) {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    line_end = line_end ? line_end : end;
    while (at < line_end && *at == ' ') // a module may be printed alone or inside another
      at++;
    bool is_constant =
        constant_op && memmem(at, (size_t)(line_end - at), constant_op, strlen(constant_op));
    uint64_t line = hash_line(&h, at, line_end, is_constant);
    hash = is_constant ? hash : hash_add(hash, line);
    at = line_end + 1;
  }
  arena_release(scratch, mark);
  return hash;
}
