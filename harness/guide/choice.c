// Chooses how to make each case, by weights that follow what the choices have brought.
#include "harness/guide/lore.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

// With more candidates, the best choices would leave no room for the others.
enum { PIPELINES_TO_CHOOSE_FROM = 16, PARENTS_TO_CHOOSE_FROM = 4 };
// Heirlooms only go over old ground, so they get the smaller part of a campaign's start.
enum { HEIRLOOM_PERCENT = 25 };
// The other fresh programs keep the generator's own mix of features.
enum { FAVOUR_PERCENT = 50 };
// Keeps the stream of choices apart from that of programs.
#define CHOICE_STREAM 0x6775696465ULL

// A mutant mostly repeats its parent, and pays less than a fresh program until those run dry.
static const struct {
  const char *name;
  double share; // while all pay alike
} ways[WAY_COUNT] = {{"fresh", 6}, {"mutant", 1}, {"other-passes", 1}};

static const char *const feature_names[FEATURE_COUNT] = {
#define X(id, name, summary) name,
    FEATURE_TABLE(X)
#undef X
};

static Weight *weight_of(Lore *lore, const char *kind, const char *name) {
  return weights_find(&lore->weights, kind, (Word){name, strlen(name)});
}

// Goes through candidates one by one, and ends up with each in proportion to its weight.
typedef struct Draw {
  Rng *rng;
  double total;
} Draw;

static bool draw_prefers(Draw *draw, double weight) {
  draw->total += weight;
  return (double)(rng_next(draw->rng) >> 11) * 0x1p-53 * draw->total < weight;
}

// An item with options has a weight of its own beside that of its pass, since options often choose
// other code. Their numbers, such as tile sizes, seldom do, and would make every item a new one.
static uint32_t item_weights(Lore *lore, Word item, Weight *weights[2]) {
  Word name = target_item_name(item);
  char chars[sizeof weights[0]->choice];
  Word plain = {chars, 0};
  for (size_t i = 0; i < item.length && plain.length < sizeof chars; i++)
    if (!isdigit((unsigned char)item.chars[i]))
      chars[plain.length++] = item.chars[i];
  weights[0] = weights_find(&lore->weights, "pass", name);
  weights[1] = name.length < item.length ? weights_find(&lore->weights, "item", plain) : weights[0];
  return 1 + (weights[1] != weights[0]);
}

// More passes share the cost of a program, and each gives the next other programs to work on.
static Weight *length_weight(Lore *lore, uint32_t length) {
  char digits[12];
  snprintf(digits, sizeof digits, "%u", length);
  return weight_of(lore, "length", digits);
}

static double pipeline_value(Lore *lore, Arena *scratch, const char *passes) {
  WordVec items = pipeline_split(scratch, passes);
  double sum = 0;
  for (uint32_t i = 0; i < items.count; i++) {
    Weight *weights[2];
    item_weights(lore, items.at[i], weights);
    sum += weight_value(weights[0]) * weight_value(weights[1]);
  }
  double value = items.count ? sum / items.count : 1;
  value *= weight_value(length_weight(lore, items.count));
  return value * value;
}

// Whether a program that was made for one pipeline could have been made for the other. Passes have
// preconditions, which the generator heeds through the profile.
static bool suits(const Profile *made_for, const Profile *other) {
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    if (other->op_off[kind] && !made_for->op_off[kind])
      return false;
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (other->feature_off[feature] && !made_for->feature_off[feature])
      return false;
  return !(other->elems_off & ~made_for->elems_off) && !(other->avoided & ~made_for->avoided) &&
         !(made_for->spellings & ~other->spellings) &&
         other->wanted_spellings == made_for->wanted_spellings;
}

// The target alone knows which pipelines make sense, so the guide only picks among its draws.
// `former` is the pipeline of the program that is to get it, or NULL. False if none suits that.
static bool choose_pipeline(const Guide *guide, Rng *rng, Arena *scratch, const char *former,
                            Choice *choice) {
  const Recipe *recipe = guide->recipe;
  ArenaMark mark = arena_mark(scratch);
  Profile made_for = recipe_profile(recipe, scratch, former);
  Draw draw = {rng, 0};
  for (uint32_t left = recipe->passes ? 1 : PIPELINES_TO_CHOOSE_FROM; left; left--) {
    uint64_t seed = rng_next(rng);
    const char *passes = recipe_pipeline(recipe, scratch, seed);
    Profile other = former ? recipe_profile(recipe, scratch, passes) : made_for;
    if (suits(&made_for, &other) &&
        draw_prefers(&draw, pipeline_value(guide->lore, scratch, passes)))
      choice->recipe_seed = seed;
  }
  arena_release(scratch, mark);
  return draw.total > 0;
}

