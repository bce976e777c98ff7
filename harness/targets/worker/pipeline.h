// The pipelines of the frameworks: plain names from the target's registry, with no options.
#ifndef WORKER_PIPELINE_H
#define WORKER_PIPELINE_H

#include "harness/targets/target.h"

void framework_register(Target *target, const Pass *passes, size_t count);
bool framework_check_pipeline(Target *target, const char *passes, Diag *diag);
// The indices in the registry of a checked pipeline's passes. `passes` may be NULL.
IdVec framework_pipeline(const Target *target, Arena *arena, const char *passes);
bool framework_pipeline_has(const IdVec *pipeline, uint32_t index);
bool framework_pool_has(const WordVec *pool, const char *name);
// Adds a name to the text of a pipeline.
void framework_pipeline_add(Text *out, Word name);

static inline Word framework_word(const char *name) {
  return (Word){name, strlen(name)};
}

#endif
