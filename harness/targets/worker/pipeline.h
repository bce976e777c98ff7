// The pipelines of the frameworks: plain names from the target's registry, with the options that
// those have.
#ifndef WORKER_PIPELINE_H
#define WORKER_PIPELINE_H

#include "harness/check/check.h"

#define FRAMEWORK_ITEM(item_role, item_name, item_summary)                                         \
  { .name = (item_name), .summary = (item_summary), .role = ROLE_##item_role }
#define FRAMEWORK_PASS(name, summary) FRAMEWORK_ITEM(PASS, name, summary)

void framework_register(Target *target, const Pass *passes, size_t count);
const char *framework_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag);
// The indices in the registry of a checked pipeline's passes. `passes` may be NULL.
IdVec framework_pipeline(const Target *target, Arena *arena, const char *passes);

// A bit for each index in the registry.
typedef uint64_t ItemSet;
enum { ITEM_LIMIT = 64 };
#define ITEM(index) ((ItemSet)1 << (index))
// From `first` up to `end`.
#define ITEMS(first, end) (ITEM(end) - ITEM(first))

ItemSet framework_items(const Target *target, Arena *arena, const char *passes);
ItemSet framework_pool_items(const Target *target, const WordVec *pool);
// Adds the names to the text of a pipeline, in the registry's order.
void framework_add_items(Text *out, const Target *target, ItemSet items);
const char *framework_items_text(const Target *target, Arena *arena, ItemSet items);
// Keeps each item with this chance.
ItemSet framework_draw_items(Rng *rng, ItemSet items, uint32_t percent);
// Tests the case with these items as its pipeline, and tells whether it failed.
bool framework_fails_with(Checker *checker, const Case *c, ItemSet items, Failure *failure);
// The same, if it fails with the kind and the signature of `like`.
bool framework_fails_alike(Checker *checker, const Case *c, ItemSet items, const Failure *like);
// Counts a run of each item, whose effect nobody has looked at.
void framework_count_unseen(Trial *trial, ItemSet items);

static inline Word framework_word(const char *name) {
  return (Word){name, strlen(name)};
}

#endif
