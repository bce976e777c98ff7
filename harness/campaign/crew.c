#include "harness/campaign/crew.h"

#include "src/support/clock.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t shared_size(const Plan *plan) {
  return sizeof(Shared) + plan->jobs * sizeof(WorkerSlot);
}

static void close_event(struct pollfd *event) {
  if (event->fd >= 0)
    close(event->fd);
  event->fd = -1;
}

static _Noreturn void become_worker(Crew *crew, uint32_t index, int socket) {
  setpgid(0, 0);
  for (uint32_t i = 0; i <= crew->plan->jobs; i++)
    close_event(&crew->events[i]);
  sigprocmask(SIG_SETMASK, &crew->earlier_mask, NULL);
  crew->plan->checker->watch = crew->members[index].watch;
  worker_run(crew->plan, crew->shared, &crew->shared->slots[index], socket);
  exit(0); // not _exit: a build for coverage writes its counts now
}

static bool hire(Crew *crew, uint32_t index, Diag *diag) {
  Member *member = &crew->members[index];
  int sockets[2];
  if (!member->watch)
    member->watch = watch_new();
  if (!member->watch || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    return diag_fail(diag, "cannot set up a worker: %s; try fewer --jobs", strerror(errno));
  crew->events[index].fd = sockets[0];
  crew->shared->slots[index].phase = PHASE_STARTING;
  fflush(NULL);
  pid_t pid = watch_fork(member->watch, crew->plan->checker->settings.hang_seconds);
  if (pid == 0)
    become_worker(crew, index, sockets[1]);
  int error = errno;
  close(sockets[1]);
  if (pid < 0)
    return diag_fail(diag, "cannot start a worker: %s; try fewer --jobs", strerror(error));
  setpgid(pid, pid);
  member->pid = pid;
  crew->running++;
  return true;
}

// Each worker costs the supervisor two descriptors.
static void raise_descriptor_limit(void) {
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = max_u64(limit.rlim_cur, min_u64(limit.rlim_max, 4 * MAX_JOBS));
  setrlimit(RLIMIT_NOFILE, &limit);
}

static int catch_signals(sigset_t *earlier_mask) {
  sigset_t caught;
  sigemptyset(&caught);
  sigaddset(&caught, SIGCHLD);
  sigaddset(&caught, SIGINT);
  sigaddset(&caught, SIGTERM);
  sigaddset(&caught, SIGTSTP);
  struct sigaction hangup;
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) // as it is under nohup
    sigaddset(&caught, SIGHUP);
  signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &caught, earlier_mask);
  return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool crew_open(Crew *crew, const Plan *plan, Diag *diag) {
  *crew = (Crew){.plan = plan};
  for (uint32_t i = 0; i <= plan->jobs; i++)
    crew->events[i] = (struct pollfd){.fd = -1, .events = POLLIN};
  raise_descriptor_limit();
  crew->strangers = usage_children(getpid());
  prctl(PR_SET_CHILD_SUBREAPER, 1); // to end what workers leave behind, and count its CPU time
  crew->events[plan->jobs].fd = catch_signals(&crew->earlier_mask);
  void *shared =
      mmap(NULL, shared_size(plan), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  crew->shared = shared == MAP_FAILED ? NULL : shared;
  if (!crew->shared || crew->events[plan->jobs].fd < 0)
    return diag_fail(diag, "cannot set up the workers: %s", strerror(errno));
  crew->shared->started = clock_wall_seconds();
  for (uint32_t i = 0; i < plan->jobs; i++)
    if (!hire(crew, i, diag))
      return false;
  return true;
}

static bool is_stranger(const Crew *crew, pid_t pid) {
  for (uint32_t i = 0; i < crew->strangers.count; i++)
    if (crew->strangers.at[i] == pid)
      return true;
  return false;
}

// Each orphan that ends may leave orphans of its own.
static void end_orphans(const Crew *crew) {
  for (bool found = true; found;) {
    found = false;
    Children children = usage_children(getpid());
    for (uint32_t i = 0; i < children.count; i++)
      if (!is_stranger(crew, children.at[i]) && kill(children.at[i], SIGKILL) == 0)
        found |= waitpid(children.at[i], NULL, 0) > 0;
  }
}

// Ends a worker with whatever it has started, and returns its wait status. The group is killed
// before its leader is waited for, while its id cannot yet be another's.
static int bury(Crew *crew, uint32_t index) {
  Member *member = &crew->members[index];
  int status = 0;
  kill(-member->pid, SIGKILL);
  waitpid(member->pid, &status, 0);
  member->pid = 0;
  crew->running--;
  close_event(&crew->events[index]);
  return status;
}

void crew_close(Crew *crew) {
  for (uint32_t i = 0; i < crew->plan->jobs; i++) {
    if (crew->members[i].pid)
      bury(crew, i);
    close_event(&crew->events[i]);
    if (crew->members[i].watch)
      watch_free(crew->members[i].watch);
  }
  end_orphans(crew);
  crew_take_signals(crew);
  close_event(&crew->events[crew->plan->jobs]);
  sigprocmask(SIG_SETMASK, &crew->earlier_mask, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  if (crew->shared)
    munmap(crew->shared, shared_size(crew->plan));
}

void crew_dismiss(Crew *crew, uint32_t index) {
  crew->members[index].dismissed = true;
  if (crew->members[index].pid)
    kill(-crew->members[index].pid, SIGKILL);
}

static bool replace(Crew *crew, uint32_t index, Diag *diag) {
  int status = bury(crew, index);
  WorkerSlot *slot = &crew->shared->slots[index];
  if (slot->phase == PHASE_DONE || crew->members[index].dismissed || crew->interrupted) {
    if (!crew->running)
      end_orphans(crew);
    return true;
  }
  Failure death;
  watch_describe(crew->members[index].watch, status, &death);
  if (slot->phase == PHASE_STARTING)
    return diag_fail(diag, "a worker died before it could test anything: %s", death.detail);
  worker_note_death(slot, &death);
  return hire(crew, index, diag);
}

bool crew_reap(Crew *crew, Diag *diag) {
  // The limit keeps a frequent crash from holding the supervisor here.
  for (uint32_t round = 0; round < 4 * crew->plan->jobs; round++) {
    siginfo_t dead = {0};
    if (waitid(P_ALL, 0, &dead, WEXITED | WNOHANG | WNOWAIT) != 0 || !dead.si_pid)
      return true;
    uint32_t index = 0;
    while (index < crew->plan->jobs && crew->members[index].pid != dead.si_pid)
      index++;
    if (index == crew->plan->jobs)
      waitpid(dead.si_pid, NULL, 0);
    else if (!replace(crew, index, diag))
      return false;
  }
  return true;
}

static void signal_members(const Crew *crew, int number) {
  for (uint32_t i = 0; i < crew->plan->jobs; i++)
    if (crew->members[i].pid)
      kill(-crew->members[i].pid, number);
}

uint32_t crew_take_signals(Crew *crew) {
  uint32_t stops = 0;
  struct signalfd_siginfo info;
  while (read(crew->events[crew->plan->jobs].fd, &info, sizeof info) == sizeof info) {
    if (info.ssi_signo == SIGTSTP) {
      signal_members(crew, SIGSTOP);
      raise(SIGSTOP);
      signal_members(crew, SIGCONT);
    } else {
      stops += info.ssi_signo != SIGCHLD;
    }
  }
  crew->interrupted |= stops > 0;
  return stops;
}

double crew_cpu_seconds(const Crew *crew) {
  double seconds = usage_own_cpu_seconds();
  for (uint32_t i = 0; i < crew->plan->jobs; i++)
    if (crew->members[i].pid)
      seconds += usage_tree_cpu_seconds(crew->members[i].pid);
  return seconds;
}

uint64_t crew_largest_bytes(const Crew *crew) {
  uint64_t bytes = 0;
  for (uint32_t i = 0; i < crew->plan->jobs; i++)
    if (crew->members[i].pid)
      bytes = max_u64(bytes, usage_resident_bytes(crew->members[i].pid));
  return bytes;
}
