#include "harness/store/findings.h"

#include "harness/check/sandbox.h"
#include "harness/store/printable.h"
#include "harness/triage/triage.h"

#include <inttypes.h>

typedef struct Filing {
  Store *store;
  const CampaignRow *campaign;
  const Hit *hit;
} Filing;

static SqlValue fingerprint_value(Store *store, uint64_t fingerprint) {
  return SQL_T(arena_printf(&store->scratch, "%016" PRIx64, fingerprint));
}

static SqlValue tool_text(Store *store, const char *text) {
  return SQL_T(printable(&store->scratch, text));
}

static int64_t run_on_fingerprint(const Filing *f, const char *sql, uint64_t fingerprint,
                                  int64_t finding) {
  return store_run(f->store, sql,
                   SQL_VALUES(fingerprint_value(f->store, fingerprint),
                              SQL_T(f->campaign->target->class->name), SQL_I(finding)));
}

// The finding that a blamed failure probably is. It is never a fixed one: only the reduced case can
// tell whether that has come back.
static int64_t find_blamed(const Filing *f, uint64_t fingerprint) {
  return run_on_fingerprint(
      f,
      "SELECT coalesce((SELECT min(id) FROM findings WHERE fingerprint = ?1 AND target = ?2"
      "    AND triage != 'raw' AND status != 'fixed'),"
      "  (SELECT id FROM aliases AS a JOIN findings ON id = finding"
      "    WHERE a.fingerprint = ?1 AND a.target = ?2 AND status != 'fixed'))",
      fingerprint, 0);
}

static bool is_reduced(const Filing *f, int64_t finding) {
  return store_run(f->store, "SELECT " FINDING_IS_REDUCED " FROM findings WHERE id = ?",
                   SQL_VALUES(SQL_I(finding)));
}

// Returns the campaign's hits of the finding.
static int64_t add_hits(const Filing *f, int64_t finding, int64_t count) {
  return store_run(f->store,
                   "INSERT INTO hits VALUES (?1, ?2, ?3)"
                   "  ON CONFLICT (finding, campaign) DO UPDATE SET count = count + ?3;"
                   "DELETE FROM hits WHERE finding = ?1 AND campaign = ?2 AND count <= 0;"
                   "UPDATE findings SET last_tested = " SQL_NOW ","
                   "  hits = (SELECT total(count) FROM hits WHERE finding = ?1) WHERE id = ?1;"
                   "UPDATE campaigns SET updates = updates + 1 WHERE id = ?2;"
                   "SELECT count FROM hits WHERE finding = ?1 AND campaign = ?2",
                   SQL_VALUES(SQL_I(finding), SQL_I(f->campaign->id), SQL_I(count)));
}

// Moves the hits of a duplicate to the finding that stays, and removes the duplicate.
static void fold(const Filing *f, int64_t duplicate, int64_t finding) {
  store_run(f->store,
            "INSERT INTO hits SELECT ?2, campaign, count FROM hits WHERE finding = ?1"
            "  ON CONFLICT (finding, campaign) DO UPDATE SET count = count + excluded.count;"
            "UPDATE aliases SET finding = ?2 WHERE finding = ?1;"
            "UPDATE OR REPLACE former_fingerprints SET finding = ?2 WHERE finding = ?1;"
            "DELETE FROM hits WHERE finding = ?1;"
            "DELETE FROM cases WHERE finding = ?1;"
            "DELETE FROM findings WHERE id = ?1",
            SQL_VALUES(SQL_I(duplicate), SQL_I(finding)));
}

void store_set_identity(Store *store, int64_t finding, const Failure *failure) {
  store_run(store,
            "INSERT OR IGNORE INTO former_fingerprints SELECT id, fingerprint FROM findings"
            "  WHERE id = ?1 AND scheme < ?2 AND triage != 'raw';"
            "UPDATE findings SET scheme = ?2, fingerprint = ?3, pass = ?4, rewrite = ?5,"
            "  signature = ?6, change = ?7, known = nullif(?8, '') WHERE id = ?1",
            SQL_VALUES(SQL_I(finding), SQL_I(IDENTITY_SCHEME),
                       fingerprint_value(store, identity_fingerprint(failure)),
                       tool_text(store, failure->culprit), tool_text(store, failure->rewrite),
                       tool_text(store, failure->signature), tool_text(store, failure->change),
                       SQL_T(failure->known)));
}

