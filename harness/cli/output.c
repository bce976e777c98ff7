// Writing results, and Ctrl-C.
#include "harness/cli/cli.h"

#include "harness/store/printable.h"
#include "src/support/file.h"

#include <stdlib.h>

int cli_write(const Args *args, Text *text, int status, Diag *diag) {
  const char *chars = text_string(text);
  return file_write(args_text(args, &option_output, "-"), chars, text->length, diag) ? status
                                                                                     : EXIT_USAGE;
}

void cli_add_verdict(Text *out, const Verdict *verdict) {
  if (verdict->status == EXIT_UNDECIDED)
    text_printf(out, "undecided: %s\n", printable(out->arena, verdict->reason));
}

void cli_print_json(json_t *value) {
  json_dumpf(value, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
  putchar('\n');
  json_decref(value);
}

json_t *cli_json_string(const char *text) {
  json_t *string = json_string(text);
  if (string)
    return string;
  char *ascii = strdup(text);
  for (char *c = ascii; c && *c; c++)
    *c = *c & 0x80 ? '?' : *c;
  string = json_string(ascii);
  free(ascii);
  return string;
}

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
  (void)signal_number;
  interrupted = 1;
}

const volatile sig_atomic_t *cli_catch_interrupt(void) {
  struct sigaction action = {.sa_handler = note_interrupt,
                             .sa_flags = (int)SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  return &interrupted;
}
