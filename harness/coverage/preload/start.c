// Joins the map, and follows which program the compiler is working on.
#include "harness/coverage/preload/probe.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

// A dump comes a token at a time, and most of those are shorter.
enum { SHORTEST_MARK = 16 };

Probe probe;
static char map_path[PATH_MAX];

__attribute__((constructor)) static void start(void) {
  const char *value = getenv(COVERAGE_VARIABLE);
  char *path = NULL;
  unsigned long lane = value ? strtoul(value, &path, 10) : 0;
  int fd = path && *path == ':' ? open(path + 1, O_RDWR | O_CLOEXEC) : -1;
  if (fd < 0)
    return;
  CoverageMap *map = mmap(NULL, sizeof *map, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  if (map == MAP_FAILED || !catch_traps())
    return;
  snprintf(map_path, sizeof map_path, "%s", path + 1);
  probe.map = map;
  probe.lane = &map->lanes[lane % LANE_COUNT];
  attach_binaries(map_path);
}

static void charge_time(void) {
  static uint64_t charged;
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  uint64_t microseconds = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
  if (probe.is_in_program && probe.marks < PROGRAMS_IN_A_LANE)
    probe.lane->tallies[probe.marks].microseconds += (uint32_t)(microseconds - charged);
  charged = microseconds;
}

// A program's passes run between its mark and the next mark or output. The parser, which has read a
// program before its mark, earns it nothing.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED ssize_t write(int fd, const void *bytes, size_t size) {
  FIND_NEXT(write);
  bool is_mark = probe.map && fd == STDERR_FILENO && size >= SHORTEST_MARK &&
                 memmem(bytes, size, probe.map->mark, strlen(probe.map->mark));
  if (is_mark || (fd == STDOUT_FILENO && probe.is_in_program)) {
    charge_time();
    collect_counters();
    probe.is_in_program = is_mark;
  }
  // By its first mark, the tool has loaded its plugins.
  if (is_mark && !probe.marks++)
    attach_binaries(map_path);
  return next(fd, bytes, size);
}
