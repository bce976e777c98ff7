// Copying ops, within a module or from one to another.
#ifndef IR_CLONE_H
#define IR_CLONE_H

#include "src/ir/build.h"

// Remembers which copy stands for which original. Within one module, a value or function with no
// copy stands for itself. Between modules, types and called functions are copied as they are met.
typedef struct Cloner {
  const Module *from;
  Module *to;
  Arena *scratch; // may be the arena of `to`
  Map values, types, funcs;
  IdVec pending_funcs;
} Cloner;

static inline Cloner cloner_new(const Module *from, Module *to, Arena *scratch) {
  return (Cloner){.from = from, .to = to, .scratch = scratch};
}

void cloner_bind(Cloner *c, ValueId original, ValueId copy);
ValueId cloner_value(const Cloner *c, ValueId original);
TypeId cloner_type(Cloner *c, TypeId original);

// Copies an op with its regions, and binds its results.
OpId clone_op(Cloner *c, const Builder *at, OpId op);
// Copies a region's ops but not its terminator, whose operands cloner_value then translates. Bind
// the region's parameters first.
void clone_region_ops(Cloner *c, const Builder *at, RegionId region);
// Copies a function under a name like its own. Within one module, calls in the copy keep their
// callee.
FuncId clone_func(Cloner *c, FuncId func);

// A copy that shares no memory with the original and has the same ids throughout.
Module *module_copy(Arena *arena, const Module *m);

#endif
