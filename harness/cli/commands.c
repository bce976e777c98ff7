// The list of commands, and the help.
#include "harness/cli/cli.h"

// clang-format off
#define COMMANDS(X) \
  X(fuzz) X(gate) X(engine) X(check) X(reduce) X(prove) \
  X(findings) X(show) X(repro) X(report) X(merge) X(import) \
  X(gen) X(run) X(opt) X(lower) X(analyze) X(export) X(passes) X(ops)
// clang-format on

#define X(name) extern const Command command_##name;
COMMANDS(X)
#undef X

const Command *const *cli_commands(void) {
#define X(name) &command_##name,
  static const Command *const commands[] = {COMMANDS(X) NULL};
#undef X
  return commands;
}

void cli_print_overview(FILE *out) {
  fputs("passfuzz tests compiler passes: does this pass change what programs do?\n\n"
        "Usage: passfuzz COMMAND [OPTION...]\n\nCommands:\n",
        out);
  for (const Command *const *command = cli_commands(); *command; command++)
    fprintf(out, "  %-9s %s\n", (*command)->name, (*command)->summary);
  fputs(
      "\n`passfuzz COMMAND --help` gives a command's options and an example.\n"
      "Exit status: 0 nothing found, 1 a finding, 2 a usage, input or set-up error, 3 undecided.\n",
      out);
}

void cli_print_help(FILE *out, const Command *command) {
  bool has_operands = command->operands && *command->operands;
  fprintf(out, "Usage: passfuzz %s%s%s [OPTION...]\n\n%s\n", command->name, has_operands ? " " : "",
          has_operands ? command->operands : "", command->summary);
  if (command->description)
    fprintf(out, "\n%s\n", command->description);
  fputs("\nOptions:\n", out);
  for (const Option *const *option = command->options; option && *option; option++) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", (*option)->name,
             (*option)->value ? (*option)->value : "");
    fprintf(out, "  %-20s %s\n", usage, (*option)->help);
  }
  fprintf(out, "  %-20s %s\n\nExample:\n  %s\n", "--help", "print this help", command->example);
}
