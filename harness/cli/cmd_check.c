#include "harness/cli/baseline.h"
#include "harness/cli/case_files.h"
#include "harness/cli/checking.h"
#include "harness/cli/user_model.h"
#include "harness/report/words.h"
#include "src/support/clock.h"

#include <stdlib.h>
#include <sys/stat.h>

// A large file is shared among the processes in pieces of about this size. Each piece costs a
// reading of the whole file, so their number has a limit.
enum { SLICE_BYTES = 16 << 10, MOST_SLICES = 64 };

static const Option option_against = {
    "against", "OTHER", "compare FILE with this file, and run no passes", OPTION_INPUT, 0, 0};

typedef struct Gap {
  const char *reason, *place, *cause; // the last two are those of the first test
  uint32_t count;
} Gap;

typedef struct Check {
  Args *args;
  const UserModel *model; // may be NULL
  Stats stats;
  json_t *findings;
  uint32_t cases, cases_unchanged, errors, functions, functions_judged;
  json_t *last_function; // the record of its last test
  bool is_last_judged;
  json_t *named_files; // whether a function was judged, for each file that an operand names
  json_t *said;        // the errors so far
  Arena arena;
  VEC(Gap) gaps;
  Ticker ticker;
  double start;
} Check;

static void tick(void *context, Tick pending) {
  Check *check = context;
  const Stats *stats = &check->stats;
  ticker_tick(&check->ticker,
              &(Tick){clock_wall_seconds() - check->start, stats->programs + pending.programs,
                      stats->inputs + pending.inputs, stats->inputs_judged + pending.inputs_judged,
                      json_array_size(check->findings), 0});
}

static void report_error(Check *check, const char *message) {
  check->errors++;
  if (!json_object_get(check->said, message))
    fprintf(stderr, "passfuzz: %s\n", message);
  json_object_set_new(check->said, message, json_true());
}

static void add_gap(Check *check, const json_t *record) {
  const char *reason = row_text(record, "reason");
  for (uint32_t i = 0; i < check->gaps.count; i++) {
    if (strcmp(check->gaps.at[i].reason, reason) == 0) {
      check->gaps.at[i].count++;
      return;
    }
  }
  Arena *arena = &check->arena;
  VEC_PUSH(arena, &check->gaps,
           (Gap){arena_printf(arena, "%s", reason),
                 arena_printf(arena, "%s", row_text(record, "place")),
                 arena_printf(arena, "%s", row_text(record, "cause")), 1});
}

static void explain_unjudged(const json_t *record) {
  const char *detail = row_text(record, "detail"), *cause = row_text(record, "cause");
  if (*detail)
    fprintf(stderr, "%s: %s%s%s%s%s\n", row_text(record, "place"), detail, *cause ? "\n  " : "",
            *cause ? row_text(record, "reason") : "", *cause ? ": " : "", cause);
  else
    fprintf(stderr, "%s: not judged: %s\n", row_text(record, "place"),
            *cause ? cause : row_text(record, "reason"));
}

// A tree of tests holds files that are not for us. In a file that the user has named, that is a
// slip.
static void take_function(Check *check, json_t *record) {
  const char *file = row_text(record, "file");
  bool is_judged = json_is_true(json_object_get(record, "judged"));
  if (strcmp(row_text(record, "place"), row_text(check->last_function, "place")) != 0) {
    check->functions++;
    check->is_last_judged = false;
  }
  check->functions_judged += is_judged && !check->is_last_judged;
  check->is_last_judged |= is_judged;
  json_decref(check->last_function);
  check->last_function = json_incref(record);
  bool is_named = json_object_get(check->named_files, file);
  if (is_judged && is_named)
    json_object_set_new(check->named_files, file, json_true());
  if (is_judged)
    return;
  add_gap(check, record);
  bool lacks_commands =
      strcmp(row_text(record, "reason"), reason_no_commands) == 0 && !strstr(file, "Inputs/");
  if (json_is_true(json_object_get(record, "slip")) && (is_named || lacks_commands))
    report_error(check, row_text(record, "cause"));
  else if (is_named && !json_object_get(record, "finding"))
    explain_unjudged(record);
}

static void take(void *context, json_t *record) {
  Check *check = context;
  ticker_clear(&check->ticker);
  bool is_function = json_object_get(record, "function"),
       is_judged = json_is_true(json_object_get(record, "judged"));
  if (json_object_get(record, "error"))
    report_error(check, row_text(record, "error"));
  else if (is_function)
    take_function(check, record);
  else if (!is_judged)
    explain_unjudged(record);
  check->cases += is_function ? is_judged : !json_object_get(record, "error");
  check->cases_unchanged += json_is_true(json_object_get(record, "unchanged"));
  if (json_object_get(record, "finding")) {
    json_array_append(check->findings, json_object_get(record, "finding"));
    if (!args_has(check->args, &option_json))
      fputs(row_text(record, "text"), stdout);
  }
  json_decref(record);
}

