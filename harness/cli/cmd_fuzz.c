#include "harness/cli/fuzzing.h"

static int run_fuzz(Args *args, Diag *diag) {
  Fuzzing f;
  if (!fuzzing_open(&f, args, "fuzz", diag))
    return EXIT_USAGE;
  if (f.validate)
    f.row.engine = "prove";
  f.plan.stop_after = args_number(args, &option_stop_after, 0);
  json_t *summary = fuzzing_run(&f, diag);
  store_close(&f.store, diag);
  if (!summary)
    return EXIT_USAGE;
  return fuzzing_print_summary(args, summary, &f.result.evidence, f.store.path, diag);
}

const Command command_fuzz = {
    .name = "fuzz",
    .operands = "",
    .summary = "Run a campaign: generate programs, test the passes, and record what fails",
    .description =
        "Runs for 30 seconds unless --time or --count says otherwise, on all cores and from a\n"
        "fresh seed. Without --passes, each program gets a random pipeline from the pool. Every\n"
        "finding is blamed, reduced and stored in the database. Ctrl-C ends the campaign early,\n"
        "with its summary. It exits with 3 if it judged under half of its inputs, or if no pass "
        "that\n"
        "was named changed a program.",
    .example = "passfuzz fuzz --time 10s --pool cse,dce",
    .options = (const Option *const[]){FUZZING_OPTIONS, &option_stop_after, NULL},
    .run = run_fuzz,
};
