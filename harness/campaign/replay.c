#include "harness/campaign/replay.h"

#include <sys/wait.h>
#include <unistd.h>

bool replay_parse(Target *target, Arena *arena, const char *text, Case *c, Diag *diag) {
  if (!*text)
    return diag_fail(diag, "it has no case, since the generator itself failed; its seed is all "
                           "that is left");
  Arena scratch = {0};
  bool parsed = case_parse(arena, &scratch, &(Source){"its case", text, strlen(text)}, c, diag);
  arena_destroy(&scratch);
  if (!parsed)
    return false;
  if (c->passes && !(c->passes = target_pipeline(target, arena, c->passes, diag)))
    return false;
  return target_accepts(target, c, diag);
}

static bool fails(Checker *checker, Arena *arena, Replay *replay) {
  if (!check_isolated(checker, &replay->c, arena, &replay->failure, NULL))
    return false;
  triage_blame(checker, &replay->c, &replay->failure);
  return true;
}

// The original holds other passes and much else, so a failure counts against this finding only if
// it is in the same rewrite, or is of the same kind in the same pass.
static bool original_fails(Checker *checker, Arena *arena, const json_t *finding, Replay *replay) {
  const char *original = row_text(finding, "original");
  return strcmp(original, finding_case_text(finding)) != 0 &&
         replay_parse(checker->target, arena, original, &replay->c, &(Diag){0}) &&
         fails(checker, arena, replay) &&
         (*replay->failure.rewrite ||
          replay->failure.kind == failure_kind_named(row_text(finding, "kind"))) &&
         (replay->failure.shared || !strcmp(replay->failure.culprit, row_text(finding, "pass"))) &&
         !strcmp(replay->failure.rewrite, row_text(finding, "rewrite"));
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

bool replay_finding(Store *store, Checker *checker, Arena *arena, const json_t *finding,
                    Replay *replay, Diag *diag) {
  *replay = (Replay){0};
  if (!replay_parse(checker->target, arena, finding_case_text(finding), &replay->c, diag))
    return false;
  Stats *stats = checker->stats = ARENA_ZEROED(arena, Stats, 1);
  replay->is_fatal = kills_its_process(checker, arena, finding, replay);
  replay->fails = replay->is_fatal || fails(checker, arena, replay);
  if (!replay->fails)
    replay->fails = replay->only_original = original_fails(checker, arena, finding, replay);
  checker->stats = NULL;
  if (!replay->fails && !stats->inputs_judged &&
      failure_kind_named(row_text(finding, "kind")) == FAILURE_WRONG_RESULT)
    return diag_fail(diag, "none of its inputs could be judged, so it may or may not be fixed");
  store_set_failing(store, row_int(finding, "id"), replay->fails);
  return store_ok(store, diag);
}

int64_t replay_reduce(Filer *filer, Checker *checker, Arena *arena, const json_t *finding,
                      const Replay *replay, double seconds) {
  Recorder r = {checker, &replay->c, arena, filer_commit, .context = filer};
  recorder_start(&r, &replay->failure);
  r.hit.raw_finding = row_int(finding, "id");
  r.hit.original_ops = (uint32_t)row_int(finding, "original_ops");
  r.hit.texts[HIT_ORIGINAL] = row_text(finding, "original");
  r.hit.texts[HIT_SEED] = json_string_value(json_object_get(finding, "seed"));
  if (!recorder_file_blamed(&r).finding)
    return 0;
  return recorder_reduce_and_file(&r, &(ReduceLimits){.seconds = seconds}).finding;
}
