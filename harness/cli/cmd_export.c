#include "harness/cli/cli.h"

static int run(Args *args, Diag *diag) {
  Checker *checker = cli_offline_checker(args, diag);
  if (!checker)
    return EXIT_USAGE;
  const TargetLanguage *language = checker->target->class->language;
  if (!language) {
    diag_fail(diag, "export needs another compiler as its --target, as in `%s`",
              args->command->example);
    return EXIT_USAGE;
  }
  Case c;
  Text text = {.arena = args->arena};
  if (!cli_read_case(args, checker->target, args->operands.at[0], &c, diag) ||
      !language->export_case(checker, &c, NULL, &text, diag))
    return EXIT_USAGE;
  return cli_write(args, &text, EXIT_CLEAN, diag);
}

const Command command_export = {
    .name = "export",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a case as a stand-alone file for another compiler",
    .example = "passfuzz export corpus/programs/fibonacci.pir --target mlir --passes sccp",
    .options =
        (const Option *const[]){&option_target, &option_tool, &option_passes, &option_output, NULL},
    .run = run,
};
