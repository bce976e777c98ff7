#include "src/support/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
  return XXH3_64bits(bytes, size);
}

// The entry that holds the key, or the free one where it belongs.
static inline MapEntry *find(const Map *map, uint64_t key) {
  uint32_t mask = map->capacity - 1;
  uint32_t i = (uint32_t)(((key ^ key >> 32) * 0x9e3779b97f4a7c15ULL) >> 32) & mask;
  while (map->entries[i].taken & (map->entries[i].key != key))
    i = (i + 1) & mask;
  return &map->entries[i];
}

uint64_t map_get(const Map *map, uint64_t key) {
  return map->count ? find(map, key)->value : 0;
}

void map_reserve(Arena *arena, Map *map, uint32_t count) {
  size_t capacity = max_u64(map->capacity, 16);
  while (capacity < (size_t)count * 2)
    capacity *= 2;
  if (capacity == map->capacity)
    return;
  Map old = *map;
  map->entries = ARENA_ZEROED(arena, MapEntry, capacity);
  map->capacity = (uint32_t)capacity;
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.entries[i].taken)
      *find(map, old.entries[i].key) = old.entries[i];
}

uint64_t *map_slot(Arena *arena, Map *map, uint64_t key) {
  if (UNLIKELY(map->capacity < ((size_t)map->count + 1) * 2))
    map_reserve(arena, map, map->count + 1);
  MapEntry *entry = find(map, key);
  map->count += !entry->taken;
  entry->key = key;
  entry->taken = true;
  return &entry->value;
}

Map map_copy(Arena *arena, const Map *map) {
  Map copy = *map;
  copy.entries = arena_copy(arena, map->entries, map->capacity * sizeof *map->entries);
  return copy;
}
