// Fixed-size sets of small integers.
#ifndef SUPPORT_BITSET_H
#define SUPPORT_BITSET_H

#include "src/support/arena.h"

typedef struct BitSet {
  uint64_t *words;
  uint32_t word_count;
} BitSet;

#define BITSET_END UINT32_MAX

static inline BitSet bitset_new(Arena *arena, uint32_t size) {
  uint32_t word_count = (size + 63) / 64;
  return (BitSet){ARENA_ZEROED(arena, uint64_t, word_count), word_count};
}

static inline bool bitset_has(BitSet set, uint32_t i) {
  return set.words[i / 64] >> (i % 64) & 1;
}
static inline void bitset_add(BitSet set, uint32_t i) {
  set.words[i / 64] |= 1ULL << (i % 64);
}
static inline void bitset_remove(BitSet set, uint32_t i) {
  set.words[i / 64] &= ~(1ULL << (i % 64));
}

// Adds `from` to `into`, which has the same size, and tells whether `into` grew.
static inline bool bitset_merge(BitSet into, BitSet from) {
  uint64_t added = 0;
  for (uint32_t w = 0; w < into.word_count; w++) {
    added |= from.words[w] & ~into.words[w];
    into.words[w] |= from.words[w];
  }
  return added != 0;
}

#endif
