#include "harness/cli/proof_results.h"

#include "harness/campaign/record.h"
#include "harness/report/words.h"

const char *proof_verdict_name(ProofVerdict verdict) {
  static const char *const names[] = {"proved", "proved up to bound", "counterexample", "unknown"};
  return names[verdict];
}

static ProofResult result_new(const Prover *prover, int status, const char *verdict,
                              const char *reason) {
  return (ProofResult){.json = json_pack("{ss si so sf si}", "verdict", verdict, "bound",
                                         (int)prover->bound, "reason", cli_json_string(reason),
                                         "cpu_seconds", prover->spent, "solver_queries",
                                         (int)prover->proof.queries),
                       .status = status};
}

static void result_set(ProofResult *result, const char *key, const char *text) {
  if (text && *text)
    json_object_set_new(result->json, key, cli_json_string(text));
}

static ProofResult result_of_proof(const Proving *proving) {
  static const int statuses[] = {EXIT_CLEAN, EXIT_CLEAN, EXIT_FINDING, EXIT_UNDECIDED};
  const Proof *proof = &proving->prover->proof;
  ProofResult result = result_new(proving->prover, statuses[proof->verdict],
                                  proof_verdict_name(proof->verdict), proof->reason);
  result.is_bounded = proof->verdict == PROOF_PROVED_UP_TO_BOUND;
  if (proof->verdict == PROOF_COUNTEREXAMPLE) {
    result_set(&result, "input", input_string(proving->args->arena, &proof->counterexample));
    result_set(&result, "expected", proof->expected);
    result_set(&result, "actual", proof->actual);
  }
  return result;
}

static void forget_proof(Prover *prover) {
  prover->has_proof = false;
  prover->proof = (Proof){0};
  prover->spent = 0;
}

static ProofResult unknown(const Proving *proving, const char *reason, const char *detail) {
  if (detail && *detail)
    reason = arena_printf(proving->args->arena, "%s: %s", reason, detail);
  return result_new(proving->prover, EXIT_UNDECIDED, proof_verdict_name(PROOF_UNKNOWN), reason);
}

ProofResult proving_decline(Proving *proving, const char *reason, const char *detail) {
  forget_proof(proving->prover);
  return unknown(proving, reason, detail);
}

ProofResult proving_pair(Proving *proving, const Case *source, const Module *other) {
  ProofOptions options = {.inputs = source->inputs.at, .input_count = source->inputs.count};
  prover_compare(proving->prover, proving->checker->target, source->module, other, options,
                 proving->args->arena);
  return result_of_proof(proving);
}

// The database stays open until the finding is read back, since one in memory ends with that.
static void add_finding(Proving *proving, const Case *c, const Failure *failure,
                        ProofResult *result) {
  Args *args = proving->args;
  const char *database = args_text(args, &option_db, DEFAULT_DATABASE);
  Store store;
  if (!store_open(&store, database, STORE_CREATE, &proving->trouble))
    return;
  if (!proving->campaign.engine || strcmp(database, STORE_IN_MEMORY) == 0)
    proving->campaign = (CampaignRow){.engine = "prove",
                                      .target = proving->checker->target,
                                      .argc = args->argc,
                                      .argv = args->argv};
  int64_t id = record_failure_in(&store, &proving->campaign, proving->checker, c, failure);
  json_t *finding =
      id ? store_finding_named(&store, arena_printf(args->arena, "%lld", (long long)id),
                               &proving->trouble)
         : NULL;
  if (finding) {
    json_object_set_new(result->json, "finding", json_integer(id));
    result_set(result, "pass", row_text(finding, "pass"));
    result_set(result, "reduced", finding_case_text(finding));
  }
  json_decref(finding);
  store_close(&store, &proving->trouble);
}

static ProofResult result_of_failure(Proving *proving, const Case *c, const Failure *failure,
                                     const Evidence *evidence) {
  bool has_input = failure->input < c->inputs.count;
  bool differs = has_input && !failure->ours && failure->kind != FAILURE_UNSOUND_ANALYSIS;
  ProofResult result = result_new(proving->prover, EXIT_FINDING,
                                  differs ? proof_verdict_name(PROOF_COUNTEREXAMPLE)
                                          : failure_kind_name(failure->kind),
                                  failure->detail);
  if (has_input)
    result_set(&result, "input", input_string(proving->args->arena, &c->inputs.at[failure->input]));
  result_set(&result, "expected", evidence->expected);
  result_set(&result, "actual", evidence->actual);
  add_finding(proving, c, failure, &result);
  return result;
}

// The built-in target hands nothing to the prover if no pass made a change. The source must still
// be defined on some input.
static ProofResult result_of_no_change(Proving *proving, const Case *c, const Stats *stats) {
  static const char unchanged[] = "the passes leave the program as it is";
  if (verdict_of_case(stats).status != EXIT_CLEAN) {
    ProofResult result = proving_pair(proving, c, c->module);
    if (result.status != EXIT_CLEAN)
      return result;
    json_decref(result.json);
  }
  return result_new(proving->prover, EXIT_CLEAN, proof_verdict_name(PROOF_PROVED), unchanged);
}

// Settles a test that passed.
static ProofResult result_of_pass(Proving *proving, const Case *c, const Checker *checker) {
  const Prover *prover = proving->prover;
  const Stats *stats = checker->stats;
  const Doubt *doubt = &checker->doubt;
  if (stats_unjudged(stats, UNJUDGED_DECLINED) || (stats->programs_given_up && prover->has_proof))
    return unknown(proving, "a pass declined the program", doubt->detail);
  if (prover->has_proof && prover->proof.verdict == PROOF_COUNTEREXAMPLE)
    return unknown(proving, "the programs differ on an input that the target does not judge", NULL);
  if (prover->has_proof)
    return result_of_proof(proving);
  if (*doubt->reason)
    return unknown(proving, doubt->reason, doubt->detail);
  if (stats->programs_given_up || checker->target->class->language)
    return unknown(proving, "the target gave no program back", NULL);
  return result_of_no_change(proving, c, stats);
}

ProofResult proving_passes(Proving *proving, Case *c) {
  Arena *arena = proving->args->arena;
  Failure failure;
  Evidence evidence;
  forget_proof(proving->prover);
  // The ordinary test comes first, in a sandbox: it catches passes that crash or hang.
  if (check_isolated(proving->checker, c, arena, &failure, &evidence))
    return result_of_failure(proving, c, &failure, &evidence);

  Checker checker = proving->attached;
  Case copy = case_copy(arena, c);
  Trial trial = {.c = &copy};
  checker.arena = checker.scratch = (Arena){0};
  checker.stats = ARENA_ZEROED(arena, Stats, 1);
  checker.settings.skip_audit = checker.settings.skip_backend = checker.settings.wants_evidence =
      true;
  check_batch(&checker, &trial, 1);
  c->inputs = copy.inputs;
  ProofResult result = trial_failed(&trial)
                           ? result_of_failure(proving, c, &trial.failure, &trial.evidence)
                           : result_of_pass(proving, c, &checker);
  arena_destroy(&checker.arena);
  arena_destroy(&checker.scratch);
  return result;
}
