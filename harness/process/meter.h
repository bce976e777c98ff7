// Measures how much of its time limit a process group has used.
#ifndef PROCESS_METER_H
#define PROCESS_METER_H

#include "src/support/base.h"

#include <sys/types.h>

// Start one with `group` and `limit`, and the rest zero.
typedef struct Meter {
  pid_t group;
  double limit; // in seconds; 0 for none
  double last_look, last_cpu, used, waited;
  bool has_cpu;
} Meter;

double meter_tick(const Meter *meter);
// Call it at least once a tick. It costs nothing during the first one.
bool meter_expired(Meter *meter);

#endif
