#include "harness/campaign/replay.h"
#include "harness/cli/stored.h"
#include "harness/report/words.h"
#include "harness/store/printable.h"

static const Option option_reduce = {
    "reduce", NULL, "if it still fails, reduce it further, for at most --time", OPTION_FLAG, 0, 0};

static void print_verdict(Text *out, const json_t *finding, const Replay *replay) {
  bool was_fixed = !strcmp(row_text(finding, "status"), "fixed");
  const char *news = replay->fails ? (was_fixed ? "has regressed" : "still fails")
                     : replay->verdict.status == EXIT_UNDECIDED ? "could not be judged"
                     : was_fixed                                ? "is still fixed"
                                                                : "is fixed";
  text_printf(out, "finding %lld %s: %s\n", row_int(finding, "id"), news,
              finding_title(out->arena, finding));
  cli_add_verdict(out, &replay->verdict);
  if (replay->verdict.status == EXIT_CLEAN && row_int(finding, "flaky"))
    text_printf(out, "It failed only sometimes, and has now passed %u runs.\n", replay->runs);
  if (!replay->fails)
    return;
  const Failure *failure = &replay->failure;
  const char *culprit = printable(out->arena, failure->culprit);
  Rate rate = failure->rate.runs ? failure->rate : finding_rate(finding);
  if (rate.runs)
    text_printf(out, "It is %s.\n", rate_text(out->arena, rate));
  if (replay->only_other)
    text_add(out, "Its reduced case passes now, but its original case or a variant does not.\n");
  if (failure->kind != failure_kind_named(row_text(finding, "kind")) ||
      strcmp(culprit, row_text(finding, "pass")) != 0)
    text_printf(out, "It now fails as %s in %s.\n", failure_kind_name(failure->kind), culprit);
  text_add_indented(out, printable(out->arena, failure->detail), 2);
}

static int reproduce(Args *args, Store *store, json_t *finding, Text *out, Diag *diag) {
  Checker *checker = stored_checker(args, finding, diag);
  Replay replay;
  if (!checker || !replay_finding(store, checker, args->arena, finding, &replay, diag))
    return stored_cannot_run(args, store, finding, diag);
  int64_t id = row_int(finding, "id");
  bool reduces = replay.fails && !replay.is_fatal && args_has(args, &option_reduce);
  if (reduces) {
    CampaignRow row = {"repro", checker->target, args->argc, .argv = args->argv};
    id = replay_reduce(&(Filer){store, &row}, checker, args->arena, finding, &replay,
                       args_seconds(args, &option_time, REDUCE_SECONDS));
  }
  json_t *now =
      store_row(store, "SELECT " FINDING_COLUMNS ", f.hits FROM findings AS f WHERE id = ?",
                SQL_VALUES(SQL_I(id)));
  if (args_has(args, &option_json)) {
    json_object_set_new(now, "fails", json_boolean(replay.fails));
    json_object_set_new(now, "undecided",
                        replay.verdict.status == EXIT_UNDECIDED
                            ? cli_json_string(replay.verdict.reason)
                            : json_null());
    json_object_set_new(now, "detail", json_string(printable(args->arena, replay.failure.detail)));
    text_add_json(out, now);
    text_add_char(out, '\n');
  } else {
    print_verdict(out, finding, &replay);
    if (reduces)
      text_printf(out, "Reduced to %s, as finding %lld.\n", finding_size(args->arena, now),
                  (long long)id);
  }
  json_decref(now);
  return replay.verdict.status;
}

static int run_repro(Args *args, Diag *diag) {
  return stored_act(args, STORE_UPDATE, reproduce, diag);
}

const Command command_repro = {
    .name = "repro",
    .operands = "ID",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a finding on today's build, and record it as fixed or regressed",
    .description =
        "Runs the reduced case, and if that passes its other cases. Exits with 1 if the finding\n"
        "still fails, and with 3 if its case cannot be judged. Give --plugin, --exec and --tool "
        "again:\n"
        "they are never taken from the database.",
    .example = "passfuzz repro 3",
    .options = (const Option *const[]){&option_db, &option_reduce, &option_time, TARGET_OPTIONS,
                                       &option_trusted_passes, &option_json, NULL},
    .run = run_repro,
};
