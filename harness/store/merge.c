// A campaign is the same in two databases if its uuid is. Its counts and hits are taken whole from
// the copy with more updates, so nothing is ever counted twice.
#include "harness/store/merge.h"

static const char merge_campaigns[] =
    "CREATE TEMP TABLE campaign_map (theirs INTEGER PRIMARY KEY, ours INTEGER, is_newer INTEGER);"
    "INSERT INTO campaign_map SELECT t.id, o.id, o.id IS NULL OR t.updates > o.updates"
    "  FROM source.campaigns AS t LEFT JOIN main.campaigns AS o USING (uuid);"
    "REPLACE INTO main.campaigns SELECT ours, uuid, engine, version, git_commit, target,"
    "  target_version, target_options, command, seed, shard, jobs, started, ending, updates,"
    "  seconds, cpu_seconds, programs, ops, inputs, inputs_judged, passes_run"
    "  FROM source.campaigns JOIN campaign_map ON theirs = id WHERE is_newer ORDER BY id;"
    "UPDATE campaign_map SET ours = (SELECT o.id FROM source.campaigns AS t"
    "  JOIN main.campaigns AS o USING (uuid) WHERE t.id = theirs);"
#define TAKE_COUNTS(table, from, columns)                                                          \
  "REPLACE INTO main." table " SELECT ours, " columns " FROM " from table                          \
  " JOIN campaign_map ON theirs = campaign WHERE is_newer;"
    // clang-format off
    TAKE_COUNTS("pass_counts", "their_", "pass, runs, changes, unseen, cleanups, beyond_cleanup, is_setting")
    TAKE_COUNTS("rewrite_counts", "source.", "pass, rewrite, count")
    TAKE_COUNTS("unjudged", "source.", "reason, count")
    TAKE_COUNTS("events", "source.", "event, count")
    TAKE_COUNTS("samples", "their_", "seconds, cpu_seconds, programs, findings, worker_bytes, blocks")
    TAKE_COUNTS("coverage", "their_", "scope, blocks, functions, counts")
    TAKE_COUNTS("weights", "their_", "choice, tries, weight");
// clang-format on

static const char merge_coverage[] =
    "INSERT OR IGNORE INTO main.landmarks SELECT NULL, kind, name, file FROM their_landmarks;"
    "REPLACE INTO main.reached SELECT ours, o.id, pass, reach, cpu_seconds FROM their_reached"
    "  JOIN campaign_map ON theirs = campaign JOIN their_landmarks AS t ON t.id = landmark"
    "  JOIN main.landmarks AS o USING (kind, name, file) WHERE is_newer;"
    "INSERT OR IGNORE INTO main.corpus SELECT NULL, ours, scope, hash, program FROM their_corpus"
    "  JOIN campaign_map ON theirs = campaign WHERE is_newer ORDER BY id;"
    "DROP VIEW their_coverage; DROP VIEW their_weights; DROP VIEW their_landmarks;"
    "DROP VIEW their_reached; DROP VIEW their_corpus; DROP VIEW their_samples";

// The same fingerprint makes the same finding. One that is only blamed also matches by alias, and
// a raw one, whose fingerprint says little, only matches its like. Between two schemes of
// identity, the fingerprint of the earlier one decides.
#define MATCH_FINDINGS                                                                             \
  "UPDATE finding_map SET ours = (SELECT coalesce("                                                \
  "  (SELECT min(o.id) FROM main.findings AS o WHERE o.fingerprint = t.fingerprint"                \
  "    AND o.target = t.target AND (o.triage = 'raw') = (t.triage = 'raw')),"                      \
  "  (SELECT min(o.id) FROM main.former_fingerprints AS e JOIN main.findings AS o"                 \
  "    ON o.id = e.finding WHERE e.fingerprint = t.fingerprint AND o.target = t.target"            \
  "    AND t.scheme < o.scheme AND t.triage != 'raw'),"                                            \
  "  (SELECT min(o.id) FROM their_former_fingerprints AS e CROSS JOIN main.findings AS o"          \
  "    USING (fingerprint) WHERE e.finding = t.id AND o.target = t.target"                         \
  "    AND o.scheme < t.scheme AND o.triage != 'raw'),"                                            \
  "  (SELECT a.finding FROM main.aliases AS a WHERE a.fingerprint = t.fingerprint"                 \
  "    AND a.target = t.target AND t.triage = 'blamed'))"                                          \
  "  FROM their_findings AS t WHERE t.id = theirs) WHERE ours IS NULL;"

