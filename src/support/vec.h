// Growable arrays in an arena. A zeroed vector is empty. Growing moves the items.
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "src/support/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *at;                                                                                      \
    uint32_t count, capacity;                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

typedef VEC(uint32_t) IdVec;

__attribute__((returns_nonnull)) void *vec_grow(Arena *arena, const void *items, uint32_t count,
                                                uint32_t *capacity, size_t needed,
                                                size_t item_size);

// Makes room for `extra` more items. These macros evaluate `vec` more than once.
#define VEC_RESERVE(arena, vec, extra)                                                             \
  (UNLIKELY((size_t)(vec)->count + (extra) > (vec)->capacity)                                      \
       ? (void)((vec)->at = vec_grow(arena, (vec)->at, (vec)->count, &(vec)->capacity,             \
                                     (size_t)(vec)->count + (extra), sizeof *(vec)->at))           \
       : (void)0)

// The item is evaluated before the vector grows, so it may read or push to the vector itself.
#define VEC_PUSH(arena, vec, ...)                                                                  \
  do {                                                                                             \
    __typeof__(*(vec)->at) pushed_item = (__VA_ARGS__);                                            \
    VEC_RESERVE(arena, vec, 1);                                                                    \
    (vec)->at[(vec)->count++] = pushed_item;                                                       \
  } while (0)

// A list for ids_add_if, which keeps at most so many ids.
static inline IdVec ids_with_room(Arena *arena, uint32_t most) {
  return (IdVec){ARENA_ARRAY(arena, uint32_t, most + (size_t)1), 0, most + 1};
}

// Without a branch, for conditions that no processor could predict.
static inline void ids_add_if(IdVec *ids, uint32_t id, bool condition) {
  ids->at[ids->count] = id;
  ids->count += condition;
}

// Behind the last item. An empty vector may have no array, and C allows no offset from NULL.
#define VEC_END(vec) ((vec)->count ? (vec)->at + (vec)->count : (vec)->at)
#define VEC_POP(vec) ((vec)->at[--(vec)->count])
#define VEC_LAST(vec) ((vec)->at[(vec)->count - 1])

#endif
