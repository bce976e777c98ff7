#include "harness/recipe/recipe.h"

#include "harness/targets/listed_bugs.h"

enum { MANY_INPUTS_EVERY = 64, INPUTS_FOR_A_BARE_CASE = 16 };

// Keeps the stream of pipelines apart from that of programs.
#define PIPELINE_STREAM 0x70697065ULL

static WordVec default_items(Target *target, Diag *diag) {
  WordVec items = {0};
  if (target->default_pool) {
    const char *pool = target_pipeline(target, &target->arena, target->default_pool, diag);
    return pool ? pipeline_split(&target->arena, pool) : items;
  }
  for (uint32_t i = 0; i < target->registry.count; i++) {
    const char *name = target->registry.passes[i]->name;
    VEC_PUSH(&target->arena, &items, (Word){name, strlen(name)});
  }
  return items;
}

const char *recipe_beside_default(Arena *arena, const char *pool) {
  WordVec items = pipeline_split(arena, pool), others = {0};
  for (uint32_t i = 0; i < items.count; i++)
    if (!word_is(items.at[i], "default"))
      VEC_PUSH(arena, &others, items.at[i]);
  return others.count < items.count ? pipeline_join(arena, others.at, others.count) : NULL;
}

static bool choose_pool(Recipe *recipe, Target *target, const char *pool, Diag *diag) {
  enum { DEFAULTS_PER_ADDED = 3 };
  const char *added = pool ? recipe_beside_default(&target->arena, pool) : "";
  if (added) {
    recipe->pool = default_items(target, diag);
    if (!recipe->pool.count && target->default_pool && *target->default_pool)
      return false;
    if (!*added)
      return true;
  }
  target->named_passes = target_pipeline(target, &target->arena, added ? added : pool, diag);
  if (!target->named_passes)
    return false;
  // A pass that joins the default pool is the one to be tested, so it is drawn often.
  WordVec items = pipeline_split(&target->arena, target->named_passes);
  uint32_t count = max_u64(items.count, recipe->pool.count / DEFAULTS_PER_ADDED);
  for (uint32_t i = 0; items.count && i < count; i++)
    VEC_PUSH(&target->arena, &recipe->pool, items.at[i % items.count]);
  return true;
}

bool recipe_init(Recipe *recipe, Target *target, const char *passes, const char *pool,
                 const char *switched_off, uint32_t size, Diag *diag) {
  *recipe = (Recipe){.target = target,
                     .profile = target->profile,
                     .size = size ? size : target->program_size,
                     .input_count = target->input_count,
                     .evens_cost = target->mixes_pipelines && !passes && !pool && !size};
  if (passes && pool)
    return diag_fail(diag,
                     "--passes fixes the pipeline and --pool draws one, so give only one of them");
  if (switched_off && !profile_switch_off(&recipe->profile, switched_off, diag))
    return false;
  if (!passes)
    return choose_pool(recipe, target, pool, diag);
  target->named_passes = recipe->passes = target_pipeline(target, &target->arena, passes, diag);
  return recipe->passes != NULL;
}

// A built-in pass costs a twentieth of a test, so many of them share the cost of making the program
// and running it. Longer pipelines than these gain little, as later passes find less left to do.
static bool has_long_pipelines(const Recipe *recipe) {
  enum { LARGE_POOL = 10 };
  return recipe->target->class == &target_builtin && recipe->pool.count >= LARGE_POOL;
}

// Each rewrite needs its own rare program, so a pass that has many is drawn more often.
static bool keeps_draw(Rng *rng, const Pass *pass) {
  enum { BASE_WEIGHT = 16 };
  return rng_below(rng, BASE_WEIGHT + MAX_REWRITES) < BASE_WEIGHT + pass->rewrite_count;
}

const char *recipe_pipeline(const Recipe *recipe, Arena *arena, uint64_t seed) {
  const Target *target = recipe->target;
  if (recipe->passes)
    return recipe->passes;
  Rng rng =
      rng_seeded(seed / (target->mixes_pipelines ? 1 : target->batch_size) ^ PIPELINE_STREAM << 32);
  Text text = {.arena = arena};
  if (target->class->draw_pipeline) {
    target->class->draw_pipeline(target, &rng, &recipe->pool, &text);
    return text_string(&text);
  }
  bool is_long = has_long_pipelines(recipe);
  int32_t count = is_long              ? rng_between(&rng, 3, 8)
                  : recipe->pool.count ? rng_between(&rng, 2, 5)
                                       : 0;
  for (int32_t i = 0; i < count;) {
    Word item = recipe->pool.at[rng_below(&rng, recipe->pool.count)];
    // An item with options of its own names no pass, and is taken as it stands.
    int index = registry_find(&target->registry, item, NULL);
    if (is_long && index >= 0 && !keeps_draw(&rng, target->registry.passes[index]))
      continue;
    text_add(&text, i++ ? "," : "");
    if (index >= 0)
      pass_draw(&rng, target->registry.passes[index], &text);
    else
      text_add_chars(&text, item.chars, item.length);
  }
  return text_string(&text);
}

Profile recipe_profile(const Recipe *recipe, Arena *arena, const char *passes) {
  Profile profile = recipe->profile;
  profile.avoided |= target_hazards(recipe->target, arena, passes);
  if (passes && recipe->target->class->restrict_profile)
    recipe->target->class->restrict_profile(recipe->target, passes, &profile);
  return profile;
}

// A test costs its ops times its passes, and smaller programs find as much in the same time and are
// quicker to reduce. Some keep their size, for the bugs that need that.
static uint32_t size_for(const Recipe *recipe, Arena *arena, const char *passes, uint64_t seed) {
  enum { PASSES_AT_FULL_SIZE = 2, MOST_SHRINKING = 4, FULL_SIZE_EVERY = 8 };
  if (!recipe->evens_cost || seed % FULL_SIZE_EVERY == 0)
    return recipe->size;
  uint64_t count = max_u64(pipeline_split(arena, passes).count, PASSES_AT_FULL_SIZE);
  return max_u64(recipe->size * PASSES_AT_FULL_SIZE / count, recipe->size / MOST_SHRINKING);
}

Case recipe_case(const Recipe *recipe, Arena *arena, Arena *scratch, uint64_t seed) {
  const char *passes = recipe_pipeline(recipe, arena, seed);
  Profile profile = recipe_profile(recipe, arena, passes);
  listed_bugs_steer(recipe->target, passes, seed, &profile);
  // The VM takes other paths when it has many lanes.
  uint32_t input_count = recipe->input_count;
  if (recipe->target->class == &target_builtin && seed % MANY_INPUTS_EVERY == MANY_INPUTS_EVERY - 1)
    input_count = 4 * input_count + seed / MANY_INPUTS_EVERY % 4;
  Case c = gen_case(arena, scratch, seed,
                    &(GenOptions){.profile = &profile,
                                  .size = size_for(recipe, arena, passes, seed),
                                  .input_count = input_count});
  c.passes = passes;
  c.target = recipe->target->class == &target_builtin ? NULL : recipe->target->class->name;
  return c;
}

void gen_inputs_for_bare_case(Case *c, const Target *target, uint64_t seed) {
  Profile profile = target->profile;
  profile.avoided = target_hazards(target, c->module->arena, c->passes);
  Rng rng = rng_seeded(seed);
  gen_inputs(c, &rng, &profile, main_signature(c->module).param_count ? INPUTS_FOR_A_BARE_CASE : 1);
}
