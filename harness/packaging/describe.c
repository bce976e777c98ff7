// A tool for the build: prints the man page or the bash completion, from the table of commands.
#include "harness/cli/cli.h"

// Text in which troff takes nothing as a request or an escape, and ends with a newline.
static void add_roff_line(Text *out, const char *text) {
  for (const char *at = text; *at; at++) {
    if (at == text || at[-1] == '\n')
      text_add(out, *at == '\n' ? ".PP" : "\\&");
    switch (*at) {
    case '\\':
      text_add(out, "\\e");
      break;
    case '-':
      text_add(out, "\\-");
      break;
    case '\'':
      text_add(out, "\\(aq");
      break;
    case '`':
      text_add(out, "\\(ga");
      break;
    default:
      text_add_char(out, *at);
    }
  }
  text_add_char(out, '\n');
}

static void add_roff_command(Text *out, const Command *command) {
  text_printf(out, ".SS \"passfuzz %s%s%s\"\n", command->name, *command->operands ? " " : "",
              command->operands);
  add_roff_line(out, arena_printf(out->arena, "%s.", command->summary));
  if (command->description)
    add_roff_line(out, command->description);
  for (const Option *const *option = command->options; *option; option++) {
    const char *value = (*option)->value;
    text_add(out, ".TP\n.B\n");
    add_roff_line(out, arena_printf(out->arena, "--%s%s%s", (*option)->name, value ? " " : "",
                                    value ? value : ""));
    add_roff_line(out, (*option)->help);
  }
  text_add(out, ".PP\nExample:\n.RS\n");
  add_roff_line(out, command->example);
  text_add(out, ".RE\n");
}

static void add_man_page(Text *out) {
  text_printf(out, ".TH PASSFUZZ 1 \"\" \"passfuzz %s\"\n", passfuzz_version);
  text_add(out, ".nh\n.ad l\n"
                ".SH NAME\npassfuzz \\- find the programs that a compiler pass gets wrong\n"
                ".SH SYNOPSIS\n.B passfuzz\n.I COMMAND\n.RI [ OPTION ...]\n"
                ".SH DESCRIPTION\n"
                "Generates programs, runs them on a reference interpreter, transforms them and\n"
                "runs them again. Each difference, crash and hang is reduced, blamed on one pass\n"
                "and stored in an SQLite database. A file named \\- is standard input.\n"
                ".SH COMMANDS\n");
  for (const Command *const *command = cli_commands(); *command; command++)
    add_roff_command(out, *command);
  text_add(out, ".SH \"EXIT STATUS\"\n"
                ".TP\n0\nNothing was found.\n"
                ".TP\n1\nThere is a finding.\n"
                ".TP\n2\nA usage, input or set\\-up error.\n"
                ".TP\n3\nA proof was undecided.\n"
                ".SH \"SEE ALSO\"\n"
                "The manual and its examples, in share/doc/passfuzz under the same prefix.\n");
}

// Each name stands between spaces, so that the script can search the list.
static void add_option_names(Text *out, const Command *command, bool with_values) {
  text_add(out, "' ");
  for (const Option *const *option = command->options; *option; option++)
    if (with_values == ((*option)->value != NULL))
      text_printf(out, "--%s ", (*option)->name);
  text_add(out, "'");
}

// These tables come before the script in completion.bash.
static void add_bash_tables(Text *out) {
  text_add(out, "_passfuzz_commands='");
  for (const Command *const *command = cli_commands(); *command; command++)
    text_printf(out, "%s ", (*command)->name);
  text_add(out, "'\n_passfuzz_targets='");
  char names[] = TARGET_NAMES, *rest = names;
  for (const char *word; (word = strsep(&rest, " ,"));)
    if (target_class_named(word, NULL))
      text_printf(out, "%s ", word);
  text_add(out, "'\ndeclare -gA _passfuzz_flags _passfuzz_valued\n");
  for (const Command *const *command = cli_commands(); *command; command++) {
    text_printf(out, "_passfuzz_flags[%s]=", (*command)->name);
    add_option_names(out, *command, false);
    text_printf(out, "\n_passfuzz_valued[%s]=", (*command)->name);
    add_option_names(out, *command, true);
    text_add_char(out, '\n');
  }
}

int main(int argc, char **argv) {
  Arena arena = {0};
  Text out = {.arena = &arena};
  if (argc == 2 && strcmp(argv[1], "man") == 0)
    add_man_page(&out);
  else if (argc == 2 && strcmp(argv[1], "bash") == 0)
    add_bash_tables(&out);
  else
    (void)fputs("usage: describe man|bash\n", stderr);
  bool printed = out.length && fputs(text_string(&out), stdout) >= 0 && fflush(stdout) == 0;
  arena_destroy(&arena);
  return printed ? EXIT_CLEAN : EXIT_USAGE;
}
