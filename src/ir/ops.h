// The kinds of op, and the facts that ops.def gives for each.
#ifndef IR_OPS_H
#define IR_OPS_H

#include "src/ir/scalar.h"

typedef enum OpKind {
#define OP(id, ...) OP_##id,
#include "src/ir/ops.def"
  OP_KIND_COUNT
} OpKind;

// The size of a table that only the basic language needs.
enum { OP_BASIC_COUNT = OP_ALL_REDUCE + 1 };

typedef enum OpFamily {
  FAMILY_ELEMENTWISE,
  FAMILY_ARRAY,
  FAMILY_BUFFER,
  FAMILY_DATA,
  FAMILY_CONTROL,
  FAMILY_EFFECT,
  FAMILY_COMPOSITE,
  FAMILY_COUNT
} OpFamily;

// clang-format off
typedef enum OpRule {
  RULE_CONST, RULE_UNARY, RULE_BINARY, RULE_COMPARE, RULE_SELECT, RULE_CONVERT,
  RULE_MATMUL, RULE_REDUCE, RULE_RESHAPE, RULE_TRANSPOSE, RULE_BROADCAST, RULE_CONCAT,
  RULE_CONCAT_LIST, RULE_COPY, RULE_FROM_ELEMENTS, RULE_EXTRACT, RULE_INSERT, RULE_EXTRACT_SLICE,
  RULE_INSERT_SLICE, RULE_ALLOC, RULE_VIEW_SLICE, RULE_VIEW_INDEX, RULE_WRITE_ALL, RULE_FILL,
  RULE_TO_TENSOR, RULE_TO_BUFFER, RULE_TUPLE, RULE_PROJECT, RULE_LIST, RULE_LIST_APPEND,
  RULE_LIST_GET, RULE_LIST_SET, RULE_LIST_LEN, RULE_REF_NEW, RULE_REF_READ, RULE_REF_WRITE,
  RULE_CONSTRUCT, RULE_FUNC_REF, RULE_PRINT, RULE_RAND, RULE_ASSERT, RULE_ALL_REDUCE,
  RULE_TERNARY, RULE_POISON, RULE_DIM, RULE_CAST, RULE_RESERVE, RULE_GLOBAL, RULE_ON_STORAGE,
  RULE_ADDRESS, RULE_VIEW_AT, RULE_LOAD_AT, RULE_STORE_AT,
  RULE_ACTIVATION, RULE_ALONG_AXIS, RULE_OVER_AXIS, RULE_NORM, RULE_BATCH_NORM, RULE_IOTA, RULE_PAD,
  RULE_GATHER, RULE_SCATTER, RULE_BATCH_MATMUL, RULE_CONV, RULE_POOL, RULE_ARG_EXTREME,
  RULE_CALL, RULE_APPLY, RULE_TERMINATOR, RULE_JUMP, RULE_EXTERN,
  RULE_MATCH, RULE_IF, RULE_SWITCH, RULE_FOR, RULE_WHILE, RULE_CLOSURE, RULE_FUSED, RULE_SCOPE,
  RULE_BLOCKS, RULE_COUNT
} OpRule;
// clang-format on

// Which fields of Attrs an op uses.
enum {
  ATTR_LITERAL = 1 << 0,
  ATTR_CALLEE = 1 << 1,
  ATTR_CONSTRUCTOR = 1 << 2,
  ATTR_COMBINE = 1 << 3,
  ATTR_AXIS = 1 << 4,
  ATTR_INDEX = 1 << 5,
  ATTR_LAYOUT = 1 << 6,
  ATTR_CODE = 1 << 7,
  ATTR_CHANNEL = 1 << 8,
  ATTR_PERM = 1 << 9,
  ATTR_STEPS = 1 << 10,
  ATTR_BLOCK = 1 << 11,
  ATTR_HAZARD = 1 << 12,
  ATTR_NAME = 1 << 13,
  // The lists of Attrs.window.
  ATTR_WINDOW = 1 << 14,
  ATTR_STRIDES = 1 << 15,
  ATTR_DILATIONS = 1 << 16,
  ATTR_LOW = 1 << 17,
  ATTR_HIGH = 1 << 18,
  ATTRS_OF_WINDOW = ATTR_WINDOW | ATTR_STRIDES | ATTR_DILATIONS | ATTR_LOW | ATTR_HIGH,
};

// What an op may promise or allow. To drop a flag is always right.
// clang-format off
#define FLAG_TABLE(X) \
  X(NSW, "nsw", "The result is poison if it wraps as a signed number.") \
  X(NUW, "nuw", "The result is poison if it wraps as an unsigned number.") \
  X(EXACT, "exact", "The result is poison if the division or shift leaves a remainder.") \
  X(DISJOINT, "disjoint", "The result is poison if a bit is set in both operands.") \
  X(NNEG, "nneg", "The result is poison if the operand is a negative integer.") \
  X(NNAN, "nnan", "The result is poison if it or an operand is a NaN.") \
  X(NINF, "ninf", "The result is poison if it or an operand is infinite.") \
  X(NSZ, "nsz", "The sign of a zero does not matter.") \
  X(REASSOC, "reassoc", "Sums and products may be regrouped.") \
  X(CONTRACT, "contract", "A product and a sum may be rounded as one.") \
  X(ARCP, "arcp", "A division may multiply by the reciprocal.") \
  X(AFN, "afn", "A function may be approximated.") \
  X(PARALLEL, "parallel", "The loop's iterations may run at once, so a race between them is undefined.") \
  X(PURE, "pure", "The external function has no effects.")
