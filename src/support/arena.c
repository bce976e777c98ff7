#include "src/support/arena.h"

#include "src/support/diag.h"
#include "src/support/text.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef ARENA_POISONED
#include <sanitizer/asan_interface.h>
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
enum { RED_ZONE = 16 };
#else
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum {
  SMALLEST_BLOCK = 64 << 10,
  LARGEST_KEPT_BLOCK = 4 << 20, // larger ones go back to the system, so one big job does not linger
};

struct ArenaBlock {
  ArenaBlock *previous;
  size_t size : 63, is_lent : 1;
  char bytes[];
};

static size_t limit_of(const Arena *arena) {
  return arena->limit ? arena->limit : ARENA_DEFAULT_LIMIT;
}

bool arena_explain(const Arena *arena, const char *who, Diag *diag) {
  return diag_fail(diag,
                   "%s needs more memory than the limit of %zu MiB, or than the system allows", who,
                   limit_of(arena) >> 20);
}

static _Noreturn void exhausted(const Arena *arena) {
  if (arena->on_exhausted)
    longjmp(*arena->on_exhausted, 1);
  Diag diag;
  arena_explain(arena, "this", &diag);
  fprintf(stderr, "passfuzz: %s\n", diag.message);
  _Exit(2);
}

bool arena_guard(Arena *arena, Arena *scratch, void (*work)(void *context), void *context) {
  jmp_buf here, *const outer[] = {arena->on_exhausted, scratch->on_exhausted};
  arena->on_exhausted = scratch->on_exhausted = &here;
  volatile bool finished = false;
  if (!setjmp(here)) {
    work(context);
    finished = true;
  }
  arena->on_exhausted = outer[0];
  scratch->on_exhausted = outer[1];
  return finished;
}

static ArenaBlock *take_spare(Arena *arena, size_t size) {
  for (ArenaBlock **link = &arena->spare; *link; link = &(*link)->previous) {
    ArenaBlock *block = *link;
    if (block->size >= size) {
      *link = block->previous;
      return block;
    }
  }
  return NULL;
}

static ArenaBlock *new_block(Arena *arena, size_t needed) {
  size_t size = SMALLEST_BLOCK;
  while (size < LARGEST_KEPT_BLOCK && (size < needed || size < arena->used_bytes / 2))
    size *= 2;
  size = max_u64(size, needed);
  ArenaBlock *block = malloc(sizeof *block + size);
  if (!block)
    exhausted(arena);
  *block = (ArenaBlock){.size = size};
  POISON(block->bytes, size);
  return block;
}

static void free_block(ArenaBlock *block) {
  if (!block->is_lent)
    free(block);
}

void arena_lend(Arena *arena, void *memory, size_t size) {
  ArenaBlock *block = memory;
  *block = (ArenaBlock){arena->spare, size - sizeof *block, true};
  POISON(block->bytes, block->size);
  arena->spare = block;
}

void *arena_alloc_slow(Arena *arena, size_t size) {
  if (size > limit_of(arena))
    exhausted(arena);
  size_t padded = ((size + 7) & ~(size_t)7) + RED_ZONE;
  if (!arena->next || padded > (size_t)(arena->end - arena->next)) {
    if (arena->used_bytes + padded > limit_of(arena))
      exhausted(arena);
    ArenaBlock *block = take_spare(arena, padded);
    if (!block)
      block = new_block(arena, padded);
    block->previous = arena->used;
    arena->used = block;
    arena->used_bytes += block->size;
    arena->next = block->bytes;
    arena->end = block->bytes + block->size;
  }
  void *memory = arena->next;
  arena->next += padded;
  UNPOISON(memory, size);
  return memory;
}

void *arena_alloc_aligned(Arena *arena, size_t size, size_t alignment) {
  char *memory = arena_alloc(arena, size + alignment);
  return memory + (-(uintptr_t)memory & (alignment - 1));
}

char *arena_string(Arena *arena, const char *chars, size_t length) {
  char *string = arena_alloc(arena, length + 1);
  if (length)
    memcpy(string, chars, length);
  string[length] = 0;
  return string;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  Text text = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&text, format, arguments);
  va_end(arguments);
  text_string(&text);
  return text.chars;
}

void arena_release_slow(Arena *arena, ArenaMark mark) {
  while (arena->used != mark.block) {
    ArenaBlock *block = arena->used;
    arena->used = block->previous;
    arena->used_bytes -= block->size;
    if (block->size > LARGEST_KEPT_BLOCK) {
      free_block(block);
      continue;
    }
    POISON(block->bytes, block->size);
    block->previous = arena->spare;
    arena->spare = block;
  }
  arena->next = mark.next;
  arena->end = mark.block ? mark.block->bytes + mark.block->size : NULL;
  POISON(arena->next, (size_t)(arena->end - arena->next));
}

void arena_reset(Arena *arena) {
  arena_release(arena, (ArenaMark){NULL, NULL});
}

void arena_destroy(Arena *arena) {
  arena_reset(arena);
  while (arena->spare) {
    ArenaBlock *block = arena->spare;
    arena->spare = block->previous;
    free_block(block);
  }
}
