// The parent's side of a watch: from a dead child to a failure.
#include "harness/check/symbolize.h"
#include "harness/check/watch.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  HANDLER_FRAMES = 2, // the signal handler and its trampoline
  SHOWN_FRAMES = 16,
  LOG_READ = 64 << 10,
  LOG_SHOWN = 1500,
};

static const char *read_log(Arena *arena, int fd) {
  off_t size = lseek(fd, 0, SEEK_END), start = size > LOG_READ ? size - LOG_READ : 0;
  char *log = arena_alloc(arena, LOG_READ + 1);
  ssize_t length = pread(fd, log, LOG_READ, start);
  log[length > 0 ? length : 0] = 0;
  return log;
}

// The start of the line on which a sanitizer's report begins, or NULL.
static const char *find_report(const char *log) {
  const char *report = strstr(log, ": runtime error: ");
  const char *name = strstr(log, "Sanitizer: ");
  if (!report || (name && name < report))
    report = name;
  while (report && report > log && report[-1] != '\n')
    report--;
  return report;
}

// The kind of error and its function or file, which do not vary from run to run.
static const char *report_signature(Arena *arena, const char *report) {
  char kind[64], function[96];
  const char *summary = strstr(report, "SUMMARY: ");
  const char *in = summary ? strstr(summary, " in ") : NULL;
  if (in && in < strchrnul(summary, '\n') && sscanf(summary, "SUMMARY: %*s %63s", kind) == 1 &&
      sscanf(in, " in %95[^ \n]", function) == 1)
    return arena_printf(arena, "%s in %s", kind, function);
  if (strncmp(report, "==", 2) == 0)
    return "sanitizer report";
  return arena_printf(arena, "undefined behaviour in %.*s", (int)strcspn(report, ":\n"), report);
}

// Prints the stack, and returns the innermost function that is not the system's.
static const char *print_stack(Watch *watch, Text *out) {
  const char *innermost = NULL;
  if (!watch->symbolizer && watch->frame_count)
    watch->symbolizer = symbolizer_new();
  for (int i = HANDLER_FRAMES; i < watch->frame_count && i < HANDLER_FRAMES + SHOWN_FRAMES; i++) {
    // All but the first are return addresses, which lie just past their call.
    Symbol symbol =
        symbolize(watch->symbolizer, (uintptr_t)watch->frames[i] - (i > HANDLER_FRAMES));
    if (strcmp(symbol.function, "check_batch") == 0)
      break;
    text_printf(out, "\n  #%d %s  %s", i - HANDLER_FRAMES, symbol.function, symbol.place);
    if (!innermost && !symbol.in_system_library)
      innermost = arena_printf(out->arena, "%s", symbol.function);
  }
  return innermost;
}

static const char *describe_end(Arena *arena, const Watch *watch, int wait_status) {
  if (watch->hung)
    return ENDLESS_SIGNATURE;
  if (watch->stack_overflowed)
    return "stack overflow";
  if (WIFSIGNALED(wait_status))
    return strsignal(WTERMSIG(wait_status));
  return arena_printf(arena, "exit with status %d", WEXITSTATUS(wait_status));
}

void watch_describe(Watch *watch, int wait_status, Failure *failure) {
  Arena arena = {0};
  const char *log = read_log(&arena, watch->log_fd), *report = find_report(log);
  if (report && !watch->hung) {
    failure_set(failure, FAILURE_CRASH, watch->stage, report_signature(&arena, report), "%s",
                report);
  } else {
    const char *end = describe_end(&arena, watch, wait_status);
    Text stack = {.arena = &arena};
    const char *function = print_stack(watch, &stack);
    // Where a hang or an overflow is caught is a matter of chance.
    const char *signature = function && !watch->hung && !watch->stack_overflowed
                                ? arena_printf(&arena, "%s in %s", end, function)
                                : end;
    size_t length = strlen(log);
    failure_set(failure, watch->hung ? FAILURE_HANG : FAILURE_CRASH, watch->stage, signature,
                "%s%s%s%s%s", end, watch->blocked ? ": it waits, and uses no CPU time" : "",
                text_string(&stack), length ? "\nIts last output:\n" : "",
                log + length - min_u64(length, LOG_SHOWN));
  }
  failure->ours = watch->stage_is_ours;
  arena_destroy(&arena);
}
