#include "harness/triage/change.h"

#include "src/support/map.h"
#include "src/support/text.h"

#define CHANGES "changes "

// Constants and signatures change along with other ops, and so tell no bugs apart.
static bool is_telling(const Line *line) {
  return !line_is_function(line) && !line_is_constant(line);
}

const bool *change_starts(Arena *arena, const Listing *lines, const Listing *other) {
  Map counts = {0};
  for (uint32_t i = 0; i < other->count; i++)
    ++*map_slot(arena, &counts, other->at[i].hash);
  bool *is_lost = ARENA_ZEROED(arena, bool, lines->count);
  bool *starts = ARENA_ZEROED(arena, bool, lines->count);
  for (uint32_t i = 0; i < lines->count; i++) {
    const Line *line = &lines->at[i];
    uint64_t *count = map_slot(arena, &counts, line->hash);
    starts[i] = is_lost[i] = !*count && is_telling(line);
    *count -= *count > 0;
    for (uint32_t k = 0; k < line->operands.count; k++)
      starts[i] &= line->operands.at[k].line == i || !is_lost[line->operands.at[k].line];
  }
  return starts;
}

static Map hashes_of(Arena *arena, const Listing *lines) {
  Map hashes = {0};
  for (uint32_t i = 0; i < lines->count; i++)
    *map_slot(arena, &hashes, lines->at[i].hash) = true;
  return hashes;
}

// A line that is dead, or whose twin stays, goes in any clean-up.
static const bool *plain_clean_ups(Arena *arena, const Listing *lines, const Map *kept) {
  bool *is_used = ARENA_ZEROED(arena, bool, lines->count);
  bool *is_plain = ARENA_ARRAY(arena, bool, lines->count);
  for (uint32_t i = lines->count; i-- > 0;) {
    const Line *line = &lines->at[i];
    bool is_live = is_used[i] || !line->result_count || line->has_region;
    for (uint32_t k = 0; k < line->operands.count; k++)
      is_used[line->operands.at[k].line] |= is_live;
    is_plain[i] = !is_live || map_get(kept, line->hash);
  }
  return is_plain;
}

// A change also starts at a line whose operands have only given way to their twins.
static bool starts_behind_twins(const Listing *lines, uint32_t index, const Map *kept) {
  const Line *line = &lines->at[index];
  bool starts = is_telling(line) && !map_get(kept, line->hash);
  for (uint32_t k = 0; k < line->operands.count; k++) {
    const Line *source = &lines->at[line->operands.at[k].line];
    starts &= source == line || !is_telling(source) || map_get(kept, source->hash);
  }
  return starts;
}

// The first that is no plain clean-up, and of those the first that has a region, since the ops
// around a loop vary more than it does.
static const Line *leading_change(Arena *arena, const Listing *lines, const Listing *other) {
  Map kept = hashes_of(arena, other);
  const bool *starts = change_starts(arena, lines, other);
  const bool *is_plain = plain_clean_ups(arena, lines, &kept);
  const Line *leading = NULL;
  int best = -1;
  for (uint32_t i = 0; i < lines->count; i++) {
    int weight = 2 * !is_plain[i] + lines->at[i].has_region;
    if ((starts[i] || starts_behind_twins(lines, i, &kept)) && weight > best) {
      best = weight;
      leading = &lines->at[i];
    }
  }
  return leading;
}

static uint64_t order_of(const Listing *lines) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < lines->count; i++)
    if (is_telling(&lines->at[i]))
      hash = hash_add(hash_add(hash, lines->at[i].hash), lines->at[i].depth);
  return hash;
}

const char *change_between(Arena *arena, const char *before, const char *after) {
  Listing old = listing_read(arena, before), new = listing_read(arena, after);
  const Line *line = leading_change(arena, &old, &new);
  if (line)
    return arena_printf(arena, CHANGES "%s", line->op);
  if ((line = leading_change(arena, &new, &old)))
    return arena_printf(arena, "adds %s", line->op);
  return order_of(&old) != order_of(&new) ? "moves an op" : "";
}

const char *change_lost_op(const char *change) {
  return strncmp(change, CHANGES, strlen(CHANGES)) == 0 ? change + strlen(CHANGES) : NULL;
}
