#include "harness/campaign/usage.h"
#include "harness/cli/case_files.h"
#include "harness/cli/fuzzing.h"
#include "harness/engines/importer.h"
#include "src/support/clock.h"

static const Option option_engine = {
    "engine", "NAME", "the engine to name in the database (default: import)", OPTION_TEXT, 0, 0};

static bool import_all(Importer *importer, const PathVec *paths, Diag *diag) {
  for (uint32_t i = 0; i < paths->count; i++) {
    Imported imported = importer_take(importer, paths->at[i], diag);
    if (imported == IMPORT_ERROR)
      return false;
    if (imported == IMPORT_UNREADABLE)
      fprintf(stderr, "passfuzz: %s\n", diag->message);
  }
  fprintf(stderr, "%u of %u files fail on this build\n", importer->failing, paths->count);
  return true;
}

static int run(Args *args, Diag *diag) {
  Checker *checker = cli_checker(args, diag);
  if (!checker)
    return EXIT_USAGE;
  PathVec paths = {0};
  for (uint32_t i = 0; i < args->operands.count; i++)
    if (!case_files_find(args, NULL, args->operands.at[i], &paths, diag))
      return EXIT_USAGE;
  Importer importer = {.checker = checker,
                       .database = args_text(args, &option_db, DEFAULT_DATABASE),
                       .passes = args_text(args, &option_passes, NULL),
                       .campaign = {.engine = args_text(args, &option_engine, "import"),
                                    .target = checker->target,
                                    .argc = args->argc,
                                    .argv = args->argv,
                                    .jobs = 1}};
  Stats *stats = checker->stats = ARENA_ZEROED(args->arena, Stats, 1);
  double start = clock_wall_seconds();
  json_t *summary = NULL;
  CampaignResult result = {.cpu_seconds_to_first_finding = -1};
  checker->target->named_passes = ""; // each case has its own, so only those that ran get a row
  if (importer_check_database(&importer, diag) && import_all(&importer, &paths, diag)) {
    Progress progress = {clock_wall_seconds() - start, usage_own_cpu_seconds(), 0, "count"};
    result.evidence = verdict_of_cases(stats);
    summary = importer_finish(&importer, stats, &progress, &result, diag);
  }
  importer_destroy(&importer);
  int status = summary
                   ? fuzzing_print_summary(args, summary, &result.evidence, importer.database, diag)
                   : EXIT_USAGE;
  if (status == EXIT_FINDING || status == EXIT_USAGE || !importer.unreadable)
    return status;
  diag_fail(diag, "%u of the files could not be read as cases", importer.unreadable);
  return EXIT_USAGE;
}

const Command command_import = {
    .name = "import",
    .operands = "FILE|DIR...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Record the artifacts of a fuzzing run made elsewhere",
    .description = "It tests each file as a case, whatever its name, and blames, reduces and folds "
                   "those that fail.",
    .example = "passfuzz import corpus/regressions --engine libfuzzer --db imported.db",
    .options = (const Option *const[]){&option_engine, &option_passes, TARGET_OPTIONS, &option_db,
                                       &option_json, NULL},
    .run = run,
};
