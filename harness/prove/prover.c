#include "harness/prove/prover.h"

#include "harness/process/locate.h"

#include <dlfcn.h>

#define SOLVER_MODULE "passfuzz-z3.so"
#define ENCODING_BYTES ((size_t)1 << 30)
#define LONG_PROOF_SECONDS 0.05

bool prover_open(Prover *prover, uint32_t bound, double seconds, Arena *arena, Diag *diag) {
  const char *path = locate_own_file(arena, SOLVER_MODULE);
  if (!path)
    return diag_fail(diag, "proving needs Z3, and passfuzz was built without it: install Z3's "
                           "header and library (Debian: libz3-dev) and run make again");
  void *module = dlopen(path, RTLD_NOW);
  SolverOpener *open = module ? (SolverOpener *)dlsym(module, SOLVER_OPENER) : NULL;
  if (!open)
    return diag_fail(diag, "cannot load Z3: %s; install it (Debian: libz3-dev) and run make again",
                     dlerror());
  *prover = (Prover){.work.limit = ENCODING_BYTES, .bound = bound, .seconds = seconds};
  open(&prover->solver);
  return true;
}

void prover_close(Prover *prover) {
  prover->solver.close(&prover->solver);
  arena_destroy(&prover->solver.memory);
  arena_destroy(&prover->work);
}

void prover_compare(Prover *prover, const Target *target, const Module *source,
                    const Module *transformed, ProofOptions options, Arena *arena) {
  const Profile *inputs = prover->profile ? prover->profile : &target->profile;
  options.bound = prover->bound;
  options.seconds = prover->seconds;
  options.unshared = !profile_has(inputs, FEATURE_ALIASED_INPUTS);
  options.row_major = !profile_has(inputs, FEATURE_STRIDED_INPUTS);
  options.forbidden |= target->forbidden;
  options.undefined |= target->profile.avoided | target->forbidden;
  options.poisoned = target->profile.poisoned;
  options.liberties |= target->profile.liberties;
  double start = terms_clock();
  prove_refinement(&prover->solver, source, transformed, &options, arena, &prover->work,
                   &prover->proof);
  prover->spent = terms_clock() - start;
  prover->has_proof = true;
  // A long proof may leave much memory behind, which would slow each later fork of the solver.
  if (prover->spent > LONG_PROOF_SECONDS)
    arena_destroy(&prover->work);
}

// The counterexample is tested as any other input, so that its failure is an ordinary one.
static void add_input(Trial *trial, Input input, const Module *before, const Module *after,
                      const char *culprit) {
  Checker *checker = trial->checker;
  InputVec *inputs = &trial->c->inputs;
  uint32_t index = inputs->count;
  Outcome *expected = ARENA_ARRAY(&checker->arena, Outcome, index + 1);
  bool *judged = ARENA_ARRAY(&checker->arena, bool, index + 1);
  trial->expected = memcpy(expected, trial->expected, index * sizeof *expected);
  trial->judged = memcpy(judged, trial->judged, index * sizeof *judged);
  judged[index] = true;
  VEC_PUSH(trial->c->module->arena, inputs, input);
  if (checker->stats)
    checker->stats->inputs++;
  trial_run_source(trial, oracle_new(&checker->arena, before), index, NULL);
  if (!outcome_finished(&expected[index]))
    trial_skip(trial, index, UNJUDGED_OUT_OF_FUEL);
  trial_compare_program(trial, NULL, after, trial->forbidden, culprit);
}

static void validate(Trial *trial, const Module *before, const Module *after, const char *culprit) {
  Checker *checker = trial->checker;
  Prover *prover = checker->settings.validate_context;
  Watch *watch = checker->watch;
  // The solver stops itself, but may be slow to notice that its time is over.
  double patience = watch->patience;
  watch->patience = patience + 30 + 4 * prover->seconds / checker->settings.hang_seconds;
  watch_stage(watch, "prover", true);
  ProofOptions options = {.undefined = trial->undefined,
                          .forbidden = trial->forbidden,
                          .liberties = trial->liberties,
                          .inputs = trial->c->inputs.at,
                          .input_count = trial->c->inputs.count,
                          .inputs_passed = true};
  prover_compare(prover, checker->target, before, after, options, trial->c->module->arena);
  watch_stage(watch, "oracle", true);
  watch->patience = patience;

  ProofVerdict verdict = prover->proof.verdict;
  if (verdict == PROOF_COUNTEREXAMPLE)
    add_input(trial, prover->proof.counterexample, before, after, culprit);
  if (prover->proof.is_our_fault) {
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, "prover", "", "%s", prover->proof.reason);
    trial->failure.ours = true;
  }
  if (verdict != PROOF_COUNTEREXAMPLE)
    trial_count_event(trial, verdict == PROOF_PROVED               ? EVENT_PROVED
                             : verdict == PROOF_PROVED_UP_TO_BOUND ? EVENT_PROVED_UP_TO_BOUND
                                                                   : EVENT_PROOF_UNKNOWN);
}

bool prover_attach(Prover *prover, Checker *checker, Diag *diag) {
  const TargetClass *class = checker->target->class;
  if (class->language && class->language->only_runs)
    return diag_fail(diag,
                     "the target %s runs programs without giving them back, so there is nothing "
                     "to prove; builtin and mlir can be proved",
                     class->name);
  checker->settings.validate = validate;
  checker->settings.validate_context = prover;
  return true;
}
