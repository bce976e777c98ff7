// Other programs, run to their end or kept as servers.
//
// Each child leads a process group, which is killed when the child is done with, and also when this
// process dies. Time limits count the CPU time of that group and the time for which all of it
// sleeps, but not the time for which it waits for a core, so load causes no false time-out.
#ifndef PROCESS_PROCESS_H
#define PROCESS_PROCESS_H

#include "src/support/diag.h"
#include "src/support/scan.h"
#include "src/support/text.h"

#include <signal.h>
#include <sys/types.h>

#define PROCESS_OUTPUT_LIMIT ((size_t)256 << 20)
#define PROCESS_ERRORS_LIMIT ((size_t)16 << 20) // past it, the older half is dropped

typedef struct ProcessSpec {
  const char *const *argv;        // ends with NULL; argv[0] is looked up on PATH; no shell
  const char *shell_command;      // if set, runs `sh -c`; `argv` may be NULL or give $1, $2...
  const char *const *environment; // NAME=VALUE items to add; ends with NULL; may be NULL
  size_t memory_limit;            // on the data of each process, in bytes; 0 for none
  // For process_run, and optional: the time limit starts anew whenever this text appears in its
  // errors, and whenever it writes output after that. Until then it is longer by `start_seconds`.
  const char *progress_mark;
  double start_seconds;
  double blocked_seconds; // if not 0, sleep of the whole group for so long in a row is a time-out
  const volatile sig_atomic_t *stop; // optional: once it is set, process_run times out
  // Optional: the child is a fork of this server, if the tool can be served.
  struct ForkServer *server;
} ProcessSpec;

typedef enum ProcessEnd {
  PROCESS_RUNNING,
  PROCESS_EXITED,   // `code` is its exit status
  PROCESS_SIGNALED, // `code` is the signal
  PROCESS_TIMED_OUT,
  PROCESS_FLOODED,   // it wrote more than PROCESS_OUTPUT_LIMIT
  PROCESS_CUT_SHORT, // for callers: its status is 0, but its output is not whole
} ProcessEnd;

typedef struct ProcessStatus {
  ProcessEnd end;
  int code;
  double cpu_seconds; // once it has ended
} ProcessStatus;

static inline bool process_succeeded(ProcessStatus status) {
  return status.end == PROCESS_EXITED && status.code == 0;
}
// "SIGSEGV", or NULL for a signal that has no fixed name.
const char *process_signal_name(int signal_number);
// "exit status 3", "SIGSEGV", "a time-out" or "too much output".
const char *process_describe(Arena *arena, ProcessStatus status);

typedef struct ProcessResult {
  ProcessStatus status;
  Source output, errors; // terminated, in the arena
} ProcessResult;

// Runs a program on `input` to its end, for at most `seconds` (0 for no limit). False only if it
// could not be started.
bool process_run(Arena *arena, const ProcessSpec *spec, const char *input, size_t input_length,
                 double seconds, ProcessResult *result, Diag *diag);

// A child that lives through many requests. It must not move once it is started.
typedef struct Process {
  pid_t pid;    // 0 before it starts and after it ends
  pid_t parent; // a forked copy of this struct does not own the child
  ProcessStatus status;
  Text errors; // its standard error so far; set the length to 0 to forget it
  // If not 0, a wait for a line also ends once the whole group has slept for so long in a row.
  double blocked_seconds;
  int input_fd, output_fd, errors_fd, lifeline[2];
  Text input, output;
  size_t sent, taken;
  Arena arena;
} Process;

// Whether this process, and not one that it was forked from, has the child running.
bool process_is_running(const Process *process);
// `process` is zeroed or stopped.
bool process_start(Process *process, const ProcessSpec *spec, Diag *diag);
// Starts a child whose standard input is `fd`, and whose output is thrown away. Gives its id, or
// -1.
pid_t process_start_silent(const ProcessSpec *spec, int fd);
// Queues bytes for its standard input. They are written while the caller waits for output.
void process_send(Process *process, const char *bytes, size_t size);
// Waits at most `seconds` (0 for no limit) for a line, given without its newline and terminated,
// and valid until the next read. If false, the child is gone: see `status` and `errors`.
bool process_read_line(Process *process, double seconds, Word *line);
// What the running child and its group have used so far.
double process_cpu_seconds(const Process *process);
// Kills and reaps the child if it runs, and frees the buffers. A forked copy only lets go of it.
void process_stop(Process *process);

#endif
