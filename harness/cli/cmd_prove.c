#include "harness/cli/function_tests.h"
#include "harness/cli/proof_results.h"
#include "harness/report/words.h"
#include "harness/targets/targets.h"

enum { DEFAULT_SECONDS = 10 };

static const char *verdict_text(Arena *arena, const json_t *result) {
  const char *verdict = row_text(result, "verdict");
  return strcmp(verdict, proof_verdict_name(PROOF_PROVED_UP_TO_BOUND)) == 0
             ? arena_printf(arena, "%s %lld", verdict, row_int(result, "bound"))
             : verdict;
}

static void print_result(Args *args, Text *out, const json_t *result) {
  static const char *const details[] = {"input", "expected", "actual"};
  const char *reason = row_text(result, "reason");
  const char *database = args_text(args, &option_db, DEFAULT_DATABASE);
  text_printf(out, "%s%s%s\n", verdict_text(args->arena, result), *reason ? ": " : "", reason);
  for (size_t i = 0; i < COUNT_OF(details); i++)
    if (*row_text(result, details[i]))
      text_printf(out, "  %-10s%s\n", details[i], row_text(result, details[i]));
  if (!json_object_get(result, "finding"))
    return;
  text_printf(out, "\nreduced, and blamed on %s:\n", row_text(result, "pass"));
  text_add_indented(out, row_text(result, "reduced"), 2);
  if (strcmp(database, STORE_IN_MEMORY) != 0) {
    text_printf(out, "\nTo see more: passfuzz show %lld --db ", row_int(result, "finding"));
    text_add_shell_word(out, database);
  }
  text_add_char(out, '\n');
}

static bool is_graver(const ProofResult *result, const ProofResult *other) {
  if (result->status == other->status)
    return result->is_bounded && !other->is_bounded;
  Verdict joined =
      verdict_join((Verdict){.status = other->status}, (Verdict){.status = result->status});
  return joined.status == result->status;
}

// Several results get the gravest verdict among them, which comes first.
static int report(Args *args, const ProofResults *results, Diag *diag) {
  if (!results->count) {
    diag_fail(diag, "%s has no function to prove", args->operands.at[0]);
    return EXIT_USAGE;
  }
  const ProofResult *gravest = results->at;
  uint32_t like_it = 0;
  for (uint32_t i = 1; i < results->count; i++)
    gravest = is_graver(&results->at[i], gravest) ? &results->at[i] : gravest;
  for (uint32_t i = 0; i < results->count; i++)
    like_it += results->at[i].status == gravest->status;

  Text out = {.arena = args->arena};
  json_t *whole = json_copy(gravest->json), *functions = json_array();
  if (results->count > 1)
    text_printf(&out, "%s: %u of %u functions\n", verdict_text(args->arena, whole), like_it,
                results->count);
  for (const ProofResult *result = results->at; result != VEC_END(results); result++) {
    if (results->count > 1)
      text_printf(&out, "%s: ", result->place);
    print_result(args, &out, result->json);
    json_array_append_new(functions, result->json);
  }
  if (args_has(args, &option_json)) {
    out = (Text){.arena = args->arena};
    if (json_object_get(whole, "function"))
      json_object_set(whole, "functions", functions);
    json_object_set(whole, "undecided",
                    gravest->status == EXIT_UNDECIDED ? json_object_get(whole, "reason")
                                                      : json_null());
    text_add_json(&out, whole);
    text_add_char(&out, '\n');
  }
  json_decref(functions);
  json_decref(whole);
  return cli_write(args, &out, gravest->status, diag);
}

// A pair of files of which one is in our language has one program on each side.
static bool read_programs(Args *args, Target *target, FunctionTests *tests, const Module **other,
                          Diag *diag) {
  const char *const *paths = args->operands.at;
  Case source, transformed;
  if (!cli_read_program(args, target, paths[0], &source, diag) ||
      !cli_read_program(args, target, paths[1], &transformed, diag))
    return false;
  if (!signatures_match(source.module, transformed.module, args->scratch))
    return diag_fail(diag, "@main has other parameter or result types in %s than in %s", paths[1],
                     paths[0]);
  for (uint32_t i = 0; i < transformed.inputs.count; i++)
    VEC_PUSH(args->arena, &source.inputs, transformed.inputs.at[i]);
  if (!source.inputs.count)
    gen_inputs_for_bare_case(&source, target, 0);
  VEC_PUSH(args->arena, tests, (FunctionTest){.c = source});
  *other = transformed.module;
  return true;
}

