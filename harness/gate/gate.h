// The gate: replays what is known, and judges which failures should stop a change.
#ifndef GATE_GATE_H
#define GATE_GATE_H

#include "harness/campaign/record.h"
#include "harness/check/baseline.h"
#include "harness/gate/known.h"
#include "src/support/map.h"

// Those that fail the gate come first, then those that it lets pass.
typedef enum GateVerdict {
  GATE_NEW,
  GATE_REGRESSED,
  GATE_KNOWN,   // it fails, and the known-findings file or the list of upstream bugs has it
  GATE_OPEN,    // it fails, as it did before any gate saw it, or with the baseline too
  GATE_SKIPPED, // it could not be run
  GATE_FIXED,
  GATE_PASSED,
  GATE_VERDICT_COUNT
} GateVerdict;

const char *gate_verdict_name(GateVerdict verdict);
static inline bool gate_verdict_fails(GateVerdict verdict) {
  return verdict <= GATE_REGRESSED;
}

// A finding or a regression case, with its verdict.
typedef struct GateItem {
  GateVerdict verdict;
  const char *path;  // NULL for a finding
  json_t *finding;   // as FINDING_DETAILS gives it; for a case, NULL unless it fails
  const char *note;  // from the known-findings file, or why it was skipped; may be NULL
  bool is_undecided; // it is skipped, and the gate cannot pass without it
} GateItem;

typedef struct Gate {
  Arena *arena;
  Checker *checker;
  // May be NULL. A replay records what this build does, so the checker has it only at other times.
  Baseline *baseline;
  Filer filer;
  Known known;
  bool strict; // whatever fails and is not known fails the gate
  bool accepts;
  uint32_t accepted;
  VEC(GateItem) items;
  Stats *regressions, *replayed;   // the tests of regression cases, and of stored findings
  Verdict evidence;                // of the campaign and the operands
  json_t *campaign;                // its summary; NULL if there was none
  double deadline, early_deadline; // for triage; the second holds once the gate has failed
  Map was_fixed, skip_reasons, fails_on_baseline; // by finding
} Gate;

// The steps, in order. Errors stick in the store.
void gate_replay_case(Gate *gate, const char *path, const Case *c);
// For one that should have been run, and could not.
void gate_miss_case(Gate *gate, const char *path, const char *why);
void gate_replay_findings(Gate *gate);
// Reduces what the end of a campaign left unreduced, so that it has its lasting fingerprint. It
// takes several times `seconds` if the verdict depends on that.
void gate_finish_triage(Gate *gate, double seconds);
void gate_judge_findings(Gate *gate);
void gate_destroy(Gate *gate);

const char *gate_item_name(Arena *arena, const GateItem *item);
uint32_t gate_count(const Gate *gate, GateVerdict verdict);
Verdict gate_verdict(const Gate *gate);

void gate_print_text(Text *out, const Gate *gate);
void gate_print_json(Text *out, const Gate *gate);
void gate_print_junit(Text *out, const Gate *gate);
void gate_print_markdown(Text *out, const Gate *gate);

#endif
