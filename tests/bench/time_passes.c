// Times each analysis and built-in pass, and prints "name seconds" lines.
//   time_passes             the mean over generated programs, as in a campaign
//   time_passes FILE NAME   one run of one of them on that program, as in `passfuzz opt`
#include "harness/audit/audit.h"
#include "harness/check/check.h"
#include "harness/gen/gen.h"
#include "harness/targets/targets.h"
#include "src/analysis/alias.h"
#include "src/analysis/call_graph.h"
#include "src/analysis/liveness.h"
#include "src/ir/clone.h"
#include "src/passes/pipeline.h"
#include "src/support/clock.h"

#include <stdio.h>

enum { RUNS = 5, PROGRAMS = 1000, ORACLE_FUEL = 1000000 };

typedef struct Bench {
  Arena copies, scratch;
  const Case *cases;
  const char *only; // the NAME, or NULL
  const PipelineStep *step;
} Bench;

typedef void Work(Bench *bench, const Case *c, Module *copy);

static void build_call_graph(Bench *bench, const Case *c, Module *copy) {
  (void)c;
  call_graph_new(&bench->scratch, copy);
}

static void build_alias_db(Bench *bench, const Case *c, Module *copy) {
  (void)c;
  alias_db_new(&bench->scratch, copy);
}

static void build_liveness(Bench *bench, const Case *c, Module *copy) {
  (void)c;
  liveness_new(&bench->scratch, copy);
}

static void run_inputs(Bench *bench, const Case *c, const Module *copy, Audit *audit) {
  Oracle *oracle = oracle_new(&bench->scratch, copy);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    OracleOptions options = {.fuel = ORACLE_FUEL, .observer = audit ? audit_observer(audit) : NULL};
    Outcome outcome;
    oracle_run(oracle, &c->inputs.at[i], &options, &outcome);
  }
}

static void run_plain(Bench *bench, const Case *c, Module *copy) {
  run_inputs(bench, c, copy, NULL);
}

static void run_audited(Bench *bench, const Case *c, Module *copy) {
  run_inputs(bench, c, copy, audit_new(&bench->scratch, copy));
}

static void run_pass(Bench *bench, const Case *c, Module *copy) {
  (void)c;
  Diag diag;
  PassRun run = {.pass = bench->step->pass,
                 .module = copy,
                 .scratch = &bench->scratch,
                 .options = bench->step->options,
                 .budget = &(RewriteBudget){.limit = REWRITES_UNLIMITED},
                 .diag = &diag};
  run.pass->run(&run);
}

static double time_once(Bench *bench, Work *work) {
  double start = clock_cpu_seconds();
  work(bench, bench->cases, bench->cases->module);
  return clock_cpu_seconds() - start;
}

// Each run goes through all the programs, so that the processor cannot learn the branches of one.
// Times this short need the wall clock, which is quick to read; a program's best run is one that no
// other process broke into.
static double time_mean(Bench *bench, Work *work) {
  double best[PROGRAMS], total = 0;
  for (int run = 0; run < RUNS; run++) {
    for (uint32_t i = 0; i < PROGRAMS; i++) {
      Module *copy = module_copy(&bench->copies, bench->cases[i].module);
      double start = clock_wall_seconds();
      work(bench, &bench->cases[i], copy);
      double seconds = clock_wall_seconds() - start;
      best[i] = run && best[i] < seconds ? best[i] : seconds;
      arena_reset(&bench->scratch);
      arena_reset(&bench->copies);
    }
  }
  for (uint32_t i = 0; i < PROGRAMS; i++)
    total += best[i];
  return total / PROGRAMS;
}

static void report(Bench *bench, const char *name, Work *work) {
  if (!bench->only || strcmp(bench->only, name) == 0)
    printf("%s %.9f\n", name, bench->only ? time_once(bench, work) : time_mean(bench, work));
}

static int fail(const Diag *diag) {
  (void)fprintf(stderr, "%s\n", diag->message);
  return 2;
}

int main(int argc, char **argv) {
  Arena arena = {0};
  Case cases[PROGRAMS];
  Bench bench = {.cases = cases, .only = argc > 2 ? argv[2] : NULL};
  Diag diag;
  if (bench.only && !case_read(&arena, &bench.scratch, argv[1], cases, &diag))
    return fail(&diag);
  GenOptions options = {.profile = &(Profile){.elems_off = ELEMS_NONE},
                        .size = DEFAULT_PROGRAM_SIZE,
                        .input_count = DEFAULT_INPUT_COUNT};
  for (uint32_t i = 0; !bench.only && i < PROGRAMS; i++)
    cases[i] = gen_case(&arena, &bench.scratch, i, &options);

  report(&bench, "call-graph", build_call_graph);
  report(&bench, "alias-and-purity", build_alias_db);
  report(&bench, "liveness", build_liveness);
  report(&bench, "oracle", run_plain);
  report(&bench, "oracle-and-audit", run_audited);

  Registry registry = {0};
  registry_add_builtin(&registry);
  for (uint32_t i = 0; i <= registry.count; i++) {
    const char *name = i < registry.count ? registry.passes[i]->name : "dce{inline-once}";
    Pipeline pipeline = {0};
    if (!pipeline_parse(&arena, &registry, name, &pipeline, &diag))
      return fail(&diag);
    bench.step = pipeline.at;
    report(&bench, name, run_pass);
  }
  return 0;
}
