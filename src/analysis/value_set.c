#include "src/analysis/value_set.h"

enum { WIDTH = 4, WIDTH_LOG = 2, LEAF_SIZE = 64 * WIDTH };

typedef union SetNode {
  uint64_t words[WIDTH];
  const union SetNode *children[WIDTH];
} SetNode;

typedef struct SetTop {
  uint64_t epoch;
  const SetNode *trie;
  uint32_t open_index; // `open` stands in for the trie's leaf with this index
  bool open_differs;
  SetNode open;
} SetTop;

static const SetNode EMPTY_NODE = {{0}};
static const SetTop EMPTY_SET = {0};

static uint32_t child_index(uint32_t height, uint32_t leaf) {
  return (leaf >> (WIDTH_LOG * (height - 1))) % WIDTH;
}

static const SetNode *or_empty(const SetNode *node) {
  return node ? node : &EMPTY_NODE;
}

static const SetNode *find_leaf(const SetPool *pool, const SetNode *node, uint32_t leaf) {
  for (uint32_t height = pool->height; height && node; height--)
    node = node->children[child_index(height, leaf)];
  return or_empty(node);
}

static bool nodes_equal(const SetNode *a, const SetNode *b) {
  return memcmp(a->words, b->words, sizeof a->words) == 0;
}

static const SetNode *new_node(const SetPool *pool, const SetNode *contents) {
  return nodes_equal(contents, &EMPTY_NODE) ? NULL
                                            : arena_copy(pool->arena, contents, sizeof *contents);
}

static const SetNode *with_open_leaf(const SetPool *pool, uint32_t height, const SetNode *node,
                                     const SetTop *set) {
  if (!height)
    return new_node(pool, &set->open);
  SetNode copy = *or_empty(node);
  uint32_t index = child_index(height, set->open_index);
  copy.children[index] = with_open_leaf(pool, height - 1, copy.children[index], set);
  return new_node(pool, &copy);
}

// The trie of all the members. The set keeps it, which changes nothing that its holders can see.
static const SetNode *whole_trie(const SetPool *pool, ValueSet set) {
  if (set && set->open_differs) {
    set->trie = with_open_leaf(pool, pool->height, set->trie, set);
    set->open_differs = false;
  }
  return set ? set->trie : NULL;
}

static bool differ_only_in_open_leaf(const SetTop *a, const SetTop *b) {
  return a->trie == b->trie && a->open_index == b->open_index;
}

SetPool set_pool_new(Arena *arena, uint32_t value_limit) {
  SetPool pool = {.arena = arena, .epoch = 1};
  while (value_limit > (uint64_t)LEAF_SIZE << (WIDTH_LOG * pool.height))
    pool.height++;
  return pool;
}

bool set_has(const SetPool *pool, ValueSet set, uint32_t value) {
  if (!set)
    return false;
  uint32_t index = value / LEAF_SIZE;
  const SetNode *leaf = index == set->open_index ? &set->open : find_leaf(pool, set->trie, index);
  return leaf->words[value / 64 % WIDTH] >> (value % 64) & 1;
}

static inline ValueSet own(SetPool *pool, ValueSet set) {
  if (set && set->epoch == pool->epoch)
    return set;
  ValueSet copy = arena_copy(pool->arena, set ? set : &EMPTY_SET, sizeof *set);
  copy->epoch = pool->epoch;
  return copy;
}

static inline ValueSet set_put(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count,
                               bool member) {
  set = own(pool, set);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t value = values[i], index = value / LEAF_SIZE;
    if (index != set->open_index) {
      if (set_has(pool, set, value) == member)
        continue;
      set->open = *find_leaf(pool, whole_trie(pool, set), index);
      set->open_index = index;
    }
    uint64_t *word = &set->open.words[value / 64 % WIDTH], bit = 1ULL << (value % 64);
    *word = member ? *word | bit : *word & ~bit;
    set->open_differs = true;
  }
  return set;
}

ValueSet set_with(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count) {
  return set_put(pool, set, values, count, true);
}

ValueSet set_without(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count) {
  return set_put(pool, set, values, count, false);
}

