#include "harness/cli/fuzzing.h"

#include "harness/campaign/usage.h"
#include "harness/cli/corpus.h"
#include "harness/coverage/coverage.h"
#include "harness/guide/guide.h"
#include "harness/report/pass_table.h"
#include "harness/report/summary.h"
#include "harness/report/words.h"
#include "src/support/clock.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

enum { DEFAULT_SECONDS = 30, MAX_SHARDS = 1000000 };

const Option option_count = {"count", "N", "test exactly N programs", OPTION_NUMBER, 1, 0};
const Option option_stop_after = {"stop-after",  "N", "stop once N findings are reduced",
                                  OPTION_NUMBER, 1,   0};
const Option option_corpus = {
    "corpus",      "DIR", "test mutants of these cases in place of generated ones; may be repeated",
    OPTION_INPUTS, 0,     0};
const Option option_shard = {
    "shard", "I/N", "take the I-th of N separate parts of the seed's cases", OPTION_TEXT, 0, 0};

// Job arrays count from 0 or from 1, so N/N is the same shard as 0/N.
static bool read_shard(const char *text, Plan *plan, Diag *diag) {
  char *end = NULL;
  unsigned long index = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0;
  bool has_count = end && *end == '/' && isdigit((unsigned char)end[1]);
  unsigned long count = has_count ? strtoul(end + 1, &end, 10) : 0;
  if (!count || *end || count > MAX_SHARDS || index > count)
    return diag_fail(
        diag, "--shard takes I/N, such as 2/8, with N from 1 to %d and I at most N; got '%s'",
        MAX_SHARDS, text);
  plan->shard = (uint32_t)(index % count);
  plan->shard_count = (uint32_t)count;
  return true;
}

uint64_t fuzzing_fresh_seed(void) {
  uint64_t seed = 0;
  if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
    seed = rng_seeded((uint64_t)(clock_wall_seconds() * 1e9)).state;
  return seed >> 24; // short enough to retype
}

static Case generate(const void *recipe, Arena *arena, Arena *scratch, uint64_t seed) {
  return recipe_case(recipe, arena, scratch, seed);
}

bool fuzzing_open(Fuzzing *f, Args *args, const char *engine, Diag *diag) {
  *f = (Fuzzing){.plan.source = {generate, .context = &f->recipe}};
  Plan *plan = &f->plan;
  plan->seed = args_number(args, &option_seed, fuzzing_fresh_seed());
  plan->count = args_number(args, &option_count, 0);
  plan->seconds = args_seconds(args, &option_time, plan->count ? 0 : DEFAULT_SECONDS);
  plan->grace_seconds = fmin(1 + plan->seconds / 20, 30);
  plan->jobs = cli_jobs(args);
  if (!read_shard(args_text(args, &option_shard, "0/1"), plan, diag) ||
      !(plan->checker = cli_checker(args, diag)) || !cli_open_baseline(args, plan->checker, diag) ||
      !cli_recipe(args, plan->checker->target, &f->recipe, diag) ||
      !proving_switch_on(args, plan->checker, &f->recipe, diag) ||
      ((args_has(args, &option_corpus) || args_has(args, &option_model)) &&
       !cli_read_corpus(f, args, diag)))
    return false;
  CoverageMode mode;
  if (!guidance_start_measuring(args, plan->checker->target, &mode, diag))
    return false;
  f->scope = mode == COVERAGE_GUIDE ? guidance_scope(args, plan->checker->target) : NULL;
  f->validate = plan->checker->settings.validate;
  plan->checker->settings.validate = NULL;
  f->row = (CampaignRow){.engine = engine,
                         .target = plan->checker->target,
                         .argc = args->argc,
                         .argv = args->argv,
                         .seed = arena_printf(args->arena, "%" PRIu64, plan->seed),
                         .shard = args_text(args, &option_shard, NULL),
                         .jobs = plan->jobs};
  return store_open(&f->store, args_text(args, &option_db, DEFAULT_DATABASE), STORE_CREATE, diag);
}

static bool run_guided(Fuzzing *f, Diag *diag) {
  Guide guide;
  Target *target = f->plan.checker->target;
  Plan plan = f->plan;
  plan.source = (CaseSource){guide_make, &guide, guide_learn, guide_save};
  target->coverage->scope = f->scope;
  bool ran = guide_open(&guide, &f->recipe, target, f->scope, &f->store, diag) &&
             campaign_run(&plan, &f->store, &f->row, &f->result, diag);
  guide_close(&guide);
  return ran;
}

json_t *fuzzing_run(Fuzzing *f, Diag *diag) {
  fprintf(stderr, "fuzzing %s with --seed %s on %u job%s%s\n", f->row.target->class->name,
          f->row.seed, f->plan.jobs, plural(f->plan.jobs),
          f->scope ? ", guided by its coverage" : "");
  f->plan.checker->settings.validate = f->validate;
  bool ran =
      f->scope ? run_guided(f, diag) : campaign_run(&f->plan, &f->store, &f->row, &f->result, diag);
  f->plan.checker->settings.validate = NULL;
  if (!ran)
    return NULL;
  json_t *summary = summary_load(&f->store, f->row.id, &f->result);
  if (store_ok(&f->store, diag))
    return summary;
  json_decref(summary);
  return NULL;
}

static bool has_unreduced(const json_t *findings) {
  for (size_t i = 0; i < json_array_size(findings); i++)
    if (strcmp(row_text(json_array_get(findings, i), "triage"), "reduced") != 0)
      return true;
  return false;
}

static void print_findings(Text *out, const json_t *findings, const char *database) {
  size_t count = json_array_size(findings);
  text_printf(out, "\n%zu finding%s:\n", count, plural(count));
  findings_print_table(out, findings);
  if (!strcmp(database, STORE_IN_MEMORY))
    return;
  text_printf(out, "\nTo see one: passfuzz show %lld --db ",
              row_int(json_array_get(findings, 0), "id"));
  text_add_shell_word(out, database);
  text_add_char(out, '\n');
  if (has_unreduced(findings))
    text_add(out, "`passfuzz repro ID --reduce` finishes one that is not reduced.\n");
}

int fuzzing_print_summary(Args *args, json_t *summary, const Verdict *evidence,
                          const char *database, Diag *diag) {
  const json_t *findings = json_object_get(summary, "findings");
  Verdict verdict = verdict_with_findings(*evidence, json_array_size(findings));
  Text out = {.arena = args->arena};
  if (args_has(args, &option_json)) {
    text_add_json(&out, summary);
    text_add_char(&out, '\n');
  } else {
    summary_print_counts(&out, summary);
    if (verdict.status == EXIT_FINDING)
      print_findings(&out, findings, database);
    else if (verdict.status == EXIT_CLEAN)
      text_add(&out, "no findings\n");
    cli_add_verdict(&out, &verdict);
    pass_table_print_never_fired(&out, summary);
  }
  json_decref(summary);
  return cli_write(args, &out, verdict.status, diag);
}
