#include "src/ir/ops.h"

// The table's short names for attributes, flags and traits.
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
  BLOCK = ATTR_BLOCK,
  HAZARD = ATTR_HAZARD,
  NAME = ATTR_NAME,
  WINDOW = ATTR_WINDOW,
  STRIDES = ATTR_STRIDES,
  DILATIONS = ATTR_DILATIONS,
  PADDING = ATTR_LOW | ATTR_HIGH,
  NSW = FLAG_NSW,
  NUW = FLAG_NUW,
  EXACT = FLAG_EXACT,
  DISJOINT = FLAG_DISJOINT,
  NNEG = FLAG_NNEG,
  PARALLEL = FLAG_PARALLEL,
  PURE = FLAG_PURE,
  FAST_MATH = FLAGS_FAST_MATH,
  REGIONS = TRAIT_REGIONS,
  VARIADIC = TRAIT_VARIADIC,
  WIDE = TRAIT_WIDE,
  LIBRARY = TRAIT_LIBRARY,
  SIZED = TRAIT_SIZED,
  MEMORY = TRAIT_MEMORY,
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
#define OP(id, name, family, rule, elems, attrs, flags, traits, operands, meaning)                 \
  {name, FAMILY_##family, RULE_##rule, ELEMS_##elems, attrs, flags, traits, operands, meaning},
#include "src/ir/ops.def"
};

const FlagInfo flag_table[FLAG_COUNT] = {
#define X(id, name, meaning) {name, meaning},
    FLAG_TABLE(X)
#undef X
};

Flags kind_flags(OpKind kind, Elem elem) {
  return op_table[kind].flags & ~(elem_is_float(elem) ? FLAGS_OF_INTS : FLAGS_FAST_MATH);
}

OpKind op_kind_named(Word name) {
  // The lengths are constants here, so this compiles to a few comparisons.
#define OP(id, text, ...)                                                                          \
  if (name.length == sizeof(text) - 1 && memcmp(name.chars, text, sizeof(text) - 1) == 0)          \
    return OP_##id;
#include "src/ir/ops.def"
  return OP_KIND_COUNT;
}
