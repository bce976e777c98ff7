// Finds ops that are alike in kind, operands, attributes and result types.
#ifndef PASSES_TWINS_H
#define PASSES_TWINS_H

#include "src/ir/ir.h"

typedef struct Twin {
  OpId op;       // the owner may replace it by a twin
  uint32_t time; // for the owner's use
  uint32_t next;
} Twin;

// Most ops hang in a short chain from their newest operand, which needs no hashing and keeps the
// table's accesses near each other. The rest are hashed.
typedef struct TwinTable {
  Arena *arena;
  const Module *module;
  Twin *slots;
  uint32_t slot_count;
  uint32_t *chains; // by ValueId
  Map hashed;
} TwinTable;

// It has room for the ops and values that the program has now.
TwinTable twins_new(Arena *arena, const Module *m);
// For an op without regions: the slot of its twin, or else a slot for it whose `op` is 0. The
// operands of a commutative op match in either order.
Twin *twins_find(TwinTable *table, OpId id);

// Whether two ops, neither inside the other, are alike with all that is in their regions. Closures
// never are. `counterparts` has an item for each value, all 0, and is left so.
bool twins_match_throughout(const Module *m, OpId a, OpId b, ValueId *counterparts);

#endif
