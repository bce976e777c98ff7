// Finding races while the iterations of parallel loops run one after another.
//
// A clock ticks at the start of each iteration. An earlier access is concurrent with the present
// one if it was made after some loop that is still running began, but before that loop's present
// iteration. A race is two concurrent accesses of one cell, of which one writes.
//
// It is enough to keep, for each cell, the last write and one read. An older write is either
// ordered before the last one or has raced with it. A read that is concurrent with a later read is
// kept in its place, since whatever is concurrent with the later one is so with the earlier too.
#ifndef ORACLE_RACE_H
#define ORACLE_RACE_H

#include "oracle/run.h"

typedef struct Stamps {
  uint64_t read, write; // times; 0 for never
} Stamps;

typedef struct ParallelLoop {
  uint64_t start, iteration_start;
} ParallelLoop;

typedef struct Races {
  uint64_t clock;
  VEC(ParallelLoop) loops; // that are running, the outermost first
} Races;

static inline void race_begin_loop(Arena *arena, Races *races) {
  races->clock++;
  VEC_PUSH(arena, &races->loops, (ParallelLoop){races->clock, races->clock});
}
static inline void race_next_iteration(Races *races) {
  VEC_LAST(&races->loops).iteration_start = ++races->clock;
}
static inline void race_end_loop(Races *races) {
  races->loops.count--;
}

static inline bool race_is_concurrent(const Races *races, uint64_t time) {
  for (uint32_t i = 0; i < races->loops.count; i++)
    if (races->loops.at[i].start <= time && time < races->loops.at[i].iteration_start)
      return true;
  return false;
}

// Notes an access, and tells whether it races.
static inline bool race_on_access(const Races *races, Stamps *stamps, Access access) {
  bool with_write = race_is_concurrent(races, stamps->write);
  bool with_read = race_is_concurrent(races, stamps->read);
  if (access == ACCESS_WRITE)
    stamps->write = races->clock;
  else if (!with_read)
    stamps->read = races->clock;
  return with_write || (with_read && access == ACCESS_WRITE);
}

#endif
