// The bugs that a campaign has blamed so far, in memory that its workers share. With them a worker
// tells, at almost no cost, whether a failure can be one of those. One that cannot is always
// triaged, so a frequent bug hides no rare one; of the rest only a sample is, within a time budget.
#ifndef CAMPAIGN_SUSPECTS_H
#define CAMPAIGN_SUSPECTS_H

#include "harness/check/check.h"

#include <stdatomic.h>

enum { MAX_SUSPECTS = 1024 };

// What ties a failure to a suspect, beyond looking the same before blame; the strongest first.
typedef enum Tie { TIE_REWRITE_FIRED, TIE_PASS_IN_PIPELINE, TIE_LOOKS_ONLY } Tie;

typedef enum Chore { CHORE_BLAME, CHORE_REDUCE, CHORE_COUNT } Chore;

typedef struct Suspect {
  atomic_bool ready;
  uint64_t raw_fingerprint, fingerprint; // before and after blame
  char culprit[sizeof((Failure *)0)->culprit];
  int pass, rewrite; // indices in the registry and in the pass, or -1
  _Atomic Tie tie;   // the strongest that has held for all its blamed hits
  _Atomic uint64_t unsaved_hits, samples;
  _Atomic uint64_t microseconds[CHORE_COUNT];
  _Atomic uint64_t costly_hits, lost_microseconds; // those that hung or ended the compiler
} Suspect;

typedef struct Suspects {
  _Atomic uint32_t count;
  Suspect at[MAX_SUSPECTS];
} Suspects;

// What a worker knows of the test that failed.
typedef struct Clues {
  const char *passes;
  const Stats *stats; // after the test; NULL if its rewrites cannot be told from those of others
  uint32_t suspect_count; // when the test began
  uint64_t fired_before[MAX_SUSPECTS];
} Clues;

static inline uint32_t suspects_count(const Suspects *suspects) {
  return (uint32_t)min_u64(suspects->count, MAX_SUSPECTS);
}

// Call before each test.
void clues_start(Clues *clues, const Suspects *suspects, const Stats *stats);
// The suspect that can explain the failure, or NULL.
Suspect *suspects_match(Suspects *suspects, const Failure *raw, const Clues *clues, Arena *arena);
Suspect *suspects_find(Suspects *suspects, uint64_t raw_fingerprint, uint64_t fingerprint);
// Learns from a blamed failure. NULL if the table is full.
Suspect *suspects_learn(Suspects *suspects, const Registry *registry, const Failure *raw,
                        const Failure *blamed, const Clues *clues, Arena *arena);

// The pipeline without any run of one pass, or NULL if it has none.
const char *suspects_drop_pass(Arena *arena, const char *passes, const char *name);

#endif
