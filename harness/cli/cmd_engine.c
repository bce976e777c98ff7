#include "harness/campaign/usage.h"
#include "harness/cli/case_files.h"
#include "harness/cli/fuzzing.h"
#include "harness/engines/engine.h"
#include "harness/engines/importer.h"
#include "harness/engines/outbox.h"
#include "src/support/clock.h"

#include <unistd.h>

enum { DEFAULT_SECONDS = 30, POLL_MS = 50 };
// Triage of what is probably known gets at most this share of the time.
#define TRIAGE_SHARE 0.25

static const Option option_grown = {
    "corpus",    "DIR", "the corpus that grows from run to run (default passfuzz-corpus)",
    OPTION_TEXT, 0,     0};
static const Option option_mutator = {"mutator",   "LIB.so", "for AFL++: the mutator library",
                                      OPTION_TEXT, 0,        0};

typedef struct Guided {
  Args *args;
  Engine engine;
  Importer importer;
  Outbox outbox;
  CampaignResult result;
  Map taken; // the hashes of the artifacts' paths
  const volatile sig_atomic_t *interrupted;
  double started, repeat_seconds, cpu_seconds;
  bool keeps_folder; // it holds a crash that could not be reproduced
  uint64_t stop_after;
} Guided;

static double elapsed(const Guided *g) {
  return clock_wall_seconds() - g->started;
}

static bool has_enough(const Guided *g) {
  return *g->interrupted || (g->stop_after && g->importer.findings.count >= g->stop_after);
}

static Imported take(Guided *g, const char *path, Diag *diag) {
  double start = elapsed(g);
  double cpu_seconds = g->importer.failing ? 0 : usage_tree_cpu_seconds(getpid());
  uint32_t known = g->importer.findings.count;
  Imported imported = importer_take(&g->importer, path, diag);
  if (imported == IMPORT_FAILING && !known) {
    g->result.cpu_seconds_to_first_finding = cpu_seconds;
    g->result.programs_to_first_finding = g->outbox.stats->programs;
  }
  if (imported == IMPORT_FAILING && g->importer.findings.count == known)
    g->repeat_seconds += elapsed(g) - start;
  return imported;
}

// A seed that fails is recorded now; left among the seeds, it could keep the engine from starting.
// Another compiler's failure cannot.
static bool test_seeds(Guided *g, Diag *diag) {
  if (g->engine.recipe->target->class != &target_builtin)
    return true;
  PathVec seeds = engine_seeds(&g->engine);
  for (uint32_t i = 0; i < seeds.count && !has_enough(g); i++) {
    Imported imported = take(g, seeds.at[i], diag);
    if (imported == IMPORT_ERROR)
      return false;
    if (imported != IMPORT_PASSING)
      unlink(seeds.at[i]);
  }
  return true;
}

static bool take_artifacts(Guided *g, bool is_last_look, Diag *diag) {
  ArenaMark mark = arena_mark(g->args->scratch);
  PathVec paths = engine_artifacts(&g->engine, g->args->scratch);
  bool recorded = true;
  for (uint32_t i = 0; recorded && i < paths.count && !has_enough(g); i++) {
    if (!is_last_look &&
        (g->repeat_seconds > TRIAGE_SHARE * elapsed(g) || elapsed(g) > g->engine.seconds))
      break;
    const char *path = paths.at[i];
    uint64_t *taken = map_slot(g->args->arena, &g->taken, hash_bytes(path, strlen(path)));
    if (*taken)
      continue;
    Imported imported = take(g, path, diag);
    // The engine may still be writing one that cannot be read.
    *taken = imported != IMPORT_UNREADABLE;
    recorded = imported != IMPORT_ERROR;
    if (imported == IMPORT_PASSING || (imported == IMPORT_UNREADABLE && is_last_look))
      g->keeps_folder |= strstr(path, "crash") != NULL;
  }
  arena_release(g->args->scratch, mark);
  return recorded;
}

static bool supervise(Guided *g, Diag *diag) {
  if (!engine_prepare(&g->engine, diag) || !outbox_open(&g->outbox, g->engine.outbox, diag) ||
      !test_seeds(g, diag))
    return false;
  if (has_enough(g))
    return true;
  g->started = clock_wall_seconds();
  bool going = engine_start(&g->engine, diag);
  while (going && elapsed(g) < g->engine.seconds && !has_enough(g)) {
    going = engine_keep_running(&g->engine, diag) && take_artifacts(g, false, diag);
    usleep(POLL_MS * 1000);
  }
  g->cpu_seconds = usage_tree_cpu_seconds(getpid());
  engine_stop(&g->engine);
  return going && take_artifacts(g, true, diag) && engine_keep_corpus(&g->engine, diag);
}

