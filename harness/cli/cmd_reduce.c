#include "harness/cli/baseline.h"
#include "harness/cli/user_model.h"
#include "harness/report/words.h"
#include "harness/triage/command_judge.h"
#include "harness/triage/flaky.h"

static const Option option_test = {
    "test",      "CMD", "a command that gets a file name and exits 0 while the case is interesting",
    OPTION_TEXT, 0,     0};
static const Option option_test_time = {
    "test-time",
    "TIME",
    "the limit on one run of CMD (default: ten times its first run, and 2s more)",
    OPTION_DURATION,
    0,
    0};

static const char *path_of(const Args *args) {
  return args->operands.count ? args->operands.at[0] : args_text(args, &option_model, NULL);
}

static int print_case(Args *args, const Case *c, const Failure *failure, Diag *diag) {
  Text text = {.arena = args->arena};
  Checker *checker = args->checker;
  // Where a reproducer is a script, the name of the output can ask for the program alone.
  if (checker && cli_is_native_file(checker->target, args_text(args, &option_output, "")) &&
      checker->target->class->language->import_suffix)
    failure = NULL;
  if (!checker ||
      (!args_has(args, &option_model) && !cli_is_native_file(checker->target, path_of(args))))
    case_print(&text, c);
  else if (!checker->target->class->language->export_case(checker, c, failure, &text, diag))
    return EXIT_USAGE;
  return cli_write(args, &text, EXIT_CLEAN, diag);
}

static Checker *open_checker(Args *args, Diag *diag) {
  Checker *checker = cli_checker(args, diag);
  Target *target = checker ? checker->target : NULL;
  if (target && cli_is_native_file(target, path_of(args)))
    target->options.reduces_text = target->class->language->reduce != NULL;
  return checker;
}

static uint32_t count_ops(const Checker *checker, const Case *c) {
  return checker && checker->target->options.reduces_text
             ? checker->target->class->language->count_ops(checker->target, c)
             : module_size(c->module);
}

static void print_summary(const Checker *checker, const Case *c, const Case *reduced,
                          uint64_t tries, const ReduceLimits *limits) {
  fprintf(stderr, "%s from %u ops to %u in %llu tries\n",
          *limits->stop ? "interrupted; reduced so far" : "reduced", count_ops(checker, c),
          count_ops(checker, reduced), (unsigned long long)tries);
}

static int reduce_by_command(Args *args, const ReduceLimits *limits, Diag *diag) {
  const char *path = args->operands.at[0];
  Checker *checker = args_has(args, &option_target) ? open_checker(args, diag) : NULL;
  Case c;
  if (args_has(args, &option_target)
          ? !checker || !cli_read_case(args, checker->target, path, &c, diag)
          : !case_read(args->arena, args->scratch, path, &c, diag))
    return EXIT_USAGE;
  c.passes = checker ? c.passes : args_text(args, &option_passes, c.passes);
  CommandJudge command = {.command = args_text(args, &option_test, NULL),
                          .seconds = args_seconds(args, &option_test_time, 0),
                          .exporter = checker && cli_is_native_file(checker->target, path) ? checker
                                                                                           : NULL};
  Case reduced;
  uint64_t tries = 0;
  if (!command_judge_reduce(&command, args->arena, &c, limits, &reduced, &tries, diag))
    return EXIT_USAGE;
  print_summary(checker, &c, &reduced, tries, limits);
  return print_case(args, &reduced, NULL, diag);
}

static Verdict find_failure(Args *args, Checker *checker, const Case *c, double seconds,
                            Failure *failure) {
  Stats *stats = ARENA_ZEROED(args->arena, Stats, 1);
  // Candidates that never end are common, so the large amount of fuel is for cases that need it.
  uint32_t runs = 1;
  if (!check_isolated(checker, c, args->arena, failure, NULL)) {
    checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
    checker->stats = stats;
    // The user expects a failure, so it is worth looking for one that shows only sometimes.
    runs = flaky_look_for(checker, c, (Tries){1, 500, seconds}, args->arena, failure);
    checker->stats = NULL;
  }
  if (failure->kind != FAILURE_NONE)
    triage_blame_after(checker, c, (Rate){1, runs}, failure);
  return verdict_with_findings(verdict_of_cases(stats), failure->kind != FAILURE_NONE);
}

