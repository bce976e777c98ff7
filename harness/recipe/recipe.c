#include "harness/recipe/recipe.h"

#include "harness/targets/listed_bugs.h"

enum { MANY_INPUTS_EVERY = 64, INPUTS_FOR_A_BARE_CASE = 16 };

// Keeps the stream of pipelines apart from that of programs.
#define PIPELINE_STREAM 0x70697065ULL

static bool choose_pool(Recipe *recipe, Target *target, const char *pool, Diag *diag) {
  if (!pool && !target->default_pool) {
    for (uint32_t i = 0; i < target->registry.count; i++) {
      const char *name = target->registry.passes[i]->name;
      VEC_PUSH(&target->arena, &recipe->pool, (Word){name, strlen(name)});
    }
    return true;
  }
  const char *items =
      target_pipeline(target, &target->arena, pool ? pool : target->default_pool, diag);
  if (items)
    recipe->pool = pipeline_split(&target->arena, items);
  target->named_passes = pool ? items : NULL;
  return items != NULL;
}

bool recipe_init(Recipe *recipe, Target *target, const char *passes, const char *pool,
                 const char *switched_off, uint32_t size, Diag *diag) {
  *recipe = (Recipe){.target = target,
                     .profile = target->profile,
                     .size = size ? size : target->program_size,
                     .input_count = target->input_count};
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

Case recipe_case(const Recipe *recipe, Arena *arena, Arena *scratch, uint64_t seed) {
  const char *passes = recipe_pipeline(recipe, arena, seed);
  Profile profile = recipe_profile(recipe, arena, passes);
  listed_bugs_steer(recipe->target, passes, seed, &profile);
  // The VM takes other paths when it has many lanes.
  uint32_t input_count = recipe->input_count;
  if (recipe->target->class == &target_builtin && seed % MANY_INPUTS_EVERY == MANY_INPUTS_EVERY - 1)
    input_count = 4 * input_count + seed / MANY_INPUTS_EVERY % 4;
  Case c = gen_case(
      arena, scratch, seed,
      &(GenOptions){.profile = &profile, .size = recipe->size, .input_count = input_count});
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
