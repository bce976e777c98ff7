// The MLIR target: upstream's mlir-opt, or any tool like it that has the upstream dialects.
#include "harness/targets/mlir/files/source.h"
#include "harness/targets/mlir/mlir.h"
#include "harness/targets/mlir/mutate/mutants.h"
#include "harness/targets/mlir/read/read.h"

#include "harness/coverage/coverage.h"
#include "harness/targets/mlir/export/export.h"

#include <stdlib.h>

enum { BATCH_SIZE = 128, PROGRAM_SIZE = 60, INPUT_COUNT = 4 };
// Lowered code takes many steps for each element of an array op.
enum { FUEL_MULTIPLE = 2048 };

static void trust(Target *target, const char *passes) {
  if (!passes)
    return;
  Mlir *mlir = target->state;
  char *line = arena_printf(&target->arena, "%s", passes);
  for (char *at = line; (at = strpbrk(at, "\r\n"));)
    *at = ' ';
  WordVec items =
      pipeline_split(&target->arena, mlir_normalize_pipeline(mlir, &target->arena, line));
  for (uint32_t i = 0; i < items.count; i++)
    VEC_PUSH(&target->arena, &mlir->trusted, items.at[i]);
}

static bool is_switched_on(const char *variable) {
  const char *value = getenv(variable);
  return value && strcmp(value, "1") == 0;
}

// A downstream tool such as iree-opt may lack it, and only the other spellings have its ops.
static bool lacks_index_dialect(Target *target) {
  const Mlir *mlir = target->state;
  const char *dialects = mlir->help ? strstr(mlir->help, "Available Dialects:") : NULL;
  return dialects && !strstr(dialects, ", index,");
}

static bool open_target(Target *target, const TargetOptions *options, Diag *diag) {
  Mlir *mlir = target->state = ARENA_ZEROED(&target->arena, Mlir, 1);
  if (!options->offline && !mlir_find_tools(target, options, diag))
    return false;
  const char *help = mlir->help = mlir->opt ? mlir_tool_help(target) : NULL;
  mlir->has_markers = help && strstr(help, " --" MLIR_MARKER_PASS " ");
  mlir->has_dumps = help && strstr(help, " --" MLIR_DUMP_PASS " ");
  mlir->always_jit = is_switched_on("PASSFUZZ_MLIR_ALWAYS_JIT");
  mlir->explains = is_switched_on("PASSFUZZ_MLIR_EXPLAIN");
  if (mlir->always_jit && mlir->opt && !mlir->runner)
    return diag_fail(diag, "PASSFUZZ_MLIR_ALWAYS_JIT is set, but %s has no mlir-runner", mlir->opt);
  mlir_register_passes(target, help);
  trust(target, options->passes);
  trust(target, options->pool);
  trust(target, options->reference);
  mlir->trusts_files = options->trusts_files;
  mlir_set_profile(&target->profile);
  target->profile.feature_off[FEATURE_SPELLINGS] |= lacks_index_dialect(target);
  target->forbidden = MLIR_UNDEFINED;
  target->profile.poisoned = MLIR_POISONED;
  target->fuel_multiple = FUEL_MULTIPLE;
  target->batch_size = BATCH_SIZE;
  target->mixes_pipelines = true;
  target->program_size = PROGRAM_SIZE;
  target->input_count = INPUT_COUNT;
  target->hang_seconds = 1;
  if (!options->reference)
    return true;
  const char *reference = target_pipeline(target, &target->arena, options->reference, diag);
  if (!reference)
    return diag_fail(diag, "--reference: %s", diag->message);
  mlir->reference = mlir_anchored_pipeline(mlir, &target->arena, reference);
  return true;
}

static void close_target(Target *target) {
  Mlir *mlir = target->state;
  if (mlir->server)
    fork_server_stop(mlir->server);
  if (mlir->coverage)
    coverage_close(mlir->coverage);
  mlir_destroy_mutants(mlir);
  fork_server_stop(&mlir->runner_server);
  arena_destroy(&mlir->work);
  arena_destroy(&mlir->program);
  arena_destroy(&mlir->shared_arena);
}

// The driver gives each buffer argument storage of its own.
static bool has_shared_arguments(const Input *input) {
  for (uint32_t i = 0; i < input->argument_count; i++)
    for (uint32_t k = 0; k < i; k++)
      if (input->arguments[i]->kind == TYPE_BUFFER && input->arguments[k]->kind == TYPE_BUFFER &&
          input->arguments[i]->storage == input->arguments[k]->storage)
        return true;
  return false;
}

static bool accepts(const Target *target, const Case *c, Diag *diag) {
  Mlir *mlir = target->state;
  for (uint32_t i = 0; i < c->inputs.count; i++)
    if (has_shared_arguments(&c->inputs.at[i]))
      return diag_fail(diag,
                       "the mlir target cannot pass arguments that share storage, as input %u does",
                       i + 1);
  return mlir_find_import(mlir, &mlir->program, c) ||
         mlir_can_export(c->module, &mlir->program, diag);
}

static const TargetLanguage language = {".mlir",
                                        accepts,
                                        mlir_export_case,
                                        .import = mlir_import,
                                        .reduce = mlir_reduce_source,
                                        .mutate = mlir_mutate,
                                        .read_source = mlir_read_source,
                                        .count_ops = mlir_count_ops};

const TargetClass target_mlir = {
    .name = "mlir",
    .summary = "MLIR's passes, through mlir-opt",
    .open = open_target,
    .close = close_target,
    .read_pipeline = mlir_read_pipeline,
    .draw_pipeline = mlir_draw_pipeline,
    .restrict_profile = mlir_restrict_profile,
    .run_source = mlir_run_source,
    .run = mlir_run,
    .blame = mlir_blame,
    .cover = mlir_cover,
    .language = &language,
};