static const char match_findings[] =
    "CREATE TEMP TABLE finding_map (theirs INTEGER PRIMARY KEY, ours INTEGER);"
    "INSERT INTO finding_map SELECT id, NULL FROM their_findings;" MATCH_FINDINGS
    // What has no match and no new hits was merged before, and has since been folded away.
    "DELETE FROM finding_map WHERE ours IS NULL AND NOT EXISTS (SELECT 1 FROM source.hits"
    "  JOIN campaign_map AS c ON c.theirs = campaign WHERE finding = finding_map.theirs"
    "  AND is_newer);"
    "INSERT INTO main.findings SELECT NULL, target, fingerprint, kind, pass, rewrite, signature,"
    "  t.ours, triage, status, 0, ops, first_seen, last_tested, runs, failed_runs,"
    "  scheme, change, known"
    "  FROM finding_map AS m JOIN their_findings AS t ON id = theirs WHERE m.ours IS NULL"
    "  GROUP BY fingerprint, target, triage = 'raw' ORDER BY min(id);" MATCH_FINDINGS;

static const char merge_variants[] =
    "CREATE TEMP TABLE rivals AS SELECT m.ours, oc.reduced AS our_case, tc.reduced AS their_case"
    "  FROM finding_map AS m JOIN source.cases AS tc ON tc.finding = theirs"
    "  JOIN main.cases AS oc ON oc.finding = m.ours"
    "  WHERE oc.reduced != tc.reduced AND oc.reproduced AND tc.reproduced;"
    "INSERT OR IGNORE INTO main.variants SELECT ours, our_case FROM rivals"
    "  UNION ALL SELECT ours, their_case FROM rivals"
    "  UNION ALL SELECT ours, reduced FROM their_variants JOIN finding_map ON theirs = finding;"
    "INSERT OR IGNORE INTO main.former_fingerprints SELECT ours, fingerprint"
    "  FROM their_former_fingerprints JOIN finding_map ON theirs = finding;"
    "DROP TABLE rivals";

static const char merge_cases[] =
    "CREATE TEMP TABLE better AS SELECT theirs, m.ours FROM finding_map AS m"
    "  JOIN their_findings AS t ON t.id = theirs JOIN source.cases AS tc ON tc.finding = theirs"
    "  JOIN main.findings AS o ON o.id = m.ours LEFT JOIN main.cases AS oc ON oc.finding = o.id"
    "  WHERE oc.finding IS NULL OR"
    "    (-coalesce(tc.reproduced, -1), t.runs > 0, t.ops, coalesce(length(tc.reduced), 0)) <"
    "    (-coalesce(oc.reproduced, -1), o.runs > 0, o.ops, coalesce(length(oc.reduced), 0))"
    "  GROUP BY m.ours HAVING min(t.ops - 1e9 * coalesce(tc.reproduced, -1)) NOT NULL;"
    "REPLACE INTO main.cases SELECT b.ours, c.ours, seed, original_ops, reproduced, detail, input,"
    "  expected, actual, note, reduced, untransformed, transformed, original FROM better AS b"
    "  JOIN source.cases ON finding = b.theirs JOIN campaign_map AS c ON c.theirs = campaign;"
    "UPDATE main.findings AS o SET kind = t.kind, triage = t.triage, ops = t.ops,"
    "  runs = t.runs, failed_runs = t.failed_runs"
    "  FROM better AS b JOIN their_findings AS t ON t.id = theirs WHERE o.id = b.ours;"
    "INSERT OR IGNORE INTO main.aliases SELECT fingerprint, target, ours"
    "  FROM source.aliases JOIN finding_map ON theirs = finding;";

