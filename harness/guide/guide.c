// Makes each case as it was chosen, and learns from its test.
#include "harness/guide/lore.h"

#include "harness/mutate/corpus.h"

// A failure costs a new start of the compiler and some triage: about as much as so many programs.
#define FAILURE_COST 3.0

static bool parse(Arena *arena, Arena *scratch, const char *text, Case *c) {
  return case_parse(arena, scratch, &(Source){"corpus", text, strlen(text)}, c, &(Diag){0});
}

static bool is_drawn_from(const WordVec *pool, Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes);
  for (uint32_t i = 0; i < items.count; i++) {
    bool is_found = false;
    const char *name = arena_printf(arena, "%.*s", WORD_ARGS(target_item_name(items.at[i])));
    for (uint32_t k = 0; k < pool->count && !is_found; k++)
      is_found = word_is(target_item_name(pool->at[k]), name);
    if (!is_found)
      return false;
  }
  return true;
}

// A database may hold anything, and the compiler may have changed since.
static bool read_heirloom(const Guide *guide, uint32_t index, Arena *arena, Arena *scratch,
                          Case *c) {
  const Recipe *recipe = guide->recipe;
  Diag diag;
  if (!parse(arena, scratch, guide->heirlooms.at[index].text, c) || !c->passes || c->source ||
      !c->inputs.count || !c->target || strcmp(c->target, guide->target->class->name) != 0 ||
      !target_accepts(guide->target, c, &diag))
    return false;
  if (recipe->passes)
    return strcmp(recipe->passes, c->passes) == 0;
  return is_drawn_from(&recipe->pool, arena, c->passes) &&
         target_pipeline(guide->target, arena, c->passes, &diag);
}

// What a pipeline's profile lacks may break a precondition of its passes.
static bool has_only_allowed_ops(const Module *m, const Profile *profile) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (ir_op(m, id)->parent && profile->op_off[ir_op(m, id)->kind])
      return false;
  return true;
}

static bool make_child(const Guide *guide, const Choice *choice, Arena *arena, Arena *scratch,
                       Case *c) {
  Case parent, donor;
  if (!parse(arena, scratch, lore_text(guide->lore, choice->parent), &parent) ||
      !parse(arena, scratch, lore_text(guide->lore, choice->donor), &donor))
    return false;
  const char *passes = choice->way == WAY_MUTANT
                           ? parent.passes
                           : recipe_pipeline(guide->recipe, arena, choice->recipe_seed);
  Rng rng = rng_seeded(choice->seed);
  *c = corpus_mutate(guide->recipe, &parent, &donor, passes, &rng, arena, scratch);
  Profile profile = recipe_profile(guide->recipe, arena, passes);
  return has_only_allowed_ops(c->module, &profile);
}

Case guide_make(const void *context, Arena *arena, Arena *scratch, uint64_t seed) {
  const Guide *guide = context;
  Choice *noted = &guide->lore->choices[seed % CHOICE_SLOTS], choice = *noted;
  if (!choice.is_made || choice.seed != seed)
    *noted = choice = choice_make(guide, scratch, seed);
  Case c;
  if (choice.way == WAY_HEIRLOOM
          ? read_heirloom(guide, choice.parent, arena, scratch, &c)
          : choice.way != WAY_FRESH && make_child(guide, &choice, arena, scratch, &c))
    return c;
  Recipe recipe = *guide->recipe;
  if (choice.favoured != FEATURE_COUNT)
    recipe.profile.feature_favoured[choice.favoured] = true;
  return recipe_case(&recipe, arena, scratch, choice.recipe_seed);
}

static const char *keep(Lore *lore, const Trial *trial) {
  const char *text = case_string(&trial->checker->arena, trial->c);
  size_t size = strlen(text) + 1 + strlen(trial->c->passes) + 1;
  if (size > LONGEST_KEPT_TEXT || lore->kept_count >= MOST_KEPT)
    return NULL;
  uint64_t place = atomic_fetch_add(&lore->text_bytes, size);
  uint32_t index = place + size <= KEPT_TEXT_BYTES ? lore->kept_count++ : MOST_KEPT;
  if (index >= MOST_KEPT)
    return NULL;
  stpcpy(stpcpy(lore->texts + place, text) + 1, trial->c->passes);
  lore->kept[index].gain = trial->new_code;
  lore->kept[index].text = (uint32_t)place + 1;
  return text;
}

void guide_learn(const void *context, uint64_t seed, const Trial *trial) {
  const Guide *guide = context;
  Lore *lore = guide->lore;
  Choice choice = lore->choices[seed % CHOICE_SLOTS];
  bool pays = trial_pays(trial);
  const char *kept = pays ? keep(lore, trial) : NULL;
  if (choice.seed != seed)
    return;
  if (choice.way == WAY_HEIRLOOM) {
    lore->is_spent[choice.parent] =
        !kept || strcmp(kept, guide->heirlooms.at[choice.parent].text) != 0;
    return;
  }
  Appraisal appraisal =
      weights_appraise(&lore->weights, pays ? trial->new_code : 0, trial->compile_microseconds);
  appraisal.cost += trial_failed(trial) ? FAILURE_COST : 0;
  choice_credit(lore, &choice, trial, appraisal);
}