static inline bool is_beyond_leaf(uint32_t value, uint32_t leaf) {
  return (value != 0) & (value / LEAF_SIZE != leaf);
}

static inline uint64_t bit_of(uint32_t value) {
  return (uint64_t)(value != 0) << (value % 64);
}

ValueSet set_before_op(SetPool *pool, ValueSet set, const Op *op) {
  set = own(pool, set);
  bool beyond = is_beyond_leaf(op->results[0], set->open_index);
  FOR_FIXED_OPERANDS(i)
    beyond |= is_beyond_leaf(op->operands[i], set->open_index);
  if (beyond)
    return set_with(pool, set_without(pool, set, op->results, op->result_count), op->operands,
                    op->operand_count);
  set->open.words[op->results[0] / 64 % WIDTH] &= ~bit_of(op->results[0]);
  FOR_FIXED_OPERANDS(i)
    set->open.words[op->operands[i] / 64 % WIDTH] |= bit_of(op->operands[i]);
  set->open_differs = true;
  return set;
}

// Gives back one of the two where it can, since shared nodes are what keeps later unions short.
static const SetNode *unite(const SetPool *pool, uint32_t height, const SetNode *a,
                            const SetNode *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  SetNode both;
  for (uint32_t i = 0; i < WIDTH; i++) {
    if (height)
      both.children[i] = unite(pool, height - 1, a->children[i], b->children[i]);
    else
      both.words[i] = a->words[i] | b->words[i];
  }
  return nodes_equal(&both, a) ? a : nodes_equal(&both, b) ? b : new_node(pool, &both);
}

ValueSet set_union(SetPool *pool, ValueSet a, ValueSet b) {
  set_pool_freeze(pool);
  if (!a || !b)
    return a ? a : b;
  ValueSet both = own(pool, a);
  if (differ_only_in_open_leaf(a, b)) {
    for (uint32_t i = 0; i < WIDTH; i++)
      both->open.words[i] |= b->open.words[i];
    both->open_differs = true;
  } else {
    both->trie = unite(pool, pool->height, whole_trie(pool, a), whole_trie(pool, b));
    both->open = *find_leaf(pool, both->trie, both->open_index);
    both->open_differs = false;
  }
  set_pool_freeze(pool);
  return both;
}

bool set_is_plainly_within(ValueSet set, ValueSet other, uint32_t extra) {
  if (!set || !other || !differ_only_in_open_leaf(set, other))
    return !set;
  uint64_t more = 0;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < WIDTH; i++)
    more |= set->open.words[i] & ~other->open.words[i] &
            ~(bit_of(extra) & mask_if(extra / 64 == set->open_index * WIDTH + i));
  return !more;
}

static inline void list_leaf(uint32_t leaf, const SetNode *set, const SetNode *other, IdVec *out) {
  for (uint32_t i = 0; i < WIDTH; i++)
    for (uint64_t bits = set->words[i] & ~other->words[i]; bits && out->count < out->capacity;
         bits &= bits - 1)
      out->at[out->count++] = leaf * LEAF_SIZE + i * 64 + (uint32_t)__builtin_ctzll(bits);
}

static void list_trie(uint32_t height, uint32_t index, const SetNode *set, const SetNode *other,
                      IdVec *out) {
  if (!set || set == other || out->count == out->capacity)
    return;
  if (!height)
    list_leaf(index, set, or_empty(other), out);
  for (uint32_t i = 0; height && i < WIDTH; i++)
    list_trie(height - 1, index * WIDTH + i, set->children[i], or_empty(other)->children[i], out);
}

uint32_t set_list_difference(const SetPool *pool, ValueSet set, ValueSet other, uint32_t *values,
                             uint32_t most) {
  IdVec out = {values, 0, most};
  if (set && differ_only_in_open_leaf(set, other ? other : &EMPTY_SET))
    list_leaf(set->open_index, &set->open, other ? &other->open : &EMPTY_NODE, &out);
  else
    list_trie(pool->height, 0, whole_trie(pool, set), whole_trie(pool, other), &out);
  return out.count;
}