// Makes the hit the finding's case, or that of a new finding if `finding` is 0.
static int64_t write_finding(const Filing *f, int64_t finding) {
  static const char *const triage_names[] = {"raw", "blamed", "reduced"};
  Store *store = f->store;
  const Hit *s = f->hit;
  const Failure *failure = &s->failure;
  finding = store_run(
      store,
      "INSERT INTO findings VALUES (nullif(?1, 0), ?2, '', ?3, '', '', '', ?4, ?5, 'open', 0, ?6,"
      "  " SQL_NOW ", " SQL_NOW ", ?7, ?8, ?9, '', NULL) ON CONFLICT (id) DO UPDATE SET"
      "  kind = ?3, ours = ?4, triage = ?5, ops = ?6, runs = ?7, failed_runs = ?8,"
      "  scheme = iif(triage = 'raw', ?9, scheme);"
      "SELECT coalesce(nullif(?1, 0), last_insert_rowid())",
      SQL_VALUES(SQL_I(finding), SQL_T(f->campaign->target->class->name),
                 SQL_T(failure_kind_name(failure->kind)), SQL_I(failure->ours),
                 SQL_T(triage_names[s->triage]), SQL_I(s->ops), SQL_I(failure->rate.runs),
                 SQL_I(failure->rate.failures), SQL_I(IDENTITY_SCHEME)));
  store_set_identity(store, finding, failure);
  store_run(store, "REPLACE INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_I(finding), SQL_I(f->campaign->id), SQL_T(s->texts[HIT_SEED]),
                       SQL_I(s->original_ops),
                       s->triage == TRIAGE_REDUCED ? SQL_I(s->reproduced) : SQL_T(NULL),
                       tool_text(store, failure->detail), SQL_T(s->texts[HIT_INPUT]),
                       tool_text(store, s->texts[HIT_EXPECTED]),
                       tool_text(store, s->texts[HIT_ACTUAL]), tool_text(store, s->texts[HIT_NOTE]),
                       SQL_T(s->texts[HIT_REDUCED]), tool_text(store, s->texts[HIT_UNTRANSFORMED]),
                       tool_text(store, s->texts[HIT_TRANSFORMED]), SQL_T(s->texts[HIT_ORIGINAL])));
  return finding;
}

static void note_former_fingerprint(const Filing *f, int64_t finding) {
  run_on_fingerprint(f, "INSERT OR IGNORE INTO former_fingerprints VALUES (?3, ?1)",
                     identity_former_fingerprint(&f->hit->failure), finding);
}

static Filed file_raw(const Filing *f) {
  int64_t finding = write_finding(f, 0);
  add_hits(f, finding, 1);
  return (Filed){.finding = finding};
}

static Filed file_blamed(const Filing *f) {
  int64_t raw = store_run(f->store, "SELECT id FROM findings WHERE id = ? AND triage = 'raw'",
                          SQL_VALUES(SQL_I(f->hit->raw_finding)));
  int64_t finding = find_blamed(f, identity_fingerprint(&f->hit->failure));
  bool is_new = !finding;
  if (is_new)
    finding = write_finding(f, raw);
  else if (raw)
    fold(f, raw, finding);
  // Reduction may lead on to a plainer symptom, for which scheme 1 had another fingerprint.
  if (f->campaign->target->class->traces_passes)
    note_former_fingerprint(f, finding);
  // The first hit of a campaign takes up a reduction that an earlier campaign left undone.
  bool is_first = add_hits(f, finding, !raw) <= 1 || is_new;
  bool settled = is_reduced(f, finding);
  return (Filed){finding, .needs_reducing = is_first && !settled, .settled = settled};
}

