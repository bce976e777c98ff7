#include "harness/process/process.h"

#include "harness/process/fork_server.h"
#include "harness/process/meter.h"
#include "src/support/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { READ_END, WRITE_END };
enum { STREAM_COUNT = 3 };
enum { READ_CHUNK = 1 << 16, PIPE_BYTES = 1 << 18 };
// A child that marks its progress among its errors may give its results there too.
#define MARKED_ERRORS_LIMIT PROCESS_OUTPUT_LIMIT

const char *process_signal_name(int signal_number) {
#define NAMED(signal) [signal] = #signal
  static const char *const names[] = {
      NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT),   NAMED(SIGILL),  NAMED(SIGTRAP),
      NAMED(SIGABRT), NAMED(SIGBUS),  NAMED(SIGFPE),    NAMED(SIGKILL), NAMED(SIGUSR1),
      NAMED(SIGSEGV), NAMED(SIGUSR2), NAMED(SIGPIPE),   NAMED(SIGALRM), NAMED(SIGTERM),
      NAMED(SIGXCPU), NAMED(SIGXFSZ), NAMED(SIGVTALRM), NAMED(SIGPROF), NAMED(SIGSYS)};
#undef NAMED
  return (size_t)signal_number < COUNT_OF(names) ? names[signal_number] : NULL;
}

const char *process_describe(Arena *arena, ProcessStatus status) {
  switch (status.end) {
  case PROCESS_EXITED:
    return arena_printf(arena, "exit status %d", status.code);
  case PROCESS_SIGNALED: {
    const char *name = process_signal_name(status.code);
    return name ? name : arena_printf(arena, "signal %d", status.code);
  }
  case PROCESS_TIMED_OUT:
    return "a time-out";
  case PROCESS_FLOODED:
    return "too much output";
  case PROCESS_CUT_SHORT:
    return "its output missing or cut short";
  default:
    return "still running";
  }
}

static void close_fd(int *fd) {
  if (*fd >= 0)
    close(*fd);
  *fd = -1;
}

static const char *const *command_line(Arena *arena, const ProcessSpec *spec) {
  if (!spec->shell_command)
    return spec->argv;
  size_t count = 0;
  while (spec->argv && spec->argv[count])
    count++;
  const char **argv = ARENA_ZEROED(arena, const char *, count + 5);
  argv[0] = "/bin/sh";
  argv[1] = "-c";
  argv[2] = spec->shell_command;
  argv[3] = "sh";
  for (size_t i = 0; i < count; i++)
    argv[4 + i] = spec->argv[i];
  return argv;
}

static bool sets_variable(const char *const *items, const char *item) {
  for (size_t length = strcspn(item, "=") + 1; *items; items++)
    if (strncmp(*items, item, length) == 0)
      return true;
  return false;
}

static char *const *environment_with(Arena *arena, const char *const *added) {
  if (!added)
    return environ;
  VEC(const char *) items = {0};
  for (const char *const *item = added; *item; item++)
    VEC_PUSH(arena, &items, *item);
  for (char **item = environ; *item; item++)
    if (!sets_variable(added, *item))
      VEC_PUSH(arena, &items, *item);
  VEC_PUSH(arena, &items, NULL);
  return (char *const *)items.at;
}

typedef struct Launch {
  const ProcessSpec *spec;
  char *const *argv, *const *environment;
  pid_t parent;
  double seconds;
  int pipes[STREAM_COUNT][2];
  const int *lifeline;
  volatile int error;
} Launch;

// Only the parent holds the ends of the lifeline. When either is closed, as both are when the
// parent is killed outright, the kernel signals the owner of the other: the child's whole group.
static void tie_group_to(pid_t group, const int lifeline[2]) {
  for (int end = READ_END; end <= WRITE_END; end++) {
    fcntl(lifeline[end], F_SETOWN, -group);
    fcntl(lifeline[end], F_SETSIG, SIGKILL);
    fcntl(lifeline[end], F_SETFL, O_ASYNC);
  }
}

static void set_limit(pid_t pid, int resource, rlim_t most) {
  prlimit(pid, resource, &(struct rlimit){most, most}, NULL);
}