static bool read_options(Guided *g, Recipe *recipe, Diag *diag) {
  Args *args = g->args;
  const char *name = args->operands.at[0];
  if (strcmp(name, "afl") != 0 && strcmp(name, "libfuzzer") != 0)
    return diag_fail(diag, "the engine is libfuzzer or afl, not '%s'", name);
  Checker *checker = cli_checker(args, diag);
  if (!checker || !cli_recipe(args, checker->target, recipe, diag))
    return false;
  if (checker->target->class != &target_builtin && !checker->target->class->cover)
    return diag_fail(diag, "an engine needs coverage, which the target %s does not give",
                     checker->target->class->name);
  PathVec seeds = {0};
  for (uint32_t i = 2; i < args->operands.count; i++)
    if (!case_files_find(args, checker->target, args->operands.at[i], &seeds, diag))
      return false;
  for (uint32_t i = 0; i < seeds.count; i++)
    if (cli_is_native_file(checker->target, seeds.at[i]))
      return diag_fail(diag,
                       "%s: an engine starts from .pir cases; `fuzz --corpus` takes this file",
                       seeds.at[i]);
  g->engine = (Engine){.is_afl = strcmp(name, "afl") == 0,
                       .entry = args->operands.at[1],
                       .mutator = args_text(args, &option_mutator, "build/passfuzz-afl-mutator.so"),
                       .corpus = args_text(args, &option_grown, "passfuzz-corpus"),
                       .seeds = seeds.at,
                       .seed_count = seeds.count,
                       .recipe = recipe,
                       .seconds = args_seconds(args, &option_time, DEFAULT_SECONDS),
                       .seed = args_number(args, &option_seed, fuzzing_fresh_seed()),
                       .arena = args->arena};
  g->importer = (Importer){
      .checker = checker,
      .database = args_text(args, &option_db, DEFAULT_DATABASE),
      .passes = recipe->passes,
      .campaign = {.engine = name,
                   .target = checker->target,
                   .argc = args->argc,
                   .argv = args->argv,
                   .jobs = 1,
                   .seed = arena_printf(args->arena, "%llu", (unsigned long long)g->engine.seed)}};
  return importer_check_database(&g->importer, diag);
}

static int run(Args *args, Diag *diag) {
  Guided g = {.args = args,
              .result.cpu_seconds_to_first_finding = -1,
              .interrupted = cli_catch_interrupt(),
              .started = clock_wall_seconds(),
              .stop_after = args_number(args, &option_stop_after, 0)};
  Recipe recipe;
  if (!read_options(&g, &recipe, diag))
    return EXIT_USAGE;
  fprintf(stderr, "fuzzing with %s for %g s\n", args->operands.at[0], g.engine.seconds);
  json_t *summary = NULL;
  if (supervise(&g, diag)) {
    g.result.interrupted = *g.interrupted;
    Progress progress = {elapsed(&g), g.cpu_seconds ? g.cpu_seconds : usage_own_cpu_seconds(), 0,
                         *g.interrupted   ? "interrupted"
                         : has_enough(&g) ? "findings"
                                          : "time"};
    g.result.evidence = verdict_of_campaign(g.outbox.stats, recipe.target);
    summary = importer_finish(&g.importer, g.outbox.stats, &progress, &g.result, diag);
  }
  importer_destroy(&g.importer);
  outbox_close(&g.outbox);
  if (g.keeps_folder)
    fprintf(stderr,
            "The engine saw a crash that this build of passfuzz does not; its files and log are in "
            "%s\n",
            g.engine.folder);
  else
    engine_remove_folder(&g.engine);
  int status =
      summary ? fuzzing_print_summary(args, summary, &g.result.evidence, g.importer.database, diag)
              : EXIT_USAGE;
  return verdict_with_findings((Verdict){.status = status}, g.keeps_folder).status;
}

const Command command_engine = {
    .name = "engine",
    .operands = "libfuzzer|afl ENTRY [SEEDS...]",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary = "Run libFuzzer or AFL++ on the fuzz entry, and record what it finds",
    .description = "`make libfuzzer` and `make afl` build the entry and run this command. SEEDS "
                   "are cases or folders of\n"
                   "them. To record a sanitizer's reports, this program must be built with that "
                   "sanitizer too.",
    .example = "passfuzz engine libfuzzer build/entry-libfuzzer corpus/seeds --time 5m",
    .options =
        (const Option *const[]){&option_time, &option_grown, &option_mutator, &option_passes,
                                &option_pool, &option_target, &option_tool, &option_plugin,
                                &option_seed, &option_stop_after, &option_db, &option_json, NULL},
    .run = run,
};
