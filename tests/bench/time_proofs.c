// time_proofs COUNT PASS...: proves generated 30-op programs through each pass, until COUNT of them
// were changed by it. Prints a line for each: pass, seed, CPU seconds, queries, verdict, reason.
#include "harness/gen/gen.h"
#include "harness/prove/prover.h"
#include "harness/targets/targets.h"
#include "src/ir/clone.h"

#include <stdio.h>
#include <stdlib.h>

enum { PROGRAM_SIZE = 30, MOST_TRIES_FOR_EACH = 200 };

static bool time_pass(Prover *prover, Checker *checker, const char *pass, uint32_t count,
                      Diag *diag) {
  static const char *const verdicts[] = {"proved", "bounded", "counterexample", "unknown"};
  Pipeline pipeline;
  Target *target = checker->target;
  if (!pipeline_parse(&target->arena, &target->registry, pass, &pipeline, diag))
    return false;
  for (uint32_t seed = 0, changed = 0; changed < count && seed < count * MOST_TRIES_FOR_EACH;
       seed++) {
    arena_reset(&checker->arena);
    Case c = gen_case(&checker->arena, &checker->scratch, seed,
                      &(GenOptions){.profile = &target->profile, .size = PROGRAM_SIZE});
    const Module *before = module_copy(&checker->arena, c.module);
    bool any = false;
    for (uint32_t i = 0; i < pipeline.count; i++)
      any |= pipeline_run_step(&pipeline.at[i], c.module, &checker->scratch,
                               &(RewriteBudget){.limit = REWRITES_UNLIMITED}, NULL, diag)
                 .end == STEP_CHANGED;
    if (!any)
      continue;
    changed++;
    prover_compare(prover, checker->target, before, c.module, (ProofOptions){0}, &checker->arena);
    printf("%s\t%u\t%.6f\t%u\t%s\t%s\n", pass, seed, prover->spent, prover->proof.queries,
           verdicts[prover->proof.verdict], prover->proof.reason);
  }
  return true;
}

int main(int argc, char **argv) {
  Target target;
  Checker checker;
  Prover prover;
  Diag diag;
  bool fine = target_open(&target, &(TargetOptions){0}, &diag) &&
              checker_init(&checker, &target, &diag) &&
              prover_open(&prover, DEFAULT_BOUND, 1, &target.arena, &diag);
  for (int i = 2; fine && i < argc; i++)
    fine = time_pass(&prover, &checker, argv[i], (uint32_t)strtoul(argv[1], NULL, 10), &diag);
  if (!fine)
    fprintf(stderr, "%s\n", diag.message);
  return !fine;
}
