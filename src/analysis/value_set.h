// Sets of values as tries of bits that share their nodes, so a program can have a set for every op.
// The leaf that was changed last is kept apart from the trie: ops mostly use recent values, so most
// changes copy only that. NULL is the empty set.
#ifndef ANALYSIS_VALUE_SET_H
#define ANALYSIS_VALUE_SET_H

#include "src/ir/ir.h"

typedef struct SetTop *ValueSet;

typedef struct SetPool {
  Arena *arena;
  uint32_t height;
  uint64_t epoch; // sets of this epoch are changed in place
} SetPool;

SetPool set_pool_new(Arena *arena, uint32_t value_limit);
// Makes every set so far safe to keep. Until then, a change may overwrite the set that it is given.
static inline void set_pool_freeze(SetPool *pool) {
  pool->epoch++;
}

bool set_has(const SetPool *pool, ValueSet set, uint32_t value);
ValueSet set_with(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count);
ValueSet set_without(SetPool *pool, ValueSet set, const uint32_t *values, uint32_t count);
// The set before a narrow op (see op_is_wide), given that after it. Value 0 is never a member.
ValueSet set_before_op(SetPool *pool, ValueSet set, const Op *op);
// Freezes the pool.
ValueSet set_union(SetPool *pool, ValueSet a, ValueSet b);
// A quick test that `set` has no member that `other` lacks, `extra` aside. It may wrongly say no.
bool set_is_plainly_within(ValueSet set, ValueSet other, uint32_t extra);
// Lists, in order, up to `most` members of `set` that `other` lacks, and tells how many.
uint32_t set_list_difference(const SetPool *pool, ValueSet set, ValueSet other, uint32_t *values,
                             uint32_t most);

#endif
