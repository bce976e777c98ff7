// Finds ops without regions that are alike in kind, operands, attributes and result types.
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
// The slot of the op's twin, or else a slot for it whose `op` is 0. The operands of a commutative
// op match in either order.
Twin *twins_find(TwinTable *table, OpId op);

#endif
