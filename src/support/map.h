// A hash table from 64-bit keys to 64-bit values, in which 0 stands for "absent". A zeroed Map is
// empty. To intern larger keys, use their hash as the key, and try the next key (hash + 1, ...)
// while the value found stands for something else.
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "src/support/arena.h"

typedef struct MapEntry {
  uint64_t key, value;
  bool taken;
} MapEntry;

typedef struct Map {
  MapEntry *entries;
  uint32_t count, capacity;
} Map;

uint64_t map_get(const Map *map, uint64_t key);
// The place of the key's value, which is 0 if new. It is valid until the next call.
uint64_t *map_slot(Arena *arena, Map *map, uint64_t key);
// Makes room for `count` keys in all.
void map_reserve(Arena *arena, Map *map, uint32_t count);
Map map_copy(Arena *arena, const Map *map);

uint64_t hash_bytes(const void *bytes, size_t size);

// Folds one more word into a running hash.
static inline uint64_t hash_add(uint64_t hash, uint64_t word) {
  uint64_t product = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
  return (product ^ (product >> 29)) + 1;
}

#endif
