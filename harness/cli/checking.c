#include "harness/cli/checking.h"

#include "harness/check/against.h"
#include "harness/check/sandbox.h"
#include "harness/cli/user_model.h"
#include "harness/report/words.h"
#include "oracle/smt/prove.h"

#include <inttypes.h>

static void set_text(json_t *object, const char *key, const char *text) {
  if (text)
    json_object_set_new(object, key, cli_json_string(text));
}

static json_t *record_new(Arena *arena, const char *path, const ImportedFunction *function) {
  json_t *record = json_object();
  set_text(record, "file", path);
  set_text(record, "place", function_place(arena, path, function));
  if (function) {
    set_text(record, "function", function->name);
    json_object_set_new(record, "line", json_integer(function->line));
  }
  return record;
}

static void report_error(const Checking *checking, const char *message) {
  checking->take(checking->context, json_pack("{so}", "error", cli_json_string(message)));
}

static const char *failure_text(Arena *arena, const json_t *record, const Case *c,
                                const Failure *failure, const Evidence *evidence) {
  Text out = {.arena = arena};
  text_printf(&out, "%s: %s in %s%s%s%s%s\n  ", row_text(record, "place"),
              failure_kind_name(failure->kind), failure->culprit, *failure->rewrite ? " (" : "",
              failure->rewrite, *failure->rewrite ? ")" : "",
              failure->ours ? ", a fault of passfuzz itself" : "");
  for (const char *at = failure->detail; *at; at++)
    text_printf(&out, *at == '\n' ? "%c  " : "%c", *at);
  text_add_char(&out, '\n');
  if (failure->rate.runs)
    text_printf(&out, "  %s\n", rate_text(arena, failure->rate));
  bool is_model = json_object_get(record, "model");
  if ((json_object_get(record, "function") || is_model) && *row_text(record, "passes"))
    text_printf(&out, "  passes:   %s\n", row_text(record, "passes"));
  if (is_model) // its input holds all of its weights
    return text_string(&out);
  const char *input =
      evidence->input || !c ? evidence->input : failing_input_string(arena, c, failure);
  if (input)
    text_printf(&out, "  input:    %s\n", input);
  if (evidence->expected && evidence->actual)
    text_printf(&out, "  expected: %s\n  actual:   %s\n", evidence->expected, evidence->actual);
  if (evidence->note)
    text_printf(&out, "  %s\n", evidence->note);
  return text_string(&out);
}

static void add_finding(Arena *arena, json_t *record, const Case *c, const Failure *failure,
                        const Evidence *evidence) {
  set_text(record, "text", failure_text(arena, record, c, failure, evidence));
  json_object_set_new(
      record, "finding",
      json_pack("{sO sO* sO* sO* ss so so sb so sb}", "file", json_object_get(record, "file"),
                "function", json_object_get(record, "function"), "line",
                json_object_get(record, "line"), "passes", json_object_get(record, "passes"),
                "kind", failure_kind_name(failure->kind), "pass", cli_json_string(failure->culprit),
                "rewrite", cli_json_string(failure->rewrite), "ours", failure->ours, "detail",
                cli_json_string(failure->detail), "flaky", failure->rate.runs != 0));
}

// A program that is compared with another has no pass to blame, so its failure is taken as it is.
static void add_identity(Checker *checker, json_t *record, const Case *c, bool has_passes,
                         Failure failure, Arena *arena) {
  const char *traits = has_passes ? triage_identify_users_case(checker, c, arena, &failure) : NULL;
  json_t *finding = json_object_get(record, "finding");
  set_text(finding, "traits", traits);
  set_text(finding, "fingerprint",
           arena_printf(arena, "%016" PRIx64, identity_fingerprint(&failure)));
  set_text(finding, "signature", failure.signature);
  set_text(finding, "change", failure.change);
  set_text(finding, "pass", failure.culprit);
  set_text(finding, "rewrite", failure.rewrite);
  json_object_set_new(finding, "known", *failure.known ? json_string(failure.known) : json_null());
  const char *text = row_text(record, "text");
  if (failure.is_pattern)
    text = arena_printf(arena, "%s  pattern:  %s\n", text, failure.rewrite);
  if (*failure.known)
    text = arena_printf(arena, "%s  It is the known upstream bug %s.\n", text, failure.known);
  json_object_set_new(record, "text", json_string_nocheck(text));
}

