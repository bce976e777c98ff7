// How a process learns where its forked child crashed or hung. The Watch lies in shared memory.
#ifndef CHECK_WATCH_H
#define CHECK_WATCH_H

#include "harness/check/failure.h"
#include "src/passes/pass.h"

#include <sys/types.h>

enum { WATCH_FRAMES = 48 };
#define ENDLESS_SIGNATURE "no end within the limit"

// How far a test has come.
typedef enum TestPhase { PHASE_SOURCE, PHASE_PASSES, PHASE_COMPARISON, PHASE_BACKEND } TestPhase;

typedef struct Watch {
  // These point to constants or to memory from before the fork, so the parent can read them.
  const char *volatile stage;
  volatile bool stage_is_ours;
  volatile uint64_t beats;      // grows at each stage
  volatile double patience;     // how many times the usual limit a stage of this test may take
  volatile bool must_not_block; // the stage is also a hang if it waits for long
  TestPhase phase;
  uint32_t step; // the index in the pipeline of the pass that ran last
  RewriteBudget budget;
  uint64_t source_fuel;   // the most that a run of the source needed to end
  bool has_defined_input; // that of the last trial
  volatile bool stack_overflowed;
  struct Symbolizer *symbolizer; // the parent's
  void *frames[WATCH_FRAMES];
  volatile int frame_count;
  volatile bool hung, blocked;
  int log_fd; // the child's output and errors, where sanitizers and assertions report
} Watch;

// NULL if the system refuses.
Watch *watch_new(void);
void watch_free(Watch *watch);

// Forks a watched child, which records its stack when it crashes and dies with its parent. A stage
// that takes more than `cpu_seconds` of the child's own CPU time ends it as a hang (0 for never).
pid_t watch_fork(Watch *watch, double cpu_seconds);

// In the child: changes that limit.
void watch_set_limit(double cpu_seconds);
// In the child: starts the thread that `must_not_block` needs.
void watch_for_blocking(void);

static inline void watch_stage(Watch *watch, const char *stage, bool ours) {
  watch->stage = stage;
  watch->stage_is_ours = ours;
  watch->beats++;
}

// In the parent: the crash or hang of a child that ended with this wait status, with its symbolized
// stack or its sanitizer's report.
void watch_describe(Watch *watch, int wait_status, Failure *failure);

#endif
