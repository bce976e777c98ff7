#include "harness/campaign/replay.h"

#include "harness/triage/flaky.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_REPLAYED_VARIANTS = 32 };

// Triage sees only a few runs of a case, so one that seemed steady may yet be flaky, or need what a
// pass keeps from many earlier runs.
static Tries tries_for(const json_t *finding) {
  Rate rate = finding_rate(finding);
  uint32_t enough = 1 + flaky_retries(rate, STAKE_FIXED);
  if (!strcmp(row_text(finding, "status"), "fixed"))
    return (Tries){1, enough, 1};
  if (is_flaky(rate))
    return (Tries){enough, enough, 0};
  return row_int(finding, "reproduced") ? (Tries){3, 1000, 0.5} : (Tries){10, 5000, 2};
}

static bool fails(Checker *checker, Arena *arena, Tries tries, Replay *replay) {
  uint32_t runs = flaky_look_for(checker, &replay->c, tries, arena, &replay->failure);
  replay->runs = replay->runs ? replay->runs : runs;
  if (replay->failure.kind == FAILURE_NONE)
    return false;
  triage_blame_after(checker, &replay->c, (Rate){1, runs}, &replay->failure);
  return true;
}

static bool is_reduced(const json_t *finding) {
  return !strcmp(row_text(finding, "triage"), "reduced");
}

// Other cases may hold other bugs. What is not reduced yet is known only by its blame.
static bool is_same_bug(Checker *checker, const json_t *finding, bool reduced, Replay *replay) {
  Failure failure = replay->failure;
  if (is_reduced(finding))
    (reduced ? triage_identify_reduced : triage_identify)(checker, &replay->c, &failure);
  uint64_t stored = strtoull(row_text(finding, "fingerprint"), NULL, 16);
  return stored == (row_int(finding, "scheme") < IDENTITY_SCHEME
                        ? identity_former_fingerprint(&failure)
                        : identity_fingerprint(&failure));
}

static bool other_case_fails(Checker *checker, Arena *arena, const json_t *finding,
                             const char *text, bool reduced, Replay *replay) {
  return strcmp(text, finding_case_text(finding)) != 0 &&
         finding_parse_case(checker->target, arena, text, &replay->c, &(Diag){0}) &&
         fails(checker, arena, (Tries){1, 1, 0}, replay) &&
         is_same_bug(checker, finding, reduced, replay);
}

// A fix may cure the smallest case alone.
static bool any_other_case_fails(Store *store, Checker *checker, Arena *arena,
                                 const json_t *finding, Replay *replay) {
  json_t *variants = store_variants(store, row_int(finding, "id"), MOST_REPLAYED_VARIANTS);
  bool found = false;
  for (size_t i = 0; i < json_array_size(variants) && !found; i++)
    found = other_case_fails(
        checker, arena, finding,
        arena_printf(arena, "%s", json_string_value(json_array_get(variants, i))), true, replay);
  json_decref(variants);
  return found ||
         other_case_fails(checker, arena, finding, row_text(finding, "original"), false, replay);
}

// A finding of an earlier scheme gets today's identity when its case fails as it did.
static void renew_identity(Store *store, Checker *checker, const json_t *finding,
                           const Replay *replay) {
  if (row_int(finding, "scheme") >= IDENTITY_SCHEME || replay->is_fatal || replay->only_other ||
      !strcmp(row_text(finding, "triage"), "raw") ||
      replay->failure.kind != failure_kind_named(row_text(finding, "kind")))
    return;
  Failure failure = replay->failure;
  if (is_reduced(finding))
    triage_identify_reduced(checker, &replay->c, &failure);
  store_set_identity(store, row_int(finding, "id"), &failure);
}

// On a target without a sandbox, a crash in passfuzz's own code would end this process too.
static bool kills_its_process(Checker *checker, Arena *arena, const json_t *finding,
                              Replay *replay) {
  if (checker->target->class->needs_sandbox || !row_int(finding, "ours"))
    return false;
  int status = 0;
  pid_t child = watch_fork(checker->watch, checker->settings.hang_seconds);
  if (child == 0) {
    check_isolated(checker, &replay->c, arena, &replay->failure, NULL);
    _exit(0);
  }
  if (child < 0 || waitpid(child, &status, 0) < 0 || status == 0)
    return false;
  watch_describe(checker->watch, status, &replay->failure);
  return true;
}