static void add_doubt(json_t *record, const Doubt *doubt, const Stats *stats) {
  Unjudged most = 0;
  for (Unjudged reason = 1; reason < UNJUDGED_COUNT; reason++)
    most = stats_unjudged(stats, reason) > stats_unjudged(stats, most) ? reason : most;
  char reason[sizeof doubt->reason];
  snprintf(reason, sizeof reason, "every input: %s", unjudged_name(most));
  set_text(record, "reason",
           *doubt->reason  ? doubt->reason
           : stats->inputs ? reason
                           : "no input fits it");
  Verdict verdict = verdict_of_case(stats);
  json_object_set_new(record, "detail", json_sprintf("%s", verdict.reason));
  if (*doubt->reason)
    set_text(record, "cause", doubt->detail);
}

// The compiler's failures on one part, which all its functions would show again.
typedef struct SeenFailures {
  Arena arena;
  Map fingerprints;
} SeenFailures;

static bool is_seen(SeenFailures *seen, const ImportedFunction *function, const Case *c,
                    const Failure *failure) {
  if (!function || failure->kind == FAILURE_WRONG_RESULT)
    return false;
  uint64_t key = hash_add(hash_add(identity_fingerprint(failure), function->part),
                          hash_bytes(c->passes, strlen(c->passes)));
  return (*map_slot(&seen->arena, &seen->fingerprints, key))++;
}

// `function` is NULL for a .pir case, and `other` unless there is a program to compare with.
static json_t *check_case(const Checking *checking, const char *path,
                          const ImportedFunction *function, const Case *c, const Module *other,
                          SeenFailures *seen) {
  Checker *checker = checking->checker;
  Arena arena = {0};
  json_t *record = record_new(&arena, path, function);
  set_text(record, "passes", other ? NULL : c->passes);
  set_text(record, "model", args_text(checking->args, &option_model, NULL));
  Stats *stats = checker->stats = ARENA_ZEROED(&arena, Stats, 1);
  checker->doubt = (Doubt){0};
  Failure failure;
  Evidence evidence;
  bool fails = other ? check_against(checker, c, other, checking->against, &failure, &evidence)
                     : check_isolated(checker, c, &arena, &failure, NULL);
  checker->stats = NULL;
  // A smaller copy can show a bug, but not that the function itself is compiled right.
  bool is_copy = function && function->reason && c->origin != function->unchanged.origin;
  bool is_judged = fails || (stats->inputs_judged && !is_copy);
  json_object_set_new(record, "judged", json_boolean(is_judged));
  if (is_copy && fails)
    set_text(record, "place",
             arena_printf(&arena, "%s, with smaller sizes", row_text(record, "place")));
  if (!is_judged && is_copy) {
    set_text(record, "reason",
             stats->inputs_judged ? "too large, and a smaller copy passes" : function->reason);
    set_text(record, "cause", function->detail);
  } else if (!is_judged) {
    add_doubt(record, &checker->doubt, stats);
  } else if (fails && !is_seen(seen, function, c, &failure)) {
    if (!other)
      triage_explain(checker, c, &arena, &failure, &evidence);
    add_finding(&arena, record, c, &failure, &evidence);
    add_identity(checker, record, c, !other, failure, &arena);
  }
  if (is_judged || !function)
    stats_add(checking->stats, stats);
  arena_destroy(&arena);
  return record;
}

