#include "harness/targets/worker/worker.h"

#include "harness/process/locate.h"
#include "harness/targets/batch.h"
#include "harness/targets/worker/user_passes.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { START_SECONDS = 300, STOP_SECONDS = 5, ERRORS_SHOWN = 3000 };
// A worker whose start has cost this much does its work where that can be seen, and not behind a
// wrapper such as `ssh`. If all of it then sleeps for so long, it is blocked.
#define VISIBLE_START_SECONDS 0.2
#define BLOCKED_SECONDS 5.0
#define LEAST_BLOCKED_SECONDS 0.5 // where the limits are short, as in the reduction of a hang
#define MEMORY_LIMIT ((size_t)16 << 30)

// The parallelism is passfuzz's own, and caches would hide the compiler's work.
static const char *const environment[] = {"OMP_NUM_THREADS=1",
                                          "MKL_NUM_THREADS=1",
                                          "OPENBLAS_NUM_THREADS=1",
                                          "PJRT_NPROC=1",
                                          "TORCHINDUCTOR_COMPILE_THREADS=1",
                                          "TORCHINDUCTOR_FX_GRAPH_CACHE=0",
                                          "TORCHINDUCTOR_AUTOGRAD_CACHE=0",
                                          NULL};

const char *worker_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

bool worker_has_trouble(const json_t *reply) {
  return json_object_get(reply, "died") || json_object_get(reply, "error");
}

bool worker_hung(const json_t *reply) {
  return strcmp(worker_text(reply, "died"), "SIGPROF") == 0;
}

// The end of the worker's standard error, in ASCII, since JSON takes only valid text.
static json_t *last_errors(const Process *process) {
  char shown[ERRORS_SHOWN];
  size_t length = min_u64(process->errors.length, sizeof shown);
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)process->errors.chars[process->errors.length - length + i];
    shown[i] = (char)(c == '\n' || isprint(c) ? c : '?');
  }
  return json_stringn(shown, length);
}

// If no reply comes, it stops the process and makes one that says why.
static json_t *read_reply(Process *process, double seconds) {
  Word line;
  bool answered = process_read_line(process, seconds, &line);
  json_t *reply = answered ? json_loadb(line.chars, line.length, JSON_ALLOW_NUL, NULL) : NULL;
  bool is_lost = !json_is_object(reply);
  if (is_lost) {
    json_decref(reply);
    bool stalled = process->status.end == PROCESS_TIMED_OUT;
    const char *cause = answered  ? "an unreadable reply"
                        : stalled ? "SIGPROF"
                                  : process_describe(&process->arena, process->status);
    reply = json_pack("{ss ss}", "stage", stalled ? "run" : "worker", "died", cause);
  }
  if (json_object_get(reply, "died"))
    json_object_set_new(reply, "detail", last_errors(process));
  process->errors.length = 0;
  if (is_lost)
    process_stop(process);
  return reply;
}

static bool start(Worker *worker, Diag *diag) {
  const Framework *framework = worker->framework;
  ProcessSpec spec = {
      .argv = worker->argv, .environment = environment, .memory_limit = MEMORY_LIMIT};
  if (process_start(&worker->process, &spec, diag)) {
    json_decref(worker->greeting);
    worker->greeting = read_reply(&worker->process, START_SECONDS);
    if (*worker_text(worker->greeting, "switched_off"))
      return diag_fail(diag, "%s, so nothing would be tested",
                       worker_text(worker->greeting, "switched_off"));
    if (*worker_text(worker->greeting, "user_error"))
      return diag_fail(diag, "%s", worker_text(worker->greeting, "user_error"));
    if (*worker_text(worker->greeting, "version")) {
      worker->is_visible = process_cpu_seconds(&worker->process) >= VISIBLE_START_SECONDS;
      return true;
    }
    const char *error = worker_text(worker->greeting, "error");
    diag_fail(diag, "'%s' cannot load %s (%s)", worker->argv[0], framework->name,
              *error ? error : worker_text(worker->greeting, "died"));
  }
  process_stop(&worker->process);
  return diag_fail(diag, "%s; install it with `%s`, or name a Python that has it with --tool",
                   diag->message, framework->install);
}

bool worker_start(Worker *worker, Diag *diag) {
  if (!worker->argv[2])
    return diag_fail(diag, "%s is neither beside the program nor in ../lib/passfuzz/ from there",
                     worker->framework->script);
  if (worker->greeting || start(worker, diag))
    return true;
  worker_close(worker);
  return false;
}

static void warn_if_untested(const Framework *framework, const char *version) {
  const char *known = framework->known_version, *newer = framework->newer_version;
  if (strstr(version, known) != version && (!newer || strstr(version, newer) != version))
    fprintf(stderr,
            "passfuzz: warning: this is %s %s, and the private APIs used are those of %sx%s%s%s\n",
            framework->name, version, known, newer ? " and " : "", newer ? newer : "",
            newer ? "x" : "");
}

bool worker_open(Worker *worker, const Framework *framework, Target *target, Diag *diag) {
  const char *tool = target->options.tool ? target->options.tool : "python3";
  const char *script = locate_own_file(&target->arena, framework->script);
  uint32_t plugin_count = framework->takes_plugins ? target->options.plugin_count : 0;
  const char *first_words[] = {tool, "-B", script, target->class->name};
  const char **argv =
      ARENA_ZEROED(&target->arena, const char *, COUNT_OF(first_words) + plugin_count + 1);
  memcpy(argv, first_words, sizeof first_words);
  *worker = (Worker){.framework = framework, .argv = argv};
  for (uint32_t i = 0; i < plugin_count; i++) {
    argv[COUNT_OF(first_words) + i] = target->options.plugins[i];
    if (!user_file_check("--plugin", target->options.plugins[i], diag))
      return false;
  }
  target->version = framework->name;
  if (target->options.offline && !plugin_count)
    return true;
  if (!worker_start(worker, diag))
    return false;
  if (!user_passes_register(target, worker, diag)) {
    worker_close(worker);
    return false;
  }
  const char *version = worker_text(worker->greeting, "version");
  target->version = arena_printf(&target->arena, "%s %s", framework->name, version);
  warn_if_untested(framework, version);
  return true;
}

