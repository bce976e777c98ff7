#include "harness/cli/cli.h"
#include "harness/report/words.h"
#include "harness/store/findings.h"

enum { DEFAULT_LIMIT = 200 };

static const Option option_status = {
    "status", "STATUS", "only those that are open, fixed or regressed", OPTION_TEXT, 0, 0};
static const Option option_kind = {"kind",      "KIND", "only those of one kind, such as crash",
                                   OPTION_TEXT, 0,      0};
static const Option option_pass = {"pass", "NAME", "only those of one pass", OPTION_TEXT, 0, 0};
static const Option option_limit = {
    "limit",       "N", "list at most N, or all for 0 (default: 200; all with --json)",
    OPTION_NUMBER, 0,   INT64_MAX};

#define MATCHING                                                                                   \
  " FROM findings AS f WHERE (?1 IS NULL OR status = ?1) AND (?2 IS NULL OR kind = ?2)"            \
  " AND (?3 IS NULL OR pass = ?3) AND (?4 IS NULL OR target = ?4) "
#define LISTING "SELECT " FINDING_COLUMNS ", f.hits" MATCHING "ORDER BY id LIMIT ?5"

static bool check_filters(const char *status, const char *kind, const char *target, Diag *diag) {
  if (status && strcmp(status, "open") != 0 && strcmp(status, "fixed") != 0 &&
      strcmp(status, "regressed") != 0)
    return diag_fail(diag, "--status takes open, fixed or regressed; got '%s'", status);
  if (kind && failure_kind_named(kind) == FAILURE_NONE)
    return diag_fail(
        diag, "--kind takes wrong-result, invalid-ir, crash, hang or unsound-analysis; got '%s'",
        kind);
  return !target || target_class_named(target, diag);
}

static void add_json_item(void *context, json_t *finding) {
  Text *out = context;
  text_add(out, out->length > 1 ? ", " : "");
  text_add_json(out, finding);
}

static void list_as_table(Store *store, const SqlValue *values, Text *out) {
  json_t *findings = store_rows(store, LISTING, values);
  uint64_t listed = json_array_size(findings);
  uint64_t all = (uint64_t)store_run(store, "SELECT count(*)" MATCHING, values);
  if (listed)
    findings_print_table(out, findings);
  else
    text_add(out, "no findings\n");
  if (all > listed)
    text_printf(out, "and %s more; --limit 0 lists them all\n", grouped(all - listed).chars);
  json_decref(findings);
}

static int run_findings(Args *args, Diag *diag) {
  const char *status = args_text(args, &option_status, NULL);
  const char *kind = args_text(args, &option_kind, NULL);
  const char *target = args_text(args, &option_target, NULL);
  bool as_json = args_has(args, &option_json);
  uint64_t limit = args_number(args, &option_limit, as_json ? 0 : DEFAULT_LIMIT);
  const SqlValue *values =
      SQL_VALUES(SQL_T(status), SQL_T(kind), SQL_T(args_text(args, &option_pass, NULL)),
                 SQL_T(target), SQL_I(limit ? limit : INT64_MAX));
  Store store;
  if (!check_filters(status, kind, target, diag) ||
      !store_open(&store, args_text(args, &option_db, DEFAULT_DATABASE), STORE_READ, diag))
    return EXIT_USAGE;
  Text out = {.arena = args->arena};
  if (as_json) {
    text_add_char(&out, '[');
    store_visit(&store, LISTING, values, add_json_item, &out);
    text_add(&out, "]\n");
  } else {
    list_as_table(&store, values, &out);
  }
  return store_close(&store, diag) ? cli_write(args, &out, EXIT_CLEAN, diag) : EXIT_USAGE;
}

const Command command_findings = {
    .name = "findings",
    .operands = "",
    .summary = "List the findings in a database",
    .example = "passfuzz findings --status open --pass cse",
    .options = (const Option *const[]){&option_db, &option_status, &option_kind, &option_pass,
                                       &option_target, &option_limit, &option_json, NULL},
    .run = run_findings,
};