static bool read_pair(const Checking *checking, const char *path, Case *c, Case *other,
                      Diag *diag) {
  Args *args = checking->args;
  Target *target = checking->checker->target;
  if (!cli_read_program(args, target, path, c, diag) ||
      !cli_read_program(args, target, checking->against, other, diag))
    return false;
  if (!signatures_match(c->module, other->module, args->scratch))
    return diag_fail(diag, "@main has other parameter or result types in %s than in %s",
                     checking->against, path);
  c->passes = "";
  if (!c->inputs.count)
    gen_inputs_for_bare_case(c, target, args_number(args, &option_seed, 0));
  return true;
}

void checking_case_file(const Checking *checking, const char *path) {
  Args *args = checking->args;
  ArenaMark mark = arena_mark(args->arena);
  Case c, other = {0};
  Diag diag;
  if (checking->against ? read_pair(checking, path, &c, &other, &diag)
                        : cli_read_case(args, checking->checker->target, path, &c, &diag))
    checking->take(checking->context, check_case(checking, path, NULL, &c, other.module, NULL));
  else
    report_error(checking, diag.message);
  arena_release(args->arena, mark);
}

void checking_model(const Checking *checking, const char *path, const Case *c) {
  checking->take(checking->context, check_case(checking, path, NULL, c, NULL, NULL));
}

static json_t *check_test(const Checking *checking, const char *path, FunctionTest test,
                          SeenFailures *seen) {
  Arena arena = {0};
  if (test.c.module)
    test.c = case_copy(&arena, &test.c);
  watch_stage(checking->checker->watch, "inputs", true);
  cli_complete_test(checking->args, checking->checker->target, &test);
  json_t *record;
  if (test.c.module) {
    record = check_case(checking, path, test.function, &test.c, test.function->other, seen);
  } else {
    record = record_new(&arena, path, test.function);
    set_text(record, "reason", test.reason);
    set_text(record, "cause", test.detail);
    json_object_set_new(record, "slip", json_boolean(test.is_slip));
  }
  arena_destroy(&arena);
  return record;
}

static json_t *check_function(const Checking *checking, const char *path, FunctionTest test,
                              SeenFailures *seen) {
  if (test.function->unchanged.module && test.c.passes) {
    FunctionTest unchanged = {test.function, .c = test.function->unchanged};
    unchanged.c.passes = test.c.passes;
    uint64_t judged_before = checking->stats->inputs_judged;
    json_t *record = check_test(checking, path, unchanged, seen);
    json_object_set_new(record, "unchanged",
                        json_boolean(checking->stats->inputs_judged > judged_before));
    if (json_is_true(json_object_get(record, "judged")))
      return record;
    json_decref(record);
  }
  return check_test(checking, path, test, seen);
}

void checking_slice(const Checking *checking, const Slice *slice, SliceProgress *progress) {
  ImportRequest request = {slice->path, .from = slice->from, .to = slice->to, .shrinks = true,
                           .against = checking->against};
  FunctionTests tests = {0};
  Diag diag;
  watch_stage(checking->checker->watch, "reader", true);
  if (!cli_list_function_tests(checking->args, checking->checker->target, &request, &tests,
                               &diag) &&
      !slice->from)
    report_error(checking, diag.message);
  SeenFailures seen = {0};
  while (progress->next_test < tests.count) {
    const FunctionTest *test = &tests.at[progress->next_test];
    *progress = (SliceProgress){progress->next_test + 1, true, .line = test->function->line};
    snprintf(progress->function, sizeof progress->function, "%s", test->function->name);
    checking->take(checking->context, check_function(checking, slice->path, *test, &seen));
  }
  arena_destroy(&seen.arena);
}

json_t *checking_record_of_death(Arena *arena, const Slice *slice, const SliceProgress *progress,
                                 const Failure *failure) {
  ImportedFunction function = {progress->function, .line = progress->line};
  json_t *record = record_new(arena, slice->path, &function);
  set_text(record, "reason", "a fault of passfuzz itself");
  add_finding(arena, record, NULL, failure, &(Evidence){0});
  return record;
}
