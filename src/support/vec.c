#include "src/support/vec.h"

void *vec_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t needed,
               size_t item_size) {
  size_t grown = max_u64(max_u64(needed, (size_t)*capacity * 2), 8);
  // A count that does not fit is reported as a lack of memory.
  void *copy = arena_alloc(arena, grown > UINT32_MAX ? SIZE_MAX : grown * item_size);
  if (count)
    memcpy(copy, items, count * item_size);
  *capacity = (uint32_t)grown;
  return copy;
}