// Half of the functions must be judged, and one in each file that the user has named.
static Verdict verdict_of_functions(const Check *check) {
  Verdict verdict = verdict_of_share(check->functions_judged, check->functions, "function");
  if (verdict.status == EXIT_UNDECIDED)
    return verdict;
  const char *file;
  const json_t *is_judged;
  json_object_foreach(check->named_files, file, is_judged) {
    if (!json_is_true(is_judged))
      return verdict_undecided("%s has no function that could be judged", file);
  }
  return (Verdict){0};
}

static Verdict verdict_of_model(const Check *check) {
  bool has_run = false, has_changed = false;
  for (uint32_t i = 0; check->model && i < MAX_PASSES; i++) {
    has_run |= check->stats.passes[i].effects[EFFECT_NONE] > 0;
    has_changed |= pass_changes(&check->stats.passes[i]) > 0;
  }
  return has_run && !has_changed
             ? verdict_undecided("no pass changed the model, so none was tested")
             : (Verdict){0};
}

static int by_count(const void *first, const void *second) {
  const Gap *a = first, *b = second;
  return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                              : strcmp(a->reason, b->reason);
}

static void print_json(Check *check, const Verdict *verdict) {
  json_t *gaps = json_array();
  for (const Gap *gap = check->gaps.at; gap != VEC_END(&check->gaps); gap++)
    json_array_append_new(gaps,
                          json_pack("{so si so so}", "reason", cli_json_string(gap->reason),
                                    "tests", (int)gap->count, "first", cli_json_string(gap->place),
                                    "detail", cli_json_string(gap->cause)));
  json_t *summary =
      json_pack("{si si si si sI sI sI sO so so}", "cases", (int)check->cases, "cases_unchanged",
                (int)check->cases_unchanged, "functions", (int)check->functions, "functions_judged",
                (int)check->functions_judged, "inputs", (json_int_t)check->stats.inputs,
                "inputs_judged", (json_int_t)check->stats.inputs_judged, "fails_on_baseline",
                (json_int_t)check->stats.events[EVENT_FAILS_ON_BASELINE], "findings",
                check->findings, "not_judged", gaps, "undecided",
                verdict->status == EXIT_UNDECIDED ? cli_json_string(verdict->reason) : json_null());
  if (check->model) {
    const char *why = check->model->why_eager;
    json_object_set_new(summary, "reference", json_string(why ? "eager-f64" : "oracle"));
    json_object_set_new(summary, "reference_reason", why ? cli_json_string(why) : json_null());
  }
  cli_print_json(summary);
}

static void print_summary(Check *check, const Verdict *verdict) {
  Text out = {.arena = &check->arena};
  int width = (int)strlen("because");
  for (uint32_t i = 0; i < check->gaps.count; i++)
    width = (int)max_u64((uint64_t)width, strlen(check->gaps.at[i].reason));
  if (check->gaps.count)
    text_printf(&out, "not judged  %-*s  first\n", width, "because");
  for (const Gap *gap = check->gaps.at; gap != VEC_END(&check->gaps); gap++)
    text_printf(&out, "%10u  %-*s  %s\n", gap->count, width, gap->reason, gap->place);
  if (check->functions)
    text_printf(&out, "%u of %u function%s judged; ", check->functions_judged, check->functions,
                plural(check->functions));
  text_printf(&out, "%u case%s, %llu of %llu inputs judged, %zu failing\n", check->cases,
              plural(check->cases), (unsigned long long)check->stats.inputs_judged,
              (unsigned long long)check->stats.inputs, json_array_size(check->findings));
  if (check->cases_unchanged)
    text_printf(&out, "judged with no run, since the passes change nothing: %u large case%s\n",
                check->cases_unchanged, plural(check->cases_unchanged));
  if (check->model && check->model->why_eager)
    text_printf(&out, "judged against eager PyTorch in f64, and not by the oracle, since %s\n",
                check->model->why_eager);
  else if (check->model)
    text_add(&out, "judged within the oracle's bounds\n");
  uint64_t excused = check->stats.events[EVENT_FAILS_ON_BASELINE];
  if (excused)
    text_printf(&out, "left out, since the baseline fails too: %s case%s\n", grouped(excused).chars,
                plural(excused));
  cli_add_verdict(&out, verdict);
  fputs(text_string(&out), stdout);
}

