// A seeded random stream (SplitMix64), the same on every compiler and machine.
// C leaves the order of a call's arguments and of an initializer's items open, so never draw twice
// in one expression unless `&&`, `||` or `?:` orders the draws.
#ifndef SUPPORT_RNG_H
#define SUPPORT_RNG_H

#include "src/support/base.h"

typedef struct Rng {
  uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
  uint64_t bits = rng->state += 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

// Scrambles the seed, so that near seeds give unrelated streams.
static inline Rng rng_seeded(uint64_t seed) {
  Rng rng = {seed};
  return (Rng){rng_next(&rng)};
}

// 0 to bound - 1; 0 if bound is 0.
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
  return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

// Both ends are included.
static inline int32_t rng_between(Rng *rng, int32_t low, int32_t high) {
  return low + (int32_t)rng_below(rng, (uint32_t)(high - low + 1));
}

static inline bool rng_percent(Rng *rng, uint32_t percent) {
  return rng_below(rng, 100) < percent;
}

#endif