// A case that fails again beats one that did not, one that always fails beats a flaky one, and then
// the smaller wins. The case of a fixed finding is stale.
static bool improves_on(const Filing *f, int64_t finding) {
  const Hit *s = f->hit;
  return store_run(f->store,
                   "SELECT status = 'fixed' OR (-?2, ?5 > 0, ?3, length(?4)) <"
                   "  (-reproduced, runs > 0, ops, length(reduced))"
                   "FROM findings JOIN cases ON finding = id WHERE id = ?1",
                   SQL_VALUES(SQL_I(finding), SQL_I(s->reproduced), SQL_I(s->ops),
                              SQL_T(s->texts[HIT_REDUCED]), SQL_I(s->failure.rate.runs)));
}

// The reduced finding that the hit is, or 0. One of an earlier scheme takes the hit's identity.
static int64_t find_reduced(const Filing *f) {
#define REDUCED_FINDING                                                                            \
  "SELECT id FROM findings WHERE fingerprint = ?1 AND target = ?2 AND triage = 'reduced'"
  const Failure *failure = &f->hit->failure;
  int64_t finding = run_on_fingerprint(f, REDUCED_FINDING, identity_fingerprint(failure), 0);
  if (finding)
    return finding;
  finding = run_on_fingerprint(f, REDUCED_FINDING " AND scheme = 1",
                               identity_former_fingerprint(failure), 0);
  if (finding)
    store_set_identity(f->store, finding, failure);
  return finding;
}

// Keeps both the hit's reduced case and the finding's, if they differ.
static void keep_variants(const Filing *f, int64_t finding) {
  store_run(
      f->store,
      "INSERT OR IGNORE INTO variants SELECT finding, reduced FROM cases"
      "  WHERE finding = ?1 AND reduced != ?2 AND reproduced"
      "  UNION SELECT finding, ?2 FROM cases WHERE finding = ?1 AND reduced != ?2 AND ?3",
      SQL_VALUES(SQL_I(finding), SQL_T(f->hit->texts[HIT_REDUCED]), SQL_I(f->hit->reproduced)));
}

json_t *store_variants(Store *store, int64_t finding, int64_t most) {
  json_t *rows = store_rows(store,
                            "SELECT v.reduced FROM variants AS v JOIN cases AS c USING (finding)"
                            "  WHERE finding = ? AND v.reduced IS NOT c.reduced"
                            "  ORDER BY length(v.reduced) LIMIT ?",
                            SQL_VALUES(SQL_I(finding), SQL_I(most)));
  for (size_t i = 0; i < json_array_size(rows); i++)
    json_array_set(rows, i, json_object_get(json_array_get(rows, i), "reduced"));
  return rows;
}

static bool is_cut_short(const Hit *hit) {
  return hit->texts[HIT_NOTE] && strstr(hit->texts[HIT_NOTE], NOTE_CUT_SHORT);
}

static Filed file_reduced(const Filing *f) {
  const Hit *s = f->hit;
  uint64_t identity = identity_fingerprint(&s->failure);
  int64_t counted_under = find_blamed(f, s->blamed_fingerprint);
  // A row that is only blamed waits for this reduction; a reduced one has merely had a sample
  // taken.
  int64_t waiting = is_reduced(f, counted_under) ? 0 : counted_under;
  // A sample that was cut short has shown no more than the hits that were never reduced.
  if (counted_under && !waiting && is_cut_short(s) && identity == s->blamed_fingerprint &&
      !find_reduced(f)) {
    keep_variants(f, counted_under);
    return (Filed){counted_under, .settled = true};
  }
  int64_t finding = find_reduced(f);
  keep_variants(f, finding);
  if (!finding || (finding == waiting && !is_cut_short(s)))
    finding = write_finding(f, waiting);
  else if (improves_on(f, finding))
    write_finding(f, finding);
  if (identity_former_fingerprint(&s->failure) != identity)
    note_former_fingerprint(f, finding);

  bool hit_moves = !waiting && counted_under != finding;
  if (waiting && waiting != finding)
    fold(f, waiting, finding);
  else if (hit_moves && counted_under)
    add_hits(f, counted_under, -1);
  // A known bug may have been counted under its name, with no reduction, while this hit waited.
  int64_t twin = run_on_fingerprint(
      f, "SELECT id FROM findings WHERE fingerprint = ?1 AND target = ?2 AND triage = 'blamed'",
      identity, 0);
  if (twin)
    fold(f, twin, finding);
  add_hits(f, finding, hit_moves);
  store_set_failing(f->store, finding, true);
  if (waiting && s->blamed_fingerprint != identity)
    run_on_fingerprint(f, "REPLACE INTO aliases VALUES (?1, ?2, ?3)", s->blamed_fingerprint,
                       finding);
  return (Filed){finding, .settled = true};
}