// More than one would crowd out the idioms that the target favours for the passes. A feature moves
// a program's worth only a little, so the draw magnifies the differences.
static Feature choose_feature(const Guide *guide, Rng *rng) {
  Feature chosen = FEATURE_COUNT;
  Draw draw = {rng, 0};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    if (!profile_has(&guide->recipe->profile, feature))
      continue;
    double value = weight_value(weight_of(guide->lore, "feature", feature_names[feature]));
    chosen = draw_prefers(&draw, pow(value, 4)) ? feature : chosen;
  }
  return chosen;
}

// Of a few, the one whose children have paid best or have not been tried.
static uint32_t choose_parent(const Lore *lore, Rng *rng) {
  uint32_t chosen = 0;
  double best = 0;
  for (uint32_t i = 0; i < PARENTS_TO_CHOOSE_FROM; i++) {
    uint32_t index = rng_below(rng, lore_kept_count(lore));
    const Kept *kept = &lore->kept[index];
    // What was new late is rare.
    double promise = log2(1.0 + kept->gain) * (1.0 + index) * (1.0 + kept->gainful_children) /
                     (2.0 + kept->children);
    chosen = promise > best ? index : chosen;
    best = fmax(best, promise);
  }
  return chosen;
}

static Way choose_way(const Guide *guide, Rng *rng) {
  Way chosen = WAY_FRESH;
  Draw draw = {rng, 0};
  Way end = guide->recipe->passes ? WAY_OTHER_PASSES : WAY_COUNT;
  for (Way way = 0; way < end && guide->lore->kept_count; way++) {
    double value = weight_value(weight_of(guide->lore, "way", ways[way].name));
    chosen = draw_prefers(&draw, ways[way].share * value * value) ? way : chosen;
  }
  return chosen;
}

static bool choose_heirloom(const Guide *guide, Rng *rng, Choice *choice) {
  Lore *lore = guide->lore;
  return rng_percent(rng, HEIRLOOM_PERCENT) && lore->heirlooms_taken < guide->heirlooms.count &&
         (choice->parent = lore->heirlooms_taken++) < guide->heirlooms.count;
}

// The donor's functions are spliced into the parent, so it must suit the parent's passes too.
static bool choose_parents(const Guide *guide, Rng *rng, Arena *scratch, Choice *choice) {
  Lore *lore = guide->lore;
  choice->parent = choose_parent(lore, rng);
  choice->donor = choose_parent(lore, rng);
  lore->kept[choice->parent].children++;
  if (!lore_text(lore, choice->parent) || !lore_text(lore, choice->donor))
    return false;
  const char *passes = lore_passes(lore, choice->parent);
  ArenaMark mark = arena_mark(scratch);
  Profile of_parent = recipe_profile(guide->recipe, scratch, passes);
  Profile of_donor = recipe_profile(guide->recipe, scratch, lore_passes(lore, choice->donor));
  arena_release(scratch, mark);
  choice->donor = suits(&of_donor, &of_parent) ? choice->donor : choice->parent;
  return choice->way == WAY_MUTANT || choose_pipeline(guide, rng, scratch, passes, choice);
}

Choice choice_make(const Guide *guide, Arena *scratch, uint64_t seed) {
  Rng rng = rng_seeded(seed ^ CHOICE_STREAM << 24);
  Choice choice = {seed, .recipe_seed = rng_next(&rng), .favoured = FEATURE_COUNT, .is_made = true};
  choice.way = choose_heirloom(guide, &rng, &choice) ? WAY_HEIRLOOM : choose_way(guide, &rng);
  if (choice.way == WAY_HEIRLOOM ||
      (choice.way != WAY_FRESH && choose_parents(guide, &rng, scratch, &choice)))
    return choice;
  choice.way = WAY_FRESH;
  choose_pipeline(guide, &rng, scratch, NULL, &choice);
  choice.favoured = rng_percent(&rng, FAVOUR_PERCENT) ? choose_feature(guide, &rng) : FEATURE_COUNT;
  return choice;
}

void choice_credit(Lore *lore, const Choice *choice, const Trial *trial, Appraisal appraisal) {
  weight_learn(weight_of(lore, "way", ways[choice->way].name), appraisal);
  if (choice->favoured != FEATURE_COUNT)
    weight_learn(weight_of(lore, "feature", feature_names[choice->favoured]), appraisal);
  if (choice->way != WAY_FRESH)
    lore->kept[choice->parent].gainful_children += appraisal.reward > 0;
  WordVec items = pipeline_split(&trial->checker->arena, trial->c->passes);
  weight_learn(length_weight(lore, items.count), appraisal);
  for (uint32_t i = 0; i < items.count; i++) {
    Weight *weights[2];
    for (uint32_t k = item_weights(lore, items.at[i], weights); k--;)
      weight_learn(weights[k], appraisal);
  }
}
