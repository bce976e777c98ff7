#include "harness/cli/cli.h"

static const Option option_with = {
    .name = "with",
    .kind = OPTION_TEXT,
    .value = "LIST",
    .help = "parts of the wider language to add to the target's, or `all`"};

static int run(Args *args, Diag *diag) {
  TargetOptions options = cli_target_options(args);
  options.offline = true;
  Checker *checker = cli_checker_for(args, &options, diag);
  Recipe recipe;
  if (!checker ||
      !profile_switch_on(&checker->target->profile, args_text(args, &option_with, ""), diag) ||
      !cli_recipe(args, checker->target, &recipe, diag))
    return EXIT_USAGE;
  Case c = recipe_case(&recipe, args->arena, args->scratch, args_number(args, &option_seed, 0));
  Text text = {.arena = args->arena};
  case_print(&text, &c);
  return cli_write(args, &text, EXIT_CLEAN, diag);
}

const Command command_gen = {
    .name = "gen",
    .operands = "",
    .summary = "Print one generated case",
    .description = "In one release, a seed and options give the same case on every machine. The "
                   "default seed is 0.",
    .example = "passfuzz gen --seed 7 --size 20",
    .options = (const Option *const[]){&option_seed, RECIPE_OPTIONS, &option_with, TARGET_OPTIONS,
                                       &option_output, NULL},
    .run = run,
};
