#include "harness/coverage/coverage.h"

#include "harness/process/locate.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void *map_shared(const Coverage *coverage, uint64_t offset, size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, coverage->fd, (off_t)offset);
  return memory == MAP_FAILED ? NULL : memory;
}

bool coverage_open(Coverage *coverage, const char *const telltales[TELLTALE_COUNT],
                   const char *mark, Diag *diag) {
  *coverage = (Coverage){.fd = -1, .library_fd = -1, .creator = getpid()};
  const char *library = locate_own_file(&coverage->arena, "passfuzz_coverage.so");
  if (!library || (coverage->library_fd = open(library, O_RDONLY | O_CLOEXEC)) < 0)
    return diag_fail(diag, "passfuzz_coverage.so is not installed; it is built on x86-64 only");
  // The variable has no way to quote a path with a space or a colon.
  const char *others = getenv("LD_PRELOAD");
  coverage->environment[0] =
      arena_printf(&coverage->arena, "LD_PRELOAD=%s /proc/%d/fd/%d", others ? others : "",
                   coverage->creator, coverage->library_fd);
  // Past that limit, growing the file would end this process.
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < COVERAGE_FILE_SIZE)
    return diag_fail(diag, "the limit on the size of files (ulimit -f) is too low");
  coverage->fd = memfd_create("passfuzz-coverage", MFD_CLOEXEC);
  if (coverage->fd < 0 || ftruncate(coverage->fd, (off_t)COVERAGE_FILE_SIZE) != 0 ||
      !(coverage->map = map_shared(coverage, 0, sizeof(CoverageMap))))
    return diag_fail(diag, "cannot make shared memory: %s", strerror(errno));
  CoverageMap *map = coverage->map;
  for (uint32_t i = 0; i < TELLTALE_COUNT; i++)
    snprintf(map->telltales[i], sizeof map->telltales[i], "%s", telltales[i]);
  snprintf(map->mark, sizeof map->mark, "%s", mark);
  return true;
}

void coverage_close(Coverage *coverage) {
  for (uint32_t i = 0; i < MOST_BINARIES; i++)
    if (coverage->parts[i])
      munmap(coverage->parts[i], coverage->map->binaries[i].part_size);
  if (coverage->map)
    munmap(coverage->map, sizeof(CoverageMap));
  if (coverage->fd >= 0)
    close(coverage->fd);
  if (coverage->library_fd >= 0)
    close(coverage->library_fd);
  arena_destroy(&coverage->arena);
}

const char *const *coverage_start_run(Coverage *coverage) {
  if (coverage->lane_owner != getpid()) {
    coverage->lane_owner = getpid();
    coverage->lane = coverage->map->lanes_taken++ % LANE_COUNT;
    coverage->environment[1] =
        arena_printf(&coverage->arena, COVERAGE_VARIABLE "=%u:/proc/%d/fd/%d", coverage->lane,
                     coverage->creator, coverage->fd);
  }
  memset(&coverage->map->lanes[coverage->lane], 0, sizeof(Lane));
  return coverage->environment;
}

bool coverage_survey(Coverage *coverage, Diag *diag) {
  for (uint32_t i = 0; i < coverage->map->binary_count; i++) {
    const CoveredBinary *binary = &coverage->map->binaries[i];
    if (binary->code_size &&
        (coverage->parts[i] = map_shared(coverage, binary->part_offset, binary->part_size)))
      landmarks_find(coverage, i);
  }
  return coverage->map->blocks ||
         diag_fail(diag, "the tool does not take a preloaded library; it may be linked statically, "
                         "or run in a container");
}

const Tally *coverage_tally(const Coverage *coverage, uint32_t mark) {
  static const Tally nothing;
  return mark < PROGRAMS_IN_A_LANE ? &coverage->map->lanes[coverage->lane].tallies[mark] : &nothing;
}