Filed store_file(Store *store, const CampaignRow *campaign, const Hit *hit) {
  Filing filing = {store, campaign, hit};
  ArenaMark mark = arena_mark(&store->scratch);
  Filed filed = hit->triage == TRIAGE_RAW      ? file_raw(&filing)
                : hit->triage == TRIAGE_BLAMED ? file_blamed(&filing)
                                               : file_reduced(&filing);
  arena_release(&store->scratch, mark);
  return filed;
}

void store_add_hits(Store *store, const CampaignRow *campaign, uint64_t fingerprint,
                    uint64_t count) {
  Filing filing = {store, campaign, NULL};
  ArenaMark mark = arena_mark(&store->scratch);
  int64_t finding = find_blamed(&filing, fingerprint);
  if (!finding)
    finding = run_on_fingerprint(
        &filing, "SELECT max(id) FROM findings WHERE fingerprint = ?1 AND target = ?2", fingerprint,
        0);
  if (finding)
    add_hits(&filing, finding, (int64_t)count);
  arena_release(&store->scratch, mark);
}

void store_set_failing(Store *store, int64_t finding, bool failing) {
  store_run(store,
            "UPDATE findings SET last_tested = " SQL_NOW ", status = CASE WHEN NOT ?2 THEN 'fixed'"
            "  WHEN status = 'fixed' THEN 'regressed' ELSE status END WHERE id = ?1",
            SQL_VALUES(SQL_I(finding), SQL_I(failing)));
}

void store_set_rate(Store *store, int64_t finding, Rate rate) {
  store_run(store, "UPDATE findings SET runs = ?2, failed_runs = ?3 WHERE id = ?1",
            SQL_VALUES(SQL_I(finding), SQL_I(rate.runs), SQL_I(rate.failures)));
}

// A database may hold any numbers, and these decide how long a replay takes.
Rate finding_rate(const json_t *finding) {
  enum { MOST_RUNS = 10000 };
  uint64_t runs = min_u64((uint64_t)row_int(finding, "runs"), MOST_RUNS);
  return (Rate){(uint32_t)min_u64((uint64_t)row_int(finding, "failed_runs"), runs), (uint32_t)runs};
}

json_t *store_finding_named(Store *store, const char *id, Diag *diag) {
  json_t *finding = store_row(store, FINDING_DETAILS "WHERE f.id = ?", SQL_VALUES(SQL_T(id)));
  if (store_ok(store, diag) && !finding)
    diag_fail(diag, "%s has no finding '%s'; `passfuzz findings` lists the ids", store->path, id);
  return finding;
}

const char *finding_case_text(const json_t *finding) {
  const char *reduced = row_text(finding, "reduced");
  return *reduced ? reduced : row_text(finding, "original");
}

bool finding_parse_case(Target *target, Arena *arena, const char *text, Case *c, Diag *diag) {
  if (!*text)
    return diag_fail(diag, "it has no case, since the generator itself failed; its seed is all "
                           "that is left");
  Arena scratch = {0};
  bool parsed = case_parse(arena, &scratch, &(Source){"its case", text, strlen(text)}, c, diag);
  arena_destroy(&scratch);
  if (!parsed || !target_read_source(target, arena, c, diag))
    return false;
  if (c->passes && !(c->passes = target_pipeline(target, arena, c->passes, diag)))
    return false;
  return target_accepts(target, c, diag);
}

uint32_t finding_input_index(Arena *arena, const json_t *finding, const Case *c) {
  const char *input = json_string_value(json_object_get(finding, "input"));
  for (Failure at = {0}; input && at.input < c->inputs.count; at.input++)
    if (strcmp(failing_input_string(arena, c, &at), input) == 0)
      return at.input;
  return NO_INPUT;
}
