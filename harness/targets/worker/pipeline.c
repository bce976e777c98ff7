#include "harness/targets/worker/pipeline.h"

void framework_register(Target *target, const Pass *passes, size_t count) {
  for (size_t i = 0; i < count; i++)
    target->registry.passes[target->registry.count++] = &passes[i];
}

const char *framework_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  Pipeline pipeline = {0};
  if (!pipeline_parse(arena, &target->registry, passes, &pipeline, diag))
    return NULL;
  // Blame tries the starts of a pipeline, and each of those must have the styles.
  Text text = {.arena = arena};
  WordVec items = pipeline_split(arena, passes);
  for (int wants_styles = 1; wants_styles >= 0; wants_styles--)
    for (uint32_t i = 0; i < pipeline.count; i++) {
      const Pass *pass = pipeline.at[i].pass;
      Word item = pass->option_count ? items.at[i] : framework_word(pass->name);
      if ((pass->role == ROLE_STYLE) == wants_styles)
        text_printf(&text, "%s%.*s", text.length ? "," : "", WORD_ARGS(item));
    }
  return text_string(&text);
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

ItemSet framework_pool_items(const Target *target, const WordVec *pool) {
  ItemSet items = 0;
  for (uint32_t i = 0; i < pool->count; i++) {
    int index = registry_find(&target->registry, pipeline_item_name(pool->at[i]), NULL);
    items |= index >= 0 ? ITEM(index) : 0;
  }
  return items;
}

ItemSet framework_items(const Target *target, Arena *arena, const char *passes) {
  WordVec names = pipeline_split(arena, passes ? passes : "");
  return framework_pool_items(target, &names);
}

void framework_add_items(Text *out, const Target *target, ItemSet items) {
  for (; items; items &= items - 1) {
    text_add(out, out->length ? "," : "");
    text_add(out, target->registry.passes[__builtin_ctzll(items)]->name);
  }
}

const char *framework_items_text(const Target *target, Arena *arena, ItemSet items) {
  Text text = {.arena = arena};
  framework_add_items(&text, target, items);
  return text_string(&text);
}

ItemSet framework_draw_items(Rng *rng, ItemSet items, uint32_t percent) {
  ItemSet drawn = 0;
  for (; items; items &= items - 1)
    drawn |= rng_percent(rng, percent) ? items & -items : 0;
  return drawn;
}

bool framework_fails_with(Checker *checker, const Case *c, ItemSet items, Failure *failure) {
  Arena arena = {0};
  Case other = *c;
  other.passes = framework_items_text(checker->target, &arena, items);
  bool fails = check_isolated(checker, &other, &arena, failure, NULL);
  arena_destroy(&arena);
  return fails;
}

bool framework_fails_alike(Checker *checker, const Case *c, ItemSet items, const Failure *like) {
  Failure failure;
  return framework_fails_with(checker, c, items, &failure) && failure.kind == like->kind &&
         failure.ours == like->ours && strcmp(failure.signature, like->signature) == 0;
}

void framework_count_unseen(Trial *trial, ItemSet items) {
  const Pass *const *passes = trial->checker->target->registry.passes;
  for (; items; items &= items - 1)
    trial_count_pass(trial, framework_word(passes[__builtin_ctzll(items)]->name), EFFECT_UNSEEN);
}