static int reduce_by_failure(Args *args, const ReduceLimits *limits, Diag *diag) {
  const char *path = path_of(args);
  bool is_model = args_has(args, &option_model);
  Checker *checker = open_checker(args, diag);
  FunctionTests tests;
  if (!checker || !cli_open_baseline(args, checker, diag) ||
      (is_model ? !cli_read_model_tests(args, checker, true, &tests, diag)
                : !cli_read_all_tests(args, checker->target, path, &tests, diag)))
    return EXIT_USAGE;
  uint64_t fuel = checker->settings.source_fuel;
  Case c = {0};
  Failure failure;
  Verdict verdict = {0};
  // Of a file's functions, the first that fails is reduced.
  for (uint32_t i = 0; i < tests.count && verdict.status != EXIT_FINDING; i++) {
    c = tests.at[i].c;
    checker->settings.source_fuel = fuel;
    Verdict own = c.module ? find_failure(args, checker, &c, 1.0 / tests.count, &failure)
                           : verdict_undecided("%s", tests.at[i].detail);
    const ImportedFunction *function = tests.at[i].function;
    if (c.module && function && function->detail && own.status != EXIT_FINDING)
      own = verdict_undecided("%s", function->detail); // it could only be compiled
    verdict = verdict_join(verdict, own);
  }
  if (verdict.status == EXIT_CLEAN && is_model) {
    diag_fail(diag,
              "no piece of %s fails, so there is nothing to reduce; `check --model` tests the "
              "whole of it",
              path);
    return EXIT_USAGE;
  }
  if (verdict.status == EXIT_CLEAN) {
    diag_fail(diag,
              "%s passes the test%s, so there is nothing to reduce; give --passes that it fails "
              "with, or --test",
              path, args->baseline ? ", or fails with the baseline too" : "");
    return EXIT_USAGE;
  }
  Reduction reduction = {0};
  if (verdict.status == EXIT_FINDING)
    triage_reduce(checker, &c, &failure, limits, args->arena, &reduction);
  if (!reduction.reproduced) {
    fprintf(stderr, "undecided: %s: %s\n", path,
            verdict.status == EXIT_FINDING ? "it failed, and then never again" : verdict.reason);
    return EXIT_UNDECIDED;
  }
  if (reduction.failure.rate.runs)
    fprintf(stderr, "%s\n", rate_text(args->arena, reduction.failure.rate));
  fprintf(stderr, "%s in %s: %.*s\n", failure_kind_name(reduction.failure.kind),
          reduction.failure.culprit, (int)strcspn(reduction.failure.detail, "\n"),
          reduction.failure.detail);
  print_summary(checker, &c, &reduction.reduced, reduction.tries, limits);
  return print_case(args, &reduction.reduced, &reduction.failure, diag);
}

static int run(Args *args, Diag *diag) {
  if (args_has(args, &option_test) && args_has(args, &option_baseline)) {
    diag_fail(diag, "--test alone decides what is interesting, so --baseline cannot go with it");
    return EXIT_USAGE;
  }
  if (args_has(args, &option_test) && args_has(args, &option_model)) {
    diag_fail(diag, "--test takes a case file, so --model cannot go with it");
    return EXIT_USAGE;
  }
  ReduceLimits limits = {args_seconds(args, &option_time, 0), cli_catch_interrupt()};
  return (args_has(args, &option_test) ? reduce_by_command : reduce_by_failure)(args, &limits,
                                                                                diag);
}

const Command command_reduce = {
    .name = "reduce",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a smaller case that fails in the same way",
    .description = "It reduces the program, the pipeline and the inputs. After --time, or on "
                   "Ctrl-C, it prints the best\n"
                   "case so far. With --test, any case for which CMD exits 0 will do.",
    .example = "passfuzz reduce corpus/programs/pea_nuts.pir --test 'grep -q while'",
    .options = (const Option *const[]){&option_test, &option_test_time, &option_passes,
                                       &option_model, TARGET_OPTIONS, &option_baseline,
                                       &option_time, &option_output, NULL},
    .run = run,
};
