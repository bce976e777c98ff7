#include "harness/gate/gate.h"

#include "harness/campaign/replay.h"
#include "harness/store/printable.h"
#include "harness/triage/upstream.h"
#include "src/support/clock.h"

#include <inttypes.h>
#include <stdlib.h>

const char *gate_verdict_name(GateVerdict verdict) {
  static const char *const names[GATE_VERDICT_COUNT] = {
      [GATE_NEW] = "new",      [GATE_REGRESSED] = "regressed", [GATE_KNOWN] = "known",
      [GATE_OPEN] = "open",    [GATE_SKIPPED] = "skipped",     [GATE_FIXED] = "fixed",
      [GATE_PASSED] = "passed"};
  return names[verdict];
}

static json_t *as_finding(Arena *arena, const Failure *failure, uint64_t as_blamed) {
  return json_pack(
      "{ss ss ss ss ss ss? si si si si ss ss ss}", "kind", failure_kind_name(failure->kind), "pass",
      printable(arena, failure->culprit), "rewrite", printable(arena, failure->rewrite),
      "signature", printable(arena, failure->signature), "change",
      printable(arena, failure->change), "known", *failure->known ? failure->known : NULL, "ours",
      failure->ours, "runs", (int)failure->rate.runs, "failed_runs", (int)failure->rate.failures,
      "flaky", failure->rate.runs != 0, "detail", printable(arena, failure->detail), "fingerprint",
      arena_printf(arena, "%016" PRIx64, identity_fingerprint(failure)), "former_fingerprints",
      arena_printf(arena, "%016" PRIx64 " %016" PRIx64, identity_former_fingerprint(failure),
                   as_blamed));
}

static const char note_on_baseline[] = "it fails with the baseline too";

static bool fails_on_baseline(const Gate *gate, const Case *c) {
  return gate->baseline && baseline_fails(gate->baseline, gate->checker, c);
}

static void run_case(Gate *gate, const Case *c, GateItem *item) {
  Arena scratch = {0};
  Stats *stats = gate->checker->stats = ARENA_ZEROED(&scratch, Stats, 1);
  Failure failure;
  bool fails = check_isolated(gate->checker, c, gate->arena, &failure, NULL);
  gate->checker->stats = NULL;
  // A case that fails is evidence, however few of its inputs were compared.
  stats_add(fails ? gate->replayed : gate->regressions, stats);
  Verdict verdict = verdict_of_case(stats);
  arena_destroy(&scratch);
  if (fails) {
    triage_blame(gate->checker, c, &failure);
    // Scheme 1 knew a regression case by its blame alone.
    uint64_t as_blamed = identity_former_fingerprint(&failure);
    Failure identified = failure;
    triage_identify_users_case(gate->checker, c, gate->arena, &identified);
    memcpy(identified.detail, failure.detail, sizeof failure.detail); // of the case as it stands
    item->finding = as_finding(gate->arena, &identified, as_blamed);
    item->note = known_note(&gate->known, gate->arena, item->finding);
    item->verdict = item->note ? GATE_KNOWN : GATE_REGRESSED;
    if (!item->note && fails_on_baseline(gate, c)) {
      item->verdict = GATE_OPEN;
      item->note = note_on_baseline;
    }
  } else if (verdict.status == EXIT_UNDECIDED) {
    item->verdict = GATE_SKIPPED;
    item->note = arena_printf(gate->arena, "%s", verdict.reason);
    item->is_undecided = true;
  }
}

void gate_replay_case(Gate *gate, const char *path, const Case *c) {
  GateItem item = {c ? GATE_PASSED : GATE_SKIPPED, .path = printable(gate->arena, path)};
  if (c)
    run_case(gate, c, &item);
  else
    item.note = "it is a case for another target";
  VEC_PUSH(gate->arena, &gate->items, item);
}

void gate_miss_case(Gate *gate, const char *path, const char *why) {
  VEC_PUSH(gate->arena, &gate->items,
           (GateItem){GATE_SKIPPED, printable(gate->arena, path),
                      .note = printable(gate->arena, why), .is_undecided = true});
}

// Replaying changes the table, so the ids are read first, and each finding when its turn comes.
typedef void FindingStep(Gate *gate, Arena *arena, json_t *finding);

static void with_finding(Gate *gate, Arena *arena, int64_t id, FindingStep *step) {
  json_t *finding =
      store_row(gate->filer.store, FINDING_DETAILS "WHERE f.id = ?", SQL_VALUES(SQL_I(id)));
  if (finding)
    step(gate, arena, finding);
  json_decref(finding);
}

