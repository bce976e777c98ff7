#include "harness/campaign/record.h"
#include "harness/cli/proving.h"
#include "harness/report/words.h"

enum { DEFAULT_SECONDS = 10 };

static const char *const verdict_names[] = {"proved", "proved up to bound", "counterexample",
                                            "unknown"};

// The result as JSON; the plain text is printed from it too.
static json_t *result_new(const Prover *prover, const char *verdict, const char *reason) {
  return json_pack("{ss si so sf si}", "verdict", verdict, "bound", (int)prover->bound, "reason",
                   cli_json_string(reason), "cpu_seconds", prover->spent, "solver_queries",
                   (int)prover->proof.queries);
}

static void result_set(json_t *result, const char *key, const char *text) {
  if (text && *text)
    json_object_set_new(result, key, cli_json_string(text));
}

static int report(Args *args, json_t *result, int status, Diag *diag) {
  static const char *const details[] = {"input", "expected", "actual"};
  Text out = {.arena = args->arena};
  const char *verdict = row_text(result, "verdict"), *reason = row_text(result, "reason");
  if (args_has(args, &option_json)) {
    text_add_json(&out, result);
  } else {
    text_add(&out, verdict);
    if (strcmp(verdict, verdict_names[PROOF_PROVED_UP_TO_BOUND]) == 0)
      text_printf(&out, " %lld", row_int(result, "bound"));
    text_printf(&out, "%s%s", *reason ? ": " : "", reason);
    for (size_t i = 0; i < COUNT_OF(details); i++)
      if (*row_text(result, details[i]))
        text_printf(&out, "\n  %-10s%s", details[i], row_text(result, details[i]));
    if (json_object_get(result, "finding")) {
      text_printf(&out, "\n\nreduced, and blamed on %s:\n", row_text(result, "pass"));
      text_add_indented(&out, row_text(result, "reduced"), 2);
      text_printf(&out, "\nTo see more: passfuzz show %lld --db ", row_int(result, "finding"));
      text_add_shell_word(&out, args_text(args, &option_db, DEFAULT_DATABASE));
    }
  }
  text_add_char(&out, '\n');
  json_decref(result);
  return cli_write(args, &out, status, diag);
}

static int report_no_difference(Args *args, const Prover *prover, Diag *diag) {
  const Proof *proof = &prover->proof;
  return report(args, result_new(prover, verdict_names[proof->verdict], proof->reason),
                proof->verdict == PROOF_UNKNOWN ? EXIT_UNDECIDED : EXIT_CLEAN, diag);
}

static bool add_finding(Args *args, Checker *checker, const Case *c, const Failure *failure,
                        json_t *result, Diag *diag) {
  const char *database = args_text(args, &option_db, DEFAULT_DATABASE);
  CampaignRow row = {
      .engine = "prove", .target = checker->target, .argc = args->argc, .argv = args->argv};
  int64_t id = record_failure(database, &row, checker, c, failure, diag);
  Store store;
  if (!id || !store_open(&store, database, STORE_READ, diag))
    return false;
  json_t *finding =
      store_finding_named(&store, arena_printf(args->arena, "%lld", (long long)id), diag);
  if (finding) {
    json_object_set_new(result, "finding", json_integer(id));
    result_set(result, "pass", row_text(finding, "pass"));
    result_set(result, "reduced", finding_case_text(finding));
  }
  json_decref(finding);
  return store_close(&store, diag) && finding;
}

static int report_failure(Args *args, const Prover *prover, Checker *checker, const Case *c,
                          const Failure *failure, const Evidence *evidence, Diag *diag) {
  bool has_input = failure->input < c->inputs.count;
  bool differs = has_input && !failure->ours && failure->kind != FAILURE_UNSOUND_ANALYSIS;
  json_t *result = result_new(
      prover, differs ? verdict_names[PROOF_COUNTEREXAMPLE] : failure_kind_name(failure->kind),
      failure->detail);
  if (has_input)
    result_set(result, "input", input_string(args->arena, &c->inputs.at[failure->input]));
  result_set(result, "expected", evidence->expected);
  result_set(result, "actual", evidence->actual);
  // What was found is shown even if the database refuses it.
  bool filed = add_finding(args, checker, c, failure, result, diag);
  int status = report(args, result, EXIT_FINDING, diag);
  return filed ? status : EXIT_USAGE;
}

// Settles a test that passed. The built-in target proves nothing if no pass made a change.
static void conclude(Prover *prover, const Checker *checker) {
  const Stats *stats = checker->stats;
  Proof *proof = &prover->proof;
  const char *doubt = NULL;
  if (prover->has_proof && proof->verdict != PROOF_COUNTEREXAMPLE)
    return;
  if (prover->has_proof)
    doubt = "the programs differ on an input that the target does not judge";
  else if (stats->unjudged[UNJUDGED_DECLINED])
    doubt = "a pass declined the program";
  else if (stats->unjudged[UNJUDGED_UNSUPPORTED] || stats->events[EVENT_RUN_ON_JIT])
    doubt = "unsupported op: what the passes made cannot be read back";
  else if (checker->target->class->language)
    doubt = "the target gave no program back";
  proof->verdict = doubt ? PROOF_UNKNOWN : PROOF_PROVED;
  snprintf(proof->reason, sizeof proof->reason, "%s",
           doubt ? doubt : "the passes leave the program as it is");
}

