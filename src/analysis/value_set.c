#include "src/analysis/value_set.h"

enum { WIDTH = 8, WIDTH_LOG = 3, LEAF_LOG = 9 };

typedef struct SetNode {
  uint64_t epoch;
  union {
    uint64_t words[WIDTH];
    struct SetNode *children[WIDTH];
  };
} SetNode;

static const SetNode EMPTY_NODE = {0};

// How many low bits of a value are left to the children of a node of this height.
static uint32_t child_shift(uint32_t height) {
  return LEAF_LOG + WIDTH_LOG * (height - 1);
}

static uint32_t child_index(uint32_t height, uint32_t value) {
  return (value >> child_shift(height)) % WIDTH;
}

SetPool set_pool_new(Arena *arena, uint32_t value_limit) {
  SetPool pool = {.arena = arena, .epoch = 1};
  while (value_limit > 1ULL << child_shift(pool.height + 1))
    pool.height++;
  return pool;
}

bool set_has(const SetPool *pool, ValueSet set, uint32_t value) {
  for (uint32_t height = pool->height; height && set; height--)
    set = set->children[child_index(height, value)];
  return set && (set->words[value / 64 % WIDTH] >> (value % 64) & 1);
}

static SetNode *own_node(SetPool *pool, SetNode **link) {
  if (*link && (*link)->epoch == pool->epoch)
    return *link;
  SetNode *copy = ARENA_ARRAY(pool->arena, SetNode, 1);
  *copy = *link ? **link : EMPTY_NODE;
  copy->epoch = pool->epoch;
  return *link = copy;
}

static inline ValueSet set_put(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count,
                               bool member) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t value = values[i];
    if (set_has(pool, set, value) == member)
      continue;
    SetNode *node = own_node(pool, &set);
    for (uint32_t height = pool->height; height; height--)
      node = own_node(pool, &node->children[child_index(height, value)]);
    node->words[value / 64 % WIDTH] ^= 1ULL << (value % 64);
  }
  return set;
}

ValueSet set_with(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count) {
  return set_put(pool, set, values, count, true);
}

ValueSet set_without(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count) {
  return set_put(pool, set, values, count, false);
}

// Gives back one of the two where it can, since shared nodes are what keeps later unions short.
static SetNode *unite(SetPool *pool, uint32_t height, SetNode *a, SetNode *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  SetNode both = {0};
  for (uint32_t i = 0; i < WIDTH; i++) {
    if (height)
      both.children[i] = unite(pool, height - 1, a->children[i], b->children[i]);
    else
      both.words[i] = a->words[i] | b->words[i];
  }
  if (memcmp(both.words, a->words, sizeof both.words) == 0)
    return a;
  if (memcmp(both.words, b->words, sizeof both.words) == 0)
    return b;
  return arena_copy(pool->arena, &both, sizeof both);
}

ValueSet set_union(SetPool *pool, ValueSet a, ValueSet b) {
  set_pool_freeze(pool);
  return unite(pool, pool->height, a, b);
}

static void list_difference(uint32_t height, uint32_t first, const SetNode *set,
                            const SetNode *other, IdVec *out) {
  if (!other)
    other = &EMPTY_NODE;
  for (uint32_t i = 0; i < WIDTH; i++) {
    if (!height) {
      for (uint64_t bits = set->words[i] & ~other->words[i]; bits && out->count < out->capacity;
           bits &= bits - 1)
        out->at[out->count++] = first + i * 64 + (uint32_t)__builtin_ctzll(bits);
    } else if (set->children[i] && set->children[i] != other->children[i] &&
               out->count < out->capacity) {
      list_difference(height - 1, first + (i << child_shift(height)), set->children[i],
                      other->children[i], out);
    }
  }
}

uint32_t set_list_difference(const SetPool *pool, ValueSet set, ValueSet other, uint32_t *values,
                             uint32_t most) {
  IdVec out = {values, 0, most};
  if (set && set != other)
    list_difference(pool->height, 0, set, other, &out);
  return out.count;
}
