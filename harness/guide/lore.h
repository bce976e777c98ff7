// What the workers of a guided campaign have learned, in memory that they share.
#ifndef GUIDE_LORE_H
#define GUIDE_LORE_H

#include "harness/guide/guide.h"
#include "harness/guide/weights.h"

enum {
  MOST_KEPT = 1 << 15,
  MOST_HEIRLOOMS = 2048, // for each scope of a database
  LONGEST_KEPT_TEXT = 1 << 16,
  KEPT_TEXT_BYTES = 256 << 20,
  CHOICE_SLOTS = 262139, // a prime, so that the seeds of shards spread out
};

typedef enum Way {
  WAY_FRESH,
  WAY_MUTANT,       // of a kept program, with its pipeline
  WAY_OTHER_PASSES, // a kept program, or a mutant of it, with a new pipeline
  WAY_COUNT,
  WAY_HEIRLOOM = WAY_COUNT, // as it is
} Way;

// All that a case owes to the lore. It is noted, so that a seed gives the same case again when a
// worker has died of it.
typedef struct Choice {
  uint64_t seed;
  uint64_t recipe_seed; // of the pipeline, and of a fresh program
  uint32_t parent, donor;
  uint8_t way;
  uint8_t favoured; // a Feature, or FEATURE_COUNT
  bool is_made;
} Choice;

typedef struct Kept {
  _Atomic uint32_t text; // 1 + its place in the texts; 0 until it is whole
  uint32_t gain;
  _Atomic uint32_t children, gainful_children;
} Kept;

typedef struct Lore {
  Weights weights;
  _Atomic uint32_t kept_count, heirlooms_taken;
  uint32_t saved_count; // of the kept programs
  _Atomic uint64_t text_bytes;
  _Atomic bool is_spent[MOST_HEIRLOOMS]; // it has been run, and is not worth keeping any longer
  Kept kept[MOST_KEPT];
  Choice choices[CHOICE_SLOTS];
  char texts[KEPT_TEXT_BYTES]; // of each kept case, and then of its pipeline
} Lore;

static inline uint32_t lore_kept_count(const Lore *lore) {
  return (uint32_t)min_u64(lore->kept_count, MOST_KEPT);
}

// NULL while a worker is still writing it, or if it died meanwhile.
static inline const char *lore_text(const Lore *lore, uint32_t kept) {
  return lore->kept[kept].text ? lore->texts + lore->kept[kept].text - 1 : NULL;
}

// Of a kept program that has its text.
static inline const char *lore_passes(const Lore *lore, uint32_t kept) {
  return strchr(lore_text(lore, kept), 0) + 1;
}

// choice.c
Choice choice_make(const Guide *guide, Arena *scratch, uint64_t seed);
// Moves the weights of all that was chosen for this trial.
void choice_credit(Lore *lore, const Choice *choice, const Trial *trial, Appraisal appraisal);

#endif
