// The child's side of a watch: signal handlers that record a crash or a hang.
#include "harness/check/watch.h"

#include "harness/check/symbolize.h"

#include <execinfo.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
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
  SLEEPS_PER_LIMIT = 3, // a stage may sleep for this many times the limit
  LONGEST_LOG = 1 << 20,
  STACK_SLACK = 1 << 20,
};
#define LONGEST_NAP_SECONDS 0.05

// Signal handlers take no arguments, so this state, which only a watched child has, is global.
static struct {
  Watch *watch;
  _Atomic double limit;
  uint64_t beats, ticks; // how long the stage has stood still, in CPU time
  bool has_watchdog;
  pthread_t main_thread;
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
  (void)signal_number, (void)info, (void)context;
  Watch *watch = child.watch;
  if (lseek(STDERR_FILENO, 0, SEEK_END) > LONGEST_LOG && ftruncate(STDERR_FILENO, 0) != 0)
    return;
  child.ticks = child.beats == watch->beats ? child.ticks + 1 : 0;
  child.beats = watch->beats;
  if (watch->blocked || (double)child.ticks >= TICKS_PER_LIMIT * watch->patience) {
    watch->hung = true;
    watch->frame_count = backtrace(watch->frames, WATCH_FRAMES);
    _exit(1);
  }
}

static void handle(int signal_number, void (*handler)(int, siginfo_t *, void *), int flags) {
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | flags};
  sigaction(signal_number, &action, NULL);
}

void watch_set_limit(double cpu_seconds) {
  if (child.limit == cpu_seconds)
    return;
  child.limit = cpu_seconds;
  long microseconds = (long)(cpu_seconds / TICKS_PER_LIMIT * 1e6);
  struct timeval tick = {microseconds / 1000000, microseconds % 1000000};
  setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

// The state in /proc/self/stat is the main thread's. One that waits for a core is not asleep.
static bool main_thread_sleeps(void) {
  char line[256] = "";
  int fd = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
  bool was_read = read(fd, line, sizeof line - 1) > 0;
  close(fd);
  const char *name_end = strrchr(line, ')');
  return was_read && name_end && strncmp(name_end, ") S", 3) == 0;
}

// A timer's signals would cut short the very waits that this is to find, so it is a thread.
static void *run_watchdog(void *context) {
  Watch *watch = context;
  for (double slept = 0;
       !child.limit || slept < SLEEPS_PER_LIMIT * child.limit * watch->patience;) {
    uint64_t beats = watch->beats;
    double nap = child.limit ? fmin(child.limit, LONGEST_NAP_SECONDS) : LONGEST_NAP_SECONDS;
    usleep((useconds_t)(nap * 1e6));
    if (beats != watch->beats || !watch->must_not_block)
      slept = 0;
    else if (main_thread_sleeps())
      slept += nap;
  }
  watch->hung = watch->blocked = true;
  pthread_kill(child.main_thread, SIGPROF); // for its stack, unless it has masked the signal
  sleep(1);
  _exit(1);
}

void watch_for_blocking(void) {
  if (!child.watch || child.has_watchdog)
    return;
  child.main_thread = pthread_self();
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  pthread_t watchdog;
  child.has_watchdog = pthread_create(&watchdog, NULL, run_watchdog, child.watch) == 0;
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  if (child.has_watchdog)
    pthread_detach(watchdog);
}

static void become_watched(Watch *watch, double cpu_seconds) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  child.watch = watch;
  child.limit = 0;
  child.has_watchdog = false;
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
  watch->hung = watch->blocked = watch->stack_overflowed = watch->must_not_block = false;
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
