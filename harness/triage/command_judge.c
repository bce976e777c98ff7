#include "harness/triage/command_judge.h"

#include "harness/process/process.h"
#include "src/support/clock.h"
#include "src/support/file.h"

#include <stdio.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127, FIRST_RUN_MULTIPLE = 10, SPARE_SECONDS = 2 };

typedef struct Runner {
  CommandJudge judge;
  const char *path;
  const volatile sig_atomic_t *stop;
  Arena scratch;
  bool broken; // a candidate could not be written or run; `diag` says why
  Diag *diag;
} Runner;

static bool run_command(Runner *runner, const Case *c, ProcessResult *result) {
  arena_reset(&runner->scratch);
  Text text = {.arena = &runner->scratch};
  Checker *exporter = runner->judge.exporter;
  Diag unsupported;
  *result = (ProcessResult){.status = {PROCESS_EXITED, 1, 0}, .errors = {"", "", 0}};
  if (!exporter)
    case_print(&text, c);
  else if (!exporter->target->class->language->export_case(exporter, c, NULL, &text, &unsupported))
    return true;
  ProcessSpec spec = {.shell_command = runner->judge.command,
                      .argv = (const char *[]){runner->path, NULL},
                      .stop = runner->stop};
  runner->broken |=
      !file_write(runner->path, text.chars, text.length, runner->diag) ||
      !process_run(&runner->scratch, &spec, "", 0, runner->judge.seconds, result, runner->diag);
  return !runner->broken;
}

static void judge_by_command(void *context, const Case *candidates, uint32_t count,
                             bool *interesting) {
  Runner *runner = context;
  for (uint32_t i = 0; i < count; i++) {
    ProcessResult result;
    interesting[i] = !runner->broken && run_command(runner, &candidates[i], &result) &&
                     process_succeeded(result.status);
  }
}

static bool check_first_run(Runner *runner, const Case *c) {
  ProcessResult result;
  double start = clock_wall_seconds();
  if (!run_command(runner, c, &result))
    return false;
  if (runner->stop && *runner->stop)
    return diag_fail(runner->diag, "interrupted during the first test, so nothing was reduced");
  if (!runner->judge.seconds)
    runner->judge.seconds = (clock_wall_seconds() - start) * FIRST_RUN_MULTIPLE + SPARE_SECONDS;
  if (process_succeeded(result.status))
    return true;
  bool never_started = result.status.end == PROCESS_EXITED &&
                       (result.status.code == CANNOT_EXECUTE || result.status.code == NOT_FOUND);
  int shown =
      (int)min_u64(result.errors.length - (result.errors.length &&
                                           result.errors.chars[result.errors.length - 1] == '\n'),
                   600);
  return diag_fail(runner->diag, "%s: the command ended with %s%s%.*s",
                   never_started ? "cannot start the test command"
                                 : "the case is not interesting to begin with",
                   process_describe(&runner->scratch, result.status), shown ? "\n" : "", shown,
                   result.errors.chars);
}

bool command_judge_reduce(const CommandJudge *judge, Arena *arena, const Case *c,
                          const ReduceLimits *limits, Case *reduced, uint64_t *tries, Diag *diag) {
  const char *folder = file_make_temporary_folder(arena, diag);
  if (!folder)
    return false;
  Target *target = judge->exporter ? judge->exporter->target : NULL;
  const char *suffix = !target ? ".pir"
                       : target->options.reduces_text
                           ? language_import_suffix(target->class->language)
                           : target->class->language->suffix;
  Runner runner = {.judge = *judge,
                   .stop = limits->stop,
                   .diag = diag,
                   .path = arena_printf(arena, "%s/case%s", folder, suffix)};
  if (!strstr(judge->command, "$1"))
    runner.judge.command = arena_printf(arena, "%s \"$1\"", judge->command);
  static const Profile anything;
  bool started = check_first_run(&runner, c);
  if (started)
    *reduced = target_reduce(
        target, arena, c,
        &(Judge){&runner, judge_by_command, 1, .profile = target ? &target->profile : &anything},
        limits, tries);
  if (started && runner.broken)
    fprintf(stderr, "passfuzz: stopped early: %s\n", diag->message);
  unlink(runner.path);
  rmdir(folder);
  arena_destroy(&runner.scratch);
  return started;
}
