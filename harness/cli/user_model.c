#include "harness/cli/user_model.h"

#include "harness/targets/targets.h"
#include "harness/targets/worker/user_passes.h"

// A mutant may do this many times the work of the largest piece.
enum { FUEL_MULTIPLE = 4, LEAST_FUEL = 200000 };

const Option option_model = {
    "model",      "FILE.py", "test the PyTorch `model` that this file defines, on its `inputs`",
    OPTION_INPUT, 0,         0};

static const UserModel *read_model(Args *args, Target *target, bool wants_pieces, Diag *diag) {
  if (target->class == &target_fx || target->class == &target_torch_compile)
    return model_read(target, args_text(args, &option_model, NULL), wants_pieces, diag);
  diag_fail(diag, "--model needs --target fx or --target torch-compile");
  return NULL;
}

const UserModel *cli_read_model_pieces(Args *args, Checker *checker, Diag *diag) {
  const UserModel *model = read_model(args, checker->target, true, diag);
  if (model)
    checker->settings.source_fuel = LEAST_FUEL + FUEL_MULTIPLE * model->most_fuel;
  return model;
}

typedef VEC(const char *) Pipelines;

// Each of the user's passes; with no plugin, what the compiler's users get, or each of its passes.
static Pipelines usual_pipelines(Arena *arena, const Target *target) {
  Pipelines pipelines = {0};
  bool has_plugin = target->options.plugin_count;
  if (!has_plugin && target->class->usual_passes) {
    VEC_PUSH(arena, &pipelines, target->class->usual_passes);
    return pipelines;
  }
  for (uint32_t i = 0; i < target->registry.count; i++) {
    const Pass *pass = target->registry.passes[i];
    if (has_plugin ? pass_is_users(pass) : pass->role == ROLE_PASS)
      VEC_PUSH(arena, &pipelines, pass->name);
  }
  return pipelines;
}

const UserModel *cli_read_model_tests(Args *args, Checker *checker, bool of_pieces,
                                      FunctionTests *tests, Diag *diag) {
  Target *target = checker->target;
  const char *given = args_text(args, &option_passes, NULL);
  Pipelines pipelines = given ? (Pipelines){&given, 1, 1} : usual_pipelines(args->arena, target);
  for (uint32_t i = 0; i < pipelines.count; i++) {
    const char *passes = pipelines.at[i];
    if (of_pieces && target->class == &target_torch_compile) // so that they keep their layers
      passes = arena_printf(args->arena, "whole-graph%s%s", *passes ? "," : "", passes);
    if (!(pipelines.at[i] = target_pipeline(target, args->arena, passes, diag)))
      return NULL;
  }
  const UserModel *model = of_pieces ? cli_read_model_pieces(args, checker, diag)
                                     : read_model(args, target, false, diag);
  *tests = (FunctionTests){0};
  for (uint32_t i = 0; model && i < pipelines.count; i++)
    for (uint32_t k = 0; k < (of_pieces ? model->pieces.count : 1); k++) {
      FunctionTest test = {.c = of_pieces ? model->pieces.at[k] : model->whole};
      test.c.passes = pipelines.at[i];
      VEC_PUSH(args->arena, tests, test);
    }
  return model;
}
