#include "harness/cli/cli.h"
#include "harness/report/words.h"
#include "harness/store/merge.h"

// Every source is checked before anything is written. Those with nothing to add are left out.
static bool check_sources(Args *args, const char *destination, Diag *diag) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < args->operands.count; i++) {
    const char *path = args->operands.at[i];
    Store source;
    if (!store_open(&source, path, STORE_READ_ALL, diag))
      return false;
    if (store_run(&source, "SELECT count(*) FROM campaigns", NULL) &&
        !store_is_at(destination, path))
      args->operands.at[kept++] = path;
    if (!store_close(&source, diag))
      return false;
  }
  args->operands.count = kept;
  return true;
}

static json_t *load_totals(Store *store) {
  return store_row(store,
                   "SELECT count(*) AS campaigns, coalesce(sum(programs), 0) AS programs,"
                   "  (SELECT count(*) FROM findings) AS findings FROM campaigns",
                   NULL);
}

static int run_merge(Args *args, Diag *diag) {
  const char *destination = args_text(args, &option_db, DEFAULT_DATABASE);
  Store store;
  if (!check_sources(args, destination, diag) ||
      !store_open(&store, destination, STORE_CREATE, diag))
    return EXIT_USAGE;
  json_t *before = load_totals(&store);
  const char *failed = NULL;
  for (uint32_t i = 0; i < args->operands.count && !failed; i++)
    if (!store_merge(&store, args->operands.at[i], diag))
      failed = args->operands.at[i];
  json_t *after = load_totals(&store);

  Text out = {.arena = args->arena};
  const char *const totals[] = {"campaigns", "programs", "findings"};
  text_printf(&out, "%s:", destination);
  for (size_t i = 0; i < COUNT_OF(totals); i++) {
    long long now = row_int(after, totals[i]), added = now - row_int(before, totals[i]);
    text_printf(&out, "%s %s %s (%+lld)", i ? "," : "", totals[i], grouped((uint64_t)now).chars,
                added);
    json_object_set_new(after, arena_printf(args->arena, "new_%s", totals[i]), json_integer(added));
  }
  if (args_has(args, &option_json)) {
    out.length = 0;
    text_add_json(&out, after);
  }
  text_add_char(&out, '\n');
  json_decref(before);
  json_decref(after);
  if (store_close(&store, diag))
    return cli_write(args, &out, EXIT_CLEAN, diag);
  if (failed)
    diag_fail(diag, "cannot merge %s into %s", failed, diag->message);
  return EXIT_USAGE;
}

const Command command_merge = {
    .name = "merge",
    .operands = "DB...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Join databases into the one that --db names",
    .description = "Duplicate findings fold into one, with the sum of their hits and the smallest\n"
                   "case. Merging the same data again changes nothing. The sources are only read.",
    .example = "passfuzz merge shard-*.db --db all.db",
    .options = (const Option *const[]){&option_db, &option_json, NULL},
    .run = run_merge,
};
