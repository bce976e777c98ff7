#include "src/ir/ops.h"

// The table's short names for attributes and traits.
enum {
  LITERAL = ATTR_LITERAL,
  CALLEE = ATTR_CALLEE,
  CONSTRUCTOR = ATTR_CONSTRUCTOR,
  COMBINE = ATTR_COMBINE,
  AXIS = ATTR_AXIS,
  INDEX = ATTR_INDEX,
  LAYOUT = ATTR_LAYOUT,
  CODE = ATTR_CODE,
  CHANNEL = ATTR_CHANNEL,
  PERM = ATTR_PERM,
  STEPS = ATTR_STEPS,
  READS = TRAIT_READS,
  READS_ITEMS = TRAIT_READS_ITEMS,
  WRITES = TRAIT_WRITES,
  ALLOCATES = TRAIT_ALLOCATES,
  VIEWS = TRAIT_VIEWS,
  CONTAINS = TRAIT_CONTAINS,
  EXTRACTS = TRAIT_EXTRACTS,
  TRAPS = TRAIT_TRAPS,
  ORDERED = TRAIT_ORDERED,
  CONVERGENT = TRAIT_CONVERGENT,
  CALLS = TRAIT_CALLS,
  BRANCH = TRAIT_BRANCH,
  LOOP = TRAIT_LOOP,
  DEFERRED = TRAIT_DEFERRED,
  TERMINATOR = TRAIT_TERMINATOR,
  COMMUTATIVE = TRAIT_COMMUTATIVE,
  COMBINER = TRAIT_COMBINER,
  DIFFERENTIABLE = TRAIT_DIFFERENTIABLE,
};

const OpInfo op_table[OP_KIND_COUNT] = {
#define OP(id, name, family, rule, elems, attrs, traits, operands, meaning)                        \
  {name, FAMILY_##family, RULE_##rule, ELEMS_##elems, attrs, traits, operands, meaning},
#include "src/ir/ops.def"
};

OpKind op_kind_named(Word name) {
  // The lengths are constants here, so this compiles to a few comparisons.
#define OP(id, text, ...)                                                                          \
  if (name.length == sizeof(text) - 1 && memcmp(name.chars, text, sizeof(text) - 1) == 0)          \
    return OP_##id;
#include "src/ir/ops.def"
  return OP_KIND_COUNT;
}
