#include "harness/process/meter.h"

#include "src/support/clock.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A group that neither runs nor sleeps, such as one stuck on a disk, ends after this many limits.
enum { BACKSTOP_FACTOR = 100 };
// Sleep may be a wait for a loaded process outside the group, so it counts for less.
#define SLEEP_WEIGHT 0.25

typedef struct TaskState {
  double cpu_seconds;
  bool runnable;
  pid_t parent;
  long long thread_count;
} TaskState;

// The fields of proc_pid_stat(5). The times are those of the process and of the children that it
// has reaped.
enum { PARENT_FIELD = 4, FIRST_TIME_FIELD = 14, LAST_TIME_FIELD = 17, THREADS_FIELD = 20 };

static TaskState read_task(const char *folder, pid_t id) {
  TaskState state = {0};
  char path[96], line[1024];
  snprintf(path, sizeof path, "%s/%d/stat", folder, id);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return state;
  ssize_t length = read(fd, line, sizeof line - 1);
  close(fd);
  line[length > 0 ? length : 0] = 0;
  char *at = strrchr(line, ')');
  if (!at || strlen(at) < 4)
    return state;
  state.runnable = at[2] == 'R' || at[2] == 'D';
  at += 3;
  for (int field = PARENT_FIELD; field <= THREADS_FIELD; field++) {
    long long number = strtoll(at, &at, 10);
    if (field == PARENT_FIELD)
      state.parent = (pid_t)number;
    else if (field == THREADS_FIELD)
      state.thread_count = number;
    else if (field >= FIRST_TIME_FIELD && field <= LAST_TIME_FIELD)
      state.cpu_seconds += (double)number / (double)sysconf(_SC_CLK_TCK);
  }
  return state;
}

// The next process or thread in a folder of /proc. At the end it closes the folder, and gives 0.
static pid_t next_task(DIR *folder) {
  if (!folder)
    return 0;
  for (struct dirent *entry; (entry = readdir(folder));)
    if (isdigit((unsigned char)entry->d_name[0]))
      return (pid_t)strtol(entry->d_name, NULL, 10);
  closedir(folder);
  return 0;
}

// The state of a process is that of its first thread, which may be waiting for the others.
static bool has_runnable_thread(pid_t pid) {
  char path[48];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  bool runnable = false;
  for (pid_t thread; (thread = next_task(threads));)
    runnable = runnable || read_task(path, thread).runnable;
  return runnable;
}

static bool is_member(const Meter *meter, pid_t pid) {
  pid_t group = getpgid(pid);
  for (uint32_t i = 0; i < meter->stray_count; i++)
    if (group == meter->strays[i])
      return true;
  return group == meter->group;
}

static TaskState group_state(const Meter *meter) {
  TaskState total = {0};
  DIR *processes = opendir("/proc");
  for (pid_t pid; (pid = next_task(processes));) {
    if (!is_member(meter, pid))
      continue;
    TaskState state = read_task("/proc", pid);
    total.cpu_seconds += state.cpu_seconds;
    total.runnable |= state.runnable || (state.thread_count > 1 && has_runnable_thread(pid));
  }
  return total;
}

// This reads the state of every process, so it is done only when the group seems to sleep.
static bool finds_strays(Meter *meter) {
  uint32_t known = meter->stray_count;
  DIR *processes = opendir("/proc");
  for (pid_t pid; (pid = next_task(processes));) {
    if (meter->stray_count == MOST_STRAYS || getpgid(pid) != pid || is_member(meter, pid))
      continue;
    pid_t parent = read_task("/proc", pid).parent;
    if (parent > 0 && is_member(meter, parent))
      meter->strays[meter->stray_count++] = pid;
  }
  return meter->stray_count > known;
}

void meter_kill_strays(const Meter *meter) {
  // One that has ended may have passed its number on to a stranger.
  Meter now = {.group = meter->group};
  while (meter->stray_count && finds_strays(&now)) {
  }
  for (uint32_t i = 0; i < now.stray_count; i++)
    kill(-now.strays[i], SIGKILL);
}

double meter_cpu_seconds(pid_t group) {
  return group_state(&(Meter){.group = group}).cpu_seconds;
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
  TaskState state = group_state(meter);
  bool has_run = meter->has_cpu && state.cpu_seconds > meter->last_cpu;
  bool sleeps = meter->has_cpu && !has_run && !state.runnable && !finds_strays(meter);
  if (has_run)
    meter->used += state.cpu_seconds - meter->last_cpu;
  else if (sleeps)
    meter->used += SLEEP_WEIGHT * passed;
  meter->asleep = sleeps ? meter->asleep + passed : 0;
  meter->waited += passed;
  meter->last_look = now;
  meter->last_cpu = state.cpu_seconds;
  meter->has_cpu = true;
  return meter->used >= meter->limit ||
         (meter->sleep_limit > 0 && meter->asleep >= meter->sleep_limit) ||
         meter->waited >= BACKSTOP_FACTOR * fmax(meter->limit, 0.1);
}
