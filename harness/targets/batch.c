#include "harness/targets/batch.h"

#include "src/support/vec.h"

enum { SMALLEST_WINDOW = 8, MOST_HANGS_IN_A_ROW = 2 };

typedef VEC(void *) Members;

typedef struct Recovery {
  const Batch *batch;
  Arena arena;
  Members open, sound;
  uint32_t window;      // how many the next attempt takes
  uint32_t singles;     // how many more must go alone, to find one that hangs
  uint32_t since_death; // how many have been dealt with since then
  uint32_t hangs_in_a_row;
} Recovery;

static Attempt attempt_at(Recovery *r, void *const *members, uint32_t count) {
  Attempt attempt = {members, count, ARENA_ZEROED(&r->arena, Fate, count), false, false};
  r->batch->attempt(r->batch->context, &attempt);
  if (count == 1 && attempt.fates[0] < FATE_SETTLED) {
    r->batch->abandon(r->batch->context, members[0]);
    attempt.fates[0] = FATE_SETTLED;
  }
  return attempt;
}

static void abandon_from(const Recovery *r, Members *members, uint32_t first) {
  while (members->count > first)
    r->batch->abandon(r->batch->context, VEC_POP(members));
}

// Takes what the attempt has dealt with out of the open members, of which it had the first. Tells
// whether one of them died.
static bool take_fates(Recovery *r, const Attempt *attempt) {
  uint32_t kept = 0, kept_before_death = UINT32_MAX;
  for (uint32_t i = 0; i < r->open.count; i++) {
    void *member = r->open.at[i];
    Fate fate = i < attempt->count ? attempt->fates[i] : FATE_OPEN;
    if (fate == FATE_SUSPECT)
      fate = attempt_at(r, &member, 1).fates[0];
    if (fate == FATE_OPEN) {
      r->open.at[kept++] = member;
      continue;
    }
    if (fate == FATE_SOUND)
      VEC_PUSH(&r->arena, &r->sound, member);
    if (fate >= FATE_CRASHED)
      kept_before_death = min_u64(kept_before_death, kept);
    r->hangs_in_a_row = fate == FATE_HUNG && i == 0 ? r->hangs_in_a_row + 1 : 0;
  }
  r->open.count = kept;
  bool died = kept_before_death != UINT32_MAX,
       keeps_hanging = r->hangs_in_a_row >= MOST_HANGS_IN_A_ROW;
  if (keeps_hanging || (died && r->batch->first_death_suffices)) {
    abandon_from(r, &r->open, keeps_hanging ? 0 : kept_before_death);
    if (!keeps_hanging)
      abandon_from(r, &r->sound, 0);
  }
  return died;
}

static void try_window(Recovery *r) {
  uint32_t waiting = r->open.count, count = min_u64(r->singles ? 1 : r->window, waiting);
  Attempt attempt = attempt_at(r, r->open.at, count);
  bool died = take_fates(r, &attempt);
  uint32_t taken = waiting - r->open.count;
  r->since_death += taken;
  if (!taken) {
    r->singles = attempt.timed_out ? count : 0;
    r->window = (count + 1) / 2;
  } else if (died) {
    // What lies behind a crash is sent in vain, so frequent crashes make the window small.
    r->window = attempt.is_streamed ? waiting
                                    : max_u64(2 * r->since_death, count > 1 ? SMALLEST_WINDOW : 1);
    r->singles = attempt.fates[0] == FATE_HUNG && count == 1;
    r->since_death = 0;
  } else {
    r->singles -= r->singles > 0;
    r->window = 2 * count;
  }
}

void batch_run(const Batch *batch, void *members, size_t size, uint32_t count) {
  Recovery r = {.batch = batch};
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(&r.arena, &r.sound, (char *)members + i * size);
  // An attempt that only calls members sound would never end, so a round must settle one.
  for (uint32_t before = 0; r.sound.count;) {
    r.open = r.sound;
    r.sound = (Members){0};
    r.singles = r.open.count == before ? before : 0;
    r.window = before = r.open.count;
    while (r.open.count)
      try_window(&r);
  }
  arena_destroy(&r.arena);
}
