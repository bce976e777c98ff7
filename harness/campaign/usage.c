#include "harness/campaign/usage.h"

#include "src/support/clock.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

double usage_own_cpu_seconds(void) {
  struct rusage children;
  getrusage(RUSAGE_CHILDREN, &children);
  return clock_cpu_seconds() + (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
         (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6;
}

typedef struct ProcFile {
  char chars[2048]; // empty if the process is gone
} ProcFile;

static ProcFile read_proc(pid_t pid, const char *name) {
  ProcFile file = {0};
  char path[96];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, pid, name);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd >= 0) {
    if (read(fd, file.chars, sizeof file.chars - 1) < 0)
      file.chars[0] = 0;
    close(fd);
  }
  return file;
}

Children usage_children(pid_t pid) {
  ProcFile file = read_proc(pid, "children");
  Children children = {0};
  char *at = file.chars;
  // A space follows each whole number.
  for (long child;
       children.count < COUNT_OF(children.at) && (child = strtol(at, &at, 10)) > 0 && *at == ' ';)
    children.at[children.count++] = (pid_t)child;
  return children;
}

// Fields are numbered as in proc(5). The second is the command's name, which may hold spaces.
static uint64_t stat_field(const ProcFile *stat, int field) {
  const char *at = strrchr(stat->chars, ')');
  for (int i = 2; at && i < field; i++)
    at = strchr(at + 1, ' ');
  return at ? strtoull(at, NULL, 10) : 0;
}

enum { STAT_CHILD_USER_TICKS = 16, STAT_CHILD_SYSTEM_TICKS = 17, STAT_RESIDENT_PAGES = 24 };

double usage_tree_cpu_seconds(pid_t pid) {
  clockid_t clock;
  if (clock_getcpuclockid(pid, &clock) != 0)
    return 0;
  ProcFile stat = read_proc(pid, "stat");
  uint64_t ticks =
      stat_field(&stat, STAT_CHILD_USER_TICKS) + stat_field(&stat, STAT_CHILD_SYSTEM_TICKS);
  double seconds = clock_seconds(clock) + (double)ticks / (double)sysconf(_SC_CLK_TCK);
  Children children = usage_children(pid);
  for (uint32_t i = 0; i < children.count; i++)
    seconds += usage_tree_cpu_seconds(children.at[i]);
  return seconds;
}

uint64_t usage_resident_bytes(pid_t pid) {
  ProcFile stat = read_proc(pid, "stat");
  return stat_field(&stat, STAT_RESIDENT_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint32_t usage_core_count(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0)
    return (uint32_t)CPU_COUNT(&cores);
  return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN); // more cores than the set has room for
}