static int prove_pipeline(Args *args, Prover *prover, Checker *checker, Case *c, Diag *diag) {
  if (!c->passes) {
    diag_fail(diag, "%s names no passes: give --passes, or a second file to compare it with",
              args->operands.at[0]);
    return EXIT_USAGE;
  }
  // The ordinary test comes first, in a sandbox: it catches passes that crash or hang.
  Checker proving = *checker;
  Failure failure;
  Evidence evidence;
  if (!prover_attach(prover, &proving, diag))
    return EXIT_USAGE;
  if (check_isolated(checker, c, args->arena, &failure, &evidence))
    return report_failure(args, prover, checker, c, &failure, &evidence, diag);

  Case copy = case_copy(args->arena, c);
  Trial trial = {.c = &copy};
  proving.arena = proving.scratch = (Arena){0};
  proving.stats = ARENA_ZEROED(args->arena, Stats, 1);
  proving.settings.skip_audit = proving.settings.skip_backend = proving.settings.wants_evidence =
      true;
  check_batch(&proving, &trial, 1);
  c->inputs = copy.inputs;
  if (!trial_failed(&trial))
    conclude(prover, &proving);
  int status = trial_failed(&trial)
                   ? report_failure(args, prover, checker, c, &trial.failure, &trial.evidence, diag)
                   : report_no_difference(args, prover, diag);
  arena_destroy(&proving.arena);
  arena_destroy(&proving.scratch);
  return status;
}

static int prove_pair(Args *args, Prover *prover, Checker *checker, Case *source, Diag *diag) {
  const char *const *paths = args->operands.at;
  Case other;
  if (!cli_read_case(args, checker->target, paths[1], &other, diag))
    return EXIT_USAGE;
  if (!signatures_match(source->module, other.module, args->scratch)) {
    diag_fail(diag, "@main has other parameter or result types in %s than in %s", paths[1],
              paths[0]);
    return EXIT_USAGE;
  }
  for (uint32_t i = 0; i < other.inputs.count; i++)
    VEC_PUSH(args->arena, &source->inputs, other.inputs.at[i]);
  prover_compare(prover, checker, source->module, other.module, 0, &source->inputs, args->arena);
  const Proof *proof = &prover->proof;
  if (proof->verdict != PROOF_COUNTEREXAMPLE)
    return report_no_difference(args, prover, diag);
  json_t *result = result_new(prover, verdict_names[proof->verdict], proof->reason);
  result_set(result, "input", input_string(args->arena, &proof->counterexample));
  result_set(result, "expected", proof->expected);
  result_set(result, "actual", proof->actual);
  return report(args, result, EXIT_FINDING, diag);
}

static int run(Args *args, Diag *diag) {
  if (args->operands.count == 2 && args_has(args, &option_passes)) {
    diag_fail(diag, "give --passes or a second file, not both");
    return EXIT_USAGE;
  }
  TargetOptions options = cli_target_options(args);
  const char *suffix = strrchr(args->operands.at[0], '.');
  if (!options.name && suffix && strcmp(suffix, ".mlir") == 0)
    options.name = "mlir";
  Prover *prover = proving_open(args, DEFAULT_SECONDS, diag);
  Checker *checker = prover ? cli_checker_for(args, &options, diag) : NULL;
  Case c;
  if (!checker || !cli_read_case(args, checker->target, args->operands.at[0], &c, diag))
    return EXIT_USAGE;
  checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  int status =
      (args->operands.count == 2 ? prove_pair : prove_pipeline)(args, prover, checker, &c, diag);
  prover_close(prover);
  return status;
}

const Command command_prove = {
    .name = "prove",
    .operands = "FILE [OTHER]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Ask Z3 whether any input shows that the passes changed a program",
    .description =
        "Compares FILE with what its passes make of it, or with OTHER. The verdict is `proved` or\n"
        "`proved up to bound N` (status 0), `counterexample` (1), or `unknown` with the reason "
        "(3).\n"
        "A counterexample is run on the oracle first. For passes, it is then reduced, blamed and\n"
        "stored in the database. A .mlir file selects the target mlir.",
    .example = "passfuzz prove corpus/programs/fibonacci.pir --passes inline,cse --bound 3",
    .options = (const Option *const[]){&option_passes, &option_bound, &option_timeout,
                                       TARGET_OPTIONS, &option_db, &option_json, NULL},
    .run = run,
};
