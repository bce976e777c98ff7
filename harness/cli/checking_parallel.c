// Slices are checked in other processes, so that a crash in passfuzz's reader or oracle costs one
// function. Each takes a run of slices, since it has to start its own compiler. A process sends its
// records as lines of JSON.
#include "harness/cli/checking.h"

#include "src/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The CPU time after which one stage of passfuzz's own is a hang.
#define STAGE_SECONDS 120
enum { TICK_MILLISECONDS = 200, READ_CHUNK = 1 << 16, LONGEST_RUN = 64 };

typedef struct Shared {
  uint32_t slice; // the one at work
  SliceProgress progress;
  Stats stats;
} Shared;

typedef struct Seat {
  pid_t pid;           // 0 if it is free
  uint32_t first, end; // of its slices; the output of all goes to that of the first
  Watch *watch;
  Shared *shared;
} Seat;

typedef struct SliceOutput {
  Text lines;
  bool is_complete;
} SliceOutput;

typedef struct Pool {
  const Checking *checking;
  const Slice *slices;
  SliceOutput *outputs;
  Seat *seats;
  struct pollfd *pipes; // for each seat
  Arena arena;
} Pool;

static void add_line(Text *lines, json_t *record) {
  char *line = json_dumps(record, JSON_COMPACT);
  text_printf(lines, "%s\n", line);
  free(line);
  json_decref(record);
}

static void send_record(void *pipe, json_t *record) {
  Arena arena = {0};
  Text line = {.arena = &arena};
  add_line(&line, record);
  if (!fd_write_all(*(int *)pipe, line.chars, line.length))
    _exit(1);
  arena_destroy(&arena);
}

static void turn_to(Shared *shared, uint32_t slice) {
  shared->progress = (SliceProgress){0};
  shared->slice = slice;
}

static bool start(Pool *pool, uint32_t index, Diag *diag) {
  Seat *seat = &pool->seats[index];
  int ends[2];
  seat->shared->progress.is_testing = false;
  if (pipe2(ends, O_CLOEXEC) != 0 || (seat->pid = watch_fork(seat->watch, STAGE_SECONDS)) < 0)
    return diag_fail(diag, "cannot start a process: %s", strerror(errno));
  if (seat->pid == 0) {
    Checking own = *pool->checking;
    own.checker->watch = seat->watch;
    own.stats = &seat->shared->stats;
    own.take = send_record;
    own.context = &ends[1];
    for (Shared *shared = seat->shared; shared->slice < seat->end;
         turn_to(shared, shared->slice + 1))
      checking_slice(&own, &pool->slices[shared->slice], &shared->progress);
    _exit(0);
  }
  close(ends[1]);
  pool->pipes[index] = (struct pollfd){ends[0], POLLIN, 0};
  return true;
}

// After a death in one test, another process takes up the next.
static bool finish(Pool *pool, uint32_t index, Diag *diag) {
  Seat *seat = &pool->seats[index];
  SliceOutput *output = &pool->outputs[seat->first];
  close(pool->pipes[index].fd);
  pool->pipes[index].fd = -1;
  int status = 0;
  while (waitpid(seat->pid, &status, 0) < 0 && errno == EINTR) {
  }
  seat->pid = 0;
  stats_add(pool->checking->stats, &seat->shared->stats);
  memset(&seat->shared->stats, 0, sizeof(Stats));
  if (status && seat->shared->slice < seat->end) {
    Failure failure;
    watch_describe(seat->watch, status, &failure);
    failure.ours = true;
    add_line(&output->lines,
             checking_record_of_death(&pool->arena, &pool->slices[seat->shared->slice],
                                      &seat->shared->progress, &failure));
    if (!seat->shared->progress.is_testing)
      turn_to(seat->shared, seat->shared->slice + 1);
  }
  output->is_complete = seat->shared->slice == seat->end;
  return output->is_complete || start(pool, index, diag);
}

static bool receive(Pool *pool, uint32_t index, Diag *diag) {
  char chunk[READ_CHUNK];
  ssize_t got = read(pool->pipes[index].fd, chunk, sizeof chunk);
  if (got > 0)
    text_add_chars(&pool->outputs[pool->seats[index].first].lines, chunk, (size_t)got);
  return got > 0 || (got < 0 && errno == EINTR) || finish(pool, index, diag);
}

static void hand_over(const Checking *checking, Text *lines) {
  for (const char *at = text_string(lines), *end; (end = strchr(at, '\n')); at = end + 1) {
    json_t *record = json_loadb(at, (size_t)(end - at), 0, NULL);
    if (record)
      checking->take(checking->context, record);
  }
}

static Tick pending_counts(const Pool *pool, uint32_t jobs) {
  Tick counts = {0};
  for (uint32_t i = 0; i < jobs; i++) {
    const Stats *stats = &pool->seats[i].shared->stats;
    counts.programs += stats->programs;
    counts.inputs += stats->inputs;
    counts.inputs_judged += stats->inputs_judged;
  }
  return counts;
}

static bool run_pool(Pool *pool, uint32_t count, uint32_t jobs, void (*tick)(void *, Tick),
                     Diag *diag) {
  for (uint32_t started = 0, handed = 0; handed < count;
       tick(pool->checking->context, pending_counts(pool, jobs))) {
    for (uint32_t i = 0; i < jobs && started < count; i++) {
      if (pool->seats[i].pid)
        continue;
      // Runs grow shorter, so that the jobs end together.
      Seat *seat = &pool->seats[i];
      seat->first = started;
      seat->end = started + min_u64(1 + (count - started - 1) / (2 * jobs - 1), LONGEST_RUN);
      turn_to(seat->shared, started);
      for (; started < seat->end; started++)
        pool->outputs[started] = (SliceOutput){{.arena = &pool->arena}, started > seat->first};
      if (!start(pool, i, diag))
        return false;
    }
    if (poll(pool->pipes, jobs, TICK_MILLISECONDS) <= 0)
      continue;
    for (uint32_t i = 0; i < jobs; i++)
      if (pool->pipes[i].revents && !receive(pool, i, diag))
        return false;
    while (handed < count && pool->outputs[handed].is_complete)
      hand_over(pool->checking, &pool->outputs[handed++].lines);
  }
  return true;
}

bool checking_in_parallel(const Checking *checking, const Slice *slices, uint32_t count,
                          uint32_t jobs, void (*tick)(void *context, Tick pending), Diag *diag) {
  jobs = min_u64(jobs, count);
  if (!jobs)
    return true;
  Pool pool = {.checking = checking, .slices = slices};
  pool.outputs = ARENA_ZEROED(&pool.arena, SliceOutput, count);
  pool.seats = ARENA_ZEROED(&pool.arena, Seat, jobs);
  pool.pipes = ARENA_ZEROED(&pool.arena, struct pollfd, jobs);
  Shared *shared =
      mmap(NULL, jobs * sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  bool is_ready = shared != MAP_FAILED;
  for (uint32_t i = 0; is_ready && i < jobs; i++) {
    pool.seats[i] = (Seat){.watch = watch_new(), .shared = &shared[i]};
    pool.pipes[i].fd = -1;
    is_ready = pool.seats[i].watch != NULL;
  }
  bool ran = is_ready ? run_pool(&pool, count, jobs, tick, diag)
                      : diag_fail(diag, "cannot get shared memory: %s", strerror(errno));
  for (uint32_t i = 0; i < jobs; i++)
    watch_free(pool.seats[i].watch);
  if (shared != MAP_FAILED)
    munmap(shared, jobs * sizeof *shared);
  arena_destroy(&pool.arena);
  return ran;
}