// Leaves the input on which the finding failed. False if it failed before any input ran.
static bool keep_failing_input(Arena *arena, const json_t *finding, Case *c) {
  if (!json_is_string(json_object_get(finding, "input")) ||
      failure_kind_named(row_text(finding, "kind")) == FAILURE_UNSOUND_ANALYSIS)
    return false;
  uint32_t index = finding_input_index(arena, finding, c);
  if (index != NO_INPUT)
    c->inputs = (InputVec){c->inputs.at + index, 1, 1};
  return true;
}

// Tests the finding's smallest case, and tells whether it would mean anything if that passed.
static Verdict test_case(Checker *checker, Arena *arena, const json_t *finding, Replay *replay) {
  Stats *total = checker->stats, *stats = checker->stats = ARENA_ZEROED(arena, Stats, 1);
  replay->fails = fails(checker, arena, tries_for(finding), replay);
  bool needs_input = !replay->fails && keep_failing_input(arena, finding, &replay->c);
  // Its other inputs tell nothing, and the one that does may have come with more fuel.
  if (needs_input && stats->inputs_judged < stats->inputs) {
    uint64_t fuel = checker->settings.source_fuel;
    checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
    *stats = (Stats){0};
    replay->fails = fails(checker, arena, (Tries){1, 1, 0}, replay);
    checker->settings.source_fuel = fuel;
  }
  checker->stats = total;
  if (total)
    stats_add(total, stats);
  return needs_input ? verdict_of_case(stats) : verdict_of_compiling(stats);
}

bool replay_finding(Store *store, Checker *checker, Arena *arena, const json_t *finding,
                    Replay *replay, Diag *diag) {
  *replay = (Replay){0};
  if (!finding_parse_case(checker->target, arena, finding_case_text(finding), &replay->c, diag))
    return false;
  replay->fails = replay->is_fatal = kills_its_process(checker, arena, finding, replay);
  if (!replay->fails)
    replay->verdict = test_case(checker, arena, finding, replay);
  Stats *stats = checker->stats;
  checker->stats = NULL;
  if (!replay->fails)
    replay->fails = replay->only_other =
        any_other_case_fails(store, checker, arena, finding, replay);
  if (replay->fails)
    renew_identity(store, checker, finding, replay);
  checker->stats = stats;
  replay->verdict = verdict_with_findings(replay->verdict, replay->fails);
  if (replay->verdict.status != EXIT_UNDECIDED)
    store_set_failing(store, row_int(finding, "id"), replay->fails);
  if (replay->fails && !replay->only_other && is_flaky(replay->failure.rate))
    store_set_rate(store, row_int(finding, "id"), replay->failure.rate);
  return store_ok(store, diag);
}

bool replay_file_blamed(Filer *filer, Checker *checker, Arena *arena, const json_t *finding,
                        const Replay *replay, Recorder *r) {
  *r = (Recorder){checker, &replay->c, arena, filer_commit, .context = filer};
  recorder_start(r, &replay->failure);
  r->hit.raw_finding = row_int(finding, "id");
  r->hit.original_ops = (uint32_t)row_int(finding, "original_ops");
  r->hit.texts[HIT_ORIGINAL] = row_text(finding, "original");
  r->hit.texts[HIT_SEED] = json_string_value(json_object_get(finding, "seed"));
  return recorder_file_blamed(r).finding != 0;
}

int64_t replay_reduce(Filer *filer, Checker *checker, Arena *arena, const json_t *finding,
                      const Replay *replay, double seconds) {
  Recorder r;
  return replay_file_blamed(filer, checker, arena, finding, replay, &r)
             ? recorder_reduce_and_file(&r, &(ReduceLimits){.seconds = seconds}).finding
             : 0;
}
