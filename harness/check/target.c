#include "harness/check/target.h"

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