static void confine(pid_t pid, const Launch *launch) {
  setpgid(pid, pid);
  if (launch->lifeline)
    tie_group_to(pid, launch->lifeline);
  set_limit(pid, RLIMIT_CORE, 0);
  if (launch->spec->memory_limit)
    set_limit(pid, RLIMIT_DATA, launch->spec->memory_limit);
  // A descendant that has left the group may outlive it, so this ends one that spins.
  if (launch->seconds > 0 && launch->seconds < 1e6)
    set_limit(pid, RLIMIT_CPU, (rlim_t)(4 * launch->seconds) + 60);
}

static int child_end(const Launch *launch, int stream) {
  return launch->pipes[stream][stream == STDIN_FILENO ? READ_END : WRITE_END];
}

// It shares the parent's memory until the exec, so it may only make system calls.
__attribute__((no_sanitize("address"), noinline)) static void become_child(Launch *launch) {
  confine(getpid(), launch);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A pipe may have the number of a standard stream that was closed, so all move up first.
  int ends[STREAM_COUNT];
  for (int i = 0; i < STREAM_COUNT; i++)
    ends[i] = fcntl(child_end(launch, i), F_DUPFD_CLOEXEC, 3);
  for (int i = 0; i < STREAM_COUNT; i++)
    dup2(ends[i], i);
  // The parent's handlers must not run here.
  static const int caught[] = {SIGPIPE, SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < COUNT_OF(caught); i++)
    signal(caught[i], SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (getppid() == launch->parent)
    execvpe(launch->argv[0], launch->argv, launch->environment);
  launch->error = errno;
}

// After a fork, the parent would take a page fault on each page that it writes again. posix_spawn
// has no way to tie the child to its parent or to set its limits.
static pid_t spawn(Launch *launch) {
  sigset_t all, old;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &old);
  // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
  pid_t pid = vfork();
  if (pid == 0) {
    become_child(launch);
    _exit(127);
  }
  // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
  if (pid < 0)
    launch->error = errno;
  sigprocmask(SIG_SETMASK, &old, NULL);
  return pid;
}

static pid_t fork_or_spawn(Launch *launch) {
  const ProcessSpec *spec = launch->spec;
  int streams[] = {child_end(launch, 0), child_end(launch, 1), child_end(launch, 2)};
  pid_t pid = spec->server ? fork_server_fork(spec, streams) : -1;
  if (pid < 0)
    return spawn(launch);
  confine(pid, launch);
  return pid;
}

pid_t process_start_silent(const ProcessSpec *spec, int fd) {
  Arena arena = {0};
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  Launch launch = {.spec = spec,
                   .argv = (char *const *)spec->argv,
                   .environment = environment_with(&arena, spec->environment),
                   .parent = getpid(),
                   .pipes = {{fd, -1}, {-1, nowhere}, {-1, nowhere}}};
  pid_t pid = spawn(&launch);
  close_fd(&nowhere);
  arena_destroy(&arena);
  return pid;
}