static int conclude(Check *check) {
  Verdict evidence = verdict_join(verdict_of_functions(check), verdict_of_cases(&check->stats));
  evidence = verdict_join(evidence, verdict_of_model(check));
  Verdict verdict = verdict_with_findings(evidence, json_array_size(check->findings));
  if (check->gaps.count)
    qsort(check->gaps.at, check->gaps.count, sizeof(Gap), by_count);
  ticker_clear(&check->ticker);
  if (args_has(check->args, &option_json))
    print_json(check, &verdict);
  else if (check->cases || !check->errors)
    print_summary(check, &verdict);
  return check->errors ? EXIT_USAGE : verdict.status;
}

typedef VEC(Slice) Slices;

static void add_slices(Arena *arena, const char *path, bool stays_whole, Slices *slices) {
  struct stat status;
  size_t size = stat(path, &status) == 0 && !stays_whole ? (size_t)status.st_size : 0;
  size_t step = max_u64(SLICE_BYTES, size / MOST_SLICES);
  for (size_t from = 0; from == 0 || from < size; from += step)
    VEC_PUSH(arena, slices, (Slice){path, from, from + step < size ? from + step : SIZE_MAX});
}

static bool check_model(Check *check, const Checking *checking, Diag *diag) {
  FunctionTests tests;
  check->model = cli_read_model_tests(check->args, checking->checker, false, &tests, diag);
  for (uint32_t i = 0; check->model && i < tests.count; i++)
    checking_model(checking, check->model->path, &tests.at[i].c);
  return check->model;
}

static bool check_files(Check *check, Checker *checker, const PathVec *paths, Diag *diag) {
  Args *args = check->args;
  Checking checking = {args,          checker, args_text(args, &option_against, NULL),
                       &check->stats, take,    check};
  if (args_has(args, &option_model))
    return check_model(check, &checking, diag);
  Slices slices = {0};
  for (uint32_t i = 0; i < paths->count; i++) {
    const char *path = paths->at[i];
    if (!cli_is_native_file(checker->target, path)) {
      checking_case_file(&checking, path);
      tick(check, (Tick){0});
      continue;
    }
    add_slices(&check->arena, path, checking.against != NULL, &slices);
    for (uint32_t k = 0; k < args->operands.count; k++)
      if (strcmp(args->operands.at[k], path) == 0)
        json_object_set_new(check->named_files, path, json_false());
  }
  return checking_in_parallel(&checking, slices.at, slices.count, cli_jobs(args), tick, diag);
}

static bool check_against_option(Args *args, const Target *target, const PathVec *paths,
                                 Diag *diag) {
  const char *other = args_text(args, &option_against, NULL);
  if (!other)
    return true;
  if (args_has(args, &option_passes) || args->baseline)
    return diag_fail(diag, "give --%s or --against, not both",
                     args->baseline ? "baseline" : "passes");
  if (paths->count != 1)
    return diag_fail(diag, "--against compares one file with another, but there are %u",
                     paths->count);
  return cli_is_native_file(target, other) == cli_is_native_file(target, paths->at[0]) ||
         diag_fail(diag, "%s and %s are not in one language", paths->at[0], other);
}

static int run(Args *args, Diag *diag) {
  Checker *checker = cli_checker(args, diag);
  if (!checker || !cli_open_baseline(args, checker, diag))
    return EXIT_USAGE;
  checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  Target *target = checker->target;
  PathVec paths = {0};
  for (uint32_t i = 0; i < args->operands.count; i++)
    if (!case_files_find(args, target, args->operands.at[i], &paths, diag))
      return EXIT_USAGE;
  const char *passes = args_text(args, &option_passes, NULL);
  if (!check_against_option(args, target, &paths, diag) ||
      (passes && !target_pipeline(target, args->arena, passes, diag)))
    return EXIT_USAGE;
  Check *check = ARENA_ZEROED(args->arena, Check, 1);
  check->args = args;
  check->findings = json_array();
  check->named_files = json_object();
  check->said = json_object();
  check->ticker = ticker_new();
  check->start = clock_wall_seconds();
  int status = check_files(check, checker, &paths, diag) ? conclude(check) : EXIT_USAGE;
  json_decref(check->findings);
  json_decref(check->named_files);
  json_decref(check->said);
  json_decref(check->last_function);
  arena_destroy(&check->arena);
  return status;
}

const Command command_check = {
    .name = "check",
    .operands = "FILE|DIR...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Run the campaign's test on given cases",
    .description = "Each case runs on the oracle, goes through its passes, and runs again. A case "
                   "with no inputs gets\n"
                   "generated ones. A folder stands for all the cases below it. In a .mlir file, "
                   "each function is\n"
                   "a case for each RUN line.",
    .example = "passfuzz check corpus/regressions corpus/programs/fibonacci.pir",
    .options =
        (const Option *const[]){&option_passes, &option_against, &option_model, TARGET_OPTIONS,
                                &option_baseline, &option_seed, &option_jobs, &option_json, NULL},
    .run = run,
};