void worker_close(Worker *worker) {
  // Its children's CPU time counts only if it ends by itself, after waiting for them.
  if (process_is_running(&worker->process)) {
    Word line;
    process_send(&worker->process, "\n", 1);
    process_read_line(&worker->process, STOP_SECONDS, &line);
  }
  process_stop(&worker->process);
  json_decref(worker->greeting);
  worker->greeting = NULL;
}

double worker_patience(const Trial *trial) {
  // A framework takes microseconds for each op that it runs, where the oracle takes nanoseconds.
  double patience = 1 + (double)trial->c->module->op_count / 2000;
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    patience += trial->judged[i] ? (double)trial->expected[i].fuel_used / 50000 : 0;
  return patience;
}

static int send_bytes(const char *bytes, size_t size, void *process) {
  process_send(process, bytes, size);
  return 0;
}

json_t *worker_program(const char *text, double seconds) {
  return json_pack("{so sf}", "text", json_string_nocheck(text), "seconds", seconds);
}

static bool is_complete(const json_t *replies, const json_t *programs) {
  for (size_t i = 0; i < json_array_size(replies); i++) {
    const json_t *reply = json_array_get(replies, i);
    size_t input_count = json_array_size(json_object_get(json_array_get(programs, i), "inputs"));
    if (!worker_has_trouble(reply) && json_array_size(json_object_get(reply, "runs")) < input_count)
      return false;
  }
  return json_array_size(replies) == json_array_size(programs);
}

// Takes over `programs`. The answer has one item in its "programs" for each, or else is trouble.
static json_t *exchange(Worker *worker, json_t *request, json_t *programs) {
  json_object_set_new(request, "programs", programs);
  Diag diag;
  if (!process_is_running(&worker->process) && !start(worker, &diag))
    return json_pack("{ss ss ss*}", "stage", "worker", "error", "it did not start", "detail",
                     diag.message);
  double seconds = 0;
  for (size_t i = 0; i < json_array_size(programs); i++)
    seconds += json_real_value(json_object_get(json_array_get(programs, i), "seconds"));
  worker->process.blocked_seconds =
      worker->is_visible ? fmin(BLOCKED_SECONDS, LEAST_BLOCKED_SECONDS + 2 * seconds) : 0;
  json_dump_callback(request, send_bytes, &worker->process, JSON_COMPACT | JSON_REAL_PRECISION(3));
  process_send(&worker->process, "\n", 1);
  // The worker keeps its own limit. This one is for a deadlock, or a C++ compiler that it runs.
  json_t *answer = read_reply(&worker->process, seconds ? 2 * seconds + 10 : 0);
  if (worker_has_trouble(answer) || is_complete(json_object_get(answer, "programs"), programs))
    return answer;
  json_decref(answer);
  return json_pack("{ss ss}", "stage", "worker", "error",
                   "its reply leaves out a program or a run");
}

typedef struct Question {
  json_t *program, *reply;
} Question;

typedef struct Asking {
  Worker *worker;
  json_t *request;
} Asking;

static void ask_some(void *context, Attempt *attempt) {
  const Asking *asking = context;
  Question *const *questions = (Question *const *)attempt->members;
  json_t *programs = json_array();
  for (uint32_t i = 0; i < attempt->count; i++)
    json_array_append(programs, questions[i]->program);
  json_t *answer = exchange(asking->worker, asking->request, programs);
  const json_t *named = json_object_get(answer, "program");
  attempt->timed_out = worker_hung(answer);
  if (!worker_has_trouble(answer)) {
    for (uint32_t i = 0; i < attempt->count; i++) {
      questions[i]->reply = json_incref(json_array_get(json_object_get(answer, "programs"), i));
      attempt->fates[i] = FATE_SETTLED;
    }
  } else if (named || attempt->count == 1) { // if the whole worker is lost, nothing names one
    size_t guilty = min_u64((size_t)json_integer_value(named), attempt->count - 1);
    questions[guilty]->reply = json_incref(answer);
    attempt->fates[guilty] = attempt->timed_out ? FATE_HUNG : FATE_CRASHED;
  }
  json_decref(answer);
}

static void leave_unasked(void *context, void *question) {
  (void)context;
  ((Question *)question)->reply = json_null();
}

json_t *worker_ask(Worker *worker, json_t *request, json_t *programs, bool first_death_suffices) {
  Arena arena = {0};
  uint32_t count = (uint32_t)json_array_size(programs);
  Question *questions = ARENA_ZEROED(&arena, Question, count);
  for (uint32_t i = 0; i < count; i++)
    questions[i].program = json_array_get(programs, i);
  Batch batch = {&(Asking){worker, request}, ask_some, leave_unasked, first_death_suffices};
  batch_run(&batch, questions, sizeof *questions, count);
  json_t *replies = json_array();
  for (uint32_t i = 0; i < count; i++)
    json_array_append_new(replies, questions[i].reply);
  arena_destroy(&arena);
  json_decref(request);
  json_decref(programs);
  return replies;
}
