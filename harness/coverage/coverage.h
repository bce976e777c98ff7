// The coverage of another compiler, measured with no rebuild; docs/coverage.md says how.
#ifndef COVERAGE_COVERAGE_H
#define COVERAGE_COVERAGE_H

#include "harness/coverage/map.h"
#include "src/support/diag.h"
#include "src/support/vec.h"

#include <sys/types.h>

// A pattern, a folder or a pass, as the compiler's symbol table has it.
typedef struct Landmark {
  const CoveredFunction *function;
  uint32_t binary;
  const char *name; // of its class; for a pass, its name in a pipeline if that is found
  const char *file; // the source file; "" if that is not known
  // GCC may inline a pattern into the function that forwards to all patterns of its op. Only a call
  // that leaves through this copy is the pattern's.
  bool is_copy;
  uint8_t saved_reach; // 1 + the Reach that the database has, or 0
} Landmark;

static inline Reach landmark_reach(const Landmark *landmark) {
  return !landmark->is_copy || landmark->function->has_left ? landmark->function->reach
                                                            : REACH_NONE;
}

typedef struct Coverage {
  CoverageMap *map;
  int fd, library_fd;
  pid_t creator, lane_owner;
  uint32_t lane;
  const char *environment[2];
  const char *scope; // of the guide that it serves, or NULL
  uint8_t *parts[MOST_BINARIES];
  VEC(Landmark) landmarks;
  Arena arena;
} Coverage;

// `telltales` and `mark` are those of a CoverageMap. Close it even if this fails.
bool coverage_open(Coverage *coverage, const char *const telltales[TELLTALE_COUNT],
                   const char *mark, Diag *diag);
void coverage_close(Coverage *coverage);

// Before each run of the compiler. Gives two NAME=VALUE items for its environment.
const char *const *coverage_start_run(Coverage *coverage);
// Once the compiler has run: finds the landmarks. False if none of its code is being measured.
bool coverage_survey(Coverage *coverage, Diag *diag);
// Of the last run, from that mark to the next. Marks count from 1.
const Tally *coverage_tally(const Coverage *coverage, uint32_t mark);

// landmarks.c
void landmarks_find(Coverage *coverage, uint32_t binary);
// For each landmark, the name of the pass that it belongs to, or "".
const char **landmarks_passes(const Coverage *coverage, Arena *arena);

#endif
