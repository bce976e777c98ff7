// Commands and their options. Each command is one file that defines a `const Command command_NAME`.
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "harness/check/check.h"
#include "harness/check/verdict.h"
#include "harness/recipe/recipe.h"
#include "harness/triage/triage.h"
#include "src/support/version.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>

typedef enum OptionKind {
  OPTION_FLAG,
  OPTION_TEXT,
  OPTION_TEXTS,    // may be repeated
  OPTION_INPUT,    // a file that is read
  OPTION_INPUTS,   // likewise, and may be repeated
  OPTION_OUTPUT,   // a file that is replaced
  OPTION_NUMBER,   // a whole number from `least` to `most` (0 for no upper limit)
  OPTION_DURATION, // 30, 30s, 500ms, 5m, 2h
} OptionKind;

typedef struct Option {
  const char *name;  // without the dashes
  const char *value; // its placeholder in the help, or NULL for a flag
  const char *help;
  OptionKind kind;
  uint64_t least, most;
} Option;

typedef struct GivenOption {
  const Option *option;
  const char *text;
  uint64_t number;
  double seconds;
} GivenOption;

// A checked command line.
typedef struct Args {
  Arena *arena, *scratch; // for the command's own use
  VEC(GivenOption) options;
  VEC(const char *) operands;
  int argc; // the whole command line
  char **argv;
  Checker *checker; // once cli_checker has made it
  struct Baseline *baseline;
  const struct Command *command;
} Args;

#define ANY_NUMBER UINT32_MAX

typedef struct Command {
  const char *name;
  const char *operands; // such as "FILE [ARG...]"
  uint32_t least_operands, most_operands;
  const char *summary;          // one line
  const char *description;      // more, for --help; may be NULL
  const char *example;          // a whole command line
  const Option *const *options; // ends with NULL
  // Returns the exit status. For EXIT_USAGE, it leaves the message in `diag`.
  int (*run)(Args *args, Diag *diag);
} Command;

bool args_has(const Args *args, const Option *option);
const char *args_text(const Args *args, const Option *option, const char *otherwise);
uint64_t args_number(const Args *args, const Option *option, uint64_t otherwise);
double args_seconds(const Args *args, const Option *option, double otherwise);

// The options that several commands share.
extern const Option option_target, option_tool, option_plugin, option_exec;
extern const Option option_reference, option_trust;
extern const Option option_passes, option_pool, option_size, option_without, option_favour;
extern const Option option_seed, option_time, option_jobs, option_db, option_json, option_output;
#define TARGET_OPTIONS                                                                             \
  &option_target, &option_tool, &option_plugin, &option_exec, &option_reference, &option_trust
#define RECIPE_OPTIONS &option_passes, &option_pool, &option_size, &option_without, &option_favour
#define DEFAULT_DATABASE "passfuzz.db"

uint32_t cli_jobs(const Args *args);
TargetOptions cli_target_options(Args *args);
// Opens the target of TARGET_OPTIONS and makes its checker. Both are closed when the command ends.
Checker *cli_checker(Args *args, Diag *diag);
Checker *cli_checker_for(Args *args, const TargetOptions *options, Diag *diag);
// For listing and exporting: it looks for the tool only if --tool names one.
Checker *cli_offline_checker(Args *args, Diag *diag);
bool cli_recipe(Args *args, Target *target, Recipe *recipe, Diag *diag);
// Whether the name is that of a file in the target's own language.
bool cli_is_native_file(const Target *target, const char *path);
// Reads a case, or a file in the target's own language, as it is.
bool cli_read_program(Args *args, Target *target, const char *path, Case *c, Diag *diag);
// The same, but applies --passes and checks the pipeline
// and the program against the target. A case with no inputs gets generated ones.
bool cli_read_case(Args *args, Target *target, const char *path, Case *c, Diag *diag);
// Writes to --output, or else to standard output. Returns `status`, or EXIT_USAGE if it cannot.
int cli_write(const Args *args, Text *text, int status, Diag *diag);

// Refuses a file that the command reads, if an option would have it replaced.
bool outputs_spare(const Args *args, const char *path, Diag *diag);
// The same for all the files that the command line names, and the default database.
bool outputs_spare_command_line(const Args *args, Diag *diag);
// Adds the line that says why the verdict is undecided, if it is.
void cli_add_verdict(Text *out, const Verdict *verdict);

// Prints one line of JSON, and releases the value.
void cli_print_json(json_t *value);
// Any bytes as a JSON string; those that are not UTF-8 become '?'.
json_t *cli_json_string(const char *text);
// A flag that is set by Ctrl-C from now on. A second Ctrl-C ends the process.
const volatile sig_atomic_t *cli_catch_interrupt(void);

// Checks the words after the command's name. Sets *wants_help instead if --help is among them.
bool args_parse(const Command *command, Args *args, bool *wants_help, Diag *diag);
void cli_print_help(FILE *out, const Command *command);
void cli_print_overview(FILE *out);

// Every command, in the order of the help; ends with NULL.
const Command *const *cli_commands(void);

#endif
