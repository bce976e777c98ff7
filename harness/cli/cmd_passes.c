#include "harness/cli/cli.h"

static const char *option_usage(Arena *arena, const PassOption *option) {
  if (option->kind == PASS_NUMBER)
    return arena_printf(arena, "%s=%lld", option->name, (long long)option->initial);
  return option->kind == PASS_TEXT ? arena_printf(arena, "%s='...'", option->name) : option->name;
}

static void print_pass(Arena *arena, const Pass *pass, int width) {
  printf("%-*s  %s\n", width, pass->name, pass->summary ? pass->summary : "");
  for (uint32_t i = 0; i < pass->option_count; i++)
    printf("%-*s    {%s}  %s\n", width, "", option_usage(arena, &pass->options[i]),
           pass->options[i].summary);
}

static json_t *pass_json(const Pass *pass) {
  static const char *const kinds[] = {"flag", "number", "text"};
  json_t *options = json_array(), *rewrites = json_array();
  for (uint32_t i = 0; i < pass->option_count; i++) {
    const PassOption *option = &pass->options[i];
    json_array_append_new(options, json_pack("{so ss so}", "name", cli_json_string(option->name),
                                             "kind", kinds[option->kind], "summary",
                                             cli_json_string(option->summary)));
  }
  for (uint32_t i = 0; i < pass->rewrite_count; i++)
    json_array_append_new(rewrites, cli_json_string(pass->rewrites[i]));
  return json_pack("{ss so so so}", "name", pass->name, "summary",
                   cli_json_string(pass->summary ? pass->summary : ""), "options", options,
                   "rewrites", rewrites);
}

static int run(Args *args, Diag *diag) {
  Checker *checker = cli_offline_checker(args, diag);
  if (!checker)
    return EXIT_USAGE;
  const Registry *registry = &checker->target->registry;
  if (args_has(args, &option_json)) {
    json_t *passes = json_array();
    for (uint32_t i = 0; i < registry->count; i++)
      json_array_append_new(passes, pass_json(registry->passes[i]));
    cli_print_json(passes);
    return EXIT_CLEAN;
  }
  size_t width = 0;
  for (uint32_t i = 0; i < registry->count; i++)
    width = max_u64(width, strlen(registry->passes[i]->name));
  for (uint32_t i = 0; i < registry->count; i++)
    print_pass(args->arena, registry->passes[i], (int)width);
  return EXIT_CLEAN;
}

const Command command_passes = {
    .name = "passes",
    .operands = "",
    .summary = "List a target's passes and their options",
    .description = "With --json, it also lists each pass's rewrites.",
    .example = "passfuzz passes --target mlir",
    .options = (const Option *const[]){TARGET_OPTIONS, &option_json, NULL},
    .run = run,
};
