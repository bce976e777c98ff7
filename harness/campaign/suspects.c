#include "harness/campaign/suspects.h"

const char *suspects_drop_pass(Arena *arena, const char *passes, const char *name) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  Text rest = {.arena = arena};
  bool dropped = false;
  for (uint32_t i = 0; i < items.count; i++) {
    if (word_is(pipeline_item_name(items.at[i]), name)) {
      dropped = true;
      continue;
    }
    if (rest.length)
      text_add_char(&rest, ',');
    text_add_chars(&rest, items.at[i].chars, items.at[i].length);
  }
  return dropped ? text_string(&rest) : NULL;
}

static uint64_t times_fired(const Suspect *suspect, const Stats *stats) {
  if (!suspect->ready || suspect->rewrite < 0)
    return 0;
  return stats->passes[suspect->pass].rewrites[suspect->rewrite];
}

void clues_start(Clues *clues, const Suspects *suspects, const Stats *stats) {
  clues->stats = stats;
  clues->suspect_count = stats ? suspects_count(suspects) : 0;
  for (uint32_t i = 0; i < clues->suspect_count; i++)
    clues->fired_before[i] = times_fired(&suspects->at[i], stats);
}

// The strongest tie that the clues do not rule out.
static Tie tie_to(const Suspects *suspects, const Suspect *suspect, const Clues *clues,
                  Arena *arena) {
  if (!suspects_drop_pass(arena, clues->passes, suspect->culprit))
    return TIE_LOOKS_ONLY;
  size_t index = (size_t)(suspect - suspects->at);
  bool ruled_out =
      suspect->rewrite < 0 || (clues->stats && index < clues->suspect_count &&
                               times_fired(suspect, clues->stats) == clues->fired_before[index]);
  return ruled_out ? TIE_PASS_IN_PIPELINE : TIE_REWRITE_FIRED;
}

Suspect *suspects_match(Suspects *suspects, const Failure *raw, const Clues *clues, Arena *arena) {
  uint64_t fingerprint = failure_fingerprint(raw);
  Suspect *best = NULL;
  for (uint32_t i = 0; i < suspects_count(suspects); i++) {
    Suspect *suspect = &suspects->at[i];
    if (!suspect->ready || suspect->raw_fingerprint != fingerprint ||
        tie_to(suspects, suspect, clues, arena) > suspect->tie)
      continue;
    if (!best || suspect->tie < best->tie ||
        (suspect->tie == best->tie && suspect->samples > best->samples))
      best = suspect;
  }
  return best;
}

Suspect *suspects_find(Suspects *suspects, uint64_t raw_fingerprint, uint64_t fingerprint) {
  for (uint32_t i = 0; i < suspects_count(suspects); i++) {
    Suspect *suspect = &suspects->at[i];
    if (suspect->ready && suspect->raw_fingerprint == raw_fingerprint &&
        suspect->fingerprint == fingerprint)
      return suspect;
  }
  return NULL;
}

static Suspect *add_suspect(Suspects *suspects, const Registry *registry, const Failure *raw,
                            const Failure *blamed) {
  uint32_t index = suspects->count < MAX_SUSPECTS ? suspects->count++ : MAX_SUSPECTS;
  if (index >= MAX_SUSPECTS)
    return NULL;
  Suspect *suspect = &suspects->at[index];
  suspect->raw_fingerprint = failure_fingerprint(raw);
  suspect->fingerprint = failure_fingerprint(blamed);
  memcpy(suspect->culprit, blamed->culprit, sizeof suspect->culprit);
  suspect->pass = registry_find(registry, (Word){blamed->culprit, strlen(blamed->culprit)}, NULL);
  suspect->rewrite = -1;
  const Pass *pass = suspect->pass < 0 ? NULL : registry->passes[suspect->pass];
  for (uint32_t i = 0; pass && i < pass->rewrite_count; i++)
    if (strcmp(pass->rewrites[i], blamed->rewrite) == 0)
      suspect->rewrite = (int)i;
  return suspect;
}

Suspect *suspects_learn(Suspects *suspects, const Registry *registry, const Failure *raw,
                        const Failure *blamed, const Clues *clues, Arena *arena) {
  Suspect *suspect = suspects_find(suspects, failure_fingerprint(raw), failure_fingerprint(blamed));
  if (!suspect && !(suspect = add_suspect(suspects, registry, raw, blamed)))
    return NULL;
  Tie tie = tie_to(suspects, suspect, clues, arena);
  if (tie > suspect->tie)
    suspect->tie = tie;
  suspect->samples++;
  suspect->ready = true;
  return suspect;
}
