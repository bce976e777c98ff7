#include "harness/check/sandbox.h"

#include "src/support/clock.h"
#include "src/support/file.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EVIDENCE_PARTS = 5 };

// In shared memory. The socket carries the texts, and wakes the other side.
typedef struct Exchange {
  CheckSettings settings;
  TestRequest request;
  bool counts;
  Failure failure;
  Stats stats;
} Exchange;

typedef struct Sandbox {
  pid_t owner, child; // a process that inherits the sandbox makes its own
  int socket;
  Watch *watch;
  Exchange *exchange;
  Arena arena;
} Sandbox;

static bool send_all(int socket, const char *bytes, size_t size) {
  while (size) {
    ssize_t sent = send(socket, bytes, size, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR)
      return false;
    bytes += sent > 0 ? sent : 0;
    size -= sent > 0 ? (size_t)sent : 0;
  }
  return true;
}

// A message is its length, then strings that each end with a zero byte.
static Text start_message(Arena *arena) {
  Text message = {.arena = arena};
  text_add_chars(&message, (char[sizeof(size_t)]){0}, sizeof(size_t));
  return message;
}

static bool send_message(int socket, Text *message) {
  size_t length = message->length - sizeof length;
  memcpy(message->chars, &length, sizeof length);
  return send_all(socket, message->chars, message->length);
}

static char *receive_message(int socket, Arena *arena) {
  size_t length;
  if (!fd_read_all(socket, &length, sizeof length))
    return NULL;
  char *message = arena_alloc(arena, length);
  return fd_read_all(socket, message, length) ? message : NULL;
}

// While the trial has it: a proof may have added the input, and blame may name another.
static void note_input(Trial *trial) {
  if (trial->checker->settings.wants_evidence && trial_failed(trial))
    trial->evidence.input = failing_input_string(&trial->checker->arena, trial->c, &trial->failure);
}

static void test_text(Checker *checker, TestRequest request, const char *text, Arena *arena,
                      Trial *trial) {
  Case c;
  Diag diag;
  checker->watch->phase = PHASE_SOURCE;
  checker->watch->patience = 1 + (double)strlen(text) / (1 << 20);
  watch_stage(checker->watch, "parser", true);
  if (!case_parse(arena, &checker->scratch, &(Source){"case", text, strlen(text)}, &c, &diag)) {
    failure_set(&trial->failure, FAILURE_INVALID_IR, "generator", "", "%s", diag.message);
    trial->failure.ours = true;
    return;
  }
  trial->c = &c;
  check_batch(checker, trial, 1);
  note_input(trial);
  trial->c = NULL;
  if (request.blame_backend && trial_failed(trial) && checker->watch->phase == PHASE_BACKEND) {
    c.passes = ""; // they have transformed the program by now
    request.blame_backend(checker, &c, &trial->failure);
    checker->watch->phase = PHASE_BACKEND;
  }
}

static _Noreturn void serve(Sandbox *sandbox, Target *target, int socket) {
  signal(SIGINT, SIG_IGN); // the parent decides what Ctrl-C means
  Exchange *exchange = sandbox->exchange;
  Checker checker = {.target = target, .watch = sandbox->watch};
  for (const char *text; (text = receive_message(socket, &sandbox->arena));
       arena_reset(&sandbox->arena)) {
    checker.settings = exchange->settings;
    checker.stats = exchange->counts ? &exchange->stats : NULL;
    watch_set_limit(checker.settings.hang_seconds);
    Trial trial = {0};
    test_text(&checker, exchange->request, text, &sandbox->arena, &trial);
    watch_stage(sandbox->watch, "sandbox", true);
    exchange->failure = trial.failure;
    Text reply = start_message(&sandbox->arena);
    const Evidence *evidence = &trial.evidence;
    const char *parts[EVIDENCE_PARTS] = {evidence->after, evidence->expected, evidence->actual,
                                         evidence->note, evidence->input};
    for (size_t i = 0; i < EVIDENCE_PARTS; i++) {
      text_add(&reply, parts[i] ? parts[i] : "");
      text_add_char(&reply, 0);
    }
    if (!send_message(socket, &reply))
      break;
  }
  _exit(0);
}

static Sandbox *own_sandbox(Checker *checker) {
  if (checker->sandbox && checker->sandbox->owner == getpid())
    return checker->sandbox;
  Sandbox *sandbox = ARENA_ZEROED(&checker->target->arena, Sandbox, 1);
  sandbox->owner = getpid();
  sandbox->watch = watch_new();
  sandbox->exchange =
      mmap(NULL, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (!sandbox->watch || sandbox->exchange == MAP_FAILED)
    return NULL;
  return checker->sandbox = sandbox;
}

static bool start_child(Sandbox *sandbox, Target *target) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  pid_t child = watch_fork(sandbox->watch, 0);
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0)
    serve(sandbox, target, ends[1]);
  if (child < 0) {
    close(ends[0]);
    return false;
  }
  sandbox->child = child;
  sandbox->socket = ends[0];
  return true;
}

// Returns the child's wait status.
static int reap_child(Sandbox *sandbox) {
  int status = 0;
  close(sandbox->socket);
  while (waitpid(sandbox->child, &status, 0) < 0 && errno == EINTR)
    ;
  sandbox->child = 0;
  return status;
}

