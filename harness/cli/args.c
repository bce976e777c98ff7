// Checking a command line against a command's options.
#include "harness/cli/user_model.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

enum { OPERAND = 1, FIRST_OPTION = 256 };

static bool parse_number(GivenOption *given, Diag *diag) {
  const Option *option = given->option;
  uint64_t most = option->most ? option->most : UINT64_MAX;
  char *end;
  errno = 0;
  given->number = strtoull(given->text, &end, strncmp(given->text, "0x", 2) == 0 ? 16 : 10);
  return (isdigit((unsigned char)*given->text) && !*end && !errno &&
          given->number >= option->least && given->number <= most) ||
         diag_fail(diag, "--%s takes a whole number from %llu to %llu, not '%s'", option->name,
                   (unsigned long long)option->least, (unsigned long long)most, given->text);
}

static bool parse_duration(GivenOption *given, Diag *diag) {
  static const struct {
    const char *suffix;
    double seconds;
  } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  char *end;
  double number = strtod(given->text, &end);
  for (size_t i = 0; end != given->text && number >= 0 && number < 1e9 && i < COUNT_OF(units);
       i++) {
    if (strcmp(end, units[i].suffix) == 0) {
      given->seconds = number * units[i].seconds;
      return true;
    }
  }
  return diag_fail(diag, "--%s takes a time such as 500ms, 30s, 5m or 2h, not '%s'",
                   given->option->name, given->text);
}

static const GivenOption *find(const Args *args, const Option *option) {
  for (uint32_t i = args->options.count; i-- > 0;)
    if (args->options.at[i].option == option)
      return &args->options.at[i];
  return NULL;
}

static bool differs(const GivenOption *a, const GivenOption *b) {
  switch (a->option->kind) {
  case OPTION_FLAG:
  case OPTION_TEXTS:
  case OPTION_INPUTS:
    return false;
  case OPTION_NUMBER:
  case OPTION_DURATION:
    return a->number != b->number || a->seconds != b->seconds;
  default:
    return strcmp(a->text, b->text) != 0;
  }
}

static bool add_option(Args *args, const Option *option, const char *text, Diag *diag) {
  GivenOption given = {.option = option, .text = text};
  if ((option->kind == OPTION_NUMBER && !parse_number(&given, diag)) ||
      (option->kind == OPTION_DURATION && !parse_duration(&given, diag)))
    return false;
  const GivenOption *earlier = find(args, option);
  if (earlier && differs(earlier, &given))
    return diag_fail(diag, "--%s is given twice, as '%s' and as '%s'; give it once", option->name,
                     earlier->text, text);
  VEC_PUSH(args->arena, &args->options, given);
  return true;
}

static bool fail_unknown(const Command *command, const char *word, Diag *diag) {
  const char *name = word + strspn(word, "-");
  Speller speller = speller_for(name, strcspn(name, "="));
  for (const Option *const *option = command->options; option && *option; option++)
    speller_offer(&speller, (*option)->name);
  if (speller.best)
    return diag_fail(diag, "%s has no option '%s'; did you mean '--%s'?", command->name, word,
                     speller.best);
  return diag_fail(diag, "%s has no option '%s'; see `passfuzz %s --help`", command->name, word,
                   command->name);
}

static struct option *getopt_table(Arena *arena, const Command *command) {
  VEC(struct option) table = {0};
  for (int i = 0; command->options && command->options[i]; i++)
    VEC_PUSH(
        arena, &table,
        (struct option){command->options[i]->name,
                        command->options[i]->kind == OPTION_FLAG ? no_argument : required_argument,
                        NULL, FIRST_OPTION + i});
  VEC_PUSH(arena, &table, (struct option){"help", no_argument, NULL, 'h'});
  VEC_PUSH(arena, &table, (struct option){0});
  return table.at;
}

// An argument of `run`, which getopt would take for an option.
static bool is_negative_number(const char *word) {
  return word[0] == '-' &&
         (isdigit((unsigned char)word[1]) || word[1] == '.' || strncmp(word, "-inf", 4) == 0);
}

static bool check_operand_count(const Command *command, const Args *args, Diag *diag) {
  if (args_has(args, &option_model))
    return !args->operands.count ||
           diag_fail(diag, "give --model or '%s', not both", args->operands.at[0]);
  if (args->operands.count < command->least_operands)
    return diag_fail(diag, "%s needs %s, as in `%s`", command->name, command->operands,
                     command->example);
  return args->operands.count <= command->most_operands ||
         diag_fail(diag, "%s does not take '%s'; see `passfuzz %s --help`", command->name,
                   args->operands.at[command->most_operands], command->name);
}

bool args_parse(const Command *command, Args *args, bool *wants_help, Diag *diag) {
  const struct option *table = getopt_table(args->arena, command);
  opterr = 0;
  for (optind = 2; optind < args->argc;) {
    const char *word = args->argv[optind];
    int code = is_negative_number(word) ? (optind++, OPERAND)
                                        : getopt_long(args->argc, args->argv, "-:h", table, NULL);
    if (code == -1)
      break;
    if (code == 'h')
      return *wants_help = true;
    if (code == ':')
      return diag_fail(diag, "%s needs a value", word);
    if (code == '?' && optopt >= FIRST_OPTION)
      return diag_fail(diag, "--%s takes no value", command->options[optopt - FIRST_OPTION]->name);
    if (code == '?')
      return fail_unknown(command, word, diag);
    if (code == OPERAND)
      VEC_PUSH(args->arena, &args->operands, word);
    else if (!add_option(args, command->options[code - FIRST_OPTION], optarg, diag))
      return false;
  }
  while (optind < args->argc)
    VEC_PUSH(args->arena, &args->operands, args->argv[optind++]);
  return check_operand_count(command, args, diag) && outputs_spare_command_line(args, diag);
}

bool args_has(const Args *args, const Option *option) {
  return find(args, option) != NULL;
}

const char *args_text(const Args *args, const Option *option, const char *otherwise) {
  const GivenOption *given = find(args, option);
  return given ? given->text : otherwise;
}

uint64_t args_number(const Args *args, const Option *option, uint64_t otherwise) {
  const GivenOption *given = find(args, option);
  return given ? given->number : otherwise;
}

double args_seconds(const Args *args, const Option *option, double otherwise) {
  const GivenOption *given = find(args, option);
  return given ? given->seconds : otherwise;
}
