#include "harness/cli/stored.h"

#include "harness/report/words.h"

const Option option_trusted_passes = {
    "passes", "LIST", "downstream MLIR passes that the finding may run", OPTION_TEXT, 0, 0};

int stored_act(Args *args, StoreMode mode, FindingAction *action, Diag *diag) {
  Store store;
  if (!store_open(&store, args_text(args, &option_db, DEFAULT_DATABASE), mode, diag))
    return EXIT_USAGE;
  Text out = {.arena = args->arena};
  json_t *finding = store_finding_named(&store, args->operands.at[0], diag);
  int status = finding ? action(args, &store, finding, &out, diag) : EXIT_USAGE;
  json_decref(finding);
  if (!store_close(&store, diag) || status == EXIT_USAGE)
    return EXIT_USAGE;
  return cli_write(args, &out, status, diag);
}

Checker *stored_checker(Args *args, const json_t *finding, Diag *diag) {
  const char *name = arena_printf(args->arena, "%s", row_text(finding, "target"));
  const char *given = args_text(args, &option_target, name);
  if (strcmp(given, name) != 0) {
    diag_fail(diag, "finding %lld is of the target %s, not %s", row_int(finding, "id"), name,
              given);
    return NULL;
  }
  TargetOptions options = cli_target_options(args);
  options.name = name;
  options.pool = args_text(args, &option_trusted_passes, NULL);
  return cli_checker_for(args, &options, diag);
}

int stored_cannot_run(Args *args, const Store *store, const json_t *finding, Diag *diag) {
  diag_fail(diag, "cannot run finding %lld: %s", row_int(finding, "id"), diag->message);
  if (strcmp(row_text(finding, "target_options"), "[]") != 0)
    diag_fail(diag,
              "%s\nPlugins, filters and tools are never taken from the database. With those of its "
              "campaign, if you trust them:\n  %s",
              diag->message, finding_command(args->arena, finding, store->path));
  return EXIT_USAGE;
}
