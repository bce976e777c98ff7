#include "harness/process/meter.h"

#include "src/support/clock.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A group that neither runs nor sleeps, such as one stuck on a disk, ends after this many limits.
enum { BACKSTOP_FACTOR = 100 };
// Sleep may be a wait for a loaded process outside the group, so it counts for less.
#define SLEEP_WEIGHT 0.25

typedef struct GroupState {
  double cpu_seconds;
  bool runnable;
} GroupState;

// The fields are those of proc_pid_stat(5): 3 is the state, and 14 to 17 are the times of the
// process and of the children that it has reaped.
static void add_process(GroupState *state, const char *pid) {
  char path[300], line[1024];
  snprintf(path, sizeof path, "/proc/%s/stat", pid);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return;
  ssize_t length = read(fd, line, sizeof line - 1);
  close(fd);
  line[length > 0 ? length : 0] = 0;
  char *at = strrchr(line, ')');
  if (!at || strlen(at) < 4)
    return;
  state->runnable |= at[2] == 'R' || at[2] == 'D';
  at += 3;
  for (int field = 4; field <= 17; field++) {
    long long number = strtoll(at, &at, 10);
    if (field >= 14)
      state->cpu_seconds += (double)number / (double)sysconf(_SC_CLK_TCK);
  }
}

static GroupState group_state(pid_t group) {
  GroupState state = {0};
  DIR *processes = opendir("/proc");
  if (!processes)
    return state;
  for (struct dirent *entry; (entry = readdir(processes));)
    if (isdigit((unsigned char)entry->d_name[0]) &&
        getpgid((pid_t)strtol(entry->d_name, NULL, 10)) == group)
      add_process(&state, entry->d_name);
  closedir(processes);
  return state;
}

// The kernel reports CPU time in steps of 10 ms.
double meter_tick(const Meter *meter) {
  return meter->limit > 0 ? fmin(fmax(meter->limit / 4, 0.01), 0.05) : 0.05;
}

bool meter_expired(Meter *meter) {
  if (meter->limit <= 0)
    return false;

  double now = clock_wall_seconds(), tick = meter_tick(meter);
  if (meter->last_look == 0)
    meter->last_look = now;
  if (now - meter->last_look < tick)
    return false;
  // A longer gap means that this process was stopped or starved, and saw nothing of the group.
  double passed = fmin(now - meter->last_look, 2 * tick);
  GroupState state = group_state(meter->group);
  if (meter->has_cpu && state.cpu_seconds > meter->last_cpu)
    meter->used += state.cpu_seconds - meter->last_cpu;
  else if (meter->has_cpu && !state.runnable)
    meter->used += SLEEP_WEIGHT * passed;
  meter->waited += passed;
  meter->last_look = now;
  meter->last_cpu = state.cpu_seconds;
  meter->has_cpu = true;
  return meter->used >= meter->limit || meter->waited >= BACKSTOP_FACTOR * fmax(meter->limit, 0.1);
}
