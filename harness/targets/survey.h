// What each pass of another compiler does to the programs of a campaign.
//
// Finding that out costs more than the test itself, so it is a run of its own, on a sample, and its
// crashes are no findings. The sample is large where it matters: a campaign is undecided if the
// passes that the user named never change anything.
#ifndef TARGETS_SURVEY_H
#define TARGETS_SURVEY_H

#include "harness/check/check.h"

// One for each process. Start it zeroed.
typedef struct Survey {
  uint32_t batches, looks;
  struct {
    uint32_t batches, next_look, programs_seen;
    bool has_fired; // it has done more than clean-up
  } passes[MAX_PASSES];
} Survey;

// How many of the first programs of a batch to look at: none, `usual` or all.
uint32_t survey_size(Survey *survey, const Trial *first, uint32_t count, uint32_t usual);
// Counts one run of a pass, whether it was looked at or not.
void survey_count(Survey *survey, Trial *trial, Word name, PassEffect effect);

// A program before or after a pass, as it is and once it is cleaned up.
typedef struct Snapshot {
  uint64_t whole, cleaned;
} Snapshot;

// A hash of a text with one op to a line and values written %name, which depends neither on those
// names nor on where the lines with `constant_op` stand. That may be NULL.
uint64_t survey_hash(Arena *scratch, Word text, const char *constant_op);

static inline PassEffect survey_effect(Snapshot before, Snapshot after) {
  return before.whole == after.whole       ? EFFECT_NONE
         : before.cleaned == after.cleaned ? EFFECT_CLEANUP
                                           : EFFECT_BEYOND_CLEANUP;
}

#endif
