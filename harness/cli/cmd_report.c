#include "harness/cli/stored.h"
#include "harness/report/page.h"

static int run_report(Args *args, Diag *diag) {
  Store store;
  if (!store_open(&store, args_text(args, &option_db, DEFAULT_DATABASE), STORE_READ, diag))
    return EXIT_USAGE;
  Text page = {.arena = args->arena};
  page_write(&store, &page);
  return store_close(&store, diag) ? cli_write(args, &page, EXIT_CLEAN, diag) : EXIT_USAGE;
}

const Command command_report = {
    .name = "report",
    .operands = "",
    .summary = "Write a database's findings and counts as one HTML page",
    .description = "The page needs no other file and no network.",
    .example = "passfuzz report --output report.html",
    .options = (const Option *const[]){&option_db, &option_output, NULL},
    .run = run_report,
};