void sandbox_restart(Checker *checker) {
  Sandbox *sandbox = checker->sandbox;
  if (sandbox && sandbox->owner == getpid() && sandbox->child) {
    shutdown(sandbox->socket, SHUT_RDWR);
    reap_child(sandbox);
  }
}

void sandbox_close(Checker *checker) {
  Sandbox *sandbox = checker->sandbox;
  if (!sandbox || sandbox->owner != getpid())
    return;
  sandbox_restart(checker);
  watch_free(sandbox->watch);
  munmap(sandbox->exchange, sizeof(Exchange));
  arena_destroy(&sandbox->arena);
  checker->sandbox = NULL;
}

static const char *keep(Arena *arena, const char *string) {
  return string && *string ? arena_string(arena, string, strlen(string)) : NULL;
}

static void test_in_child(Checker *checker, const Case *c, TestRequest request, Arena *arena,
                          TestResult *result) {
  Sandbox *sandbox = own_sandbox(checker);
  if (!sandbox || (!sandbox->child && !start_child(sandbox, checker->target))) {
    failure_set(&result->failure, FAILURE_CRASH, "sandbox", "", "cannot start a process: %s",
                strerror(errno));
    result->failure.ours = true;
    return;
  }
  Exchange *exchange = sandbox->exchange;
  exchange->settings = checker->settings;
  exchange->request = request;
  exchange->counts = checker->stats != NULL;
  if (checker->stats)
    memset(&exchange->stats, 0, sizeof exchange->stats);
  arena_reset(&sandbox->arena);
  Text message = start_message(&sandbox->arena);
  case_print(&message, c);
  text_add_char(&message, 0);
  const char *reply = send_message(sandbox->socket, &message)
                          ? receive_message(sandbox->socket, &sandbox->arena)
                          : NULL;
  if (reply) {
    result->failure = exchange->failure;
    Evidence *evidence = &result->evidence;
    const char **parts[EVIDENCE_PARTS] = {&evidence->after, &evidence->expected, &evidence->actual,
                                          &evidence->note, &evidence->input};
    for (size_t i = 0; i < EVIDENCE_PARTS; i++, reply += strlen(reply) + 1)
      *parts[i] = keep(arena, reply);
  } else {
    watch_describe(sandbox->watch, reap_child(sandbox), &result->failure);
  }
  result->phase = sandbox->watch->phase;
  result->step = sandbox->watch->step;
  result->budget = sandbox->watch->budget;
  result->source_fuel = sandbox->watch->source_fuel;
  result->has_defined_input = sandbox->watch->has_defined_input;
  if (checker->stats)
    stats_add(checker->stats, &exchange->stats);
}

static void test_in_place(Checker *checker, const Case *c, Arena *arena, TestResult *result) {
  Arena copy_arena = {0};
  Case copy = case_copy(&copy_arena, c);
  Trial trial = {.c = &copy};
  check_batch(checker, &trial, 1);
  note_input(&trial);
  result->failure = trial.failure;
  result->phase = checker->watch->phase;
  result->source_fuel = checker->watch->source_fuel;
  result->has_defined_input = trial.has_defined_input;
  if (checker->settings.wants_evidence)
    result->evidence =
        (Evidence){keep(arena, trial.evidence.after),  keep(arena, trial.evidence.expected),
                   keep(arena, trial.evidence.actual), keep(arena, trial.evidence.note),
                   keep(arena, trial.evidence.before), keep(arena, trial.evidence.input)};
  arena_destroy(&copy_arena);
}

void sandbox_test(Checker *checker, const Case *c, TestRequest request, Arena *arena,
                  TestResult *result) {
  bool wanted_evidence = checker->settings.wants_evidence;
  checker->settings.wants_evidence = request.wants_evidence;
  Stats *stats = checker->stats;
  uint32_t runs = 0;
  do {
    watch_stage(checker->watch, "triage", true);
    *result = (TestResult){0};
    double start = clock_wall_seconds();
    if (checker->target->class->needs_sandbox)
      test_in_child(checker, c, request, arena, result);
    else
      test_in_place(checker, c, arena, result);
    result->seconds = clock_wall_seconds() - start;
    checker->stats = NULL; // it is one test, however often it is tried
  } while (result->failure.kind == FAILURE_NONE && runs++ < checker->settings.retries);
  checker->stats = stats;
  checker->settings.wants_evidence = wanted_evidence;
}

const char *failing_input_string(Arena *arena, const Case *c, const Failure *failure) {
  if (!c || failure->input >= c->inputs.count)
    return NULL;
  Input input = c->inputs.at[failure->input];
  input.expected = NULL;
  return input_string(arena, &input);
}

bool check_isolated(Checker *checker, const Case *c, Arena *arena, Failure *failure,
                    Evidence *evidence) {
  TestResult result = {0};
  if (!checker->target->options.offline) // an export then does without what a run would add
    sandbox_test(checker, c, (TestRequest){.wants_evidence = evidence != NULL}, arena, &result);
  *failure = result.failure;
  if (evidence)
    *evidence = result.evidence;
  return failure->kind != FAILURE_NONE;
}
