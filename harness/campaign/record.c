#include "harness/campaign/record.h"

static const char *failing_input_text(Arena *arena, const Case *c, const Failure *failure) {
  if (!c || failure->input >= c->inputs.count)
    return NULL;
  Input input = c->inputs.at[failure->input];
  input.expected = NULL;
  return input_string(arena, &input);
}

void recording_start(Recording *r, const Failure *failure) {
  uint32_t ops = r->c ? module_size(r->c->module) : 0;
  r->sighting = (Sighting){.failure = *failure, .original_ops = ops, .ops = ops};
  r->sighting.texts[SIGHTING_ORIGINAL] = r->c ? case_string(r->arena, r->c) : "";
}

static Receipt file_as(Recording *r, Triage triage, const Case *c) {
  r->sighting.triage = triage;
  r->sighting.texts[SIGHTING_INPUT] = failing_input_text(r->arena, c, &r->sighting.failure);
  return r->file(r->context, &r->sighting);
}

Receipt recording_file_raw(Recording *r) {
  Receipt receipt = file_as(r, TRIAGE_RAW, r->c);
  r->sighting.raw_finding = receipt.finding;
  return receipt;
}

uint64_t recording_blame(Recording *r) {
  triage_blame(r->checker, r->c, &r->sighting.failure);
  return failure_fingerprint(&r->sighting.failure);
}

Receipt recording_file_blamed(Recording *r) {
  return file_as(r, TRIAGE_BLAMED, r->c);
}

// Another compiler's output can be compared only with its own text of the same program.
static const char *untransformed_text(Recording *r, const Finding *finding) {
  if (!r->checker->target->class->language || !finding->evidence.after)
    return NULL;
  if (finding->evidence.before)
    return finding->evidence.before;
  Case plain = finding->reduced;
  plain.passes = "";
  Failure failure;
  Evidence evidence;
  check_isolated(r->checker, &plain, r->arena, &failure, &evidence);
  return evidence.after;
}

Receipt recording_reduce_and_file(Recording *r, const ReduceLimits *limits) {
  Sighting *s = &r->sighting;
  Finding finding;
  triage_reduce(r->checker, r->c, &s->failure, limits, r->arena, &finding);
  s->blamed_fingerprint = failure_fingerprint(&s->failure);
  s->failure = finding.failure;
  s->ops = finding.ops;
  s->reproduced = finding.reproduced;
  s->texts[SIGHTING_REDUCED] = case_string(r->arena, &finding.reduced);
  s->texts[SIGHTING_UNTRANSFORMED] = untransformed_text(r, &finding);
  s->texts[SIGHTING_TRANSFORMED] = finding.evidence.after;
  s->texts[SIGHTING_EXPECTED] = finding.evidence.expected;
  s->texts[SIGHTING_ACTUAL] = finding.evidence.actual;
  s->texts[SIGHTING_NOTE] = finding.evidence.note;
  return file_as(r, TRIAGE_REDUCED, &finding.reduced);
}

Receipt filer_commit(void *filer, const Sighting *sighting) {
  const Filer *f = filer;
  store_begin(f->store);
  store_add_campaign(f->store, f->campaign);
  Receipt receipt = store_file(f->store, f->campaign, sighting);
  return store_commit(f->store, &(Diag){0}) ? receipt : (Receipt){0};
}

int64_t record_failure(const char *database, CampaignRow *campaign, Checker *checker, const Case *c,
                       const Failure *failure, Diag *diag) {
  Store store;
  if (!store_open(&store, database, STORE_CREATE, diag))
    return 0;
  Arena arena = {0};
  Recording r = {checker, c, &arena, filer_commit, .context = &(Filer){&store, campaign}};
  recording_start(&r, failure);
  Receipt receipt = recording_file_raw(&r);
  if (receipt.finding) {
    recording_blame(&r);
    receipt = recording_file_blamed(&r);
  }
  if (receipt.finding && !receipt.settled)
    receipt = recording_reduce_and_file(&r, &(ReduceLimits){.seconds = REDUCE_SECONDS});
  arena_destroy(&arena);
  return store_close(&store, diag) ? receipt.finding : 0;
}
