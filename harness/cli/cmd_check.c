#include "harness/check/sandbox.h"
#include "harness/cli/case_files.h"
#include "harness/cli/cli.h"
#include "harness/report/words.h"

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
  if (failure->rate.runs)
    printf("  %s\n", rate_text(arena, failure->rate));
  const char *input = evidence->input ? evidence->input : failing_input_string(arena, c, failure);
  if (input)
    printf("  input:    %s\n", input);
  if (evidence->expected && evidence->actual)
    printf("  expected: %s\n  actual:   %s\n", evidence->expected, evidence->actual);
  if (evidence->note)
    printf("  %s\n", evidence->note);
}

static void report_failure(Check *check, const char *path, const Case *c, Failure *failure) {
  Checker *checker = check->checker;
  Evidence evidence;
  checker->stats = NULL;
  check->failed++;
  triage_explain(checker, c, check->args->arena, failure, &evidence);
  if (!args_has(check->args, &option_json))
    print_failure(path, c, failure, &evidence, check->args->arena);
  json_array_append_new(
      check->findings,
      json_pack("{so ss so so sb so sb}", "file", cli_json_string(path), "kind",
                failure_kind_name(failure->kind), "pass", cli_json_string(failure->culprit),
                "rewrite", cli_json_string(failure->rewrite), "ours", failure->ours, "detail",
                cli_json_string(failure->detail), "flaky", failure->rate.runs != 0));
}

static void check_file(Check *check, const char *path) {
  Checker *checker = check->checker;
  Case c;
  Diag diag;
  if (!cli_read_test(check->args, checker->target, path, &c, &diag)) {
    fprintf(stderr, "passfuzz: %s\n", diag.message);
    check->unreadable++;
    return;
  }
  check->cases++;
  Stats *stats = checker->stats = ARENA_ZEROED(check->args->arena, Stats, 1);
  Failure failure;
  if (check_isolated(checker, &c, check->args->arena, &failure, NULL))
    report_failure(check, path, &c, &failure);
  else if (verdict_of_case(stats).status == EXIT_UNDECIDED)
    fprintf(stderr, "%s: %s\n", path, verdict_of_case(stats).reason);
  stats_add(&check->stats, stats);
  checker->stats = NULL;
}

static void print_summary(Check *check, const Verdict *verdict) {
  const Stats *stats = &check->stats;
  if (args_has(check->args, &option_json)) {
    cli_print_json(json_pack(
        "{si sI sI sO ss?}", "cases", (int)check->cases, "inputs", (json_int_t)stats->inputs,
        "inputs_judged", (json_int_t)stats->inputs_judged, "findings", check->findings, "undecided",
        verdict->status == EXIT_UNDECIDED ? verdict->reason : NULL));
  } else if (check->cases) {
    Text out = {.arena = check->args->arena};
    text_printf(&out, "%u case%s, %llu of %llu inputs judged, %u failing\n", check->cases,
                plural(check->cases), (unsigned long long)stats->inputs_judged,
                (unsigned long long)stats->inputs, check->failed);
    cli_add_verdict(&out, verdict);
    fputs(text_string(&out), stdout);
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
    if (!case_files_find(args, target, args->operands.at[i], &paths, diag))
      return EXIT_USAGE;
  const char *passes = args_text(args, &option_passes, NULL);
  if (passes && !target_pipeline(target, args->arena, passes, diag))
    return EXIT_USAGE;
  check->findings = json_array();
  for (uint32_t i = 0; i < paths.count; i++) {
    ArenaMark mark = arena_mark(args->arena);
    check_file(check, paths.at[i]);
    arena_release(args->arena, mark);
  }
  Verdict verdict = verdict_with_findings(verdict_of_cases(&check->stats), check->failed);
  print_summary(check, &verdict);
  json_decref(check->findings);
  return check->unreadable ? EXIT_USAGE : verdict.status;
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
