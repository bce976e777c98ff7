#include "harness/targets/targets.h"

#include "harness/gen/gen.h"
#include "harness/targets/worker/user_passes.h"

static const TargetClass *const classes[] = {
    &target_builtin, &target_mlir, &target_torchscript, &target_torch_compile, &target_fx,
    &target_xla,     &target_onnx, &target_tvm,         &target_iree};

const TargetClass *target_class_named(const char *name, Diag *diag) {
  Speller speller = speller_for(name, strlen(name));
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    if (strcmp(classes[i]->name, name) == 0)
      return classes[i];
    speller_offer(&speller, classes[i]->name);
  }
  if (diag)
    diag_fail(diag, "unknown target '%s'%s", name,
              speller.best ? speller_hint(&speller) : "; the targets are " TARGET_NAMES);
  return NULL;
}

const TargetClass *target_class_that_reads(const char *path) {
  const char *suffix = strrchr(path, '.');
  for (size_t i = 0; suffix && i < COUNT_OF(classes); i++) {
    const TargetLanguage *language = classes[i]->language;
    if (language && language->import && strcasecmp(suffix, language_import_suffix(language)) == 0)
      return classes[i];
  }
  return NULL;
}

static bool has_loaded_passes(const Registry *registry) {
  return registry->count && pass_is_users(registry->passes[registry->count - 1]);
}

bool target_open(Target *target, const TargetOptions *options, Diag *diag) {
  const TargetClass *class =
      target_class_named(options->name ? options->name : target_builtin.name, diag);
  *target = (Target){.options = *options,
                     .version = "",
                     .batch_size = 1,
                     .program_size = DEFAULT_PROGRAM_SIZE,
                     .input_count = DEFAULT_INPUT_COUNT,
                     .hang_seconds = 1};
  if (!class)
    return false;
  if (class != &target_builtin && options->filter_count)
    return diag_fail(diag, "--exec adds passes to the builtin target, not to %s", class->name);
  if (class == &target_builtin && options->tool)
    return diag_fail(diag, "--tool names another compiler, so it needs --target");
  if (options->reference && class != &target_mlir)
    return diag_fail(diag, "--reference lowers MLIR, so it needs --target mlir");
  target->class = class;
  if (!class->open(target, options, diag)) {
    target->class = NULL;
    arena_destroy(&target->arena);
    return false;
  }
  if (class == &target_builtin || !options->plugin_count || has_loaded_passes(&target->registry))
    return true;
  target_close(target);
  return diag_fail(diag, "the target %s takes no --plugin", class->name);
}

void target_close(Target *target) {
  if (target->class && target->class->close)
    target->class->close(target);
  target->class = NULL;
  arena_destroy(&target->arena);
}