// `other` is set if one program stands for the second file.
static bool read_tests(Args *args, Target *target, FunctionTests *tests, const Module **other,
                       Diag *diag) {
  const char *const *paths = args->operands.at;
  bool is_pair = args->operands.count == 2;
  if (is_pair && !(cli_is_native_file(target, paths[0]) && cli_is_native_file(target, paths[1])))
    return read_programs(args, target, tests, other, diag);
  if (is_pair ? !cli_read_function_tests(
                    args, target, &(ImportRequest){paths[0], .against = paths[1]}, tests, diag)
              : !cli_read_all_tests(args, target, paths[0], tests, diag))
    return false;
  for (const FunctionTest *test = tests->at; test != VEC_END(tests); test++) {
    if (test->is_slip)
      return diag_fail(diag, "%s", test->detail);
    if (!is_pair && test->c.module && (!test->c.passes || !*test->c.passes))
      return diag_fail(
          diag, "%s names no passes: give --passes, or a second file to compare it with", paths[0]);
  }
  return true;
}

static int prove_files(Proving *proving, Diag *diag) {
  Args *args = proving->args;
  FunctionTests tests = {0};
  ProofResults results = {0};
  const Module *other = NULL;
  bool is_pair = args->operands.count == 2;
  if (!read_tests(args, proving->checker->target, &tests, &other, diag) ||
      (!is_pair && !prover_attach(proving->prover, &proving->attached, diag)))
    return EXIT_USAGE;
  for (FunctionTest *test = tests.at; test != VEC_END(&tests); test++) {
    const ImportedFunction *function = test->function;
    ProofResult result = !test->c.module ? proving_decline(proving, test->reason, test->detail)
                         : is_pair
                             ? proving_pair(proving, &test->c, other ? other : function->other)
                             : proving_passes(proving, &test->c);
    result.place = function_place(args->arena, args->operands.at[0], function);
    if (function)
      json_object_update_new(result.json,
                             json_pack("{so si}", "function", cli_json_string(function->name),
                                       "line", (int)function->line));
    if (function && !is_pair && test->c.module)
      json_object_set_new(result.json, "passes", cli_json_string(test->c.passes));
    VEC_PUSH(args->arena, &results, result);
  }
  // What was found is shown even if the database refuses it.
  int status = report(args, &results, diag);
  if (*proving->trouble.message)
    *diag = proving->trouble;
  return *proving->trouble.message ? EXIT_USAGE : status;
}

static int run(Args *args, Diag *diag) {
  if (args->operands.count == 2 && args_has(args, &option_passes)) {
    diag_fail(diag, "give --passes or a second file, not both");
    return EXIT_USAGE;
  }
  TargetOptions options = cli_target_options(args);
  for (uint32_t i = 0; i < args->operands.count && !options.name; i++) {
    const TargetClass *reader = target_class_that_reads(args->operands.at[i]);
    options.name = reader ? reader->name : NULL;
  }
  Prover *prover = proving_open(args, DEFAULT_SECONDS, diag);
  Checker *checker = prover ? cli_checker_for(args, &options, diag) : NULL;
  if (!checker)
    return EXIT_USAGE;
  checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  Proving proving = {args, prover, checker, .attached = *checker};
  int status = prove_files(&proving, diag);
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
        "Asks whether OTHER, or what the passes make of FILE, refines FILE. The verdict is "
        "`proved` or\n"
        "`proved up to bound N` (status 0), `counterexample` (1), or `unknown` with the reason "
        "(3).\n"
        "A counterexample is run on the oracle first. For passes, it is then reduced, blamed and\n"
        "stored in the database. A .mlir file selects the target mlir, and each of its functions\n"
        "gets a verdict.",
    .example = "passfuzz prove corpus/programs/fibonacci.pir --passes inline,cse --bound 3",
    .options = (const Option *const[]){&option_passes, &option_bound, &option_timeout,
                                       TARGET_OPTIONS, &option_db, &option_json, NULL},
    .run = run,
};