// `which` is SQL that follows the condition on the target.
static void for_findings(Gate *gate, const char *which, FindingStep *step) {
  json_t *ids =
      store_rows(gate->filer.store,
                 arena_printf(gate->arena, "SELECT id FROM findings WHERE target = ? %s", which),
                 SQL_VALUES(SQL_T(gate->checker->target->class->name)));
  Arena arena = {0};
  for (size_t i = 0; i < json_array_size(ids); i++) {
    arena_reset(&arena);
    with_finding(gate, &arena, row_int(json_array_get(ids, i), "id"), step);
  }
  arena_destroy(&arena);
  json_decref(ids);
}

// Whoever accepted a wrong result has not accepted a crash.
static bool has_new_symptom(const json_t *finding, const Failure *failure) {
  return failure->kind != failure_kind_named(row_text(finding, "kind")) &&
         !strcmp(row_text(finding, "triage"), "reduced") &&
         identity_fingerprint(failure) != strtoull(row_text(finding, "fingerprint"), NULL, 16);
}

static void file_anew(Gate *gate, Arena *arena, const Replay *replay) {
  Recorder r = {gate->checker, &replay->c, arena, filer_commit, .context = &gate->filer};
  recorder_start(&r, &replay->failure);
  recorder_file_blamed(&r);
}

static void replay_one(Gate *gate, Arena *arena, json_t *finding) {
  uint64_t id = (uint64_t)row_int(finding, "id");
  *map_slot(gate->arena, &gate->was_fixed, id) = !strcmp(row_text(finding, "status"), "fixed");
  Diag why;
  Replay replay;
  gate->checker->stats = gate->replayed;
  bool ran = replay_finding(gate->filer.store, gate->checker, arena, finding, &replay, &why);
  gate->checker->stats = NULL;
  if (!ran || replay.verdict.status == EXIT_UNDECIDED)
    *map_slot(gate->arena, &gate->skip_reasons, id) = (uintptr_t)printable(
        gate->arena, arena_printf(gate->arena, "%s", ran ? replay.verdict.reason : why.message));
  else if (replay.fails && !replay.is_fatal && fails_on_baseline(gate, &replay.c))
    *map_slot(gate->arena, &gate->fails_on_baseline, id) = true;
  else if (replay.fails && has_new_symptom(finding, &replay.failure))
    file_anew(gate, arena, &replay);
}

void gate_replay_findings(Gate *gate) {
  for_findings(gate, "ORDER BY id", replay_one);
}

static bool is_upstream_bug(const Gate *gate, const json_t *finding) {
  return upstream_has_bug(gate->checker->target, row_text(finding, "known"));
}

// What a gate found first stays new until it is fixed or marked known, so that running a failed
// job again does not make it pass.
static bool was_found_by_a_gate(const Gate *gate, uint64_t id) {
  return store_run(gate->filer.store,
                   "SELECT engine = 'gate' FROM hits JOIN campaigns ON id = campaign "
                   "WHERE finding = ? ORDER BY started LIMIT 1",
                   SQL_VALUES(SQL_I(id)));
}

static GateItem judge(Gate *gate, Arena *arena, json_t *finding) {
  uint64_t id = (uint64_t)row_int(finding, "id");
  const char *status = row_text(finding, "status");
  bool was_hit =
      store_run(gate->filer.store, "SELECT count FROM hits WHERE finding = ? AND campaign = ?",
                SQL_VALUES(SQL_I(id), SQL_I(gate->filer.campaign->id)));
  const char *skip_reason = (const char *)(uintptr_t)map_get(&gate->skip_reasons, id);
  GateItem item = {.finding = finding, .note = known_note(&gate->known, arena, finding)};
  if (skip_reason && !was_hit) {
    item.verdict = GATE_SKIPPED;
    item.is_undecided = !item.note && !is_upstream_bug(gate, finding);
    item.note = skip_reason;
  } else if (!strcmp(status, "fixed") && !was_hit) {
    item.verdict = GATE_FIXED;
  } else if (item.note && !map_get(&gate->was_fixed, id)) { // a stale entry hides no comeback
    item.verdict = GATE_KNOWN;
  } else if (is_upstream_bug(gate, finding) && strcmp(status, "regressed") != 0) {
    item.verdict = GATE_KNOWN;
    item.note = "it is on the list of known upstream bugs";
  } else if (map_get(&gate->fails_on_baseline, id) && !was_hit) {
    item.verdict = GATE_OPEN;
    item.note = note_on_baseline;
  } else if (!strcmp(status, "regressed")) {
    item.verdict = GATE_REGRESSED;
  } else {
    item.verdict = gate->strict || was_found_by_a_gate(gate, id) ? GATE_NEW : GATE_OPEN;
  }
  return item;
}

