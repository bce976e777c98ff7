// The kinds of op, and the facts that ops.def gives for each.
#ifndef IR_OPS_H
#define IR_OPS_H

#include "src/ir/scalar.h"

typedef enum OpKind {
#define OP(id, ...) OP_##id,
#include "src/ir/ops.def"
  OP_KIND_COUNT
} OpKind;

typedef enum OpFamily {
  FAMILY_ELEMENTWISE,
  FAMILY_ARRAY,
  FAMILY_BUFFER,
  FAMILY_DATA,
  FAMILY_CONTROL,
  FAMILY_EFFECT,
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
  // From here on, an op may have regions or several results.
  RULE_CALL, RULE_APPLY, RULE_TERMINATOR,
  // From here on, an op has regions.
  RULE_MATCH, RULE_IF, RULE_SWITCH, RULE_FOR, RULE_WHILE, RULE_CLOSURE, RULE_FUSED,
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
};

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
};

enum { ALL_REDUCE_REPLICAS = 4 };

typedef struct OpInfo {
  const char *name;
  OpFamily family;
  OpRule rule;
  ElemSet elems; // the element types of the operands that it computes on
  uint16_t attrs;
  uint32_t traits;
  const char *operands, *meaning;
} OpInfo;

extern const OpInfo op_table[OP_KIND_COUNT];

static inline bool kind_has(OpKind kind, uint32_t traits) {
  return (op_table[kind].traits & traits) != 0;
}
static inline bool kind_has_regions(OpKind kind) {
  return op_table[kind].rule >= RULE_MATCH;
}
// OP_KIND_COUNT if no op has this name.
OpKind op_kind_named(Word name);

#endif
