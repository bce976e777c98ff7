// The child's side of a watch: signal handlers that record a crash or a hang.
#include "harness/check/watch.h"

#include "harness/check/symbolize.h"

#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum {
  TICKS_PER_LIMIT = 4,
  WAITS_PER_LIMIT = 10, // a stage that blocks gets this many times the limit, by the clock
  LONGEST_LOG = 1 << 20,
  STACK_SLACK = 1 << 20,
};

typedef struct Stall {
  uint64_t beats, ticks;
} Stall;

// Signal handlers take no arguments, so this state, which only a watched child has, is global.
static struct {
  Watch *watch;
  double limit;
  Stall cpu, wall;
  bool wall_clock_runs;
  timer_t wall_clock;
  uintptr_t stack_end;
  char signal_stack[64 << 10];
} child;

Watch *watch_new(void) {
  Watch *watch =
      mmap(NULL, sizeof *watch, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (watch == MAP_FAILED)
    return NULL;
  watch->log_fd = memfd_create("passfuzz-log", MFD_CLOEXEC);
  if (watch->log_fd >= 0 && fcntl(watch->log_fd, F_SETFL, O_APPEND) == 0)
    return watch;
  munmap(watch, sizeof *watch);
  return NULL;
}

void watch_free(Watch *watch) {
  if (!watch)
    return;
  symbolizer_free(watch->symbolizer);
  close(watch->log_fd);
  munmap(watch, sizeof *watch);
}

static void on_crash(int signal_number, siginfo_t *info, void *context) {
  (void)context;
  child.watch->stack_overflowed =
      signal_number == SIGSEGV &&
      (uintptr_t)info->si_addr - (child.stack_end - STACK_SLACK) < 2 * STACK_SLACK;
  child.watch->frame_count = backtrace(child.watch->frames, WATCH_FRAMES);
  raise(signal_number); // the handler was for one use, so this one ends the process
}

static void on_tick(int signal_number, siginfo_t *info, void *context) {
  (void)info, (void)context;
  Watch *watch = child.watch;
  bool is_cpu = signal_number == SIGPROF;
  Stall *stall = is_cpu ? &child.cpu : &child.wall;
  if (is_cpu && lseek(STDERR_FILENO, 0, SEEK_END) > LONGEST_LOG && ftruncate(STDERR_FILENO, 0) != 0)
    return;
  if (stall->beats != watch->beats || !(is_cpu || watch->must_not_block)) {
    *stall = (Stall){watch->beats, 0};
  } else if ((double)++stall->ticks >=
             (is_cpu ? TICKS_PER_LIMIT : WAITS_PER_LIMIT) * watch->patience) {
    watch->hung = true;
    watch->frame_count = backtrace(watch->frames, WATCH_FRAMES);
    _exit(1);
  }
}

static void handle(int signal_number, void (*handler)(int, siginfo_t *, void *), int flags) {
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | flags};
  sigaction(signal_number, &action, NULL);
}

static void set_timers(void) {
  long microseconds = (long)(child.limit / TICKS_PER_LIMIT * 1e6);
  struct timeval cpu_tick = {microseconds / 1000000, microseconds % 1000000};
  setitimer(ITIMER_PROF, &(struct itimerval){cpu_tick, cpu_tick}, NULL);
  microseconds *= TICKS_PER_LIMIT;
  struct timespec wall_tick = {microseconds / 1000000, microseconds % 1000000 * 1000};
  if (child.wall_clock_runs)
    timer_settime(child.wall_clock, 0, &(struct itimerspec){wall_tick, wall_tick}, NULL);
}

void watch_set_limit(double cpu_seconds) {
  if (child.limit == cpu_seconds)
    return;
  child.limit = cpu_seconds;
  set_timers();
}

void watch_wall_clock(void) {
  if (!child.watch || child.wall_clock_runs)
    return;
  handle(SIGRTMIN, on_tick, SA_RESTART);
  struct sigevent tick = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMIN};
  child.wall_clock_runs = timer_create(CLOCK_MONOTONIC, &tick, &child.wall_clock) == 0;
  set_timers();
}

static void become_watched(Watch *watch, double cpu_seconds) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  child.watch = watch;
  child.limit = 0;
  child.wall_clock_runs = false;
  child.stack_end = (uintptr_t)__builtin_frame_address(0) - stack.rlim_cur;
  dup2(watch->log_fd, STDOUT_FILENO);
  dup2(watch->log_fd, STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  sigaltstack(&(stack_t){.ss_sp = child.signal_stack, .ss_size = sizeof child.signal_stack}, NULL);
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  for (size_t i = 0; i < COUNT_OF(crashes); i++)
    handle(crashes[i], on_crash, (int)SA_RESETHAND);
  handle(SIGPROF, on_tick, SA_RESTART);
  watch_set_limit(cpu_seconds);
}

pid_t watch_fork(Watch *watch, double cpu_seconds) {
  // The first backtrace loads a library, which a signal handler must not do.
  backtrace(watch->frames, 1);
  watch->frame_count = 0;
  watch->hung = watch->stack_overflowed = watch->must_not_block = false;
  watch->patience = 1;
  watch_stage(watch, "start-up", true);
  fflush(NULL);
  pid_t parent = getpid(), pid = ftruncate(watch->log_fd, 0) == 0 ? fork() : -1;
  if (pid != 0)
    return pid;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(1);
  become_watched(watch, cpu_seconds);
  return 0;
}
