// The inside of the alias database, for the files that build it and for the few clients that work
// on alias sets themselves.
//
// Every value that holds a buffer, list, ref or function has a node. Values that may be the same
// object share one, and the node of a container has a node for each part. The node of a buffer,
// list or ref is an alias set.
#ifndef ANALYSIS_ALIAS_DB_H
#define ANALYSIS_ALIAS_DB_H

#include "src/analysis/effects.h"

typedef uint32_t NodeId;

enum {
  NODE_NONE,     // of scalars, tensors and tuples of them
  NODE_UNKNOWN,  // of values that are newer than the database
  NODE_CAPTURES, // holds all that any closure captures; every function value holds it
  NODE_FIRST,
};

enum {
  NODE_WILD = 1 << 0,
  NODE_WRITTEN = 1 << 1,
  NODE_OBSERVED = 1 << 2,       // by the caller of @main or by an opaque function
  NODE_HOLDS_OBSERVED = 1 << 3, // it, or a part at any depth
  // Its objects pass from one run of a function or closure to another. The objects of other sets
  // are made and used within one run of one body.
  NODE_CROSSES_FRAMES = 1 << 4,
  NODE_WRITTEN_BY_CALLEE = 1 << 5, // anywhere but in the one run of @main's own body
  NODE_ALL_FLAGS = (1 << 6) - 1,
};

typedef struct AliasNode {
  NodeId leader; // of the union-find tree
  TypeId type;
  uint32_t flags;
  uint32_t part_count;
  NodeId *parts; // a function's are its parameters and results, which it does not hold
  uint32_t first_write_time;
  StorageMask bit;       // 0 unless it is written
  StorageMask held_bits; // its own and those of all that it holds
  uint64_t held_sets;    // likewise, but with a bit for unwritten sets too
} AliasNode;

typedef struct RegionFacts {
  Effects effects;
  bool summed;
  OpId last_active;
  RegionId body; // of the function or closure that it is or lies in
} RegionFacts;

// A function value that may run a body.
typedef struct CallTarget {
  NodeId function;
  RegionId body;
} CallTarget;

struct AliasDb {
  Arena *arena;
  const Module *module;
  VEC(AliasNode) nodes;
  IdVec leaders; // the nodes from NODE_FIRST on that were not unified with an earlier one
  IdVec value_nodes;
  VEC(RegionFacts) regions;
  Effects *call_effects; // by NodeId, of functions
  // By OpId. Times grow along the text, but all ops within one outermost loop share an odd one.
  uint32_t *times;
  OpId *previous_active; // by OpId: links the ops of a region that are not inert, backwards
  uint32_t op_limit, func_limit;
  StorageMask observed_bits; // of the sets with NODE_OBSERVED
  StorageMask read_bits;     // of those that some op reads, other than to update them in place
  RegionId once_body;        // that of @main, if nothing calls it
  IdVec bodies;              // all but the opaque ones
  IdVec writes;              // the ops with TRAIT_WRITES, in the order of time
  IdVec calls;               // the ops with TRAIT_CALLS
  VEC(CallTarget) targets;
};

static inline bool alias_tracks(const Module *m, ValueId value) {
  const Type *type = value_type(m, value);
  return type->holds_mutable | type->holds_function;
}

static inline NodeId alias_node_id(const AliasDb *db, ValueId value) {
  if (LIKELY(value < db->value_nodes.count))
    return db->value_nodes.at[value];
  return alias_tracks(db->module, value) ? NODE_UNKNOWN : NODE_NONE;
}

static inline const AliasNode *alias_node(const AliasDb *db, ValueId value) {
  return &db->nodes.at[alias_node_id(db, value)];
}

// Within one run of a body, a write may come before the op if its time is less than this.
static inline uint32_t alias_horizon(const AliasDb *db, OpId op) {
  return db->times[op] + (db->times[op] & 1);
}

static inline RegionId alias_body_of(const AliasDb *db, OpId op) {
  return db->regions.at[ir_op(db->module, op)->parent].body;
}

// The op reads those of its first so many operands that are buffers, lists or refs.
static inline uint32_t alias_read_operand_count(const Op *op) {
  uint32_t unread = (op->operand_count - 1) & mask_if(kind_has(op->kind, TRAIT_CONTAINS));
  return (op->operand_count - unread) & mask_if(kind_has(op->kind, TRAIT_READS));
}

// What a callee may do, to storage of its own making too.
Effects effects_of_calling(const AliasDb *db, NodeId function);
Effects effects_of_func(const AliasDb *db, FuncId id);
// The storage that a callee can get at through these values.
StorageMask effects_within_reach(const AliasDb *db, const ValueId *values, uint32_t count);

// The steps of alias_db_new, in order.
// Gives each value its node, and each node its parts and the flags that ops show directly.
void alias_unify(AliasDb *db);
// Spreads flags from containers to their parts, and masks from parts to their containers.
void alias_close_over_parts(AliasDb *db);
// Sums the effects of every region and function value.
void effects_sum_program(AliasDb *db);

#endif
