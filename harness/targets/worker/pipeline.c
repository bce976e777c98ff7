#include "harness/targets/worker/pipeline.h"

void framework_register(Target *target, const Pass *passes, size_t count) {
  for (size_t i = 0; i < count; i++)
    target->registry.passes[target->registry.count++] = &passes[i];
}

bool framework_check_pipeline(Target *target, const char *passes, Diag *diag) {
  Arena arena = {0};
  Pipeline pipeline = {0};
  bool parsed = pipeline_parse(&arena, &target->registry, passes, &pipeline, diag);
  arena_destroy(&arena);
  return parsed;
}

IdVec framework_pipeline(const Target *target, Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  IdVec indices = {0};
  for (uint32_t i = 0; i < items.count; i++) {
    int index = registry_find(&target->registry, pipeline_item_name(items.at[i]), NULL);
    if (index >= 0)
      VEC_PUSH(arena, &indices, (uint32_t)index);
  }
  return indices;
}

bool framework_pipeline_has(const IdVec *pipeline, uint32_t index) {
  for (uint32_t i = 0; i < pipeline->count; i++)
    if (pipeline->at[i] == index)
      return true;
  return false;
}

bool framework_pool_has(const WordVec *pool, const char *name) {
  for (uint32_t i = 0; i < pool->count; i++)
    if (word_is(pool->at[i], name))
      return true;
  return false;
}

void framework_pipeline_add(Text *out, Word name) {
  text_add(out, out->length ? "," : "");
  text_add_chars(out, name.chars, name.length);
}
