// The options that several commands share, and what is made from them.
#include "harness/cli/cli.h"

#include "harness/campaign/campaign.h"
#include "harness/campaign/usage.h"

enum {
  MAX_GENERATED_SIZE = 1000000,
};

#define TEXT_OPTION(name, value, help)                                                             \
  { name, value, help, OPTION_TEXT, 0, 0 }

const Option option_target = TEXT_OPTION(
    "target", "NAME",
    "builtin (the default), mlir, torchscript, torch-compile, fx, xla, onnx, tvm or iree");
const Option option_tool = {"tool", "PATH", "the target's mlir-opt or Python", OPTION_INPUT, 0, 0};
const Option option_plugin = {
    "plugin",      "FILE", "load the passes of a LIB.so or FILE.py; may be repeated",
    OPTION_INPUTS, 0,      0};
const Option option_exec = {
    "exec",       "NAME=CMD", "add a pass that filters the program's text; may be repeated",
    OPTION_TEXTS, 0,          0};
const Option option_reference =
    TEXT_OPTION("reference", "LIST", "MLIR passes that lower the ops which passfuzz does not know");
const Option option_trust = {"trust",     NULL, "let .mlir files and stored cases name any pass",
                             OPTION_FLAG, 0,    0};
const Option option_passes =
    TEXT_OPTION("passes", "LIST", "exactly these passes, as in 'a,b{option=1}'; '' is none");
const Option option_pool = TEXT_OPTION(
    "pool", "LIST", "the passes that random pipelines draw from; 'default' is the usual ones");
const Option option_without = TEXT_OPTION(
    "without", "LIST", "generator features, ops, flags and element types to switch off");
const Option option_favour =
    TEXT_OPTION("favour", "LIST", "generator features that every program gets, and often");
const Option option_db = {"db",         "FILE", "the database (default " DEFAULT_DATABASE ")",
                          OPTION_INPUT, 0,      0};
const Option option_output = {"output",      "FILE", "write here instead of to standard output",
                              OPTION_OUTPUT, 0,      0};
const Option option_size = {"size",        "OPS", "the mean size of generated programs",
                            OPTION_NUMBER, 1,     MAX_GENERATED_SIZE};
const Option option_seed = {"seed", "N", "the seed of all random choices", OPTION_NUMBER, 0, 0};
const Option option_time = {"time",          "TIME", "how long to run, as in 30s, 5m or 2h",
                            OPTION_DURATION, 0,      0};
const Option option_jobs = {"jobs",        "N", "worker processes (default: one for each core)",
                            OPTION_NUMBER, 1,   MAX_JOBS};
const Option option_json = {"json", NULL, "print the result as JSON", OPTION_FLAG, 0, 0};

static const char *const *all_texts(Args *args, const Option *option, uint32_t *count) {
  VEC(const char *) texts = {0};
  for (uint32_t i = 0; i < args->options.count; i++)
    if (args->options.at[i].option == option)
      VEC_PUSH(args->arena, &texts, args->options.at[i].text);
  *count = texts.count;
  return texts.at;
}

uint32_t cli_jobs(const Args *args) {
  return (uint32_t)min_u64(args_number(args, &option_jobs, usage_core_count()), MAX_JOBS);
}

TargetOptions cli_target_options(Args *args) {
  TargetOptions options = {.name = args_text(args, &option_target, NULL),
                           .tool = args_text(args, &option_tool, NULL),
                           .passes = args_text(args, &option_passes, NULL),
                           .pool = args_text(args, &option_pool, NULL),
                           .reference = args_text(args, &option_reference, NULL),
                           .trusts_files = args_has(args, &option_trust)};
  options.plugins = all_texts(args, &option_plugin, &options.plugin_count);
  options.filters = all_texts(args, &option_exec, &options.filter_count);
  return options;
}

Checker *cli_checker_for(Args *args, const TargetOptions *options, Diag *diag) {
  Target *target = ARENA_ARRAY(args->arena, Target, 1);
  Checker *checker = ARENA_ARRAY(args->arena, Checker, 1);
  if (!target_open(target, options, diag))
    return NULL;
  if (checker_init(checker, target, diag))
    return args->checker = checker;
  target_close(target);
  return NULL;
}

Checker *cli_checker(Args *args, Diag *diag) {
  TargetOptions options = cli_target_options(args);
  return args->checker ? args->checker : cli_checker_for(args, &options, diag);
}

Checker *cli_offline_checker(Args *args, Diag *diag) {
  TargetOptions options = cli_target_options(args);
  options.offline = !options.tool;
  return cli_checker_for(args, &options, diag);
}

bool cli_recipe(Args *args, Target *target, Recipe *recipe, Diag *diag) {
  return recipe_init(recipe, target, args_text(args, &option_passes, NULL),
                     args_text(args, &option_pool, NULL), args_text(args, &option_without, NULL),
                     (uint32_t)args_number(args, &option_size, 0), diag) &&
         profile_favour(&recipe->profile, args_text(args, &option_favour, ""), diag);
}

bool cli_is_native_file(const Target *target, const char *path) {
  const char *suffix = strrchr(path, '.');
  return target_imports(target) && suffix &&
         strcasecmp(suffix, language_import_suffix(target->class->language)) == 0;
}

bool cli_read_program(Args *args, Target *target, const char *path, Case *c, Diag *diag) {
  if (cli_is_native_file(target, path)) {
    ImportedFile file;
    if (!target->class->language->import(target, args->arena,
                                         &(ImportRequest){path, .as_one_case = true}, &file, diag))
      return false;
    *c = file.functions.at[0].c;
    c->passes = file.pipelines.count ? file.pipelines.at[0] : NULL;
    return true;
  }
  const char *suffix = strrchr(path, '.');
  if (suffix && strcasecmp(suffix, ".mlir") == 0)
    return diag_fail(diag, "%s is MLIR, so it needs --target mlir, or --target xla for StableHLO",
                     path);
  return case_read(args->arena, args->scratch, path, c, diag) &&
         (target_read_source(target, args->arena, c, diag) ||
          diag_fail(diag, "%s: %s", path, diag->message));
}

bool cli_read_case(Args *args, Target *target, const char *path, Case *c, Diag *diag) {
  if (!cli_read_program(args, target, path, c, diag))
    return false;
  const char *name = target->class->name, *own_target = c->target ? c->target : target_builtin.name;
  const char *passes = args_text(args, &option_passes, NULL);
  if (!passes && c->passes && strcmp(own_target, name) != 0)
    return diag_fail(
        diag, "the passes of %s belong to the target %s: add --target %s, or give other --passes",
        path, own_target, own_target);
  c->target = target->class == &target_builtin ? NULL : name;
  c->passes = c->passes ? c->passes : target->class->usual_passes;
  if (passes || c->passes) {
    c->passes = target_pipeline(target, args->arena, passes ? passes : c->passes, diag);
    if (!c->passes)
      return passes ? false : diag_fail(diag, "%s: %s", path, diag->message);
  }
  if (!c->inputs.count)
    gen_inputs_for_bare_case(c, target, args_number(args, &option_seed, 0));
  return target_accepts(target, c, diag) ||
         (strstr(diag->message, path) ? false : diag_fail(diag, "%s: %s", path, diag->message));
}