// Kills what is left of the group. `end` is PROCESS_RUNNING to take the child's own status.
static void reap(Process *p, ProcessEnd end) {
  kill(-p->pid, SIGKILL);
  kill(p->pid, SIGKILL); // it may have left its group
  int status = 0;
  struct rusage usage = {0};
  while (wait4(p->pid, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  p->pid = 0;
  p->status = (ProcessStatus){.end = end,
                              .cpu_seconds =
                                  (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                  (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6};
  if (end == PROCESS_RUNNING) {
    p->status.end = WIFSIGNALED(status) ? PROCESS_SIGNALED : PROCESS_EXITED;
    p->status.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  }
}

static void close_streams(Process *p) {
  close_fd(&p->input_fd);
  close_fd(&p->output_fd);
  close_fd(&p->errors_fd);
  close_fd(&p->lifeline[READ_END]);
  close_fd(&p->lifeline[WRITE_END]);
}

static int keep_end(int *end) {
  int fd = *end;
  *end = -1;
  fcntl(fd, F_SETFL, O_NONBLOCK);
  return fd;
}

static bool start(Process *p, Arena *arena, const ProcessSpec *spec, double seconds, Diag *diag) {
  p->input = p->output = p->errors = (Text){.arena = arena};
  p->input_fd = p->output_fd = p->errors_fd = p->lifeline[0] = p->lifeline[1] = -1;
  p->parent = getpid();
  Launch launch = {.spec = spec,
                   .argv = (char *const *)command_line(arena, spec),
                   .environment = environment_with(arena, spec->environment),
                   .parent = p->parent,
                   .seconds = seconds,
                   .pipes = {{-1, -1}, {-1, -1}, {-1, -1}},
                   .lifeline = p->lifeline};
  launch.error = pipe2(p->lifeline, O_CLOEXEC) ? errno : 0;
  for (int i = 0; i < STREAM_COUNT && !launch.error; i++)
    launch.error = pipe2(launch.pipes[i], O_CLOEXEC) ? errno : 0;
  pid_t pid = launch.error ? -1 : fork_or_spawn(&launch);
  if (pid > 0) {
    p->pid = pid;
    p->input_fd = keep_end(&launch.pipes[STDIN_FILENO][WRITE_END]);
    p->output_fd = keep_end(&launch.pipes[STDOUT_FILENO][READ_END]);
    p->errors_fd = keep_end(&launch.pipes[STDERR_FILENO][READ_END]);
    fcntl(p->input_fd, F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(p->output_fd, F_SETPIPE_SZ, PIPE_BYTES);
    if (spec->progress_mark)
      fcntl(p->errors_fd, F_SETPIPE_SZ, PIPE_BYTES);
  }
  for (int i = 0; i < 2 * STREAM_COUNT; i++)
    close_fd(&launch.pipes[i / 2][i % 2]);
  if (!launch.error)
    return true;
  if (pid > 0)
    reap(p, PROCESS_RUNNING);
  close_streams(p);
  return diag_fail(diag, "cannot run '%s': %s", launch.argv[0], strerror(launch.error));
}

// A child that stops reading must not kill this process with SIGPIPE.
static void write_input(Process *p) {
  sigset_t broken_pipe, old;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  sigprocmask(SIG_BLOCK, &broken_pipe, &old);
  ssize_t written = write(p->input_fd, p->input.chars + p->sent, p->input.length - p->sent);
  if (written >= 0) {
    p->sent += (size_t)written;
  } else if (errno != EAGAIN && errno != EINTR) {
    sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    close_fd(&p->input_fd);
  }
  sigprocmask(SIG_SETMASK, &old, NULL);
}

// Tells whether it got anything.
static bool read_into(Text *text, int *fd) {
  if (*fd < 0)
    return false;
  if (text->length + READ_CHUNK >= text->capacity)
    text_grow(text, READ_CHUNK);
  ssize_t got = read(*fd, text->chars + text->length, text->capacity - text->length - 1);
  if (got > 0)
    text->length += (size_t)got;
  else if (got == 0 || (errno != EAGAIN && errno != EINTR))
    close_fd(fd);
  return got > 0;
}

static void drop_start(Text *text, size_t count) {
  text->length -= count;
  if (count)
    memmove(text->chars, text->chars + count, text->length);
}

static bool has_exited(const Process *p) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)p->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Moves bytes for at most one tick, and reaps a child that has ended or passed a limit.
static void pump(Process *p, Meter *meter, size_t most_errors) {
  struct pollfd fds[] = {{p->sent < p->input.length ? p->input_fd : -1, POLLOUT, 0},
                         {p->output_fd, POLLIN, 0},
                         {p->errors_fd, POLLIN, 0}};
  // A child closes its streams just before it can be reaped.
  bool silent = p->output_fd < 0 && p->errors_fd < 0;
  long nanoseconds = silent && !meter->has_cpu ? 100000 : (long)(meter_tick(meter) * 1e9);
  int ready = ppoll(fds, COUNT_OF(fds), &(struct timespec){0, nanoseconds}, NULL);
  if (fds[0].revents)
    write_input(p);
  if (fds[1].revents)
    read_into(&p->output, &p->output_fd);
  if (fds[2].revents)
    read_into(&p->errors, &p->errors_fd);
  if (p->errors.length > most_errors)
    drop_start(&p->errors, p->errors.length / 2);

  if (p->output.length > PROCESS_OUTPUT_LIMIT) {
    reap(p, PROCESS_FLOODED);
  } else if ((ready <= 0 || meter->has_cpu || (p->output_fd < 0 && p->errors_fd < 0)) &&
             has_exited(p)) {
    reap(p, PROCESS_RUNNING);
    while (p->output.length <= PROCESS_OUTPUT_LIMIT && read_into(&p->output, &p->output_fd)) {
    }
    while (p->errors.length <= most_errors && read_into(&p->errors, &p->errors_fd)) {
    }
  } else if (meter_expired(meter)) {
    meter_kill_strays(meter);
    reap(p, PROCESS_TIMED_OUT);
  }
}

// Once errors have been dropped, nothing is new: a child that floods them makes no progress.
static bool has_new_mark(const Text *errors, const char *mark, size_t *searched) {
  size_t length = strlen(mark);
  if (errors->length < *searched + length || errors->length > MARKED_ERRORS_LIMIT / 2)
    return false;
  bool found = memmem(errors->chars + *searched, errors->length - *searched, mark, length);
  *searched = errors->length - length + 1;
  return found;
}

bool process_run(Arena *arena, const ProcessSpec *spec, const char *input, size_t input_length,
                 double seconds, ProcessResult *result, Diag *diag) {
  Process p = {0};
  if (!start(&p, arena, spec, seconds, diag))
    return false;
  p.input = (Text){.chars = (char *)input, .length = input_length};
  Meter meter = {.group = p.pid,
                 .limit = seconds > 0 ? seconds + spec->start_seconds : 0,
                 .sleep_limit = spec->blocked_seconds};
  bool is_under_way = false;
  for (size_t searched = 0; p.pid;) {
    size_t written = p.output.length;
    if (p.sent == input_length)
      close_fd(&p.input_fd);
    pump(&p, &meter, spec->progress_mark ? MARKED_ERRORS_LIMIT : PROCESS_ERRORS_LIMIT);
    if (p.pid && spec->stop && *spec->stop)
      reap(&p, PROCESS_TIMED_OUT);
    bool is_marked = spec->progress_mark && has_new_mark(&p.errors, spec->progress_mark, &searched);
    is_under_way |= is_marked;
    // After some output, it reads on in its input.
    if (is_marked || (is_under_way && p.output.length > written))
      meter = (Meter){.group = p.pid, .limit = seconds + (is_marked ? 0 : spec->start_seconds)};
    // Such a child writes in many small pieces, and waking for each costs more than reading them.
    if (is_under_way && p.output_fd >= 0)
      nanosleep(&(struct timespec){0, 1000000}, NULL);
  }
  close_streams(&p);
  result->status = p.status;
  result->output = (Source){"output", text_string(&p.output), p.output.length};
  result->errors = (Source){"errors", text_string(&p.errors), p.errors.length};
  return true;
}

bool process_is_running(const Process *process) {
  return process->pid && process->parent == getpid();
}

bool process_start(Process *process, const ProcessSpec *spec, Diag *diag) {
  process_stop(process);
  return start(process, &process->arena, spec, 0, diag);
}

void process_send(Process *process, const char *bytes, size_t size) {
  if (process->sent == process->input.length)
    process->sent = process->input.length = 0;
  text_add_chars(&process->input, bytes, size);
}

bool process_read_line(Process *process, double seconds, Word *line) {
  Text *output = &process->output;
  Meter meter = {.group = process->pid, .limit = seconds, .sleep_limit = process->blocked_seconds};
  size_t searched = process->taken;
  for (;;) {
    char *end = searched < output->length
                    ? memchr(output->chars + searched, '\n', output->length - searched)
                    : NULL;
    if (end) {
      *end = 0;
      *line =
          (Word){output->chars + process->taken, (size_t)(end - output->chars) - process->taken};
      process->taken += line->length + 1;
      return true;
    }
    if (!process_is_running(process))
      return false;
    drop_start(output, process->taken);
    process->taken = 0;
    searched = output->length;
    pump(process, &meter, PROCESS_ERRORS_LIMIT);
  }
}

double process_cpu_seconds(const Process *process) {
  return meter_cpu_seconds(process->pid);
}

void process_stop(Process *process) {
  if (process_is_running(process))
    reap(process, PROCESS_RUNNING);
  if (process->parent)
    close_streams(process);
  arena_destroy(&process->arena);
  *process = (Process){0};
}