// clang-format on

typedef enum FlagIndex {
#define X(id, name, meaning) FLAG_INDEX_##id,
  FLAG_TABLE(X)
#undef X
      FLAG_COUNT
} FlagIndex;

typedef uint16_t Flags;
enum {
#define X(id, name, meaning) FLAG_##id = 1 << FLAG_INDEX_##id,
  FLAG_TABLE(X)
#undef X
      FLAGS_OF_INTS = FLAG_NSW | FLAG_NUW | FLAG_EXACT | FLAG_DISJOINT | FLAG_NNEG,
  FLAGS_FAST_MATH =
      FLAG_NNAN | FLAG_NINF | FLAG_NSZ | FLAG_REASSOC | FLAG_CONTRACT | FLAG_ARCP | FLAG_AFN,
};

typedef struct FlagInfo {
  const char *name, *meaning;
} FlagInfo;

extern const FlagInfo flag_table[FLAG_COUNT];

// What an op does by itself; the ops in its regions and callees have their own traits.
enum {
  // Reads those operands that are buffers, lists or refs, but not one that it only stores.
  TRAIT_READS = 1 << 0,
  TRAIT_READS_ITEMS = 1 << 1, // also reads the buffers that operand 0 holds
  TRAIT_WRITES = 1 << 2,      // writes operand 0
  TRAIT_ALLOCATES = 1 << 3,   // its result, if a buffer, list or ref, is fresh (or see VIEWS)
  TRAIT_VIEWS = 1 << 4,       // its result may share the storage of operand 0
  // Its result holds its operands; with WRITES, operand 0 holds the last operand afterwards.
  TRAIT_CONTAINS = 1 << 5,
  TRAIT_EXTRACTS = 1 << 6, // its result, or its arms' parameters, are what operand 0 held
  // May end the run. The caller then sees its arguments as they are at that moment.
  TRAIT_TRAPS = 1 << 7,
  TRAIT_ORDERED = 1 << 8,    // adds to the trace
  TRAIT_CONVERGENT = 1 << 9, // must not come under more conditions than it has
  TRAIT_CALLS = 1 << 10,
  TRAIT_BRANCH = 1 << 11,   // runs exactly one of its regions, whose yield gives the results
  TRAIT_LOOP = 1 << 12,     // may run its regions many times
  TRAIT_DEFERRED = 1 << 13, // its region runs later, when applied
  TRAIT_TERMINATOR = 1 << 14,
  TRAIT_COMMUTATIVE = 1 << 15,
  TRAIT_COMBINER = 1 << 16, // may be the `combine` of reduce and all_reduce
  TRAIT_DIFFERENTIABLE = 1 << 17,
  TRAIT_REGIONS = 1 << 18,
  TRAIT_VARIADIC = 1 << 19, // hands on any number of values, as a call or a terminator does
  TRAIT_WIDE = 1 << 20,     // the basic language lacks it
  TRAIT_LIBRARY = 1 << 21,  // math libraries differ in its last digits
  // After its other operands it takes one size for each `?` of its result's type.
  TRAIT_SIZED = 1 << 22,
  TRAIT_MEMORY = 1 << 23, // deals in lifetimes or addresses
};

enum { ALL_REDUCE_REPLICAS = 4 };

typedef struct OpInfo {
  const char *name;
  OpFamily family;
  OpRule rule;
  ElemSet elems; // the element types of the operands that it computes on
  uint32_t attrs;
  Flags flags; // those that it may have
  uint32_t traits;
  const char *operands, *meaning;
} OpInfo;

extern const OpInfo op_table[OP_KIND_COUNT];

static inline bool kind_has(OpKind kind, uint32_t traits) {
  return (op_table[kind].traits & traits) != 0;
}
static inline bool kind_has_regions(OpKind kind) {
  return kind_has(kind, TRAIT_REGIONS);
}
// It has no regions and at most one result, and op_result_type knows its rule.
static inline bool kind_is_plain(OpKind kind) {
  return !kind_has(kind, TRAIT_REGIONS | TRAIT_VARIADIC);
}
// A unary, binary or comparing op.
static inline bool kind_is_arithmetic(OpKind kind) {
  OpRule rule = op_table[kind].rule;
  return rule == RULE_UNARY || rule == RULE_BINARY || rule == RULE_COMPARE;
}
static inline bool kind_is_composite(OpKind kind) {
  return op_table[kind].family == FAMILY_COMPOSITE;
}
// The flags that the op may have when it computes on this element type.
Flags kind_flags(OpKind kind, Elem elem);
// OP_KIND_COUNT if no op has this name.
OpKind op_kind_named(Word name);

#endif
