// Clocks, in seconds.
#ifndef SUPPORT_CLOCK_H
#define SUPPORT_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// From an arbitrary start.
static inline double clock_wall_seconds(void) {
  return clock_seconds(CLOCK_MONOTONIC);
}
// Of this process alone.
static inline double clock_cpu_seconds(void) {
  return clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
