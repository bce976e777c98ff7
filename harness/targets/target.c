#include "harness/targets/target.h"

#include "harness/gen/gen.h"

static const TargetClass *const classes[] = {&target_builtin, &target_mlir, &target_torchscript,
                                             &target_torch_compile, &target_xla};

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
  if (class != &target_builtin && (options->plugin_count || options->filter_count))
    return diag_fail(diag, "--plugin and --exec add passes to the builtin target, not to %s",
                     class->name);
  if (class == &target_builtin && options->tool)
    return diag_fail(diag, "--tool names another compiler, so it needs --target");
  target->class = class;
  if (class->open(target, options, diag))
    return true;
  target->class = NULL;
  arena_destroy(&target->arena);
  return false;
}

void target_close(Target *target) {
  if (target->class && target->class->close)
    target->class->close(target);
  target->class = NULL;
  arena_destroy(&target->arena);
}

const char *target_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  // A case holds its pipeline on one line, which `//` would end.
  char *line = arena_string(arena, passes, strlen(passes));
  for (char *at = line; (at = strpbrk(at, "\r\n"));)
    *at = ' ';
  if (strstr(line, "//")) {
    diag_fail(diag, "a pipeline cannot hold '//', which starts a comment in a case");
    return NULL;
  }
  passes = target->class->normalize_pipeline
               ? target->class->normalize_pipeline(target, arena, line)
               : line;
  return target->class->check_pipeline(target, passes, diag) ? passes : NULL;
}

Hazards target_hazards(const Target *target, Arena *scratch, const char *passes) {
  Hazards hazards = target->profile.avoided;
  // Few passes declare any, so it is quickest to look for those in the text.
  for (uint32_t i = 0; passes && i < target->registry.count; i++) {
    const Pass *pass = target->registry.passes[i];
    if (!(pass->undefined & ~hazards) || !strstr(passes, pass->name))
      continue;
    WordVec items = pipeline_split(scratch, passes);
    for (uint32_t k = 0; k < items.count; k++)
      if (word_is(pipeline_item_name(items.at[k]), pass->name))
        hazards |= pass->undefined;
  }
  return hazards;
}
