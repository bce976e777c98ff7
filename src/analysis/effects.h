// One summary of what an op may do, with its regions and callees. It answers whether ops may swap,
// be dropped or be speculated. Uses of values are no part of it.
//
// The summary of an op without regions is worked out when asked, so it is right for new and edited
// ops; a call of a function made since then may do anything. That of a region is remembered. It
// stays safe when ops leave the region or move within it. After putting ops with effects into a
// region that existed before, call effects_refresh on its owner, and on any further op around it
// that did not hold them already.
#ifndef ANALYSIS_EFFECTS_H
#define ANALYSIS_EFFECTS_H

#include "src/analysis/alias.h"

// A bit for each alias set that is written anywhere. Past 50 or so, sets share bits. Reading what
// nothing writes is no effect.
typedef uint64_t StorageMask;
#define STORAGE_ALL (~(StorageMask)0)
#define STORAGE_WILDCARDS ((StorageMask)0xfff)

// Each has the bit of the trait that causes it.
enum {
  EFFECT_ORDERED = TRAIT_ORDERED, // prints or draws
  EFFECT_TRAPS = TRAIT_TRAPS,     // may end the run, which shows the arguments of @main as they are
  EFFECT_DIVERGES = TRAIT_LOOP,   // loops or recurses, so it may take any time or never end
  EFFECT_CONVERGENT = TRAIT_CONVERGENT, // must not come under more conditions
  EFFECT_ALLOCATES =
      TRAIT_ALLOCATES, // two runs may give distinct objects; see alias_identity_matters
  EFFECT_ALL =
      EFFECT_ORDERED | EFFECT_TRAPS | EFFECT_DIVERGES | EFFECT_CONVERGENT | EFFECT_ALLOCATES,
};

typedef struct Effects {
  StorageMask reads, writes;
  uint32_t flags;
} Effects;

// Takes constant time for each operand and region. Making a closure has no effect.
Effects effects_of(const AliasDb *db, OpId id);
Effects effects_of_region(const AliasDb *db, RegionId region);
// Takes time in proportion to the ops directly in its regions, and all ops of new regions.
void effects_refresh(AliasDb *db, OpId id);

static inline Effects effects_join(Effects a, Effects b) {
  return (Effects){a.reads | b.reads, a.writes | b.writes, a.flags | b.flags};
}

// Whether it matters to `a` that `b` runs before it or after it.
static inline bool effects_disturbed_by(Effects a, Effects b) {
  if ((b.writes & (a.reads | a.writes)) | (a.flags & b.flags & EFFECT_ORDERED))
    return true;
  return (a.flags & EFFECT_TRAPS) &&
         ((b.writes & STORAGE_WILDCARDS) ||
          (b.flags & (EFFECT_ORDERED | EFFECT_TRAPS | EFFECT_DIVERGES)));
}

static inline bool effects_may_swap(Effects a, Effects b) {
  return !effects_disturbed_by(a, b) && !effects_disturbed_by(b, a);
}

// May it go if its results are unused? As in C++, a loop that does nothing is taken to end.
static inline bool effects_may_drop(Effects e) {
  return !e.writes && !(e.flags & (EFFECT_ORDERED | EFFECT_TRAPS));
}

// May it run where it did not before? It must still swap with all that it passes.
static inline bool effects_may_speculate(Effects e) {
  return effects_may_drop(e) && !(e.flags & EFFECT_DIVERGES);
}

// Whether the arrays that the op itself takes and makes are small enough to work on in vain.
bool effects_is_cheap(const Module *m, const Op *op);

// Whether one run of the op may stand for several with equal operands, given that nothing writes
// what it reads between them. It may still trap or diverge, the first time.
bool effects_may_share(const AliasDb *db, OpId id);

#endif
