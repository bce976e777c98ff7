#include "harness/campaign/seen_bugs.h"

#include "harness/triage/change.h"
#include "harness/triage/identity.h"

const char *pipeline_without(Arena *arena, const char *passes, const char *name) {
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

static uint64_t times_fired(const SeenBug *bug, const Stats *stats) {
  if (!bug->ready || bug->rewrite < 0)
    return 0;
  return stats->passes[bug->pass].rewrites[bug->rewrite];
}

void clues_start(Clues *clues, const SeenBugs *seen, const Stats *stats) {
  clues->stats = stats;
  clues->bug_count = stats ? seen_bugs_count(seen) : 0;
  for (uint32_t i = 0; i < clues->bug_count; i++)
    clues->fired_before[i] = times_fired(&seen->at[i], stats);
}

// The strongest tie that the clues do not rule out.
static Tie tie_to(const SeenBugs *seen, const SeenBug *bug, const Clues *clues, Arena *arena) {
  if (!pipeline_without(arena, clues->passes, bug->culprit))
    return TIE_LOOKS_ONLY;
  size_t index = (size_t)(bug - seen->at);
  bool ruled_out =
      bug->rewrite < 0 || (clues->stats && index < clues->bug_count &&
                           times_fired(bug, clues->stats) == clues->fired_before[index]);
  return ruled_out ? TIE_PASS_IN_PIPELINE : TIE_REWRITE_FIRED;
}

SeenBug *seen_bugs_match(SeenBugs *seen, const Failure *raw, const Clues *clues, Arena *arena) {
  uint64_t fingerprint = identity_fingerprint(raw);
  SeenBug *best = NULL;
  for (uint32_t i = 0; i < seen_bugs_count(seen); i++) {
    SeenBug *bug = &seen->at[i];
    if (!bug->ready || bug->raw_fingerprint != fingerprint ||
        tie_to(seen, bug, clues, arena) > bug->tie)
      continue;
    if (!best || bug->tie < best->tie || (bug->tie == best->tie && bug->samples > best->samples))
      best = bug;
  }
  return best;
}

SeenBug *seen_bugs_find(SeenBugs *seen, const Failure *raw, const Failure *blamed) {
  uint64_t raw_fingerprint = identity_fingerprint(raw), fingerprint = identity_fingerprint(blamed);
  for (uint32_t i = 0; i < seen_bugs_count(seen); i++) {
    SeenBug *bug = &seen->at[i];
    if (bug->ready && bug->raw_fingerprint == raw_fingerprint && bug->fingerprint == fingerprint &&
        strcmp(bug->culprit, blamed->culprit) == 0)
      return bug;
  }
  return NULL;
}

static SeenBug *add_bug(SeenBugs *seen, const Registry *registry, const Failure *raw,
                        const Failure *blamed) {
  uint32_t index = seen->count < MAX_SEEN_BUGS ? seen->count++ : MAX_SEEN_BUGS;
  if (index >= MAX_SEEN_BUGS)
    return NULL;
  SeenBug *bug = &seen->at[index];
  bug->raw_fingerprint = identity_fingerprint(raw);
  bug->fingerprint = identity_fingerprint(blamed);
  memcpy(bug->culprit, blamed->culprit, sizeof bug->culprit);
  bug->pass = registry_find(registry, (Word){blamed->culprit, strlen(blamed->culprit)}, NULL);
  bug->is_upstream = *blamed->known;
  bug->rewrite = -1;
  const Pass *pass = bug->pass < 0 ? NULL : registry->passes[bug->pass];
  for (uint32_t i = 0; pass && i < pass->rewrite_count; i++)
    if (strcmp(pass->rewrites[i], blamed->rewrite) == 0)
      bug->rewrite = (int)i;
  return bug;
}

SeenBug *seen_bugs_learn(SeenBugs *seen, const Registry *registry, const Failure *raw,
                         const Failure *blamed, const Clues *clues, Arena *arena) {
  SeenBug *bug = seen_bugs_find(seen, raw, blamed);
  if (!bug && !(bug = add_bug(seen, registry, raw, blamed)))
    return NULL;
  Tie tie = tie_to(seen, bug, clues, arena);
  if (tie > bug->tie)
    bug->tie = tie;
  bug->samples++;
  bug->ready = true;
  return bug;
}

void seen_bug_learn_change(SeenBug *bug, const Failure *reduced) {
  const char *op = change_lost_op(reduced->change);
  for (OpKind kind = 0; op && kind < OP_KIND_COUNT; kind++)
    if (strcmp(op_table[kind].name, op) == 0)
      bug->has_changed_ops = bug->changed_ops[kind] = true;
}

bool seen_bug_meets_stranger(SeenBug *bug, const Module *m) {
  enum { MOST_STRANGERS = 16 };
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && bug->changed_ops[ir_op(m, id)->kind])
      return false;
  return bug->strangers < MOST_STRANGERS && bug->strangers++ < MOST_STRANGERS;
}
