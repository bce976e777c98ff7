#include "harness/plugin/filter.h"

#include "harness/plugin/entry.h"
#include "harness/process/locate.h"
#include "harness/process/process.h"
#include "src/ir/case.h"
#include "src/ir/print.h"
#include "src/support/clock.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

#define USUAL_SECONDS 2.0
#define SECONDS_PER_BYTE 1e-5 // so that large programs get longer
#define PROBE_SECONDS 0.1
#define LEAST_MARGIN 4.0 // over the longest run that ended

enum { SHOWN_ERROR_BYTES = 1500, SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127 };

typedef struct Filter {
  Pass pass;
  ProcessSpec command;
  double patience;
  volatile double *longest_seconds; // shared by all the processes that are forked later
} Filter;

static bool validate_timeout(const char *text, Diag *diag) {
  char *end;
  double seconds = strtod(text, &end);
  return (!*end && seconds > 0 && seconds <= 1e6) ||
         diag_fail(diag, "it takes a number of seconds above 0");
}

static const char *const rewrites[] = {"filter"};
static const PassOption options[] = {
    {.name = "timeout",
     .summary = "the seconds after which a run is a hang (2, and 10 more for each megabyte)",
     .kind = PASS_TEXT,
     .validate = validate_timeout},
};

static const char *last_errors(const ProcessResult *result) {
  size_t start = result->errors.length - min_u64(result->errors.length, SHOWN_ERROR_BYTES);
  while ((result->errors.chars[start] & 0xc0) == 0x80) // inside a UTF-8 character
    start++;
  return result->errors.chars + start;
}

static void report_end(PassRun *run, const ProcessResult *result) {
  ProcessEnd end = result->status.end;
  run->trouble = end == PROCESS_TIMED_OUT ? PASS_HUNG
                 : end == PROCESS_FLOODED ? PASS_INVALID_OUTPUT
                                          : PASS_CRASHED;
  diag_fail(run->diag, "the command ended with %s%s%s",
            process_describe(run->scratch, result->status), result->errors.length ? "\n" : "",
            last_errors(result));
}

// NULL, with the trouble set, unless it is a valid program that takes the same inputs.
static Module *read_output(PassRun *run, Source output) {
  Case parsed;
  output.name = "output";
  if (memchr(output.chars, 0, output.length)) {
    diag_fail(run->diag, "its output holds a zero byte");
  } else if (case_parse(run->module->arena, run->scratch, &output, &parsed, run->diag) &&
             module_require_basic(parsed.module, "the built-in compiler", run->diag)) {
    if (entry_is_kept(run->scratch, run->module, parsed.module))
      return parsed.module;
    entry_report_change(run);
  }
  run->trouble = PASS_INVALID_OUTPUT;
  return NULL;
}

static bool is_same_text(const Text *text, const char *chars, size_t length) {
  return text->length == length && memcmp(text->chars, chars, length) == 0;
}

void filter_set_patience(const Pass *pass, double share) {
  ((Filter *)pass->data)->patience = share;
}

static bool run_command(Arena *arena, const Filter *filter, const char *input, double seconds,
                        ProcessResult *result, Diag *diag) {
  double start = clock_wall_seconds();
  seconds =
      fmin(seconds, fmax(seconds * filter->patience, LEAST_MARGIN * *filter->longest_seconds));
  if (!process_run(arena, &filter->command, input, strlen(input), seconds, result, diag))
    return false;
  if (result->status.end != PROCESS_TIMED_OUT)
    *filter->longest_seconds = fmax(*filter->longest_seconds, clock_wall_seconds() - start);
  return true;
}

static bool run_filter(PassRun *run) {
  const Filter *filter = run->pass->data;
  if (run->budget->used == run->budget->limit)
    return false;
  Text before = {.arena = run->scratch}, after = {.arena = run->scratch};
  module_print(&before, run->module);
  const char *timeout = run->options[0].text;
  double seconds =
      timeout ? strtod(timeout, NULL) : USUAL_SECONDS + SECONDS_PER_BYTE * (double)before.length;
  ProcessResult result;
  if (!run_command(run->scratch, filter, text_string(&before), seconds, &result, run->diag)) {
    run->trouble = PASS_CRASHED;
    return false;
  }
  if (!process_succeeded(result.status)) {
    report_end(run, &result);
    return false;
  }
  if (is_same_text(&before, result.output.chars, result.output.length))
    return false;
  Module *filtered = read_output(run, result.output);
  if (!filtered)
    return false;
  module_print(&after, filtered);
  if (is_same_text(&before, after.chars, after.length) || !pass_rewrite(run, 0, 0))
    return false;
  filtered->edit_count = run->module->edit_count + 1;
  *run->module = *filtered;
  return true;
}

// A command of plain words needs no shell, which saves starting one for each test.
static ProcessSpec spec_for(Arena *arena, const char *command) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                              "0123456789 _./,:+@-";
  ProcessSpec by_shell = {.shell_command = command};
  if (command[strspn(command, plain)])
    return by_shell;
  VEC(const char *) words = {0};
  char *rest = arena_string(arena, command, strlen(command));
  for (char *word; (word = strsep(&rest, " "));)
    if (*word)
      VEC_PUSH(arena, &words, word);
  VEC_PUSH(arena, &words, NULL);
  words.at[0] = words.at[0] ? locate_program(arena, words.at[0]) : NULL;
  return words.at[0] ? (ProcessSpec){.argv = words.at} : by_shell;
}

// A command that does not exist is a mistake in the set-up, not a crash of the pass.
static bool probe(Arena *arena, Filter *filter, const char *command, Diag *diag) {
  static const char program[] = "func @main() {\n  return\n}\n";
  ProcessResult result;
  if (!run_command(arena, filter, program, PROBE_SECONDS, &result, diag)) {
    // Only a shell runs a script that has no #! line.
    filter->command = (ProcessSpec){.shell_command = command};
    if (!run_command(arena, filter, program, PROBE_SECONDS, &result, diag))
      return false;
  }
  if (result.status.end != PROCESS_EXITED ||
      (result.status.code != SHELL_CANNOT_RUN && result.status.code != SHELL_NOT_FOUND))
    return true;
  const char *errors = last_errors(&result);
  return diag_fail(diag, "cannot run the command of the pass %s: %.*s", filter->pass.name,
                   (int)strcspn(errors, "\n"), errors);
}

bool filter_register(Arena *arena, Registry *registry, const char *name_and_command, Diag *diag) {
  const char *equals = strchr(name_and_command, '=');
  if (!equals || !equals[1 + strspn(equals + 1, " \t")])
    return diag_fail(diag, "--exec takes NAME=CMD, not '%s'", name_and_command);
  const char *command = arena_string(arena, equals + 1, strlen(equals + 1));
  Filter *filter = ARENA_ARRAY(arena, Filter, 1);
  filter->command = spec_for(arena, command);
  filter->patience = 1;
  filter->longest_seconds =
      mmap(NULL, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (filter->longest_seconds == MAP_FAILED)
    return diag_fail(diag, "cannot map shared memory: %s", strerror(errno));
  filter->pass = (Pass){
      .name = arena_string(arena, name_and_command, (size_t)(equals - name_and_command)),
      .summary = arena_printf(arena, "Runs the command `%s`", command),
      .run = run_filter,
      .options = options,
      .option_count = COUNT_OF(options),
      .rewrites = rewrites,
      .rewrite_count = COUNT_OF(rewrites),
      .data = filter,
  };
  return registry_add(registry, &filter->pass, diag) && probe(arena, filter, command, diag);
}
