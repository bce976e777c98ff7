// Finds ops that are alike in kind, operands, attributes and result types.
#ifndef PASSES_TWINS_H
#define PASSES_TWINS_H

#include "src/ir/ir.h"

typedef struct Twin {
  uint32_t hash;
  OpId op;       // the owner may replace it by a twin
  uint32_t time; // for the owner's use
} Twin;

typedef struct TwinTable {
  const Module *module;
  Twin *slots;
  uint32_t mask;
} TwinTable;

// It has room for as many ops as the program has now.
TwinTable twins_new(Arena *arena, const Module *m);
// For an op without regions: the slot of its twin, or else a slot for it whose `op` is 0. The
// operands of a commutative op match in either order.
Twin *twins_find(TwinTable *table, OpId op);

// Whether two ops, neither inside the other, are alike with all that is in their regions. Closures
// never are. `counterparts` has an item for each value, all 0, and is left so.
bool twins_match_throughout(const Module *m, OpId a, OpId b, ValueId *counterparts);

#endif
