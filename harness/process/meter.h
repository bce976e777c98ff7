// Measures how much of its time limit a process group has used.
#ifndef PROCESS_METER_H
#define PROCESS_METER_H

#include "src/support/base.h"

#include <sys/types.h>

enum { MOST_STRAYS = 8 };

// Start one with `group` and the limits, and the rest zero.
typedef struct Meter {
  pid_t group;
  double limit;       // in seconds; 0 for none
  double sleep_limit; // on the time for which all of it sleeps in a row; 0 for none
  double last_look, last_cpu, used, waited, asleep;
  bool has_cpu;
  // Groups that its members have started, as `timeout` does. They count as a part of it.
  pid_t strays[MOST_STRAYS];
  uint32_t stray_count;
} Meter;

double meter_tick(const Meter *meter);
// Call it at least once a tick. It costs nothing during the first one.
bool meter_expired(Meter *meter);
void meter_kill_strays(const Meter *meter);
double meter_cpu_seconds(pid_t group);

#endif
