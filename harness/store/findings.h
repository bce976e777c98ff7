// Filing failures as findings, and folding duplicates. The caller holds the transaction.
//
// A failure is filed up to three times, so that whatever interrupts its triage loses nothing: as it
// was seen, once it is blamed, and once it is reduced. The fingerprint after reduction is the
// finding's identity. The one after blame is kept as an alias, to spare duplicates the reduction.
#ifndef STORE_FINDINGS_H
#define STORE_FINDINGS_H

#include "harness/store/campaigns.h"

typedef enum TriageStage { TRIAGE_RAW, TRIAGE_BLAMED, TRIAGE_REDUCED } TriageStage;

typedef enum HitText {
  HIT_SEED,
  HIT_ORIGINAL, // the only one that is never NULL; "" if the generator itself failed
  HIT_REDUCED,
  HIT_UNTRANSFORMED, // in the language of the next, if that is not ours
  HIT_TRANSFORMED,
  HIT_INPUT,
  HIT_EXPECTED,
  HIT_ACTUAL,
  HIT_NOTE,
  HIT_TEXT_COUNT
} HitText;

// One failing case, at some stage of its triage.
typedef struct Hit {
  TriageStage triage;
  Failure failure;
  int64_t raw_finding;         // for TRIAGE_BLAMED: where it was filed raw, or 0
  uint64_t blamed_fingerprint; // for TRIAGE_REDUCED
  uint32_t original_ops, ops;
  bool reproduced;
  const char *texts[HIT_TEXT_COUNT];
} Hit;

typedef struct Filed {
  int64_t finding;     // 0 if it could not be filed
  bool needs_reducing; // by the caller: no one else is at it
  bool settled;        // the finding is reduced, so its id will not change
} Filed;

Filed store_file(Store *store, const CampaignRow *campaign, const Hit *hit);
// Counts more hits of what was filed under this fingerprint.
void store_add_hits(Store *store, const CampaignRow *campaign, uint64_t fingerprint,
                    uint64_t count);
// Records the verdict of a replay: fixed, or regressed if it was fixed and fails again.
void store_set_failing(Store *store, int64_t finding, bool failing);
// Gives a finding of an earlier scheme today's identity. Its old fingerprint still names it.
void store_set_identity(Store *store, int64_t finding, const Failure *failure);
// The texts of a finding's reduced cases but for the smallest: at most `most`, the shortest first.
json_t *store_variants(Store *store, int64_t finding, int64_t most);
void store_set_rate(Store *store, int64_t finding, Rate rate);

// A condition on a row of findings. One whose reduction was cut short may yet be another bug.
#define FINDING_IS_REDUCED                                                                         \
  "(triage = 'reduced' AND NOT EXISTS (SELECT 1 FROM cases WHERE finding = id AND instr(note, "    \
  "'" NOTE_CUT_SHORT "')))"
// The columns that lists of findings show, from `findings AS f`; all but the hits.
#define FINDING_COLUMNS                                                                            \
  "f.id, f.kind, f.pass, f.rewrite, f.signature, f.ops, f.ours, f.status, f.triage, f.target,"     \
  "f.fingerprint, f.runs > 0 AS flaky, f.runs, f.failed_runs, f.scheme, f.change, f.known"
// Everything about findings; a WHERE clause may follow. The short form has the original case only
// where there is no reduced one.
#define FINDING_DETAILS FINDING_DETAILS_WITH("c.original")
#define FINDING_SHORT_DETAILS FINDING_DETAILS_WITH("iif(reduced IS NULL, original, '') AS original")
#define FINDING_DETAILS_WITH(original)                                                             \
  "SELECT " FINDING_COLUMNS ", f.hits, datetime(f.first_seen, 'unixepoch') AS first_seen,"         \
  "  c.campaign, c.seed, c.original_ops, c.reproduced, c.detail, c.input, c.expected, c.actual,"   \
  "  c.note, c.reduced, c.untransformed, c.transformed, " original                                 \
  ", m.engine, m.target_options, m.target_version,"                                                \
  "  (SELECT group_concat(fingerprint, ' ') FROM former_fingerprints WHERE finding = f.id)"        \
  "  AS former_fingerprints"                                                                       \
  "  FROM findings AS f JOIN cases AS c ON c.finding = f.id"                                       \
  "  JOIN campaigns AS m ON m.id = c.campaign "

// The details of the finding whose id a user gave, or NULL.
json_t *store_finding_named(Store *store, const char *id, Diag *diag);
// From FINDING_COLUMNS.
Rate finding_rate(const json_t *finding);
// Its smallest case.
const char *finding_case_text(const json_t *finding);
// Parses one of its cases, and checks that the target can run it.
bool finding_parse_case(Target *target, Arena *arena, const char *text, Case *c, Diag *diag);
// Which input of its smallest case it failed on, or NO_INPUT.
uint32_t finding_input_index(Arena *arena, const json_t *finding, const Case *c);

#endif