// The later verdict stands. A failure after a fix is a regression.
static const char merge_statuses[] =
    "UPDATE main.findings AS o SET first_seen = min(o.first_seen, t.first_seen),"
    "  last_tested = max(o.last_tested, t.last_tested), status = CASE"
    "    WHEN t.last_tested = o.last_tested THEN o.status"
    "    WHEN iif(t.last_tested > o.last_tested, t.status, o.status) = 'fixed' THEN 'fixed'"
    "    WHEN t.status = 'open' AND o.status = 'open' THEN 'open' ELSE 'regressed' END"
    "  FROM (SELECT m.ours AS id, status, max(last_tested) AS last_tested, first_seen"
    "    FROM finding_map AS m JOIN their_findings ON id = theirs GROUP BY m.ours) AS t"
    "  WHERE o.id = t.id;";

static const char merge_hits[] =
    "CREATE TEMP TABLE touched (id INTEGER PRIMARY KEY);"
    "INSERT INTO touched SELECT ours FROM finding_map UNION SELECT finding FROM main.hits"
    "  WHERE campaign IN (SELECT ours FROM campaign_map WHERE is_newer);"
    "DELETE FROM main.hits WHERE campaign IN (SELECT ours FROM campaign_map WHERE is_newer);"
    "INSERT INTO main.hits SELECT f.ours, c.ours, sum(count) FROM source.hits"
    "  JOIN finding_map AS f ON f.theirs = finding JOIN campaign_map AS c ON c.theirs = campaign"
    "  WHERE is_newer GROUP BY 1, 2;"
    // What was only blamed may be a duplicate under an alias that has just arrived.
    "CREATE TEMP TABLE folded AS SELECT o.id, a.finding AS kept FROM main.aliases AS a"
    "  CROSS JOIN main.findings AS o USING (fingerprint, target)"
    "  JOIN main.findings AS k ON k.id = a.finding"
    "  WHERE o.triage = 'blamed' AND k.id != o.id AND k.status != 'fixed';"
    "INSERT INTO main.hits SELECT kept, campaign, count FROM folded JOIN main.hits ON finding = id"
    "  WHERE true ON CONFLICT (finding, campaign) DO UPDATE SET count = count + excluded.count;"
    "DELETE FROM main.hits WHERE finding IN (SELECT id FROM folded);"
    "INSERT OR IGNORE INTO touched SELECT id FROM folded UNION SELECT kept FROM folded;"
    "UPDATE main.findings SET hits = (SELECT total(count) FROM main.hits WHERE finding = id)"
    "  WHERE id IN touched;"
    // An earlier copy of a running campaign may have held a finding that it folded later.
    "DELETE FROM main.findings WHERE id IN touched AND hits = 0 AND triage != 'reduced';"
    "DELETE FROM touched WHERE EXISTS (SELECT 1 FROM main.findings AS o WHERE o.id = touched.id);"
    "DELETE FROM main.cases WHERE finding IN touched;"
    "DELETE FROM main.aliases WHERE finding IN touched;"
    "DELETE FROM main.variants WHERE finding IN touched;"
    "DELETE FROM main.former_fingerprints WHERE finding IN touched;"
    "DROP VIEW their_variants; DROP VIEW their_former_fingerprints;"
    "DROP TABLE folded; DROP VIEW their_findings; DROP VIEW their_pass_counts;"
    "DROP TABLE touched; DROP TABLE better; DROP TABLE finding_map; DROP TABLE campaign_map";

bool store_merge(Store *store, const char *path, Diag *diag) {
  store_run(store, "PRAGMA temp_store = MEMORY; ATTACH ? AS source",
            SQL_VALUES(SQL_T(store_file_name(&store->scratch, path))));
  store_view_as_upgraded(store, "source", "their_");
  // BEGIN IMMEDIATE would lock the source for writing too. This write takes our lock alone.
  store_run(store, "BEGIN; DELETE FROM main.campaigns WHERE 0", NULL);
  const char *const steps[] = {merge_campaigns, merge_coverage, match_findings, merge_variants,
                               merge_cases,     merge_statuses, merge_hits};
  for (size_t i = 0; i < COUNT_OF(steps); i++)
    store_run(store, steps[i], NULL);
  store_commit(store, diag);
  store_run(store, "DETACH source", NULL);
  return store_ok(store, diag);
}
