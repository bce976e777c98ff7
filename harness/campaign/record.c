#include "harness/campaign/record.h"

#include "harness/check/sandbox.h"

void recorder_start(Recorder *r, const Failure *failure) {
  uint32_t ops = r->c ? module_size(r->c->module) : 0;
  r->hit = (Hit){.failure = *failure, .original_ops = ops, .ops = ops};
  r->hit.texts[HIT_ORIGINAL] = r->c ? case_string(r->arena, r->c) : "";
}

static Filed file_as(Recorder *r, TriageStage triage, const Case *c) {
  r->hit.triage = triage;
  r->hit.texts[HIT_INPUT] = failing_input_string(r->arena, c, &r->hit.failure);
  return r->file(r->context, &r->hit);
}

Filed recorder_file_raw(Recorder *r) {
  Filed filed = file_as(r, TRIAGE_RAW, r->c);
  r->hit.raw_finding = filed.finding;
  return filed;
}

void recorder_blame(Recorder *r) {
  triage_blame(r->checker, r->c, &r->hit.failure);
}

Filed recorder_file_blamed(Recorder *r) {
  return file_as(r, TRIAGE_BLAMED, r->c);
}

// The program that the guilty pass was given, in the form of its output. NULL if that is the
// case's.
static const char *untransformed_text(Recorder *r, const Reduction *reduction) {
  const Target *target = r->checker->target;
  const char *culprit = reduction->failure.culprit;
  if (!reduction->evidence.after || reduction->evidence.before)
    return reduction->evidence.before;
  if (!target->class->language &&
      !*passes_before_culprit(target, &reduction->reduced, culprit, r->arena))
    return NULL;
  return program_before_culprit(r->checker, &reduction->reduced, culprit, r->arena);
}

Filed recorder_reduce_and_file(Recorder *r, const ReduceLimits *limits) {
  Hit *s = &r->hit;
  Reduction reduction;
  triage_reduce(r->checker, r->c, &s->failure, limits, r->arena, &reduction);
  s->blamed_fingerprint = identity_fingerprint(&s->failure);
  s->failure = reduction.failure;
  s->ops = reduction.ops;
  s->reproduced = reduction.reproduced;
  s->texts[HIT_REDUCED] = case_string(r->arena, &reduction.reduced);
  s->texts[HIT_UNTRANSFORMED] = untransformed_text(r, &reduction);
  s->texts[HIT_TRANSFORMED] = reduction.evidence.after;
  s->texts[HIT_EXPECTED] = reduction.evidence.expected;
  s->texts[HIT_ACTUAL] = reduction.evidence.actual;
  s->texts[HIT_NOTE] = reduction.evidence.note;
  return file_as(r, TRIAGE_REDUCED, &reduction.reduced);
}

Filed filer_commit(void *filer, const Hit *hit) {
  const Filer *f = filer;
  store_begin(f->store);
  store_add_campaign(f->store, f->campaign);
  Filed filed = store_file(f->store, f->campaign, hit);
  return store_commit(f->store, &(Diag){0}) ? filed : (Filed){0};
}

int64_t record_failure_in(Store *store, CampaignRow *campaign, Checker *checker, const Case *c,
                          const Failure *failure) {
  Arena arena = {0};
  Recorder r = {checker, c, &arena, filer_commit, .context = &(Filer){store, campaign}};
  recorder_start(&r, failure);
  Filed filed = recorder_file_raw(&r);
  if (filed.finding) {
    recorder_blame(&r);
    filed = recorder_file_blamed(&r);
  }
  if (filed.finding && !filed.settled)
    filed = recorder_reduce_and_file(&r, &(ReduceLimits){.seconds = REDUCE_SECONDS});
  arena_destroy(&arena);
  return filed.finding;
}

int64_t record_failure(const char *database, CampaignRow *campaign, Checker *checker, const Case *c,
                       const Failure *failure, Diag *diag) {
  Store store;
  if (!store_open(&store, database, STORE_CREATE, diag))
    return 0;
  int64_t finding = record_failure_in(&store, campaign, checker, c, failure);
  return store_close(&store, diag) ? finding : 0;
}
