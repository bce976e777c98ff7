// The bugs that a campaign has blamed so far, in memory that its workers share. With them a worker
// tells, at almost no cost, whether a failure can be one of those. One that cannot is always
// triaged, so a frequent bug hides no rare one; of the rest only a sample is, within a time budget.
#ifndef CAMPAIGN_SEEN_BUGS_H
#define CAMPAIGN_SEEN_BUGS_H

#include "harness/check/check.h"
#include "harness/store/findings.h"

#include <stdatomic.h>

enum { MAX_SEEN_BUGS = 1024 };

// What ties a failure to a bug, beyond looking the same before blame; the strongest first.
typedef enum Tie { TIE_REWRITE_FIRED, TIE_PASS_IN_PIPELINE, TIE_LOOKS_ONLY } Tie;

typedef struct SeenBug {
  atomic_bool ready;
  uint64_t raw_fingerprint, fingerprint; // before and after blame
  char culprit[sizeof((Failure *)0)->culprit];
  bool is_upstream;  // it is on the list of known upstream bugs
  int pass, rewrite; // indices in the registry and in the pass, or -1
  _Atomic Tie tie;   // the strongest that has held for all its blamed hits
  _Atomic uint64_t unsaved_hits, samples;
  _Atomic uint64_t microseconds[TRIAGE_REDUCED + 1]; // spent on taking hits to each stage
  _Atomic uint64_t costly_hits, lost_microseconds;   // those that hung or ended the compiler
  // Where blame names no rewrite: the ops that the pass changed in its reduced cases.
  atomic_bool has_changed_ops, changed_ops[OP_KIND_COUNT];
  _Atomic uint32_t strangers;
} SeenBug;

typedef struct SeenBugs {
  _Atomic uint32_t count;
  SeenBug at[MAX_SEEN_BUGS];
} SeenBugs;

// What a worker knows of the test that failed.
typedef struct Clues {
  const char *passes;
  const Stats *stats; // after the test; NULL if its rewrites cannot be told from those of others
  uint32_t bug_count; // when the test began
  uint64_t fired_before[MAX_SEEN_BUGS];
} Clues;

static inline uint32_t seen_bugs_count(const SeenBugs *seen) {
  return (uint32_t)min_u64(seen->count, MAX_SEEN_BUGS);
}

// Call before each test.
void clues_start(Clues *clues, const SeenBugs *seen, const Stats *stats);
// The bug that can explain the failure, or NULL.
SeenBug *seen_bugs_match(SeenBugs *seen, const Failure *raw, const Clues *clues, Arena *arena);
// A bug that many passes share has an entry for each, so that it explains no failure of another.
SeenBug *seen_bugs_find(SeenBugs *seen, const Failure *raw, const Failure *blamed);
// Learns from a blamed failure. NULL if the table is full.
SeenBug *seen_bugs_learn(SeenBugs *seen, const Registry *registry, const Failure *raw,
                         const Failure *blamed, const Clues *clues, Arena *arena);

// Learns from one of its hits that has been reduced.
void seen_bug_learn_change(SeenBug *bug, const Failure *reduced);
// Whether a failing program has none of the ops that the bug changes, and so holds another. It says
// so only a few times, since an earlier pass may have made such an op.
bool seen_bug_meets_stranger(SeenBug *bug, const Module *m);

// The pipeline without any run of one pass, or NULL if it has none.
const char *pipeline_without(Arena *arena, const char *passes, const char *name);

#endif
