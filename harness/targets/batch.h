// Many programs in one launch of a compiler, where a crash, a hang or an error in one of them costs
// the others nothing.
//
// A target makes one attempt at some members of the batch, and says what became of each. The
// members that it could not settle are tried again: in halves if the attempt told nothing, and one
// by one if it ran out of time, since each further time-out would cost the whole limit.
#ifndef TARGETS_BATCH_H
#define TARGETS_BATCH_H

#include "src/support/base.h"

typedef enum Fate {
  FATE_OPEN,    // not reached, or lost with the rest
  FATE_SOUND,   // it came through, but its result was lost; it is tried again after the open ones
  FATE_SUSPECT, // it failed, which it must do alone too
  FATE_SETTLED, // from here on, the target has dealt with it
  FATE_CRASHED,
  FATE_HUNG,
} Fate;

typedef struct Attempt {
  void *const *members;
  uint32_t count;
  Fate *fates;      // for each member; all are FATE_OPEN at first
  bool timed_out;   // matters only if all stay open
  bool is_streamed; // the members behind a crash have cost nothing
} Attempt;

typedef struct Batch {
  void *context;
  // An attempt at a single member must settle it.
  void (*attempt)(void *context, Attempt *attempt);
  // For the members that are not tried: those after a death if `first_death_suffices`, and the rest
  // of a batch in which one member after another hangs.
  void (*abandon)(void *context, void *member);
  bool first_death_suffices;
} Batch;

// `members` is an array of `count` items of `size` bytes.
void batch_run(const Batch *batch, void *members, size_t size, uint32_t count);

#endif
