// The frames of a run, and the two things that look at all of them: the collector, and the review
// of a long run. Both work only where a region has just been entered.
#ifndef ORACLE_FRAMES_H
#define ORACLE_FRAMES_H

#include "oracle/run.h"

// Frames lie in a chain of chunks, so that a deep run never copies them.
typedef struct Chunk {
  struct Chunk *next;
  Slot *slots, *end;
} Chunk;

// Stands before the slots of each frame.
typedef struct Link {
  const Instruction *call; // NULL for the run's first frame
  Slot *caller;
  Chunk *chunk; // of this frame
  Slot *end;    // of this frame
} Link;

enum { LINK_SLOTS = sizeof(Link) / sizeof(Slot) };

ORACLE_INLINE Link *link_of(Slot *frame) {
  return (Link *)(frame - LINK_SLOTS);
}

// collect.c
void collector_start(Run *run);
// Frees what the run can no longer reach. `next` is the op that is about to run in `frame`.
void collector_collect(Run *run, Slot *frame, OpId next);
// Brings the outcome of a run that has ended back to the oracle's arena.
void collector_finish(Run *run);
void collector_destroy(Collector *collector);

// review.c: ends a run that has used its usual fuel, unless the rest is likely to suffice.
void review_progress(Run *run, Slot *frame, OpId next);

#endif
