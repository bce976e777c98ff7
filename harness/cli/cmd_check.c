#include "harness/cli/case_files.h"
#include "harness/cli/cli.h"
#include "harness/triage/triage.h"

typedef struct Check {
  Args *args;
  Checker *checker;
  Stats stats;
  json_t *findings;
  uint32_t cases, failed, unreadable;
} Check;

static void print_failure(const char *path, const Case *c, const Failure *failure,
                          const Evidence *evidence, Arena *arena) {
  printf("%s: %s in %s%s%s%s%s\n  ", path, failure_kind_name(failure->kind), failure->culprit,
         *failure->rewrite ? " (" : "", failure->rewrite, *failure->rewrite ? ")" : "",
         failure->ours ? ", a fault of passfuzz itself" : "");
  for (const char *at = failure->detail; *at; at++)
    printf(*at == '\n' ? "%c  " : "%c", *at);
  putchar('\n');
  if (failure->input < c->inputs.count)
    printf("  input:    %s\n", input_string(arena, &c->inputs.at[failure->input]));
  if (evidence->expected && evidence->actual)
    printf("  expected: %s\n  actual:   %s\n", evidence->expected, evidence->actual);
  if (evidence->note)
    printf("  %s\n", evidence->note);
}

static void report_failure(Check *check, const char *path, const Case *c, Failure *failure) {
  Checker *checker = check->checker;
  Failure again;
  Evidence evidence;
  checker->stats = NULL;
  check->failed++;
  check_isolated(checker, c, check->args->arena, &again, &evidence);
  triage_blame(checker, c, failure);
  if (!args_has(check->args, &option_json))
    print_failure(path, c, failure, &evidence, check->args->arena);
  json_array_append_new(check->findings,
                        json_pack("{so ss so so sb so}", "file", cli_json_string(path), "kind",
                                  failure_kind_name(failure->kind), "pass",
                                  cli_json_string(failure->culprit), "rewrite",
                                  cli_json_string(failure->rewrite), "ours", failure->ours,
                                  "detail", cli_json_string(failure->detail)));
}

static void note_unjudged(Check *check, const char *path, const uint64_t *before) {
  fprintf(stderr, "%s: no input could be judged:", path);
  for (Unjudged reason = 0; reason < UNJUDGED_COUNT; reason++)
    if (check->stats.unjudged[reason] != before[reason])
      fprintf(stderr, " %s", unjudged_name(reason));
  fputc('\n', stderr);
}

static void check_file(Check *check, const char *path) {
  Checker *checker = check->checker;
  Case c;
  Diag diag;
  if (!cli_read_case(check->args, checker->target, path, &c, &diag)) {
    fprintf(stderr, "passfuzz: %s\n", diag.message);
    check->unreadable++;
    return;
  }
  check->cases++;
  checker->stats = &check->stats;
  uint64_t judged = check->stats.inputs_judged, unjudged[UNJUDGED_COUNT];
  memcpy(unjudged, check->stats.unjudged, sizeof unjudged);
  Failure failure;
  if (check_isolated(checker, &c, check->args->arena, &failure, NULL))
    report_failure(check, path, &c, &failure);
  else if (check->stats.inputs_judged == judged)
    note_unjudged(check, path, unjudged);
  checker->stats = NULL;
}

static void print_summary(Check *check) {
  const Stats *stats = &check->stats;
  if (args_has(check->args, &option_json)) {
    cli_print_json(json_pack("{si sI sI sO}", "cases", (int)check->cases, "inputs",
                             (json_int_t)stats->inputs, "inputs_judged",
                             (json_int_t)stats->inputs_judged, "findings", check->findings));
  } else if (check->cases) {
    printf("%u case%s, %llu of %llu inputs judged, %u failing\n", check->cases,
           check->cases == 1 ? "" : "s", (unsigned long long)stats->inputs_judged,
           (unsigned long long)stats->inputs, check->failed);
  }
}

static int run(Args *args, Diag *diag) {
  Check *check = ARENA_ZEROED(args->arena, Check, 1);
  check->args = args;
  check->checker = cli_checker(args, diag);
  if (!check->checker)
    return EXIT_USAGE;
  check->checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  Target *target = check->checker->target;
  PathVec paths = {0};
  for (uint32_t i = 0; i < args->operands.count; i++)
    if (!case_files_find(args->arena, target, args->operands.at[i], &paths, diag))
      return EXIT_USAGE;
  const char *passes = args_text(args, &option_passes, NULL);
  if (passes && !target_pipeline(target, args->arena, passes, diag))
    return EXIT_USAGE;
  if (!paths.count) {
    diag_fail(diag, "there is no .pir file in %s", args->operands.at[0]);
    return EXIT_USAGE;
  }
  check->findings = json_array();
  for (uint32_t i = 0; i < paths.count; i++) {
    ArenaMark mark = arena_mark(args->arena);
    check_file(check, paths.at[i]);
    arena_release(args->arena, mark);
  }
  print_summary(check);
  json_decref(check->findings);
  return check->unreadable ? EXIT_USAGE : check->failed ? EXIT_FINDING : EXIT_CLEAN;
}

const Command command_check = {
    .name = "check",
    .operands = "FILE|DIR...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Run the campaign's test on given cases",
    .description = "Each case runs on the oracle, goes through its passes, and runs again. A case "
                   "with no inputs gets\n"
                   "generated ones. A folder stands for all the cases below it.",
    .example = "passfuzz check corpus/regressions corpus/programs/fibonacci.pir",
    .options =
        (const Option *const[]){&option_passes, TARGET_OPTIONS, &option_seed, &option_json, NULL},
    .run = run,
};