static bool fails_again(Gate *gate, Arena *arena, const json_t *finding, Replay *replay) {
  bool breaks_triage =
      row_int(finding, "ours") && !strcmp(row_text(finding, "pass"), CULPRIT_TRIAGE);
  return clock_wall_seconds() < gate->deadline && !breaks_triage &&
         replay_finding(gate->filer.store, gate->checker, arena, finding, replay, &(Diag){0}) &&
         replay->fails && !replay->is_fatal;
}

// For a reduced finding. If that fails the gate, more triage cannot change the verdict.
static void hurry_if_failed(Gate *gate, Arena *arena, json_t *finding) {
  if (gate_verdict_fails(judge(gate, arena, finding).verdict))
    gate->deadline = gate->early_deadline;
}

static void blame_one(Gate *gate, Arena *arena, json_t *finding) {
  Replay replay;
  if (fails_again(gate, arena, finding, &replay))
    replay_file_blamed(&gate->filer, gate->checker, arena, finding, &replay, &(Recorder){0});
}

static void reduce_one(Gate *gate, Arena *arena, json_t *finding) {
  Replay replay;
  if (upstream_is_certain(gate->checker->target, row_text(finding, "known"),
                          failure_kind_named(row_text(finding, "kind")),
                          row_text(finding, "signature"), row_text(finding, "rewrite")))
    return;
  double seconds = gate->deadline - clock_wall_seconds();
  if (!fails_again(gate, arena, finding, &replay))
    return;
  gate->checker->baseline = fails_on_baseline(gate, &replay.c) ? NULL : gate->baseline;
  int64_t id = replay_reduce(&gate->filer, gate->checker, arena, finding, &replay, seconds / 2);
  gate->checker->baseline = NULL;
  with_finding(gate, arena, id, hurry_if_failed);
}

// Lack of time must neither fail the gate for a known bug, nor pass it for a bug that only looks
// known. So what would fail it comes first, and it waits longer while the verdict is open.
void gate_finish_triage(Gate *gate, double seconds) {
  enum { PATIENCE = 4 };
  gate->early_deadline = clock_wall_seconds() + seconds;
  gate->deadline = gate->early_deadline + (PATIENCE - 1) * seconds;
  for_findings(gate, "AND " FINDING_IS_REDUCED, hurry_if_failed);
  for_findings(gate, "AND triage = 'raw' AND status != 'fixed' ORDER BY id", blame_one);
  for_findings(gate,
               "AND NOT " FINDING_IS_REDUCED " AND status != 'fixed' "
               "ORDER BY known IS NOT NULL, kind != 'wrong-result', id",
               reduce_one);
}

static void judge_one(Gate *gate, Arena *arena, json_t *finding) {
  VEC_PUSH(gate->arena, &gate->items, judge(gate, arena, json_incref(finding)));
  json_object_del(finding, *row_text(finding, "reduced") ? "original" : "reduced");
}

void gate_judge_findings(Gate *gate) {
  for_findings(gate, "ORDER BY id", judge_one);
}

uint32_t gate_count(const Gate *gate, GateVerdict verdict) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < gate->items.count; i++)
    count += gate->items.at[i].verdict == verdict;
  return count;
}

static Verdict evidence_of(const Gate *gate) {
  const GateItem *first = NULL;
  uint32_t undecided = 0;
  for (uint32_t i = gate->items.count; i-- > 0;) {
    undecided += gate->items.at[i].is_undecided;
    first = gate->items.at[i].is_undecided ? &gate->items.at[i] : first;
  }
  if (first)
    return verdict_undecided(
        "%s%s could not be run or judged: %s", gate_item_name(gate->arena, first),
        undecided > 1 ? arena_printf(gate->arena, " and %u more", undecided - 1) : "", first->note);
  bool has_other_tests = gate->campaign || gate_count(gate, GATE_SKIPPED) < gate->items.count;
  return gate->regressions->programs || !has_other_tests
             ? verdict_join(gate->evidence, verdict_of_cases(gate->regressions))
             : gate->evidence;
}

Verdict gate_verdict(const Gate *gate) {
  return verdict_with_findings(evidence_of(gate),
                               gate_count(gate, GATE_NEW) + gate_count(gate, GATE_REGRESSED));
}

const char *gate_item_name(Arena *arena, const GateItem *item) {
  return item->path ? item->path
                    : arena_printf(arena, "finding %lld", row_int(item->finding, "id"));
}

void gate_destroy(Gate *gate) {
  for (uint32_t i = 0; i < gate->items.count; i++)
    json_decref(gate->items.at[i].finding);
  json_decref(gate->campaign);
}
