#include "harness/cli/proving.h"

// Few proofs that take longer than this end within a second, and those few would take most of a
// campaign's time.
#define CAMPAIGN_PROOF_SECONDS 0.25
enum { CAMPAIGN_PROGRAM_SIZE = 30 };

const Option option_prove = {
    "prove",     NULL, "also ask Z3 for an input that tells each result from its source",
    OPTION_FLAG, 0,    0};
const Option option_bound = {
    "bound",       "N", "unroll loops and recursion that depend on the input N times (default 4)",
    OPTION_NUMBER, 1,   MAX_BOUND};
const Option option_timeout = {
    "timeout",       "TIME", "the CPU time for one proof (default 10s, or 250ms in a campaign)",
    OPTION_DURATION, 0,      0};

Prover *proving_open(Args *args, double default_seconds, Diag *diag) {
  Prover *prover = ARENA_ARRAY(args->arena, Prover, 1);
  return prover_open(prover, (uint32_t)args_number(args, &option_bound, DEFAULT_BOUND),
                     args_seconds(args, &option_timeout, default_seconds), args->arena, diag)
             ? prover
             : NULL;
}

bool proving_switch_on(Args *args, Checker *checker, Recipe *recipe, Diag *diag) {
  if (!args_has(args, &option_prove))
    return !(args_has(args, &option_bound) || args_has(args, &option_timeout)) ||
           diag_fail(diag, "--bound and --timeout are limits on proofs, so they need --prove");
  Prover *prover = proving_open(args, CAMPAIGN_PROOF_SECONDS, diag);
  if (!prover)
    return false;
  prover->profile = &recipe->profile;
  if (!args_has(args, &option_size))
    recipe->size = CAMPAIGN_PROGRAM_SIZE;
  return prover_attach(prover, checker, diag);
}
