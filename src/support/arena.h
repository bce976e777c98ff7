// A bump allocator. Released blocks are kept for reuse, so a loop that resets its arena stops
// calling malloc after its first rounds. A zeroed Arena is ready for use.
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include "src/support/base.h"

#include <setjmp.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_POISONED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONED 1
#endif
#endif

#define ARENA_DEFAULT_LIMIT ((size_t)2 << 30)

typedef struct ArenaBlock ArenaBlock;
struct Diag;

typedef struct Arena {
  char *next, *end;
  ArenaBlock *used, *spare;
  size_t used_bytes; // the size of the blocks in use
  size_t limit;      // the most that used_bytes may reach; 0 means ARENA_DEFAULT_LIMIT
  // Where allocation jumps when memory runs out. If NULL, the process names the limit and exits
  // with status 2.
  jmp_buf *on_exhausted;
} Arena;

typedef struct ArenaMark {
  ArenaBlock *block;
  char *next;
} ArenaMark;

__attribute__((returns_nonnull)) void *arena_alloc_slow(Arena *arena, size_t size);

// Returns uninitialized memory, aligned to 8 bytes. A request for 0 bytes gives a valid pointer.
__attribute__((returns_nonnull)) static inline void *arena_alloc(Arena *arena, size_t size) {
#ifndef ARENA_POISONED
  if (LIKELY(size < (size_t)(arena->end - arena->next))) {
    void *memory = arena->next;
    arena->next += (size + 7) & ~(size_t)7;
    return memory;
  }
#endif
  return arena_alloc_slow(arena, size);
}

static inline void *arena_zalloc(Arena *arena, size_t size) {
  return memset(arena_alloc(arena, size), 0, size);
}

static inline void *arena_copy(Arena *arena, const void *source, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, source, size) : copy;
}

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
#define ARENA_ZEROED(arena, Type, count) ((Type *)arena_zalloc(arena, sizeof(Type) * (count)))

// `alignment` is a power of two.
void *arena_alloc_aligned(Arena *arena, size_t size, size_t alignment);
char *arena_string(Arena *arena, const char *chars, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

// Runs `work`, and cuts it short if either arena runs out of memory. Tells whether it finished.
bool arena_guard(Arena *arena, Arena *scratch, void (*work)(void *context), void *context);

// Says that `who` ran out of memory, and returns false.
bool arena_explain(const Arena *arena, const char *who, struct Diag *diag);

static inline ArenaMark arena_mark(const Arena *arena) {
  return (ArenaMark){arena->used, arena->next};
}
void arena_release_slow(Arena *arena, ArenaMark mark);
// Frees all that was allocated since the mark.
static inline void arena_release(Arena *arena, ArenaMark mark) {
#ifndef ARENA_POISONED
  if (LIKELY(arena->used == mark.block)) {
    arena->next = mark.next;
    return;
  }
#endif
  arena_release_slow(arena, mark);
}
void arena_reset(Arena *arena);
// Gives it memory to use before it asks the system, which must outlast it.
void arena_lend(Arena *arena, void *memory, size_t size);
// Returns the memory to the system.
void arena_destroy(Arena *arena);

#endif
